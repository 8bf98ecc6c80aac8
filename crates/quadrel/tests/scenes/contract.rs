//! Random frames, on every back end and set of SIMD instructions, against the plain reference.

use fastrand::Rng;
use quadrel::Backend;
use quadrel::cpu::{CpuRenderer, SimdLevel};
use quadrel::gpu::{Gpu, Offscreen};
use quadrel::paint::*;

use crate::reference;
use crate::support::{noise, share_off};

on_both_back_ends!(
    random_frames_match_the_reference,
    every_blend_of_overlapping_quads_matches_the_reference,
    triangles_that_share_edges_cover_each_pixel_once
);

type Painter = Box<dyn FnMut(&Frame<'_>) -> Image>;

fn painters(backend: Backend) -> Vec<Painter> {
    if backend == Backend::Gpu {
        let mut gpu = Offscreen::new(Gpu::headless().unwrap());
        return vec![Box::new(move |frame| gpu.render(frame).unwrap())];
    }
    let best = SimdLevel::new();
    #[cfg(target_arch = "x86_64")]
    let lesser =
        [best.as_avx2().map(SimdLevel::Avx2), best.as_sse4_2().map(SimdLevel::Sse4_2), Some(SimdLevel::baseline())];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [Some(SimdLevel::baseline())];
    let renderers = [best]
        .into_iter()
        .chain(lesser.into_iter().flatten())
        .zip([3, 1, 2, 1])
        .map(|(level, threads)| CpuRenderer::new(level, threads));
    renderers.map(|mut cpu| Box::new(move |frame: &Frame<'_>| cpu.render(frame)) as Painter).collect()
}

fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + random.f32() * (high - low)
}

fn color(random: &mut Rng) -> Pixel {
    if random.bool() { Pixel::WHITE } else { noise(random).faded(between(random, 0.3, 1.5)) }
}

fn texture(random: &mut Rng, store: &mut Store) -> (TextureId, [f32; 2]) {
    let ([width, height], kind) = ([random.u32(1..70), random.u32(1..40)], random.u8(..3));
    let image = Image::from_fn(width, height, |x, y| match kind {
        0 => noise(random),
        1 => noise(random).faded(random.f32()),
        _ if x > 2 && y > x / 2 && y + 2 < height => noise(random),
        _ => Pixel::CLEAR,
    });
    (store.add_texture(Texture::new(image, random.bool())), [width as f32, height as f32])
}

fn quad(random: &mut Rng, store: &mut Store) -> Quad {
    let (texture, size) = texture(random, store);
    let [width, height] = size.map(|side| side * if random.u8(..4) == 0 { -1.0 } else { 1.0 });
    let (sin, cos) = between(random, 0.0, 6.3).sin_cos();
    let (across, down) = match random.u8(..6) {
        0 => ([0.0, width], [height, 0.0]),
        1 => ([width * cos, width * sin], [-height * sin, height * cos]),
        2 => ([width * between(random, 0.2, 3.0), 0.0], [0.0, height * between(random, 0.2, 3.0)]),
        _ => ([width, 0.0], [0.0, height]),
    };
    let origin = [(); 2].map(|()| random.i32(-80..320) as f32 / 4.0);
    Quad { origin, across, down, depth: between(random, -50.0, 50.0), texture, color: color(random) }
}

fn mesh(random: &mut Rng, store: &mut Store) -> Mesh {
    let mut mesh = Mesh::default();
    for _ in 0..3 {
        let (texture, _) = texture(random, store);
        mesh.add_fan([(); 3].map(|()| {
            let [x, y, depth] = [(); 3].map(|()| between(random, -30.0, 120.0));
            (Vertex { position: [x, y], depth: depth - 45.0, uv: [random.f32(), random.f32()], texture }, color(random))
        }));
    }
    mesh
}

/// Sums the wrong pixels of each painter over all frames, because one frame is too small to speak of a thousandth.
fn check(backend: Backend, frames: u64, fill: impl Fn(&mut Rng, &mut Store) -> Vec<Draw>) {
    let mut painters = painters(backend);
    let mut wrong = vec![0.0; painters.len()];
    for seed in 0..frames {
        let (mut random, mut store) = (Rng::with_seed(seed), Store::default());
        let draws = fill(&mut random, &mut store);
        let size = if seed % 10 == 9 { [random.u32(1..16), 70] } else { [random.u32(60..110), random.u32(30..80)] };
        let clear = [Pixel::CLEAR, noise(&mut random)][seed as usize % 2];
        let frame = Frame { size, clear, draws: &draws, depth_reach: 200.0, store: &store };
        let expected = reference::render(&frame);
        for (painter, wrong) in painters.iter_mut().zip(&mut wrong) {
            let share = share_off(&painter(&frame), &expected, 2);
            assert!(share < 0.02, "seed {seed}: {share}");
            *wrong += share / frames as f64;
        }
    }
    assert!(wrong.iter().all(|&share| share < 0.001), "{wrong:?}");
}

fn random_frames_match_the_reference(backend: Backend) {
    check(backend, 120, |random, store| {
        let draws = (0..3).map(|_| {
            let batch = if random.u8(..3) == 0 {
                Batch::Mesh(mesh(random, store))
            } else {
                Batch::Quads((0..5).map(|_| quad(random, store)).collect())
            };
            let scale = [1.0, 1.0, 2.0, 0.5, between(random, 0.3, 3.0)][random.usize(..5)];
            let mapping = Mapping { shift: [3.0, -2.0], scale: [scale; 2], offset: [-random.f32(), 0.0] };
            Draw {
                tint: if random.u8(..4) == 0 { color(random) } else { Pixel::WHITE },
                filter: [Filter::Nearest, Filter::Crisp, Filter::Smooth][random.usize(..3)],
                soft_edges: random.bool(),
                depth: [Depth::Off, Depth::Off, Depth::Test, Depth::Write][random.usize(..4)],
                depth_shift: between(random, -9.0, 9.0),
                ..Draw::new(store.add_batch(batch), mapping)
            }
        });
        draws.collect()
    });
}

fn every_blend_of_overlapping_quads_matches_the_reference(backend: Backend) {
    use Blend::*;
    for blend in [
        Normal, Add, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
        Difference, Exclusion,
    ] {
        check(backend, 4, |random, store| {
            // Dodge and burn magnify a rounding difference without bound, so these colours keep clear of black and white.
            let quads = (0..7).map(|_| {
                let image = Image::from_fn(40, 30, |_, _| {
                    Pixel::from_straight([
                        random.u8(110..150),
                        random.u8(110..150),
                        128,
                        [0, 140, 255][random.usize(..3)],
                    ])
                });
                Quad::rect(
                    [random.i32(-9..70) as f32, random.i32(-9..50) as f32],
                    [40.0, 30.0],
                    store.add_texture(Texture::new(image, false)),
                )
            });
            let batch = Batch::Quads(quads.collect());
            vec![Draw {
                blend,
                opacity: [1.0, 0.6][random.usize(..2)],
                ..Draw::new(store.add_batch(batch), Mapping::IDENTITY)
            }]
        });
    }
}

fn triangles_that_share_edges_cover_each_pixel_once(backend: Backend) {
    let (mut random, mut store, mut mesh) = (Rng::with_seed(1), Store::default(), Mesh::default());
    // Half pixels put many edges exactly on pixel centres. There are enough triangles for several threads to sort.
    let points: Vec<_> = (0..50 * 50)
        .map(|index| [index % 50, index / 50].map(|step| (step * 12 - 12 + random.i32(-2..3)) as f32 / 2.0))
        .collect();
    for corner in (0..49 * 50).filter(|corner| corner % 50 < 49) {
        let vertex = |index: usize| {
            (
                Vertex { position: points[index], depth: 0.0, uv: [0.0; 2], texture: TextureId::WHITE },
                Pixel(0x8080_8080),
            )
        };
        mesh.add_fan([corner, corner + 1, corner + 51, corner + 50].map(vertex));
    }
    let draws = [Draw::new(store.add_batch(Batch::Mesh(mesh)), Mapping::IDENTITY)];
    for mut painter in painters(backend) {
        let image =
            painter(&Frame { size: [270, 270], clear: Pixel::CLEAR, draws: &draws, depth_reach: 1.0, store: &store });
        assert!(image.pixels().iter().all(|&pixel| pixel == Pixel(0x8080_8080)));
    }
}
