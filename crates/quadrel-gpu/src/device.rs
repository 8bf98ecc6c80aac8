use std::sync::{Arc, Mutex, PoisonError};

use crate::GpuError;

/// An open graphics device that reports faults as errors and never by panicking.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    fault: Arc<Mutex<Option<GpuError>>>,
}

impl Gpu {
    /// The fastest adapter that can draw to `surface`, if one is given. It may be a software one.
    ///
    /// wgpu's own environment variables, such as `WGPU_POWER_PREF`, are respected.
    pub fn find_adapter(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<wgpu::Adapter, GpuError> {
        Ok(pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        }))?)
    }

    /// Opens the fastest adapter, with no window.
    pub fn headless() -> Result<Self, GpuError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Self::open(&Self::find_adapter(&instance, None)?)
    }

    /// Opens `adapter`, asking for no more than WebGL2 offers but for the size and number of textures.
    pub fn open(adapter: &wgpu::Adapter) -> Result<Self, GpuError> {
        let required_limits = wgpu::Limits {
            max_texture_array_layers: adapter.limits().max_texture_array_layers,
            ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
        };
        let descriptor = wgpu::DeviceDescriptor { label: Some("quadrel"), required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        let fault = Arc::new(Mutex::new(None));
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let mut fault = on_error.lock().unwrap_or_else(PoisonError::into_inner);
            fault.get_or_insert(GpuError::Driver(error.to_string()));
        }));
        device.set_device_lost_callback(move |_, _| {
            *on_loss.lock().unwrap_or_else(PoisonError::into_inner) = Some(GpuError::Lost);
        });
        Ok(Self { device, queue, fault })
    }

    /// Reports the first fault since the last check. A lost device stays lost.
    pub fn check(&self) -> Result<(), GpuError> {
        self.poll(wgpu::PollType::Poll)
    }

    /// Waits until all submitted work is done, then checks.
    pub fn finish(&self) -> Result<(), GpuError> {
        self.poll(wgpu::PollType::wait_indefinitely())
    }

    fn poll(&self, how: wgpu::PollType) -> Result<(), GpuError> {
        // Loss is only announced during a poll.
        let polled = self.device.poll(how);
        let mut fault = self.fault.lock().unwrap_or_else(PoisonError::into_inner);
        match *fault {
            Some(GpuError::Lost) => Err(GpuError::Lost),
            _ => fault.take().or(polled.err().map(|error| GpuError::Driver(error.to_string()))).map_or(Ok(()), Err),
        }
    }
}
