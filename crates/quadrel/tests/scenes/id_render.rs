//! Which cell and face shows in each pixel, worked out with none of the engine's projecting, meshing or casting.

use quadrel::world::*;

type Point = [f64; 3];

/// Turns a flat position clockwise by a quarter: a cell's first axis becomes its second.
fn quarter(grid: &Grid, WorldPos { x, y, .. }: WorldPos) -> WorldPos {
    let (size, [skew_x, skew_y]) = (grid.cell_size(), grid.spec().skew.map(f64::from));
    if grid.spec().orientation != Orientation::Oblique {
        return WorldPos::new(-y * size.x / size.y, x * size.y / size.x);
    }
    let area = size.x * size.y - skew_x * skew_y;
    let (column, row) = ((x * size.y - y * skew_x) / area, (y * size.x - x * skew_y) / area);
    WorldPos::new(-row * size.x + column * skew_x, -row * skew_y + column * size.y)
}

/// Row by row, for a picture of `area`. Every cell is a column from 0 up to its top, with all its sides drawn.
pub fn render(map: &Map, turn: u8, area: WorldRect, solid: impl Fn(Cell) -> bool) -> Vec<Option<(Cell, Face)>> {
    let (ground, cells) = (map.ground.as_ref().unwrap(), map.cells());
    let all = || cells.y_range().flat_map(|y| cells.x_range().map(move |x| Cell::new(x, y)));
    let turned = |at: WorldPos| (0..turn).fold(at, |at, _| quarter(&map.grid, at));
    let corners = || all().flat_map(|cell| map.grid.outline(cell).to_vec());
    let shift = WorldRect::from_points(corners()).min
        - WorldRect::from_points(corners().map(turned)).min
        - area.min.to_vector();
    let mut pixels = vec![(f64::MIN, None); area.area() as usize];
    for cell in all().filter(|&cell| solid(cell)) {
        let (mut outline, heights) = (map.grid.outline(cell).to_vec(), ground.heights(cell).unwrap());
        if outline.len() == 4 && map.grid.spec().orientation == Orientation::Staggered {
            let top = (0..4).min_by_key(|&index| outline[index].y as i64).unwrap();
            outline.rotate_left(top);
        }
        let point = |index: usize, up: f64| {
            let (index, at) = (index % outline.len(), turned(outline[index % outline.len()]) + shift);
            [at.x, at.y - up * heights[index % 4], at.y]
        };
        let hub = usize::from((heights[0] - heights[2]).abs() > (heights[1] - heights[3]).abs());
        for index in 0..outline.len() {
            if index + 2 < outline.len() {
                fill(
                    &mut pixels,
                    area,
                    [hub, hub + index + 1, hub + index + 2].map(|it| point(it, 1.0)),
                    (cell, Face::Top),
                );
            }
            let wall = [point(index, 1.0), point(index + 1, 1.0), point(index + 1, 0.0), point(index, 0.0)];
            [[wall[0], wall[1], wall[2]], [wall[0], wall[2], wall[3]]]
                .into_iter()
                .for_each(|half| fill(&mut pixels, area, half, (cell, Face::Cliff)));
        }
    }
    pixels.into_iter().map(|(_, id)| id).collect()
}

fn fill(pixels: &mut [(f64, Option<(Cell, Face)>)], area: WorldRect, corners: [Point; 3], id: (Cell, Face)) {
    let bounds = WorldRect::from_points(corners.map(|[x, y, _]| WorldPos::new(x, y)))
        .round_out()
        .intersection_unchecked(&WorldRect::from_size(area.size()))
        .to_i32();
    for (x, y) in bounds.y_range().flat_map(|y| bounds.x_range().map(move |x| (x, y))) {
        // A pixel's centre that is on an edge belongs to what is right of it.
        let to = corners.map(|corner| [corner[0] - f64::from(x) - 0.5001, corner[1] - f64::from(y) - 0.5]);
        let areas: Point = std::array::from_fn(|it| {
            to[(it + 1) % 3][0] * to[(it + 2) % 3][1] - to[(it + 1) % 3][1] * to[(it + 2) % 3][0]
        });
        let weights = areas.map(|area| area / areas.iter().sum::<f64>());
        let (depth, pixel) =
            ((0..3).map(|it| weights[it] * corners[it][2]).sum(), &mut pixels[(y * area.width() as i32 + x) as usize]);
        if weights.iter().all(|&weight| weight > 0.0 && weight < 1.0) && depth > pixel.0 {
            *pixel = (depth, Some(id));
        }
    }
}
