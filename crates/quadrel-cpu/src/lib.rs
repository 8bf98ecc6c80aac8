//! Draws a frame with SIMD and threads, and no driver at all.
//!
//! Primitives are sorted into bands of rows (`bin`), and threads take a band each (`band`). A band drops what opaque
//! quads hide, then draws the rest in order: `unscaled`, `scaled` and `slanted` read textures, and `canvas` blends.
//!
//! Code that uses vectors must be inlined into a dispatch to get the processor's instructions. `array::map` is not
//! reliably inlined, so those paths do without it.

mod band;
mod bin;
mod blend;
mod canvas;
mod crew;
mod job;
mod lanes;
mod sampler;
mod scaled;
mod slanted;
mod sprite;
mod unscaled;

use fearless_simd::dispatch;
use quadrel_paint::{Frame, Image, Pixel};

pub use fearless_simd::Level as SimdLevel;

/// Rows in a band: one bit of a coverage mask each, and few enough that a band stays in the cache.
const BAND_ROWS: usize = 32;

/// The CPU back end.
pub struct CpuRenderer {
    level: SimdLevel,
    crew: crew::Crew,
    sprites: sprite::Sprites,
    bins: bin::Bins,
}

impl Default for CpuRenderer {
    /// Uses the widest SIMD instructions that this processor has, and a thread for each core or `RAYON_NUM_THREADS`.
    fn default() -> Self {
        Self::new(SimdLevel::new(), rayon::current_num_threads())
    }
}

impl CpuRenderer {
    /// Uses a chosen set of SIMD instructions, and this many threads, the caller's included.
    pub fn new(level: SimdLevel, threads: usize) -> Self {
        Self { level, crew: crew::Crew::new(threads), sprites: sprite::Sprites::default(), bins: bin::Bins::default() }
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
        let job = job::Job::new(frame, &self.sprites);
        self.bins.fill(self.level, &self.crew, &job);
        let (level, bins) = (self.level, &self.bins);
        let mut rest = bytemuck::cast_slice_mut(&mut pixels[..needed]);
        let bands = (0..job.band_count()).map(|index| {
            let [top, bottom] = job.rows_of(index);
            (index, rest.split_off_mut(..rest.len().min((bottom - top) as usize * stride)).unwrap_or_default())
        });
        self.crew.share(bands, |(index, rows)| {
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
