use quadrel_paint::{Frame, Image, Pixel};
use wgpu::{BufferUsages, TextureUsages};

use crate::{Gpu, GpuError, GpuRenderer, GpuStats, fitted_texture};

/// Draws frames on a graphics card with no window, and reads them back.
pub struct Offscreen {
    gpu: Gpu,
    renderer: GpuRenderer,
    target: Option<wgpu::Texture>,
}

impl Offscreen {
    /// Draws on `gpu`.
    pub fn new(gpu: Gpu) -> Self {
        Self { renderer: GpuRenderer::new(&gpu.device, &gpu.queue), gpu, target: None }
    }

    /// The device that it draws on.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The longest side that a frame may have, in pixels.
    pub fn max_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// Draws `frame` into `pixels`, whose rows start `stride` pixels apart.
    pub fn draw(&mut self, frame: &Frame<'_>, pixels: &mut [Pixel], stride: usize) -> Result<GpuStats, GpuError> {
        if frame.size.contains(&0) {
            return Ok(GpuStats::default());
        }
        self.gpu.check()?;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let target = fitted_texture(&mut self.target, &self.gpu.device, "offscreen", frame.size, format, usage);
        let stats = self.renderer.draw(frame, target)?;
        read_texture(&self.gpu, target, pixels, stride)?;
        Ok(stats)
    }

    /// Draws `frame` to a new image.
    pub fn render(&mut self, frame: &Frame<'_>) -> Result<Image, GpuError> {
        let mut image = Image::new(frame.size[0], frame.size[1]);
        self.draw(frame, image.pixels_mut(), frame.size[0] as usize)?;
        Ok(image)
    }
}

fn read_texture(gpu: &Gpu, texture: &wgpu::Texture, pixels: &mut [Pixel], stride: usize) -> Result<(), GpuError> {
    let row_bytes = (texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("read-back"),
        size: u64::from(row_bytes) * u64::from(texture.height()),
        usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    gpu.queue.submit([encoder.finish()]);
    // A failure to map shows again below.
    buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    gpu.finish()?;
    let bytes = buffer.get_mapped_range(..).map_err(|error| GpuError::Driver(error.to_string()))?;
    for (source, target) in bytes.chunks(row_bytes as usize).zip(pixels.chunks_mut(stride)) {
        let source = &source.as_chunks().0[..texture.width() as usize];
        target.iter_mut().zip(source).for_each(|(pixel, channels)| *pixel = Pixel::from_channels(*channels));
    }
    Ok(())
}
