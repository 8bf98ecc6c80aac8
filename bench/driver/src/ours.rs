//! Quadrel as a contender, through its public API.

use std::path::Path;
use std::time::Instant;

use bench_workloads::{self as work, Round, SCREEN, Shares};
use quadrel::cpu::CpuRenderer;
use quadrel::gpu::{Gpu, GpuRenderer, Offscreen, wgpu};
use quadrel::{Camera, Color, Filter, Image, Scene, View, WorldPos, WorldVec};

use crate::Result;

fn view_at(corner: [u32; 2]) -> View {
    let corner = WorldPos::from(corner.map(f64::from));
    Camera::new(corner + WorldVec::from(SCREEN.map(f64::from)) / 2.0, SCREEN.into()).view()
}

/// Opens a map of the hills and colours its corners, which a file cannot.
pub fn hills(map: &Path, side: u32) -> Result<Scene> {
    let (mut scene, corners) = (quadrel::load(map)?, work::hills(side));
    let ground = scene.world_mut().maps[0].map.ground.as_mut().ok_or("the map has no ground")?;
    ground.paint_all(|corner| {
        let [r, g, b] = corners[corner.y as usize * (side as usize + 1) + corner.x as usize].color;
        Color::rgb(r, g, b)
    });
    Ok(scene)
}

pub fn contend(backend: &str, map: &str) -> Result<()> {
    let round = Round::from_arguments();
    let (mut scene, camera): (_, fn(u32) -> [u32; 2]) = match round.workload.as_str() {
        "hills" => (hills(map.as_ref(), work::SCROLL_CELLS)?, work::hills_camera),
        _ => (quadrel::load(map)?, work::camera),
    };
    // The peers take the nearest texel too.
    scene.style.filter = Filter::Nearest;
    let view = |frame| view_at(camera(frame));
    let picture = if backend == "gpu" {
        let gpu = Gpu::headless()?;
        let mut renderer = GpuRenderer::new(&gpu.device, &gpu.queue);
        let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SCREEN[0], height: SCREEN[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        round.time(|number| {
            let start = Instant::now();
            let frame = scene.frame(&view(number));
            renderer.prepare(&frame);
            let own = start.elapsed();
            renderer.submit(&frame, &target).expect("a working device");
            let api = start.elapsed() - own;
            gpu.finish().expect("a working device");
            Shares { own, api }
        });
        Offscreen::new(gpu).render(&scene.frame(&view(round.last_frame())))?
    } else {
        let (mut renderer, mut image) = (CpuRenderer::default(), Image::new(SCREEN[0], SCREEN[1]));
        round.time(|number| {
            renderer.draw(&scene.frame(&view(number)), image.pixels_mut(), SCREEN[0] as usize);
            Shares::default()
        });
        image
    };
    round.save(&picture.pixels().iter().flat_map(|pixel| pixel.channels()).collect::<Vec<_>>());
    Ok(())
}
