//! Flat maps, against arithmetic.

use std::time::Duration;

use fastrand::Rng;
use quadrel::world::*;
use quadrel::{Backend, Camera, Filter, Image, Pixel, Renderer, Scene, View};

use crate::support::*;

on_both_back_ends!(
    no_zoom_or_position_shows_a_seam_or_a_neighbouring_tile,
    scrolling_shifts_the_picture_rigidly_at_any_zoom,
    pixel_art_stays_crisp,
    a_tall_tile_shows_when_its_cell_is_far_off_screen,
    a_patch_ten_million_cells_out_looks_as_it_does_at_the_origin,
    half_transparent_white_on_black_is_128,
    an_animation_changes_frame_a_millisecond_after_its_duration,
    frames_of_different_sizes_each_keep_their_proportions,
    parallax_scrolls_a_layer_at_its_own_pace,
    an_image_larger_than_any_texture_is_drawn_whole,
    a_tiny_repeating_image_fills_any_view,
    the_pick_and_the_highlight_follow_the_true_shape_of_the_cell,
    the_grid_lies_on_the_edges_of_the_cells,
);

const FILTERS: [Filter; 3] = [Filter::Nearest, Filter::Crisp, Filter::Smooth];

fn view(x: f64, y: f64, scale: f64, size: [u32; 2]) -> View {
    View::new(WorldPos::new(x, y), scale, size.into())
}

fn render(backend: Backend, scene: &mut Scene, view: View) -> Image {
    Renderer::new(backend).unwrap().render(scene, &view).unwrap()
}

fn noisy(spec: GridSpec) -> Builder {
    let mut random = Rng::with_seed(1);
    let tiles: Vec<_> = (0..5)
        .map(|_| Image::from_fn(40, 30, |x, y| if (x + y) % 9 == 0 { Pixel::CLEAR } else { noise(&mut random) }))
        .collect();
    let mut builder = Builder::new(spec, &tiles);
    builder.layer(|_, _| random.u32(1..6) | random.u32(..8) << 29);
    builder
}

fn no_zoom_or_position_shows_a_seam_or_a_neighbouring_tile(backend: Backend) {
    let (mut random, mut renderer) = (Rng::with_seed(1), Renderer::new(backend).unwrap());
    // Half transparent, so that an overlap shows as well as a gap.
    let sheer = GREEN.faded(0.5);
    for spec in every_grid(200) {
        let tile = cell_tile(spec, |_, _| sheer);
        let mut builder = Builder::new(spec, &[plain(tile.size(), RED), tile.clone(), plain(tile.size(), BLUE)]);
        builder.layer(|_, _| 2);
        let mut scene = builder.scene();
        for scale in [0.13, 0.3, 0.5, 0.75, 1.0, 1.1, 1.25, 1.37, 1.5, 2.0, 2.7, 3.0, 9.3] {
            scene.style.filter = FILTERS[random.usize(..3)];
            let corner =
                scene.bounds().center() + WorldVec::new(random.f64() * 30.0, f64::from(random.u8(..)) / 4.0 - 400.0);
            let image = renderer.render(&mut scene, &View::new(corner, scale, [150, 100].into())).unwrap();
            assert_eq!(share_off(&image, &plain([150, 100], sheer), 1), 0.0, "{spec:?} at {scale}");
        }
    }
}

fn scrolling_shifts_the_picture_rigidly_at_any_zoom(backend: Backend) {
    let (mut scene, mut renderer) =
        (noisy(spec(Orientation::Isometric, 120, [32, 16])).scene(), Renderer::new(backend).unwrap());
    for zoom in [0.37, 1.0, 1.2345, 2.5] {
        let mut camera = Camera::new(scene.bounds().center(), [200, 120].into());
        camera.set_zoom(zoom);
        let (mut before, mut last) = (renderer.render(&mut scene, &camera.view()).unwrap(), camera.view());
        for _ in 0..12 {
            camera.scroll(ScreenVec::new(7.3, 4.6));
            let (now, shift) =
                (renderer.render(&mut scene, &camera.view()).unwrap(), last.to_screen(camera.view().origin).round());
            let share =
                share_off(&now.crop([0, 0], [190, 110]), &before.crop(shift.to_u32().to_array(), [190, 110]), 2);
            assert!(share < 0.001, "{share} at {zoom}");
            (before, last) = (now, camera.view());
        }
    }
}

fn pixel_art_stays_crisp(backend: Backend) {
    let checks = Image::from_fn(8, 8, |x, y| if (x + y) % 2 == 0 { RED } else { BLUE });
    let mut builder = Builder::new(spec(Orientation::Orthogonal, 9, [8, 8]), &[checks]);
    builder.layer(|_, _| 1);
    let mut scene = builder.scene();
    let tripled = Image::from_fn(90, 90, |x, y| if (x / 3 + y / 3) % 2 == 0 { RED } else { BLUE });
    assert_eq!(render(backend, &mut scene, view(0.0, 0.0, 3.0, [90, 90])), tripled);
    // At 4.5 pixels a texel, only every ninth column and row straddles two.
    let image = render(backend, &mut scene, view(0.0, 0.0, 4.5, [90, 90]));
    assert!(
        (0..90 * 90)
            .map(|index| (index % 90, index / 90))
            .all(|(x, y)| x % 9 == 4 || y % 9 == 4 || [RED, BLUE].contains(&image.get(x, y)))
    );
}

fn a_tall_tile_shows_when_its_cell_is_far_off_screen(backend: Backend) {
    for spec in every_grid(200) {
        let mut builder = Builder::new(spec, &[plain([900, 1500], RED)]);
        builder.tileset.offset = WorldVec::new(-300.0, 200.0);
        builder.layer(|x, y| u32::from((x, y) == (100, 100)));
        let anchor = builder.map.grid.anchor(Cell::new(100, 100));
        let mut scene = builder.scene();
        let far_corner = render(backend, &mut scene, view(anchor.x + 599.0, anchor.y - 1301.0, 1.0, [2, 2]));
        assert_eq!(far_corner.pixels(), [Pixel::CLEAR, Pixel::CLEAR, RED, Pixel::CLEAR]);
        assert_eq!(render(backend, &mut scene, view(anchor.x - 300.0, anchor.y + 199.0, 1.0, [1, 1])).pixels(), [RED]);
    }
}

fn a_patch_ten_million_cells_out_looks_as_it_does_at_the_origin(backend: Backend) {
    for spec in every_grid(12) {
        let [near, far] = [Cell::zero(), Cell::new(10_000_000, -20_000_000)].map(|corner| {
            let mut builder = noisy(spec);
            let LayerKind::Tiles(layer) = &mut builder.map.layers[0].kind else { unreachable!() };
            std::mem::take(&mut layer.tiles)
                .for_each_in(TileGrid::EXTENT, |cell, tile| layer.tiles.set(corner + cell.to_vector(), tile));
            let origin = builder.map.grid.anchor(corner) + WorldVec::new(0.25, 0.5);
            render(backend, &mut builder.scene(), View::new(origin, 1.37, [200, 150].into()))
        });
        assert!(near == far && near.pixels().iter().any(|pixel| pixel.alpha() > 0));
    }
}

fn half_transparent_white_on_black_is_128(backend: Backend) {
    let mut builder = Builder::new(spec(Orientation::Orthogonal, 1, [4, 4]), &[plain([4, 4], Pixel::WHITE)]);
    builder.layer(|_, _| 1).opacity = 0.5;
    let mut scene = builder.scene();
    scene.style.background = Some(Color::BLACK);
    assert_eq!(render(backend, &mut scene, view(0.0, 0.0, 1.0, [1, 1])).pixels(), [Pixel(0xff80_8080)]);
}

fn animate(tileset: &mut Tileset) {
    tileset.tiles.entry(0).or_default().animation =
        vec![AnimationFrame { tile: 1, duration: 100 }, AnimationFrame { tile: 2, duration: 50 }];
}

fn an_animation_changes_frame_a_millisecond_after_its_duration(backend: Backend) {
    let mut builder =
        Builder::new(spec(Orientation::Orthogonal, 1, [4, 4]), &[RED, GREEN, BLUE].map(|color| plain([4, 4], color)));
    animate(&mut builder.tileset);
    builder.layer(|_, _| 1);
    let (mut scene, mut renderer) = (builder.scene(), Renderer::new(backend).unwrap());
    for (milliseconds, expected) in [(0, GREEN), (100, GREEN), (101, BLUE), (150, BLUE), (151, GREEN), (150_101, BLUE)]
    {
        scene.time = Duration::from_millis(milliseconds);
        assert_eq!(renderer.render(&mut scene, &view(0.0, 0.0, 1.0, [1, 1])).unwrap().pixels(), [expected]);
    }
}

fn frames_of_different_sizes_each_keep_their_proportions(backend: Backend) {
    let mut builder = Builder::new(spec(Orientation::Orthogonal, 1, [8, 8]), &[plain([8, 8], RED)]);
    builder.tileset = Tileset { fill_mode: FillMode::PreserveAspectFit, ..Tileset::default() };
    for (id, size) in (0..).zip([[8, 8], [8, 2], [2, 8]]) {
        builder.tileset.tiles.entry(id).or_default().image = Some(builder.image(plain(size, RED)));
    }
    animate(&mut builder.tileset);
    builder.layer(|_, _| 1);
    let (mut scene, mut renderer) = (builder.scene(), Renderer::new(backend).unwrap());
    for (milliseconds, axis) in [(0, 1), (120, 0)] {
        scene.time = Duration::from_millis(milliseconds);
        let bar = Image::from_fn(8, 8, |x, y| if (3..5).contains(&[x, y][axis]) { RED } else { Pixel::CLEAR });
        assert_eq!(renderer.render(&mut scene, &view(0.0, 0.0, 1.0, [8, 8])).unwrap(), bar);
    }
}

fn parallax_scrolls_a_layer_at_its_own_pace(backend: Backend) {
    let mut builder = Builder::new(spec(Orientation::Orthogonal, 99, [1, 1]), &[plain([1, 1], RED)]);
    builder.map.parallax_origin = WorldPos::new(10.0, 0.0);
    builder.layer(|x, y| u32::from((x, y) == (20, 20))).parallax = [0.5, 1.0];
    let mut scene = builder.scene();
    // The centre is 40 past the parallax origin, so the layer has come 20 along with the camera.
    assert_eq!(render(backend, &mut scene, view(0.0, 0.0, 1.0, [100, 30])).get(40, 20), RED);
    scene.style.parallax = false;
    assert_eq!(render(backend, &mut scene, view(0.0, 0.0, 1.0, [100, 30])).get(20, 20), RED);
}

fn with_image(image: Image, repeat: [bool; 2]) -> Scene {
    let mut builder = Builder::new(spec(Orientation::Orthogonal, 1, [1, 1]), &[plain([1, 1], RED)]);
    let image = Some(builder.image(image));
    builder.map.layers.push(Layer::new("", LayerKind::Image(ImageLayer { image, repeat })));
    builder.scene()
}

fn an_image_larger_than_any_texture_is_drawn_whole(backend: Backend) {
    // It also takes several atlas pages, and several blocks of the picture.
    let mut random = Rng::with_seed(1);
    let image = Image::from_fn(9001, 700, |_, _| noise(&mut random));
    assert_eq!(render(backend, &mut with_image(image.clone(), [false; 2]), view(0.0, 0.0, 1.0, image.size())), image);
}

fn a_tiny_repeating_image_fills_any_view(backend: Backend) {
    let stripes = |x: u32, _| [RED, GREEN, BLUE][x as usize % 3];
    let mut scene = with_image(Image::from_fn(3, 1, stripes), [true; 2]);
    assert_eq!(render(backend, &mut scene, view(-3e9, -50.0, 1.0, [300, 200])), Image::from_fn(300, 200, stripes));
    assert_eq!(
        share_off(
            &render(backend, &mut scene, view(0.0, 0.0, 1e-6, [99, 99])),
            &plain([99, 99], Pixel(0xff55_5555)),
            2
        ),
        0.0
    );
}

fn the_pick_and_the_highlight_follow_the_true_shape_of_the_cell(backend: Backend) {
    for spec in every_grid(9) {
        let mut builder = Builder::new(spec, &[cell_tile(spec, |_, _| RED)]);
        // An oblique cell's bottom left corner is not that of its box.
        builder.tileset.offset.x = if spec.orientation == Orientation::Oblique { -4.0 } else { 0.0 };
        builder.layer(|x, y| u32::from((x, y) == (3, 5)));
        let corner = builder.map.grid.center(Cell::new(3, 5)).round() - WorldVec::splat(32.0);
        let (mut scene, view) = (builder.scene(), View::new(corner, 1.0, [64, 64].into()));
        let tile = render(backend, &mut scene, view);
        scene.highlight = scene.pick(&view, ScreenPos::splat(32.0));
        scene.style.visibility.hide_tile_layers = true;
        let marked = render(backend, &mut scene, view);
        for (x, y) in (2..62).flat_map(|y| (2..62).map(move |x| (x, y))) {
            let pick = scene.pick(&view, ScreenPos::new(f64::from(x) + 0.501, f64::from(y) + 0.5003));
            assert_eq!(pick.is_some_and(|pick| pick.cell == Cell::new(3, 5)), tile.get(x, y) == RED, "{spec:?}");
            let near = tile.crop([x - 2, y - 2], [5, 5]).pixels().contains(&RED);
            assert!(if marked.get(x, y).alpha() > 0 { near } else { tile.get(x, y) != RED }, "{spec:?} at {x}, {y}");
        }
        assert!(scene.pick(&view, ScreenPos::splat(-9999.0)).is_none());
    }
}

fn the_grid_lies_on_the_edges_of_the_cells(backend: Backend) {
    for spec in every_grid(3) {
        let mut scene = Builder::new(spec, &[plain([1, 1], RED)]).scene();
        scene.style.grid = true;
        let (grid, view) = (scene.world().maps[0].map.grid, view(-4.1, -4.1, 2.0, [250, 200]));
        let image = render(backend, &mut scene, view);
        let ink = |at: WorldPos| image.get(view.to_screen(at).x as u32, view.to_screen(at).y as u32).alpha();
        for cell in (0..9).map(|index| Cell::new(index % 3, index / 3)) {
            let outline = grid.outline(cell);
            assert_eq!(ink(grid.center(cell)), 0);
            assert!((0..outline.len()).all(|side| (20..=112).contains(&ink(outline[side].lerp(outline[(side + 1) % outline.len()], 0.5)))), "{spec:?}");
        }
    }
}
