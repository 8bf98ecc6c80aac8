use quadrel_cpu::CpuRenderer;
use quadrel_gpu::{Gpu, Offscreen};
use quadrel_paint::{Image, Pixel};
use quadrel_scene::{Scene, View};
use quadrel_world::ScreenSize;

use crate::Error;

/// What draws the frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Backend {
    /// For a window, a hardware GPU if there is one and else the CPU. With no window, the CPU.
    #[default]
    Auto,
    /// Any adapter that wgpu finds, a software one too.
    Gpu,
    /// The CPU, with no driver loaded.
    Cpu,
}

enum Engine {
    Cpu(CpuRenderer),
    Gpu(Box<Offscreen>),
}

/// Draws scenes with no window.
pub struct Renderer(Engine);

/// Pictures are drawn in blocks of at most this many pixels a side, which keeps positions precise in `f32`.
const BLOCK_SIDE: u32 = 4096;
/// And of at most this many cells a side, which bounds the memory of a picture that is reduced a long way.
const BLOCK_CELLS: f64 = 512.0;

impl Renderer {
    /// Fails only if `backend` is [`Backend::Gpu`] and there is no adapter.
    pub fn new(backend: Backend) -> Result<Self, Error> {
        Ok(Self(match backend {
            Backend::Gpu => Engine::Gpu(Box::new(Offscreen::new(Gpu::headless()?))),
            Backend::Auto | Backend::Cpu => Engine::Cpu(CpuRenderer::default()),
        }))
    }

    /// Draws `view` to a new image.
    pub fn render(&mut self, scene: &mut Scene, view: &View) -> Result<Image, Error> {
        let mut image = Image::new(view.size.width, view.size.height);
        self.draw_rows(scene, view, 0, image.pixels_mut())?;
        Ok(image)
    }

    /// Fills `pixels` with whole rows of `view`'s picture, from `first_row` on.
    pub(crate) fn draw_rows(
        &mut self,
        scene: &mut Scene,
        view: &View,
        first_row: u32,
        pixels: &mut [Pixel],
    ) -> Result<(), Error> {
        let width = view.size.width;
        let height = pixels.len().checked_div(width as usize).unwrap_or(0) as u32;
        let side = self.block_side(scene, view);
        for top in (0..height).step_by(side as usize) {
            for left in (0..width).step_by(side as usize) {
                let size = ScreenSize::new(side.min(width - left), side.min(height - top));
                let frame = scene.frame(&view.part([left, first_row + top], size));
                let pixels = &mut pixels[top as usize * width as usize + left as usize..];
                match &mut self.0 {
                    Engine::Cpu(cpu) => cpu.draw(&frame, pixels, width as usize),
                    Engine::Gpu(gpu) => _ = gpu.draw(&frame, pixels, width as usize)?,
                }
            }
        }
        Ok(())
    }

    fn block_side(&self, scene: &Scene, view: &View) -> u32 {
        let longest = match &self.0 {
            Engine::Cpu(_) => BLOCK_SIDE,
            Engine::Gpu(gpu) => BLOCK_SIDE.min(gpu.max_side()),
        };
        let cells = scene.world().maps.iter().map(|placed| placed.map.grid.cell_size());
        let cell = cells.map(|size| (size.x * view.scale[0]).min(size.y * view.scale[1])).fold(f64::MAX, f64::min);
        ((cell * BLOCK_CELLS) as u32).clamp(32, longest)
    }
}
