//! Ground with height, against arithmetic and an independent render.

use fastrand::Rng;
use quadrel::paint::Revision;
use quadrel::world::*;
use quadrel::{Backend, Camera, Fill, Filter, Image, Pixel, Renderer, Scene, View};

use crate::id_render;
use crate::support::*;

on_both_back_ends!(
    every_slope_shape_is_drawn_and_picked_rightly_in_all_four_views,
    each_pixel_of_rough_hills_with_holes_is_picked_as_it_is_drawn,
    neither_kind_of_art_shows_a_seam_or_a_crack_at_any_zoom,
    level_ground_is_the_flat_picture_raised,
    a_square_texture_is_stretched_over_the_corners_and_turns_with_them,
    corner_colours_blend_across_the_cell,
    slopes_are_shaded_by_the_sun_or_by_height,
    kinds_of_ground_blend_over_one_cell,
    water_ends_at_the_shore_and_darkens_with_depth,
    a_hill_hides_the_tree_the_road_and_the_grid_behind_it,
    a_peak_whose_cell_is_far_below_the_screen_shows,
    a_wireframe_is_only_the_edges_of_the_triangles,
    an_edited_scene_looks_like_a_fresh_one_and_undoes_to_the_start,
);

pub fn whole(scene: &Scene) -> View {
    View::new(scene.bounds().min, 1.0, scene.bounds().size().to_u32().cast_unit())
}

pub fn render(backend: Backend, scene: &mut Scene) -> Image {
    let view = whole(scene);
    Renderer::new(backend).unwrap().render(scene, &view).unwrap()
}

/// The pixel at a place on the flat map, at the ground's height there.
pub fn pixel_at(image: &Image, scene: &mut Scene, position: WorldPos) -> Pixel {
    let height = scene.ground(0).unwrap().height_at(position).unwrap();
    let shown = scene.project(0, position, height).unwrap() - scene.bounds().min;
    image.get(shown.x as u32, shown.y as u32)
}

pub fn square(spec: GridSpec, tiles: &[Image], height: impl FnMut(Corner) -> u16) -> Builder {
    let mut builder = Builder::new(spec, tiles);
    builder.tileset.properties.set("square_textures", Value::Bool(true));
    builder.map.ground = Some(Ground::from_fn(&builder.map, 1.0, height));
    builder
}

fn sculpt(builder: &mut Builder, area: Area, change: Sculpt) {
    let ground = builder.map.ground.as_mut().unwrap();
    ground.apply(&ground.sculpt(&area, change, None));
}

fn cells(side: i32) -> impl Iterator<Item = Cell> {
    (0..side * side).map(move |index| Cell::new(index % side, index / side))
}

/// Paints each cell a colour that names it, and holds the picture and the pick of every pixel to the independent render.
fn check_ids(renderer: &mut Renderer, mut builder: Builder, solid: impl Fn(Cell) -> bool) {
    let name = |cell: Cell| Color::rgb(cell.x as u8 * 8, cell.y as u8 * 8, 255);
    builder.layer(|x, y| solid(Cell::new(x, y)).into());
    let cliff = builder.image(plain([2, 2], Pixel(0xffff_ff00)));
    let (spec, ground) = (*builder.map.grid.spec(), builder.map.ground.as_mut().unwrap());
    ground.cliff_texture = Some(cliff);
    cells(spec.columns as i32).for_each(|cell| ground.apply(&ground.paint(&Area::Cells(vec![cell]), name(cell))));
    let mut scene = builder.scene();
    for turn in 0..if spec.orientation == Orientation::Hexagonal { 1 } else { 4 } {
        scene.style.turn = turn;
        let (view, expected) =
            (whole(&scene), id_render::render(&scene.world().maps[0].map, turn, scene.bounds(), &solid));
        let image = renderer.render(&mut scene, &view).unwrap();
        for (index, (expected, pixel)) in (0..).zip(expected.into_iter().zip(image.pixels())) {
            let at = ScreenPos::new(f64::from(index % image.width()) + 0.5, f64::from(index / image.width()) + 0.5);
            let pick = scene.pick(&view, at).filter(|pick| solid(pick.cell));
            assert_eq!(pick.map(|pick| (pick.cell, pick.face)), expected, "{spec:?}, turn {turn}, {at:?}");
            let drawn = match expected {
                None => *pixel == Pixel::CLEAR,
                Some((cell, Face::Top)) => pixel.channels() == [name(cell).r, name(cell).g, 255, 255],
                Some((_, Face::Cliff)) => pixel.channels()[2..] == [0, 255],
            };
            assert!(drawn, "{pixel:?} for {expected:?}: {spec:?}, turn {turn}, {at:?}");
            if let Some(pick) = pick.filter(|_| index % 7 == 0) {
                let ground = scene.ground(0).unwrap();
                let distance = |corner: Corner| ground.unsquashed(ground.position_of(corner) - pick.position).length();
                let is_square = matches!(spec.orientation, Orientation::Isometric | Orientation::Staggered);
                assert!(
                    !is_square
                        || ground
                            .corners_of(pick.cell)
                            .iter()
                            .all(|&other| distance(pick.corner) <= distance(other) + 0.01)
                );
                assert!((view.to_screen(scene.project(0, pick.position, pick.height).unwrap()) - at).length() < 0.01);
            }
        }
    }
}

fn small(spec: GridSpec) -> GridSpec {
    GridSpec { cell_size: spec.cell_size / 2, hex_side: 4, ..spec }
}

fn every_slope_shape_is_drawn_and_picked_rightly_in_all_four_views(backend: Backend) {
    let mut renderer = Renderer::new(backend).unwrap();
    for (spec, cliffs) in every_grid(19).into_iter().flat_map(|spec| [(small(spec), false), (small(spec), true)]) {
        // Each corner is low, level with the ground around, or high: 81 shapes, saddles and steep ones included.
        let mut builder = square(spec, &[plain([4, 4], Pixel::WHITE)], |_| 5);
        for (shape, index) in (0..81).flat_map(|shape| (0..4).map(move |index| (shape, index))) {
            let cell = Cell::new(shape % 9 * 2 + 1, shape / 9 * 2 + 1);
            let corner = builder.map.ground.as_ref().unwrap().corners_of(cell)[index];
            let area = if cliffs { Area::CellCorners(vec![(cell, index)]) } else { Area::Corners(vec![corner]) };
            sculpt(
                &mut builder,
                area,
                Sculpt::Flatten([0.0, 5.0, 14.0][(shape / 3i32.pow(index as u32) % 3) as usize]),
            );
        }
        check_ids(&mut renderer, builder, |_| true);
    }
}

fn rough(spec: GridSpec, tiles: &[Image], random: &mut Rng) -> Builder {
    let mut builder = square(spec, tiles, |corner| (corner.x * corner.y / 9).unsigned_abs() as u16 + random.u16(..12));
    for _ in 0..spec.columns * 2 {
        let cell = Cell::new(random.i32(0..spec.columns as i32), random.i32(0..spec.rows as i32));
        sculpt(&mut builder, Area::Cells(vec![cell]), Sculpt::Raise(random.i32(-30..90).into()));
    }
    builder
}

fn each_pixel_of_rough_hills_with_holes_is_picked_as_it_is_drawn(backend: Backend) {
    let (mut random, mut renderer) = (Rng::with_seed(1), Renderer::new(backend).unwrap());
    for spec in every_grid(24) {
        check_ids(&mut renderer, rough(small(spec), &[plain([4, 4], Pixel::WHITE)], &mut random), |cell| {
            (cell.x * 5 + cell.y * 3) % 23 != 0
        });
    }
}

fn neither_kind_of_art_shows_a_seam_or_a_crack_at_any_zoom(backend: Backend) {
    let (mut random, mut renderer) = (Rng::with_seed(2), Renderer::new(backend).unwrap());
    for (spec, is_square) in every_grid(70).into_iter().flat_map(|spec| [(spec, false), (spec, true)]) {
        let tile = if is_square { plain([16, 16], GREEN) } else { cell_tile(spec, |_, _| GREEN) };
        let mut builder = rough(spec, &[plain(tile.size(), RED), tile.clone(), plain(tile.size(), BLUE)], &mut random);
        builder.tileset.properties.set("square_textures", Value::Bool(is_square));
        builder.tileset.offset.x = if spec.orientation == Orientation::Oblique { -4.0 } else { 0.0 };
        builder.layer(|_, _| 2);
        let mut scene = builder.scene();
        for scale in [0.05, 0.11, 0.37, 1.0, 1.37, 2.0, 7.3] {
            (scene.style.turn, scene.style.filter) =
                (random.u8(..4), [Filter::Nearest, Filter::Crisp][random.usize(..2)]);
            let middle = scene.world().maps[0].map.grid.center(Cell::new(35, 35));
            let size = WorldVec::new(300.0, 140.0).min(WorldVec::new(300.0, 140.0) * scale);
            let corner = scene.project(0, middle, 100.0).unwrap() - size / scale / 2.0;
            let image =
                renderer.render(&mut scene, &View::new(corner, scale, size.to_u32().to_array().into())).unwrap();
            assert!(
                image.pixels().iter().all(|pixel| matches!(pixel.channels(), [0, 60..=255, 0, 255])),
                "{spec:?} at {scale}"
            );
        }
    }
}

fn level_ground_is_the_flat_picture_raised(backend: Backend) {
    let mut random = Rng::with_seed(3);
    for (spec, overhangs) in every_grid(12).into_iter().flat_map(|spec| [(spec, false), (spec, true)]) {
        // The second kind is sunken, with a ragged fringe, so that each cell shows parts of several tiles.
        let overhangs = overhangs && spec.orientation == Orientation::Isometric;
        let tiles: Vec<_> = (0..3)
            .map(|_| {
                let mut random = random.fork();
                let speckles = Image::from_fn(40, 40, |_, _| noise(&mut random));
                let tile = cell_tile(spec, |x, y| speckles.get(x, y));
                if overhangs {
                    Image::from_fn(32, 26, |x, y| {
                        tile.get(x, y.wrapping_sub(10)).over(tile.get(x, if x % 3 == 0 { y } else { 99 }))
                    })
                } else {
                    tile
                }
            })
            .collect();
        let gids: Vec<_> = (0..144).map(|_| random.u32(1..4)).collect();
        let [flat, raised] = [None, Some(40)].map(|height| {
            let mut builder = Builder::new(spec, &tiles);
            builder.tileset.offset = WorldVec::new(
                if spec.orientation == Orientation::Oblique { -4.0 } else { 0.0 },
                if overhangs { 5.0 } else { 0.0 },
            );
            builder.layer(|x, y| gids[(y * 12 + x) as usize]);
            builder.map.ground = height.map(|height| Ground::from_fn(&builder.map, 1.0, |_| height));
            let corner =
                builder.map.bounds().center().round() - WorldVec::new(30.0, 20.0 + f64::from(height.unwrap_or(0)));
            Renderer::new(backend)
                .unwrap()
                .render(&mut builder.scene(), &View::new(corner, 1.0, [60, 40].into()))
                .unwrap()
        });
        assert_eq!(share_off(&flat, &raised, 1), 0.0, "{spec:?}, {overhangs}");
    }
}

fn a_square_texture_is_stretched_over_the_corners_and_turns_with_them(backend: Backend) {
    let quarters = [RED, GREEN, BLUE, Pixel::WHITE];
    let texture = Image::from_fn(16, 16, |x, y| quarters[[[0, 1], [3, 2]][y as usize / 8][x as usize / 8]]);
    for (flips, order) in
        [(0, [0, 1, 2, 3]), (Tile::FLIP_X, [1, 0, 3, 2]), (Tile::FLIP_DIAGONAL | Tile::FLIP_X, [3, 0, 1, 2])]
    {
        let mut builder =
            square(spec(Orientation::Isometric, 1, [128, 64]), std::slice::from_ref(&texture), |corner| {
                (9 * corner.x + 20 * corner.y) as u16
            });
        builder.layer(|_, _| 1 | flips);
        let (grid, mut scene) = (builder.map.grid, builder.scene());
        for turn in 0..4 {
            scene.style.turn = turn;
            let image = render(backend, &mut scene);
            let near = |corner: usize| {
                pixel_at(&image, &mut scene, grid.outline(Cell::zero())[corner].lerp(grid.center(Cell::zero()), 0.5))
            };
            assert_eq!([0, 1, 2, 3].map(near), order.map(|index| quarters[index]));
        }
    }
}

fn strip(tiles: &[Image], height: impl FnMut(Corner) -> u16) -> Builder {
    square(GridSpec { rows: 1, ..spec(Orientation::Orthogonal, 6, [100, 100]) }, tiles, height)
}

fn along(backend: Backend, scene: &mut Scene, places: [f64; 3]) -> [[u8; 4]; 3] {
    let image = render(backend, scene);
    places.map(|x| pixel_at(&image, scene, WorldPos::new(x, 50.0)).channels())
}

fn close(found: [[u8; 4]; 3], expected: [[u8; 4]; 3]) {
    assert!(found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 2), "{found:?}");
}

fn corner_colours_blend_across_the_cell(backend: Backend) {
    let mut builder = strip(&[plain([4, 4], Pixel(0xffc8_c8c8))], |_| 0);
    builder.layer(|_, _| 1);
    let mut scene = builder.scene();
    scene.paint(0, &Area::Corners(vec![Corner::new(1, 0), Corner::new(1, 1)]), Color::rgb(255, 0, 0));
    close(
        along(backend, &mut scene, [25.0, 100.0, 150.0]),
        [[200, 149, 149, 255], [200, 1, 1, 255], [200, 101, 101, 255]],
    );
    let view = whole(&scene);
    scene.recolor(0, &view, |corner| Color::rgb(if corner.x < 2 { 128 } else { 255 }, 255, 255));
    close(
        along(backend, &mut scene, [25.0, 100.0, 250.0]),
        [[100, 149, 149, 255], [100, 1, 1, 255], [200, 200, 200, 255]],
    );
}

fn slopes_are_shaded_by_the_sun_or_by_height(backend: Backend) {
    // A ridge at 45°: its left slope faces a sun in the west squarely, and its right slope is edge on.
    let mut builder = strip(&[plain([4, 4], Pixel::WHITE)], |corner| 300 - 100 * corner.x.abs_diff(3) as u16);
    builder.layer(|_, _| 1);
    let mut scene = builder.scene();
    let places = [150.0, 300.0, 450.0];
    close(along(backend, &mut scene, places), [[255; 4]; 3]);
    scene.world_mut().maps[0].map.ground.as_mut().unwrap().shading = Shading::Sun { azimuth: 270.0, elevation: 45.0 };
    close(along(backend, &mut scene, places), [[255; 4], [230, 232, 237, 255], [102, 112, 143, 255]]);
    scene.world_mut().maps[0].map.ground.as_mut().unwrap().shading = Shading::Height;
    close(along(backend, &mut scene, places), [[191, 191, 191, 255], [255; 4], [191, 191, 191, 255]]);
    scene.style.fill = Fill::Textured;
    close(along(backend, &mut scene, places), [[255; 4]; 3]);
}

fn kinds_of_ground_blend_over_one_cell(backend: Backend) {
    let mut builder = strip(&[RED, BLUE].map(|color| plain([4, 4], color)), |_| 0);
    builder.layer(|x, _| if x < 3 { 1 } else { 2 }).properties.set("blend_tiles", Value::Bool(true));
    close(
        along(backend, &mut builder.scene(), [199.0, 274.5, 300.0]),
        [[255, 0, 0, 255], [64, 0, 191, 255], [0, 0, 255, 255]],
    );
}

fn water_ends_at_the_shore_and_darkens_with_depth(backend: Backend) {
    let mut builder = strip(&[plain([4, 4], RED)], |corner| 20 * corner.x as u16);
    builder.layer(|_, _| 1);
    builder.map.ground.as_mut().unwrap().water_level = Some(50.0);
    let mut scene = builder.scene();
    let image = render(backend, &mut scene);
    let row = (0.0 - scene.bounds().min.y) as u32;
    let [deep, shallow, foam, dry] = [2, 220, 248, 251].map(|x| image.get(x, row).channels());
    assert!(
        deep[0] < 40 && shallow[0] > 150 && shallow[2] > 50 && foam[2] > 170 && dry == [255, 0, 0, 255],
        "{deep:?} {shallow:?} {foam:?} {dry:?}"
    );
}

fn a_hill_hides_the_tree_the_road_and_the_grid_behind_it(backend: Backend) {
    for (hill, shows) in [(0, true), (200, false)] {
        let spec = spec(Orientation::Orthogonal, 5, [20, 20]);
        let tile = |color, from| Image::from_fn(20, 60, |_, y| if y >= from { color } else { Pixel::CLEAR });
        let mut builder = Builder::new(spec, &[tile(GREEN, 40), tile(BLUE, 50), tile(RED, 0)]);
        builder.map.ground = Some(Ground::from_fn(&builder.map, 1.0, |corner| if corner.y == 4 { hill } else { 10 }));
        builder.layer(|_, _| 1);
        builder.layer(|x, y| [0, 2, 3][usize::from(y == 2) * (x as usize % 3)]);
        let object = Object {
            position: [90.0, 40.0].into(),
            size: [5.0, 15.0].into(),
            shape: Shape::Tile(Tile(3)),
            ..Object::default()
        };
        builder
            .map
            .layers
            .push(Layer::new("", LayerKind::Objects(ObjectLayer { objects: vec![object], ..ObjectLayer::default() })));
        let mut scene = builder.scene();
        scene.style.grid = true;
        let image = Renderer::new(backend)
            .unwrap()
            .render(&mut scene, &View::new(WorldPos::new(0.0, -10.0), 1.0, [100, 60].into()))
            .unwrap();
        // The road, the top of the tree, the top of the object, and a line of the grid.
        let seen =
            [image.get(30, 55) == BLUE, image.get(50, 1) == RED, image.get(92, 26) == RED, image.get(10, 20) != GREEN];
        assert_eq!(seen, [shows; 4]);
    }
}

fn a_peak_whose_cell_is_far_below_the_screen_shows(backend: Backend) {
    for spec in every_grid(700) {
        let mut builder = square(spec, &[plain([4, 4], RED)], |_| 0);
        sculpt(&mut builder, Area::Cells(vec![Cell::new(600, 650)]), Sculpt::Raise(30_000.0));
        builder.layer(|x, y| u32::from(x > 500 && y > 500));
        let (top, mut scene) =
            (builder.map.grid.center(Cell::new(600, 650)) - WorldVec::new(0.0, 30_000.0), builder.scene());
        let view = View::new(top, 1.0, [1, 1].into());
        assert_eq!(Renderer::new(backend).unwrap().render(&mut scene, &view).unwrap().pixels(), [RED]);
        assert_eq!(
            scene.pick(&view, ScreenPos::splat(0.5)).map(|pick| (pick.cell, pick.height)),
            Some((Cell::new(600, 650), 30_000.0))
        );
        assert!((top.y - 13.0..top.y).contains(&scene.bounds().min.y));
    }
}

fn a_wireframe_is_only_the_edges_of_the_triangles(backend: Backend) {
    let mut builder = Builder::new(spec(Orientation::Orthogonal, 3, [40, 40]), &[plain([40, 40], RED)]);
    builder.layer(|_, _| 1);
    let mut scene = builder.scene();
    scene.style.fill = Fill::Wireframe;
    let image = render(backend, &mut scene);
    for (x, y) in (0..120 * 120).map(|index| (index % 120, index / 120)) {
        let on_edge = [x, y].iter().any(|at| [0, 39].contains(&(at % 40))) || (x % 40u32).abs_diff(y % 40) <= 1;
        assert_eq!(image.get(x, y).alpha() > 0, on_edge, "{x}, {y}");
    }
}

fn lit_and_planted(spec: GridSpec) -> Scene {
    let tree = Image::from_fn(32, 60, |x, _| if (12..20).contains(&x) { RED } else { Pixel::CLEAR });
    let mut ground = Image::new(32, 60);
    ground
        .paste(&cell_tile(spec, |_, _| GREEN).crop([0, 0], spec.cell_size.to_array()), [0, 60 - spec.cell_size.height]);
    let mut builder = Builder::new(spec, &[ground, tree]);
    builder.map.ground = Some(Ground::from_fn(&builder.map, 0.25, |corner| ((corner.x * corner.y) & 31) as u16));
    builder.map.ground.as_mut().unwrap().shading = Shading::sun(None, None);
    builder.layer(|_, _| 1);
    builder.layer(|x, y| if (x + 2 * y) % 7 == 0 { 2 } else { 0 });
    let objects = (0..30).map(|at| Object {
        position: [f64::from(at) * 17.0; 2].into(),
        size: [9.0; 2].into(),
        shape: Shape::Tile(Tile(2)),
        ..Object::default()
    });
    builder
        .map
        .layers
        .push(Layer::new("", LayerKind::Objects(ObjectLayer { objects: objects.collect(), ..ObjectLayer::default() })));
    let mut scene = builder.scene();
    scene.style.grid = true;
    scene
}

fn an_edited_scene_looks_like_a_fresh_one_and_undoes_to_the_start(backend: Backend) {
    let (mut random, mut renderer) = (Rng::with_seed(4), Renderer::new(backend).unwrap());
    for (spec, scale) in every_grid(34).into_iter().zip([1.0, 1.0, 0.1].into_iter().cycle()) {
        let mut scene = lit_and_planted(spec);
        let view = View::new(scene.bounds().min, scale, [700, 500].into());
        let start = renderer.render(&mut scene, &view).unwrap();
        for round in 0..12 {
            let cell = Cell::new(random.i32(13..19), random.i32(13..19));
            scene.sculpt(0, &Area::Cells(vec![cell]), Sculpt::Raise(20.0), (round % 2 == 0).then_some(4.0));
            scene.paint(0, &Area::Corners(vec![cell.cast_unit()]), Color::rgb(0, round * 9, 0));
            scene.frame(&view);
        }
        let edited = renderer.render(&mut scene, &view).unwrap();
        scene.world_mut();
        assert!(edited != start && edited == renderer.render(&mut scene, &view).unwrap(), "{spec:?}");
        while scene.undo() {}
        assert!(renderer.render(&mut scene, &view).unwrap() == start, "{spec:?}");
    }
}

/// The revisions of the shape and of the colours of each batch in a frame.
fn revisions(scene: &mut Scene, view: &View) -> Vec<[Revision; 2]> {
    let frame = scene.frame(view);
    frame.draws.iter().filter_map(|draw| frame.store.revisions(draw.batch)).collect()
}

#[test]
fn an_edit_rebuilds_one_chunk_and_a_recolouring_rebuilds_nothing() {
    let mut builder = square(spec(Orientation::Isometric, 64, [32, 16]), &[plain([4, 4], RED)], |_| 9);
    builder.layer(|_, _| 1);
    let mut scene = builder.scene();
    let view = whole(&scene);
    let before = revisions(&mut scene, &view);
    let changed = |scene: &mut Scene, part: usize| {
        revisions(scene, &view).iter().zip(&before).filter(|(a, b)| a[part] != b[part]).count()
    };
    scene.recolor(0, &view, |_| Color::BLACK);
    assert_eq!([changed(&mut scene, 0), changed(&mut scene, 1)], [0, 16]);
    assert!(!scene.undo());
    scene.sculpt(0, &Area::Cells(vec![Cell::new(20, 20)]), Sculpt::Raise(5.0), None);
    assert_eq!(changed(&mut scene, 0), 1);
}

#[test]
fn turning_keeps_the_ground_in_the_middle_of_the_picture() {
    for spec in every_grid(30).into_iter().map(|spec| GridSpec { rows: 50, ..spec }) {
        let mut builder = square(spec, &[plain([4, 4], RED)], |corner| 50 + corner.x.unsigned_abs() as u16);
        builder.layer(|_, _| 1);
        let (middle, mut scene) = (builder.map.grid.center(Cell::new(9, 30)), builder.scene());
        let height = scene.ground(0).unwrap().height_at(middle).unwrap();
        let mut camera = Camera::new(scene.project(0, middle, height).unwrap(), [200, 200].into());
        for quarters in [1, 1, 1, 1, -1, 2] {
            scene.turn(&mut camera, quarters);
            assert_eq!(scene.pick(&camera.view(), ScreenPos::splat(100.0)).unwrap().cell, Cell::new(9, 30), "{spec:?}");
        }
    }
}

#[test]
fn far_zoom_draws_no_more_triangles_for_a_larger_map() {
    let [small, large] = [512, 2048].map(|side| {
        let mut scene = square(spec(Orientation::Isometric, side, [32, 16]), &[plain([4, 4], RED)], |corner| {
            (corner.x & 15) as u16
        })
        .scene();
        let view = View::new(scene.bounds().min, 20.0 / f64::from(side), [640, 320].into());
        let frame = scene.frame(&view);
        frame.draws.iter().map(|draw| frame.store.batch(draw.batch).unwrap().len()).sum::<usize>()
    });
    assert!(small > 1000 && large <= small * 11 / 10, "{small} {large}");
}
