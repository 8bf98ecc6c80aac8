//! The shader's variants, each compiled when it is first needed.

use foldhash::HashMap;
use quadrel_paint::{Depth, Pixel, Quad, Vertex};
use wgpu::{BlendFactor, ShaderStages, TextureSampleType, TextureViewDimension, VertexStepMode};

use crate::plan::Uniforms;

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// How a fragment reaches the target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mixing {
    Over,
    Add,
    Screen,
    /// Right only over an opaque target.
    MultiplyOpaque,
    /// The shader blends with a copy of the target.
    Backdrop,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub mesh: bool,
    pub filtered: bool,
    pub mixing: Mixing,
    pub depth: Depth,
}

/// What a pass draws into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Attachments {
    pub format: wgpu::TextureFormat,
    pub depth: bool,
}

pub(crate) struct Pipelines {
    pub bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    shader: wgpu::ShaderModule,
    compiled: HashMap<(Style, Attachments), wgpu::RenderPipeline>,
}

const QUADS: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Quad>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Float32, 3 => Uint32, 4 => Unorm8x4],
};
const VERTICES: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Uint32],
};
const COLORS: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Pixel>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![3 => Unorm8x4],
};

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let texture = |sample_type, view_dimension| wgpu::BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let uniforms = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size_of::<Uniforms>() as u64),
        };
        let types = [
            (ShaderStages::VERTEX_FRAGMENT, uniforms),
            (ShaderStages::VERTEX, texture(TextureSampleType::Uint, TextureViewDimension::D2)),
            (
                ShaderStages::FRAGMENT,
                texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2Array),
            ),
            (ShaderStages::FRAGMENT, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
            (ShaderStages::FRAGMENT, texture(TextureSampleType::Float { filterable: false }, TextureViewDimension::D2)),
        ];
        let entries: Vec<_> = (0..)
            .zip(types)
            .map(|(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
            .collect();
        let bindings =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&bindings)],
            ..Default::default()
        });
        let source = concat!(
            include_str!("shaders/common.wgsl"),
            include_str!("shaders/blend.wgsl"),
            include_str!("shaders/quad.wgsl"),
            include_str!("shaders/mesh.wgsl"),
        );
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let shader = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("quadrel"), source });
        Self { bindings, layout, shader, compiled: HashMap::default() }
    }

    pub fn get(&mut self, device: &wgpu::Device, style: Style, attachments: Attachments) -> &wgpu::RenderPipeline {
        self.compiled.entry((style, attachments)).or_insert_with(|| {
            let switch = |on: bool| f64::from(u8::from(on));
            let constants =
                [("FILTERED", switch(style.filtered)), ("BACKDROP", switch(style.mixing == Mixing::Backdrop))];
            let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
            let (vertex, fragment, topology, buffers): (_, _, _, &[_]) = if style.mesh {
                ("mesh_vertex", "mesh_fragment", wgpu::PrimitiveTopology::TriangleList, &[Some(VERTICES), Some(COLORS)])
            } else {
                ("quad_vertex", "quad_fragment", wgpu::PrimitiveTopology::TriangleStrip, &[Some(QUADS)])
            };
            let target = wgpu::ColorTargetState { blend: style.mixing.state(), ..attachments.format.into() };
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module: &self.shader,
                    entry_point: Some(vertex),
                    compilation_options: options.clone(),
                    buffers,
                },
                primitive: wgpu::PrimitiveState { topology, ..Default::default() },
                depth_stencil: attachments.depth.then(|| depth_state(style.depth)),
                multisample: wgpu::MultisampleState::default(),
                fragment: Some(wgpu::FragmentState {
                    module: &self.shader,
                    entry_point: Some(fragment),
                    compilation_options: options,
                    targets: &[Some(target)],
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}

fn depth_state(depth: Depth) -> wgpu::DepthStencilState {
    let compare = if depth == Depth::Off { wgpu::CompareFunction::Always } else { wgpu::CompareFunction::GreaterEqual };
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(depth == Depth::Write),
        depth_compare: Some(compare),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    }
}

impl Mixing {
    fn state(self) -> Option<wgpu::BlendState> {
        let (src_factor, dst_factor) = match self {
            Self::Over => (BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
            Self::Add => (BlendFactor::One, BlendFactor::One),
            Self::Screen => (BlendFactor::One, BlendFactor::OneMinusSrc),
            Self::MultiplyOpaque => (BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
            Self::Backdrop => return None,
        };
        let component = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
        Some(wgpu::BlendState { color: component, alpha: component })
    }
}
