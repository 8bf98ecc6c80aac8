//! What only the GPU back end promises.

use std::time::Duration;

use quadrel::gpu::{Gpu, GpuError, Offscreen};
use quadrel::world::{AnimationFrame, Orientation};
use quadrel::{Image, Scene, View, WorldPos};

use crate::support::*;

fn three_layers() -> Scene {
    let mut builder =
        Builder::new(spec(Orientation::Orthogonal, 300, [8, 8]), &[RED, GREEN, BLUE].map(|color| plain([8, 8], color)));
    builder.tileset.tiles.entry(0).or_default().animation =
        [0, 1].map(|tile| AnimationFrame { tile, duration: 10 }).to_vec();
    for layer in 1..=3 {
        builder.layer(|x, y| if (x + y) % layer == 0 { layer as u32 } else { 0 });
    }
    builder.scene()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_steady_frame_is_a_call_for_each_layer_and_uploads_no_quads() {
    let (mut scene, mut gpu, mut image) =
        (three_layers(), Offscreen::new(Gpu::headless().unwrap()), Image::new(800, 800));
    let mut draw = |scene: &mut Scene, at: f64| {
        gpu.draw(&scene.frame(&View::new(WorldPos::splat(at), 1.0, [800, 800].into())), image.pixels_mut(), 800)
            .unwrap()
    };
    assert!(draw(&mut scene, 500.0).uploaded_bytes > 500_000);
    let scrolled = draw(&mut scene, 560.0);
    assert_eq!((scrolled.draw_calls, scrolled.uploaded_bytes), (3, 0));
    scene.time = Duration::from_millis(15);
    assert_eq!(draw(&mut scene, 560.0).uploaded_bytes, 16 * 1024, "one row of the frame table");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lost_device_is_reported_and_its_successor_draws_the_same_frame() {
    let (mut scene, view) = (three_layers(), View::new(WorldPos::splat(9.5), 1.3, [200, 100].into()));
    let mut gpu = Offscreen::new(Gpu::headless().unwrap());
    let before = gpu.render(&scene.frame(&view)).unwrap();
    gpu.gpu().device.destroy();
    assert!(matches!(gpu.render(&scene.frame(&view)), Err(GpuError::Lost)));
    assert_eq!(Offscreen::new(Gpu::headless().unwrap()).render(&scene.frame(&view)).unwrap(), before);
}
