//! Turns a frame into the list of calls that draws it, without touching the graphics API.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use quadrel_paint::{Batch, BatchId, Blend, Draw, Filter, Frame, Mapping, Revision};

use crate::pipelines::{Mixing, Style};
use crate::waves::Waves;

/// One draw's settings, as the shader's `Draw` has them, padded to the widest alignment that a device asks for.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Uniforms {
    tint: [f32; 4],
    shift: [f32; 2],
    scale: [f32; 2],
    offset: [f32; 2],
    start: [f32; 2],
    step: [f32; 2],
    size: [f32; 2],
    depth_shift: f32,
    depth_scale: f32,
    mix: f32,
    blend: u32,
    crisp: u32,
    soft_edges: u32,
    padding: [[u32; 2]; 21],
}

pub(crate) struct Call {
    pub batch: BatchId,
    pub style: Style,
    /// Its index in [`Plan::uniforms`].
    pub uniforms: u32,
    /// Quads or triangles.
    pub primitives: Range<u32>,
    /// The corner and size of the pixels to copy to the backdrop first.
    pub backdrop: Option<[[u32; 2]; 2]>,
}

#[derive(Default)]
pub(crate) struct Plan {
    pub uniforms: Vec<Uniforms>,
    pub calls: Vec<Call>,
    waves: HashMap<BatchId, (Revision, Waves)>,
}

impl Plan {
    pub fn fill(&mut self, frame: &Frame<'_>) {
        self.uniforms.clear();
        self.calls.clear();
        self.waves.retain(|id, (made, _)| frame.store.revisions(*id).is_some_and(|[shape, _]| shape == *made));
        for draw in frame.draws {
            let Some(batch) = frame.store.batch(draw.batch).filter(|batch| !batch.is_empty()) else { continue };
            let style = Style {
                mesh: matches!(batch, Batch::Mesh(_)),
                filtered: draw.filter != Filter::Nearest,
                mixing: mixing(draw, frame),
                depth: draw.depth_for(batch),
            };
            let uniforms = self.uniforms.len() as u32;
            self.uniforms.push(Uniforms::new(draw, frame));
            let call = |primitives, backdrop| Call { batch: draw.batch, style, uniforms, primitives, backdrop };
            match (style.mixing, batch, frame.store.revisions(draw.batch)) {
                (Mixing::Backdrop, Batch::Quads(quads), Some([shape, _])) => {
                    let (_, waves) = self.waves.entry(draw.batch).or_insert_with(|| (shape, Waves::new(quads)));
                    self.calls.extend(waves.waves.iter().filter_map(|(quads, bounds)| {
                        Some(call(quads.clone(), Some(pixels_under(*bounds, &draw.mapping, frame.size)?)))
                    }));
                }
                (Mixing::Backdrop, ..) => self.calls.push(call(0..batch.len() as u32, Some([[0, 0], frame.size]))),
                _ => self.calls.push(call(0..batch.len() as u32, None)),
            }
        }
    }

    /// The quads that `call` counts through, if they are not the batch's own.
    pub fn regrouped(&self, call: &Call) -> Option<&[quadrel_paint::Quad]> {
        call.backdrop.and(self.waves.get(&call.batch)).map(|(_, waves)| waves.quads.as_slice())
    }
}

/// The blend hardware serves where it gives the same pixels as the formula.
fn mixing(draw: &Draw, frame: &Frame<'_>) -> Mixing {
    match draw.blend {
        Blend::Normal => Mixing::Over,
        Blend::Screen => Mixing::Screen,
        Blend::Add if draw.opacity >= 1.0 => Mixing::Add,
        Blend::Multiply if frame.clear.alpha() == 255 => Mixing::MultiplyOpaque,
        _ => Mixing::Backdrop,
    }
}

fn pixels_under(bounds: [[f32; 2]; 2], mapping: &Mapping, size: [u32; 2]) -> Option<[[u32; 2]; 2]> {
    let [min, max] = [(bounds[0], -3.0), (bounds[1], 4.0)].map(|(corner, margin)| {
        [0, 1].map(|a| {
            (((corner[a] + mapping.shift[a]) * mapping.scale[a] + mapping.offset[a] + margin) as u32).min(size[a])
        })
    });
    (min[0] < max[0] && min[1] < max[1]).then(|| [min, [max[0] - min[0], max[1] - min[1]]])
}

impl Uniforms {
    fn new(draw: &Draw, frame: &Frame<'_>) -> Self {
        let (tint, mix) = draw.tint_and_mix();
        let Mapping { shift, scale, offset } = draw.mapping;
        Self {
            tint: tint.channels().map(|channel| f32::from(channel) / 255.0),
            shift,
            scale,
            offset,
            start: draw.mapping.start(),
            step: draw.mapping.step(),
            size: frame.size.map(|side| side as f32),
            depth_shift: draw.depth_shift,
            depth_scale: 0.5 / frame.depth_reach.max(1.0),
            mix,
            blend: draw.blend as u32,
            crisp: (draw.filter == Filter::Crisp).into(),
            soft_edges: draw.soft_edges.into(),
            padding: Zeroable::zeroed(),
        }
    }
}
