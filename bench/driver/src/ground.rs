//! Picks, edits and recolouring on a large map. No peer has these.

use std::hint::black_box;
use std::time::Instant;

use bench_workloads::SCREEN;
use quadrel::{Area, Camera, Color, Scene, ScreenPos, Sculpt, View, WorldVec};

use crate::{Result, Settings, maps, ours, percentile};

const SIDE: u32 = 4096;

/// Times `step` at many places over the map, each once its first frame has been built.
fn time(name: &str, scene: &mut Scene, mut step: impl FnMut(&mut Scene, &View, ScreenPos)) {
    let (mut random, middle, mut times) = (fastrand::Rng::with_seed(4), scene.world().bounds().center(), Vec::new());
    for _ in 0..50 {
        let view =
            Camera::new(middle + WorldVec::new(random.f64() - 0.5, random.f64() - 0.5) * 60_000.0, SCREEN.into())
                .view();
        scene.frame(&view);
        for _ in 0..40 {
            let (pointer, start) = (ScreenPos::from(SCREEN.map(|side| f64::from(side) * random.f64())), Instant::now());
            step(scene, &view, pointer);
            times.push(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    println!("{name:<52}{:>10.2}{:>10.2}", percentile(times.iter().copied(), 0.5), percentile(times, 0.99));
}

pub fn run(settings: &Settings) -> Result<()> {
    let mut scene = ours::hills(&maps::hills(&settings.scratch, SIDE)?, SIDE)?;
    println!("\n{:<52}{:>10}{:>10}", format!("ground of {SIDE}×{SIDE} cells, µs"), "median", "99th");
    let pick = |scene: &mut Scene, view: &View, pointer| _ = black_box(scene.pick(view, pointer));
    time("pick", &mut scene, pick);
    time("raise a cell, and build the next frame", &mut scene, |scene, view, pointer| {
        let cells = Area::Cells(Vec::from_iter(scene.pick(view, pointer).map(|pick| pick.cell)));
        scene.sculpt(0, &cells, Sculpt::Raise(8.0), None);
        scene.frame(view);
    });
    time("recolour every corner in view, and build the frame", &mut scene, |scene, view, pointer| {
        scene.recolor(0, view, |corner| Color::rgb(corner.x as u8, corner.y as u8, pointer.x as u8));
        scene.frame(view);
    });
    // The same cells with peaks of 1,900 pixels, where a line of sight is a hundred cells long.
    let mut loader = quadrel::formats::Loader::default();
    loader.heightmaps.height_scale = Some(40.0);
    let document = loader.load(&scene.world().maps[0].source)?;
    time("pick, with the heights 40 times as great", &mut Scene::new(document.world, document.images), pick);
    Ok(())
}
