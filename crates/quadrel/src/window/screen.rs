//! Chooses what draws the window, and replaces it when it fails.

use std::sync::Arc;

use quadrel_gpu::{Gpu, GpuError};
use quadrel_paint::Frame;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::cpu_screen::CpuScreen;
use super::gpu_screen::GpuScreen;
use crate::{Backend, Error};

/// A device that is lost this many times over one frame is given up.
const MOST_REOPENINGS: u32 = 3;

enum Surface {
    Gpu(Box<GpuScreen>),
    Cpu(Box<CpuScreen>),
    /// Only while one replaces another: a window has room for one swap chain.
    None,
}

pub(super) struct Screen {
    surface: Surface,
    window: Arc<Window>,
    display: OwnedDisplayHandle,
    backend: Backend,
    vsync: bool,
}

impl Screen {
    pub fn new(window: Arc<Window>, display: OwnedDisplayHandle, backend: Backend, vsync: bool) -> Result<Self, Error> {
        let mut screen = Self { surface: Surface::None, window, display, backend, vsync };
        screen.open()?;
        Ok(screen)
    }

    fn open(&mut self) -> Result<(), Error> {
        self.surface = Surface::None;
        // Our own rasteriser is many times faster than a driver that runs on the CPU.
        let gpu = |software_too| GpuScreen::new(self.window.clone(), self.display.clone(), self.vsync, software_too);
        let gpu = match self.backend {
            Backend::Gpu => Some(gpu(true)?),
            Backend::Auto => gpu(false).ok(),
            Backend::Cpu => None,
        };
        self.surface = match gpu {
            Some(gpu) => Surface::Gpu(Box::new(gpu)),
            None => Surface::Cpu(Box::new(CpuScreen::new(self.window.clone())?)),
        };
        Ok(())
    }

    pub fn gpu(&self) -> Option<&Gpu> {
        match &self.surface {
            Surface::Gpu(screen) => Some(&screen.gpu),
            _ => None,
        }
    }

    /// Returns whether the window took the frame.
    pub fn show(&mut self, frame: &Frame<'_>) -> Result<bool, Error> {
        let mut reopenings = 0;
        loop {
            let error = match &mut self.surface {
                Surface::Cpu(screen) => return screen.show(frame).map(|()| true),
                Surface::Gpu(screen) => match screen.show(frame) {
                    Ok(shown) => return Ok(shown),
                    Err(error) => error,
                },
                Surface::None => GpuError::Lost,
            };
            match (error, self.backend) {
                (GpuError::Lost, _) if reopenings < MOST_REOPENINGS => reopenings += 1,
                (_, Backend::Auto) => self.backend = Backend::Cpu,
                (error, _) => return Err(error.into()),
            }
            self.open()?;
        }
    }
}
