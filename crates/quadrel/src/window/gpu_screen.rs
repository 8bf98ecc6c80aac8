use std::sync::Arc;

use quadrel_gpu::wgpu::{self, CurrentSurfaceTexture, TextureFormat, TextureUsages};
use quadrel_gpu::{Gpu, GpuError, GpuRenderer};
use quadrel_paint::Frame;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::Error;

/// A window's swap chain.
pub(super) struct GpuScreen {
    pub gpu: Gpu,
    renderer: GpuRenderer,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    stale: bool,
    window: Arc<Window>,
}

impl GpuScreen {
    pub fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
        vsync: bool,
        software_too: bool,
    ) -> Result<Self, Error> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)));
        let surface = instance.create_surface(window.clone()).map_err(|error| GpuError::Driver(error.to_string()))?;
        let adapter = Gpu::find_adapter(&instance, Some(&surface))?;
        if !software_too && adapter.get_info().device_type == wgpu::DeviceType::Cpu {
            return Err(Error::window("the only graphics adapter is a software one"));
        }
        let offered = surface.get_capabilities(&adapter);
        // Colours are blended as sRGB values, so the hardware must not convert them.
        let format =
            [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm].into_iter().find(|it| offered.formats.contains(it));
        let (Some(format), Some(defaults)) = (format, surface.get_default_config(&adapter, 1, 1)) else {
            return Err(Error::window("the graphics adapter offers it no plain 8-bit format"));
        };
        let configuration = wgpu::SurfaceConfiguration {
            format,
            usage: TextureUsages::RENDER_ATTACHMENT,
            present_mode: if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync },
            ..defaults
        };
        let gpu = Gpu::open(&adapter)?;
        Ok(Self {
            renderer: GpuRenderer::new(&gpu.device, &gpu.queue),
            gpu,
            surface,
            configuration,
            stale: true,
            window,
        })
    }

    /// Returns whether the window took the frame.
    pub fn show(&mut self, frame: &Frame<'_>) -> Result<bool, GpuError> {
        self.gpu.check()?;
        let Some(target) = self.acquire(frame.size)? else { return Ok(false) };
        self.renderer.draw(frame, &target.texture)?;
        self.window.pre_present_notify();
        self.gpu.queue.present(target);
        self.gpu.check().map(|()| true)
    }

    fn acquire(&mut self, [width, height]: [u32; 2]) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        self.stale |= (self.configuration.width, self.configuration.height) != (width, height);
        // A chain that is out of date gets one more try, so that resizing does not drop frames.
        for _ in 0..2 {
            if std::mem::take(&mut self.stale) {
                (self.configuration.width, self.configuration.height) = (width, height);
                self.surface.configure(&self.gpu.device, &self.configuration);
                self.gpu.check()?;
            }
            match self.surface.get_current_texture() {
                CurrentSurfaceTexture::Success(target) => return Ok(Some(target)),
                CurrentSurfaceTexture::Suboptimal(target) => {
                    self.stale = true;
                    return Ok(Some(target));
                }
                CurrentSurfaceTexture::Outdated => self.stale = true,
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => break,
                CurrentSurfaceTexture::Lost => return Err(GpuError::Lost),
                CurrentSurfaceTexture::Validation => return self.gpu.check().and(Err(GpuError::Lost)),
            }
        }
        Ok(None)
    }
}
