//! Quadrel as a contender, through its public API.

use std::time::Instant;

use bench_workloads::{self as work, Round, SCREEN, Shares};
use quadrel::cpu::CpuRenderer;
use quadrel::gpu::{Gpu, GpuRenderer, Offscreen, wgpu};
use quadrel::{Camera, Image, View, WorldPos, WorldVec};

use crate::Result;

fn view(frame: u32) -> View {
    let corner = WorldPos::from(work::camera(frame).map(f64::from));
    Camera::new(corner + WorldVec::from(SCREEN.map(f64::from)) / 2.0, SCREEN.into()).view()
}

pub fn contend(backend: &str, map: &str) -> Result<()> {
    let (round, mut scene) = (Round::from_arguments(), quadrel::load(map)?);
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
