//! Grids, tile storage and animation, against brute force.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use quadrel_world::Orientation::*;
use quadrel_world::*;

fn grids() -> impl Strategy<Value = Grid> {
    let orientation = select(vec![Orthogonal, Isometric, Staggered, Hexagonal, Oblique]);
    (orientation, [8..70u32, 8..70], any::<[bool; 2]>(), 0..8u32, [-7..8, -7..8]).prop_map(
        |(orientation, size, [x, even], hex_side, skew)| {
            let stagger_axis = if x { StaggerAxis::X } else { StaggerAxis::Y };
            let stagger_index = if even { StaggerIndex::Even } else { StaggerIndex::Odd };
            let spec = GridSpec {
                orientation,
                rows: 9,
                cell_size: size.into(),
                stagger_axis,
                stagger_index,
                hex_side,
                skew,
                ..GridSpec::default()
            };
            Grid::new(spec).unwrap()
        },
    )
}

fn holds(outline: &[WorldPos], point: WorldPos) -> bool {
    (0..outline.len())
        .all(|index| (outline[(index + 1) % outline.len()] - outline[index]).cross(point - outline[index]) >= -1e-4)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_point_is_inside_the_clockwise_outline_of_its_cell(grid in grids(), at in [-900.0..900.0, -900.0..900.0], far in select(vec![0.0, 3e8])) {
        let point = WorldPos::from(at) + WorldVec::splat(far);
        prop_assert!(holds(&grid.outline(grid.cell_at(point)), point));
    }

    #[test]
    fn a_cell_is_found_at_its_centre(grid in grids(), cell in [-50_000_000..50_000_000, -99..99]) {
        prop_assert_eq!(grid.cell_at(grid.center(cell.into())), Cell::from(cell));
    }

    #[test]
    fn the_cells_around_an_area_include_each_that_it_touches(grid in grids(), a in [-300.0..300.0, -300.0..300.0], b in [-300.0..300.0, -300.0..300.0], at in [0.0..1.0, 0.0..1.0]) {
        let area = WorldRect::from_points([WorldPos::from(a), b.into()]);
        let point = area.min + (area.max - area.min).component_mul(at.into());
        prop_assert!(grid.cells_around(area).contains(grid.cell_at(point)));
    }

    #[test]
    fn a_tile_grid_holds_what_was_last_put_in_each_cell(rows in prop::collection::vec(([-80..80, -80..80], prop::collection::vec(0..3u32, 0..70)), 0..8), a in [-99..99, -99..99], b in [-99..99, -99..99]) {
        let (mut grid, mut expected) = (TileGrid::default(), BTreeMap::new());
        for ([x, y], gids) in rows {
            grid.set_row(Cell::new(x, y), &gids.iter().map(|&gid| Tile(gid)).collect::<Vec<_>>());
            expected.extend((x..).zip(gids).map(|(x, gid)| ((y, x), Tile(gid))));
        }
        let expected: Vec<_> = expected.into_iter().filter(|(_, tile)| !tile.is_empty()).map(|((y, x), tile)| (Cell::new(x, y), tile)).collect();
        let (area, mut found) = (CellRect::from_points([Cell::from(a), b.into()]), Vec::new());
        grid.for_each_in(area, |cell, tile| found.push((cell, tile)));
        prop_assert_eq!(found, expected.iter().copied().filter(|(cell, _)| area.contains(*cell)).collect::<Vec<_>>());
        let corners = expected.iter().flat_map(|(cell, _)| [*cell, Cell::new(cell.x + 1, cell.y + 1)]);
        prop_assert_eq!(grid.bounds(), CellRect::from_points(corners).to_non_empty());
        prop_assert!(expected.iter().all(|&(cell, tile)| grid.get(cell) == tile));
    }

    #[test]
    fn an_animation_shows_the_frame_that_stepping_through_it_reaches(durations in prop::collection::vec(0..9u32, 1..5), elapsed in 0..99u32) {
        let (mut index, mut left) = (0, elapsed);
        while durations[index] > 0 && left > durations[index] {
            (left, index) = (left - durations[index], (index + 1) % durations.len());
        }
        let frames: Vec<_> = durations.iter().map(|&duration| AnimationFrame { tile: 0, duration }).collect();
        prop_assert_eq!(AnimationFrame::index_at(&frames, elapsed.into()), index);
    }
}

#[test]
fn empty_cells_take_no_memory() {
    let mut grid = TileGrid::default();
    grid.set_row(Cell::zero(), &[Tile::EMPTY; 5000]);
    assert_eq!(grid.bytes(), 0);
}

#[test]
fn a_grid_whose_cells_have_no_area_is_refused() {
    let spec = GridSpec { orientation: Oblique, cell_size: [8, 8].into(), skew: [8, 8], ..GridSpec::default() };
    assert_eq!(Grid::new(spec), Err(GridError::FlatCells));
    assert_eq!(
        Grid::new(GridSpec { orientation: Staggered, cell_size: [1, 1].into(), ..spec }),
        Err(GridError::FlatCells)
    );
}
