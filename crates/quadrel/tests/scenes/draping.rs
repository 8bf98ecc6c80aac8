//! Layers that lie on the ground keep what their art and their settings say.

use quadrel::world::*;
use quadrel::{Backend, Image, Pixel, Renderer, View};

use crate::hills::{pixel_at, render, square, whole};
use crate::support::*;

on_both_back_ends!(
    a_clear_border_stays_clear,
    a_narrow_strip_shows_through_the_ground_that_blends_over_it,
    a_shifted_road_stays_on_top_of_a_slope,
    picking_and_marks_follow_the_offset_of_the_ground,
    fine_ground_keeps_a_road_of_three_pixels,
    square_textures_need_no_heights,
);

fn count(image: &Image, color: Pixel) -> usize {
    image.pixels().iter().filter(|pixel| difference(**pixel, color) <= 2).count()
}

fn a_clear_border_stays_clear(backend: Backend) {
    let inside = |at: u32| (1..15).contains(&at);
    let tile = Image::from_fn(16, 16, |x, y| if inside(x) && inside(y) { RED } else { Pixel::CLEAR });
    let mut builder = Builder::new(spec(Orientation::Orthogonal, 2, [16, 16]), &[tile]);
    builder.map.ground = Some(Ground::level(&builder.map));
    builder.layer(|_, _| 1);
    assert_eq!(count(&render(backend, &mut builder.scene()), RED), 4 * 14 * 14);
}

fn a_narrow_strip_shows_through_the_ground_that_blends_over_it(backend: Backend) {
    let tiles = [RED, BLUE].map(|color| plain([4, 4], color));
    let mut builder = square(spec(Orientation::Orthogonal, 6, [100, 100]), &tiles, |corner| 10 * corner.x as u16);
    let layer = builder.layer(|x, y| if x == 1 || (x, y) == (4, 4) { 1 } else { 2 });
    layer.properties.set("blend_tiles", Value::Bool(true));
    let mut scene = builder.scene();
    let image = render(backend, &mut scene);
    for (x, y, red) in [
        (150, 2, 255),
        (150, 250, 255),
        (150, 300, 255),
        (125, 300, 128),
        (99, 300, 0),
        (450, 450, 255),
        (450, 425, 128),
    ] {
        let found = pixel_at(&image, &mut scene, WorldPos::new(f64::from(x), f64::from(y)));
        assert!(difference(found, Pixel::from_straight([red, 0, 255 - red, 255])) <= 6, "{x},{y}: {found:?}");
    }
}

fn a_shifted_road_stays_on_top_of_a_slope(backend: Backend) {
    let red_pixels = |offset: [f64; 2]| {
        let tiles = [GREEN, RED].map(|color| plain([4, 4], color));
        let ridge = |corner: Corner| 60 - 8 * corner.x.abs_diff(4) as u16;
        let mut builder = square(spec(Orientation::Isometric, 8, [64, 32]), &tiles, ridge);
        builder.layer(|_, _| 1);
        builder.layer(|_, y| 2 * u32::from(y == 3)).offset = offset.into();
        count(&render(backend, &mut builder.scene()), RED)
    };
    assert_eq!([[8.0, 0.0], [-8.0, 0.0], [0.0, 8.0], [0.0, -8.0]].map(red_pixels), [red_pixels([0.0; 2]); 4]);
}

fn picking_and_marks_follow_the_offset_of_the_ground(backend: Backend) {
    let [(image, pick), (shifted_image, shifted_pick)] = [[0.0, 0.0], [100.0, 50.0]].map(|offset| {
        let spec = spec(Orientation::Isometric, 6, [64, 32]);
        let mut builder = square(spec, &[plain([4, 4], GREEN)], |corner| 6 * corner.x as u16);
        builder.layer(|_, _| 1).offset = offset.into();
        let mut scene = builder.scene();
        let view = View::new(WorldPos::from(offset) - WorldVec::splat(20.0), 1.0, [440, 240].into());
        (scene.highlight, scene.style.grid) = (scene.pick(&view, ScreenPos::new(200.0, 100.0)), true);
        (Renderer::new(backend).unwrap().render(&mut scene, &view).unwrap(), scene.highlight.unwrap())
    });
    assert_eq!((pick, share_off(&image, &shifted_image, 2)), (shifted_pick, 0.0));
}

fn fine_ground_keeps_a_road_of_three_pixels(backend: Backend) {
    let tiles = [GREEN, RED].map(|color| plain([4, 4], color));
    let mut builder = square(spec(Orientation::Orthogonal, 40, [3, 3]), &tiles, |_| 0);
    builder.layer(|x, _| 1 + u32::from(x == 7));
    let mut scene = builder.scene();
    scene.style.fine_ground = true;
    assert_eq!(count(&render(backend, &mut scene), RED), 3 * 120);
}

fn square_textures_need_no_heights(backend: Backend) {
    let mut builder = square(spec(Orientation::Isometric, 3, [32, 16]), &[plain([4, 4], RED)], |_| 0);
    builder.map.ground = None;
    builder.layer(|_, _| 1);
    let mut scene = builder.scene();
    assert_eq!((whole(&scene).size.to_array(), count(&render(backend, &mut scene), RED)), ([96, 48], 9 * 256));
}

#[test]
fn painting_a_tile_on_an_infinite_map_does_not_move_its_hills() {
    let heightmap = Heightmap::new([4, 4], (0..16).map(|index| index * 257).collect()).unwrap();
    let mut builder = Builder::new(spec(Orientation::Orthogonal, 3, [16, 16]), &[plain([16, 16], RED)]);
    builder.layer(|_, _| 1);
    builder.map.infinite = true;
    for far in [Cell::zero(), Cell::new(40, -20)] {
        let LayerKind::Tiles(layer) = &mut builder.map.layers[0].kind else { unreachable!() };
        layer.tiles.set(far, Tile(1));
        let heights = heightmap.to_ground(&builder.map, 1.0).heights(Cell::new(1, 1)).unwrap();
        assert_eq!(heights.map(f64::round), [5.0, 6.0, 10.0, 9.0]);
    }
}
