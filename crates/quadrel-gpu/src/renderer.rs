use quadrel_paint::{Frame, Quad};
use wgpu::{BufferUsages, LoadOp, Operations, StoreOp, TextureUsages};

use crate::buffers::{Buffers, Growing};
use crate::pipelines::{Attachments, DEPTH_FORMAT, Pipelines};
use crate::plan::{Call, Plan, Uniforms};
use crate::textures::Textures;
use crate::{GpuError, fitted_texture};

/// What drawing one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GpuStats {
    /// Draw calls issued.
    pub draw_calls: usize,
    /// Bytes of textures and batches uploaded. Scrolling over what is already built uploads none.
    pub uploaded_bytes: usize,
}

/// Textures the size of the target, made only when a frame needs them.
#[derive(Default)]
struct Scratch {
    depth: Option<wgpu::Texture>,
    backdrop: Option<wgpu::Texture>,
    /// Drawn to in place of a target that cannot be copied from.
    stand_in: Option<wgpu::Texture>,
    blitter: Option<(wgpu::TextureFormat, wgpu::util::TextureBlitter)>,
}

/// The GPU back end.
pub struct GpuRenderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    plan: Plan,
    pipelines: Pipelines,
    textures: Textures,
    buffers: Buffers,
    uniforms: Growing,
    sampler: wgpu::Sampler,
    scratch: Scratch,
    /// With what it binds, to tell when it is stale.
    bind_group: Option<(wgpu::Buffer, [wgpu::Texture; 3], wgpu::BindGroup)>,
}

impl GpuRenderer {
    /// A renderer for any device, the program's own included.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let linear = wgpu::FilterMode::Linear;
        let sampler = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            plan: Plan::default(),
            pipelines: Pipelines::new(device),
            textures: Textures::new(device),
            buffers: Buffers::default(),
            uniforms: Growing::default(),
            sampler: device.create_sampler(&sampler),
            scratch: Scratch::default(),
            bind_group: None,
        }
    }

    /// Draws `frame` to `target`, which has the frame's size and a format that is not sRGB, such as `Rgba8Unorm`.
    pub fn draw(&mut self, frame: &Frame<'_>, target: &wgpu::Texture) -> Result<GpuStats, GpuError> {
        self.prepare(frame);
        self.submit(frame, target)
    }

    /// The first half of [`Self::draw`]: all the work that needs no graphics API.
    pub fn prepare(&mut self, frame: &Frame<'_>) {
        self.plan.fill(frame);
    }

    /// The second half of [`Self::draw`]: uploads, records and submits the frame that was last prepared.
    pub fn submit(&mut self, frame: &Frame<'_>, target: &wgpu::Texture) -> Result<GpuStats, GpuError> {
        let stats = GpuStats { draw_calls: self.plan.calls.len(), uploaded_bytes: self.upload(frame)? };
        let (size, format) = ([target.width(), target.height()], target.format());
        let reads_target = self.plan.calls.iter().any(|call| call.backdrop.is_some());
        let fitted =
            |slot: &mut _, label, format, usage| fitted_texture(slot, &self.device, label, size, format, usage).clone();
        let attachment = TextureUsages::RENDER_ATTACHMENT;
        let depth = frame.uses_depth().then(|| fitted(&mut self.scratch.depth, "depth", DEPTH_FORMAT, attachment));
        let backdrop = reads_target.then(|| {
            fitted(
                &mut self.scratch.backdrop,
                "backdrop",
                format,
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            )
        });
        let stand_in = (reads_target && !target.usage().contains(TextureUsages::COPY_SRC)).then(|| {
            let usage = attachment | TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING;
            fitted(&mut self.scratch.stand_in, "stand-in", format, usage)
        });

        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.record(&mut encoder, frame, stand_in.as_ref().unwrap_or(target), depth.as_ref(), backdrop.as_ref());
        if let Some(stand_in) = stand_in {
            self.scratch.blitter.take_if(|(made_for, _)| *made_for != format);
            let made = || (format, wgpu::util::TextureBlitter::new(&self.device, format));
            let (_, blitter) = self.scratch.blitter.get_or_insert_with(made);
            blitter.copy(&self.device, &mut encoder, &view(&stand_in), &view(target));
        }
        self.queue.submit([encoder.finish()]);
        Ok(stats)
    }

    fn upload(&mut self, frame: &Frame<'_>) -> Result<usize, GpuError> {
        let Self { device, queue, plan, .. } = self;
        let mut bytes = self.textures.sync(device, queue, frame.store)?;
        self.buffers.drop_removed(frame.store);
        for call in &plan.calls {
            bytes += self.buffers.sync((device, queue), frame.store, call.batch, plan.regrouped(call));
        }
        self.uniforms.write(device, queue, BufferUsages::UNIFORM, bytemuck::cast_slice(&plan.uniforms));
        Ok(bytes)
    }

    fn bind_group(&mut self) -> Option<wgpu::BindGroup> {
        let uniforms = self.uniforms.get()?;
        let backdrop = self.scratch.backdrop.get_or_insert_with(|| {
            let (format, usage) =
                (wgpu::TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
            crate::create_texture(&self.device, "backdrop", [1, 1, 1], format, usage)
        });
        let textures = [&self.textures.table, &self.textures.pages, backdrop];
        self.bind_group.take_if(|(buffer, bound, _)| buffer != uniforms || bound.each_ref() != textures);
        let (.., group) = self.bind_group.get_or_insert_with(|| {
            let size = wgpu::BufferSize::new(size_of::<Uniforms>() as u64);
            let [table, pages, backdrop] = textures.map(view);
            let resources = [
                wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: uniforms, offset: 0, size }),
                wgpu::BindingResource::TextureView(&table),
                wgpu::BindingResource::TextureView(&pages),
                wgpu::BindingResource::Sampler(&self.sampler),
                wgpu::BindingResource::TextureView(&backdrop),
            ];
            let entries: Vec<_> =
                (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
            let descriptor =
                wgpu::BindGroupDescriptor { label: None, layout: &self.pipelines.bindings, entries: &entries };
            (uniforms.clone(), textures.map(Clone::clone), self.device.create_bind_group(&descriptor))
        });
        Some(group.clone())
    }

    /// One pass, broken wherever a call needs a fresh copy of the target.
    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
        target: &wgpu::Texture,
        depth: Option<&wgpu::Texture>,
        backdrop: Option<&wgpu::Texture>,
    ) {
        let bind_group = self.bind_group();
        let attachments = Attachments { format: target.format(), depth: depth.is_some() };
        let (color_view, depth_view) = (view(target), depth.map(view));
        let [r, g, b, a] = frame.clear.channels().map(|channel| f64::from(channel) / 255.0);
        let mut pass = begin_pass(encoder, &color_view, depth_view.as_ref(), Some(wgpu::Color { r, g, b, a }));
        for call in &self.plan.calls {
            if let (Some([[x, y], [width, height]]), Some(backdrop)) = (call.backdrop, backdrop) {
                drop(pass);
                let origin = wgpu::Origin3d { x, y, z: 0 };
                let [from, to] =
                    [target, backdrop].map(|it| wgpu::TexelCopyTextureInfo { origin, ..it.as_image_copy() });
                encoder.copy_texture_to_texture(from, to, wgpu::Extent3d { width, height, depth_or_array_layers: 1 });
                pass = begin_pass(encoder, &color_view, depth_view.as_ref(), None);
            }
            pass.set_pipeline(self.pipelines.get(&self.device, call.style, attachments));
            pass.set_bind_group(0, bind_group.as_ref(), &[call.uniforms * size_of::<Uniforms>() as u32]);
            issue(&mut pass, &self.buffers, call, self.plan.regrouped(call).is_some());
        }
    }
}

fn view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&Default::default())
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: &wgpu::TextureView,
    depth: Option<&wgpu::TextureView>,
    clear: Option<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = Operations { load: clear.map_or(LoadOp::Load, LoadOp::Clear), store: StoreOp::Store };
    let depth_ops =
        Some(Operations { load: clear.map_or(LoadOp::Load, |_| LoadOp::Clear(0.0)), store: StoreOp::Store });
    let color = wgpu::RenderPassColorAttachment { view: color, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color)],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

fn issue(pass: &mut wgpu::RenderPass<'_>, buffers: &Buffers, call: &Call, regrouped: bool) -> Option<()> {
    let copy = buffers.get((call.batch, regrouped))?;
    let std::ops::Range { start, end } = call.primitives;
    if call.style.mesh {
        pass.set_vertex_buffer(0, copy.shape.get()?.slice(..));
        pass.set_vertex_buffer(1, copy.colors.get()?.slice(..));
        pass.set_index_buffer(copy.indices.get()?.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(start * 3..end * 3, 0, 0..1);
    } else {
        // WebGL2 has no first instance, so the buffer is offset instead.
        pass.set_vertex_buffer(0, copy.shape.get()?.slice(u64::from(start) * size_of::<Quad>() as u64..));
        pass.draw(0..4, 0..end - start);
    }
    Some(())
}
