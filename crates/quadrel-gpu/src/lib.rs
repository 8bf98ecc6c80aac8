//! Draws a frame with wgpu, within the limits of WebGL2.
//!
//! Textures live in one array of atlas pages and batches in retained buffers, so a steady frame costs one small
//! upload and one draw call for each [`Draw`](quadrel_paint::Draw).

mod buffers;
mod device;
mod offscreen;
mod pipelines;
mod plan;
mod renderer;
mod textures;
mod waves;

pub use device::Gpu;
pub use offscreen::Offscreen;
pub use renderer::{GpuRenderer, GpuStats};
pub use wgpu;

/// Why the graphics card could not draw.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// No driver offered an adapter.
    #[error("no graphics adapter was found: {0}")]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// The adapter would not open.
    #[error("the graphics adapter would not open: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// The device has gone, as after a driver reset. Open another and draw the frame again.
    #[error("the graphics device was lost")]
    Lost,
    /// The textures in use need more atlas pages than the adapter can hold.
    #[error("the images need {needed} atlas pages, and the graphics adapter holds {limit}")]
    AtlasFull {
        /// Pages of 2048×2048 texels.
        needed: u32,
        /// The adapter's limit.
        limit: u32,
    },
    /// The driver refused something, such as more memory.
    #[error("the graphics driver failed: {0}")]
    Driver(String),
}

/// A 2D texture, or an array of them.
fn create_texture(
    device: &wgpu::Device,
    label: &str,
    [width, height, layers]: [u32; 3],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

/// The texture in `slot`, replaced first unless it has this size and format.
fn fitted_texture<'a>(
    slot: &'a mut Option<wgpu::Texture>,
    device: &wgpu::Device,
    label: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> &'a wgpu::Texture {
    slot.take_if(|texture| (texture.width(), texture.height(), texture.format()) != (width, height, format));
    slot.get_or_insert_with(|| create_texture(device, label, [width, height, 1], format, usage))
}
