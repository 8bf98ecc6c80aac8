//! What every thread knows of the frame.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, i32x4};
use quadrel_paint::{Batch, Draw, Frame, Orientation, Quad, TextureId};

use crate::BAND_ROWS;
use crate::canvas::Ink;
use crate::sprite::{SpriteId, Sprites};

/// The pixels from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    #[inline(always)]
    pub fn new<S: Simd>(edges: i32x4<S>) -> Self {
        let [left, top, right, bottom] = edges.to_array();
        Self { left, top, right, bottom }
    }

    #[inline(always)]
    pub fn meet(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline(always)]
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }
}

/// A draw, with what its primitives share worked out once. Each x and y is there twice, for a box's two corners.
pub(crate) struct Pass<'a> {
    pub draw: &'a Draw,
    pub batch: &'a Batch,
    pub ink: Ink,
    pub shift: [f32; 4],
    pub scale: [f32; 4],
    pub start: [f32; 4],
    pub step: [f32; 4],
    /// The frame and a little more, in shifted units: its right and bottom, then its left and top.
    window: [f32; 4],
}

impl Pass<'_> {
    /// The left, top, right and bottom of a quad, in shifted units.
    #[inline(always)]
    pub fn bounds<S: Simd>(&self, simd: S, Quad { origin: [x, y], across, down, .. }: &Quad) -> f32x4<S> {
        let axes = f32x4::load_array(simd, [across[0], across[1], down[0], down[1]]);
        let (back, forth) = (axes.min(0.0).to_array(), axes.max(0.0).to_array());
        let reach = f32x4::load_array(simd, [back[0], back[1], forth[0], forth[1]])
            + f32x4::load_array(simd, [back[2], back[3], forth[2], forth[3]]);
        f32x4::load_array(simd, [*x, *y, *x, *y]) + reach + f32x4::load_array(simd, self.shift)
    }

    /// A quick test that drops most of the quads that are out of the frame.
    #[inline(always)]
    pub fn may_show<S: Simd>(&self, simd: S, quad: &Quad) -> bool {
        self.bounds(simd, quad).simd_lt(f32x4::load_array(simd, self.window)).to_bitmask() == 0b0011
    }

    /// For each of a box's edges, in shifted units, the first pixel whose sample point is at or past it.
    #[inline(always)]
    pub fn first_pixels<S: Simd>(&self, simd: S, edges: f32x4<S>) -> i32x4<S> {
        let (start, step) = (f32x4::load_array(simd, self.start), f32x4::load_array(simd, self.step));
        let guess = (edges * f32x4::load_array(simd, self.scale) - start).ceil().max(-1e8).min(1e8);
        // The guess can round the other way from the sample points that choose texels, which would leave a crack.
        let too_low = ((guess + start) * step).simd_lt(edges);
        let too_high = ((guess - 1.0 + start) * step).simd_ge(edges);
        too_low.select(guess + 1.0, too_high.select(guess - 1.0, guess)).to_int()
    }
}

pub(crate) struct Job<'a> {
    pub frame: &'a Frame<'a>,
    pub passes: Vec<Pass<'a>>,
    pub uses_depth: bool,
    /// How many rows the first band is short.
    lead: i32,
    pub sprites: &'a Sprites,
}

impl<'a> Job<'a> {
    pub fn new(frame: &'a Frame<'a>, sprites: &'a Sprites) -> Self {
        let passes = frame.draws.iter().filter_map(|draw| {
            let (batch, mapping) = (frame.store.batch(draw.batch)?, &draw.mapping);
            let [shift, scale, start, step] =
                [mapping.shift, mapping.scale, mapping.start(), mapping.step()].map(|[x, y]| [x, y, x, y]);
            let edges = [frame.size[0] as f32 + 2.0, frame.size[1] as f32 + 2.0, -3.0, -3.0];
            let window = std::array::from_fn(|edge| (edges[edge] + start[edge]) * step[edge]);
            Some(Pass { draw, batch, ink: Ink::new(draw, batch), shift, scale, start, step, window })
        });
        let passes: Vec<_> = passes.collect();
        // Bands start where the lowest layer's tiles do, so that tiles of the usual sizes are not drawn in two halves.
        let first_top = passes.iter().find_map(|pass| match pass.batch {
            Batch::Quads(quads) => {
                Some((quads.first()?.bounds()[0][1] + pass.shift[1]) * pass.scale[1] - pass.start[1])
            }
            Batch::Mesh(_) => None,
        });
        let lead = (-first_top.unwrap_or(0.0).ceil() as i32).rem_euclid(BAND_ROWS as i32);
        Self { frame, passes, uses_depth: frame.uses_depth(), lead, sprites }
    }

    pub fn band_count(&self) -> usize {
        self.band_of(self.frame.size[1] as i32 - 1) + 1
    }

    #[inline(always)]
    pub fn band_of(&self, row: i32) -> usize {
        (row + self.lead) as usize / BAND_ROWS
    }

    /// A band's first row, and the one after its last.
    #[inline(always)]
    pub fn rows_of(&self, band: usize) -> [i32; 2] {
        let top = (band * BAND_ROWS) as i32 - self.lead;
        [top.max(0), (top + BAND_ROWS as i32).min(self.frame.size[1] as i32)]
    }

    #[inline(always)]
    pub fn sprite_id(&self, texture: TextureId, orientation: Orientation) -> SpriteId {
        SpriteId::new(self.frame.store.resolve(texture), orientation)
    }

    pub fn screen(&self) -> Area {
        Area { left: 0, top: 0, right: self.frame.size[0] as i32, bottom: self.frame.size[1] as i32 }
    }
}
