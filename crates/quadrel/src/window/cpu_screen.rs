use std::num::NonZeroU32;
use std::sync::Arc;

use quadrel_cpu::CpuRenderer;
use quadrel_paint::Frame;
use winit::window::Window;

use crate::Error;

/// Draws straight into the memory that the window system shows.
pub(super) struct CpuScreen {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    renderer: CpuRenderer,
}

impl CpuScreen {
    pub fn new(window: Arc<Window>) -> Result<Self, Error> {
        let context = softbuffer::Context::new(window.clone()).map_err(Error::window)?;
        let surface = softbuffer::Surface::new(&context, window).map_err(Error::window)?;
        Ok(Self { surface, renderer: CpuRenderer::default() })
    }

    pub fn show(&mut self, frame: &Frame<'_>) -> Result<(), Error> {
        let [Some(width), Some(height)] = frame.size.map(NonZeroU32::new) else { return Ok(()) };
        self.surface.resize(width, height).map_err(Error::window)?;
        let window = self.surface.window().clone();
        let mut buffer = self.surface.buffer_mut().map_err(Error::window)?;
        self.renderer.draw(frame, bytemuck::cast_slice_mut(&mut buffer), width.get() as usize);
        window.pre_present_notify();
        buffer.present().map_err(Error::window)
    }
}
