//! Draws a frame with SIMD and threads, and no driver at all.
//!
//! Primitives are sorted into bands of rows (`bin`), and threads take a band each (`band`). A band drops what opaque
//! quads hide, then draws the rest in order: `upright` and `slanted` read textures, and `canvas` blends.

mod band;
mod bin;
mod blend;
mod canvas;
mod lanes;
mod sampler;
mod slanted;
mod sprite;
mod upright;

use fearless_simd::dispatch;
use quadrel_paint::{Frame, Image, Pixel};
use rayon::prelude::*;

pub use fearless_simd::Level as SimdLevel;

/// Rows in a band: one bit of a coverage mask each, and few enough that a band stays in the cache.
const BAND_ROWS: usize = 32;

/// The CPU back end. It uses rayon's current thread pool.
pub struct CpuRenderer {
    level: SimdLevel,
    sprites: sprite::Sprites,
    bins: bin::Bins,
}

impl Default for CpuRenderer {
    /// Uses the widest SIMD instructions that this processor has.
    fn default() -> Self {
        Self::with_level(SimdLevel::new())
    }
}

impl CpuRenderer {
    /// Uses a chosen set of SIMD instructions.
    pub fn with_level(level: SimdLevel) -> Self {
        Self { level, sprites: sprite::Sprites::default(), bins: bin::Bins::default() }
    }

    /// Draws `frame` into `pixels`, whose rows start `stride` pixels apart.
    ///
    /// # Panics
    /// If `pixels` is too short for the frame, or `stride` is less than its width.
    pub fn draw(&mut self, frame: &Frame<'_>, pixels: &mut [Pixel], stride: usize) {
        let [width, height] = frame.size.map(|side| side as usize);
        if width == 0 || height == 0 {
            return;
        }
        let needed = (height - 1) * stride + width;
        assert!(stride >= width && pixels.len() >= needed, "a {width}×{height} frame needs {needed} pixels");
        self.sprites.sync(frame.store);
        let job = bin::Job::new(frame, &self.sprites);
        self.bins.fill(self.level, &job);
        let (level, bins) = (self.level, &self.bins);
        let bands = bytemuck::cast_slice_mut(&mut pixels[..needed]).par_chunks_mut(stride * BAND_ROWS);
        bands.enumerate().with_max_len(1).for_each(|(index, rows)| {
            band::SCRATCH.with_borrow_mut(|scratch| {
                dispatch!(level, simd => band::draw(simd, &job, bins, index, rows, stride, scratch));
            });
        });
    }

    /// Draws `frame` to a new image.
    pub fn render(&mut self, frame: &Frame<'_>) -> Image {
        let mut image = Image::new(frame.size[0], frame.size[1]);
        self.draw(frame, image.pixels_mut(), frame.size[0] as usize);
        image
    }
}
