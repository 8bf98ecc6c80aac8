//! Finds the pixels that each primitive can change, and lists it in the bands that hold them.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use quadrel_paint::{Batch, Depth, Draw, Frame, Orientation, TextureId};
use rayon::prelude::*;

use crate::BAND_ROWS;
use crate::canvas::Ink;
use crate::slanted::Slanted;
use crate::sprite::{Sprite, Sprites};
use crate::upright::Upright;

/// Below this many primitives, a thread takes longer to wake than it saves.
const SHARD_PRIMITIVES: usize = 8192;

/// The pixels from `min` up to, but not including, `max`.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub min: [i32; 2],
    pub max: [i32; 2],
}

impl Area {
    #[inline(always)]
    pub fn meet(self, other: Self) -> Self {
        Self { min: [0, 1].map(|a| self.min[a].max(other.min[a])), max: [0, 1].map(|a| self.max[a].min(other.max[a])) }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.min[0] >= self.max[0] || self.min[1] >= self.max[1]
    }

    #[inline(always)]
    pub fn width(self) -> i32 {
        self.max[0] - self.min[0]
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        (self.max[1] - self.min[1]) as usize
    }
}

/// A draw, with what its primitives share worked out once.
pub(crate) struct Pass<'a> {
    pub draw: &'a Draw,
    pub batch: &'a Batch,
    pub ink: Ink,
    pub shift: [f32; 2],
    pub start: [f32; 2],
    pub step: [f32; 2],
}

impl Pass<'_> {
    /// The first column and row whose sample points are at or past `edge`, which is in shifted units.
    #[inline(always)]
    pub fn first_pixel(&self, edge: [f32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            let guess = (edge[axis] * self.draw.mapping.scale[axis] - self.start[axis]).ceil().clamp(-1e8, 1e8);
            // The guess can round the other way from the sample points that choose texels, which would leave a crack.
            let reaches = |pixel: f32| (pixel + self.start[axis]) * self.step[axis] >= edge[axis];
            guess as i32 + i32::from(!reaches(guess)) - i32::from(reaches(guess - 1.0))
        })
    }
}

/// What all bands of a frame read.
pub(crate) struct Job<'a> {
    pub frame: &'a Frame<'a>,
    pub passes: Vec<Pass<'a>>,
    pub uses_depth: bool,
    sprites: &'a Sprites,
}

impl<'a> Job<'a> {
    pub fn new(frame: &'a Frame<'a>, sprites: &'a Sprites) -> Self {
        let passes = frame.draws.iter().filter_map(|draw| {
            let (batch, mapping) = (frame.store.batch(draw.batch)?, &draw.mapping);
            let (shift, start, step) = (mapping.shift, mapping.start(), mapping.step());
            Some(Pass { draw, batch, ink: Ink::new(draw), shift, start, step })
        });
        Self { frame, passes: passes.collect(), uses_depth: frame.uses_depth(), sprites }
    }

    #[inline(always)]
    pub fn sprite(&self, texture: TextureId, orientation: Orientation) -> &'a Sprite {
        self.sprites.get(self.frame.store.resolve(texture), orientation)
    }

    fn screen(&self) -> Area {
        Area { min: [0, 0], max: self.frame.size.map(|side| side as i32) }
    }
}

/// One primitive in one band.
#[derive(Clone, Copy)]
pub(crate) struct Item {
    /// Already cut to the band.
    pub area: Area,
    pub pass: u32,
    pub primitive: u32,
    /// Whether it replaces every pixel of `area`.
    pub hides: bool,
}

/// A run of the frame's primitives, which one thread sorts into bands.
#[derive(Default)]
struct Shard {
    bands: Vec<Vec<Item>>,
}

/// Kept between frames for its memory.
#[derive(Default)]
pub(crate) struct Bins {
    shards: Vec<Shard>,
    used: usize,
}

impl Bins {
    pub fn fill(&mut self, level: Level, job: &Job<'_>) {
        let total: usize = job.passes.iter().map(|pass| pass.batch.len()).sum();
        self.used = (total / SHARD_PRIMITIVES).clamp(1, 2 * rayon::current_num_threads());
        self.shards.resize_with(self.shards.len().max(self.used), Shard::default);
        let share = total.div_ceil(self.used);
        self.shards[..self.used].par_iter_mut().enumerate().for_each(|(index, shard)| {
            dispatch!(level, simd => shard.fill(simd, job, index * share..(index + 1) * share));
        });
    }

    /// A band's items, in the order of drawing.
    #[inline(always)]
    pub fn items(&self, band: usize) -> impl DoubleEndedIterator<Item = &[Item]> {
        self.shards[..self.used].iter().map(move |shard| shard.bands[band].as_slice())
    }
}

impl Shard {
    /// `wanted` counts primitives through all passes. SIMD is named only so that rounding takes one instruction.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, _: S, job: &Job<'_>, mut wanted: Range<usize>) {
        self.bands.resize_with((job.frame.size[1] as usize).div_ceil(BAND_ROWS), Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        let screen = job.screen();
        for (index, pass) in (0..).zip(&job.passes) {
            let count = pass.batch.len();
            for primitive in wanted.start.min(count)..wanted.end.min(count) {
                let (area, hides) = measure(job, pass, primitive);
                self.add(Item { area: area.meet(screen), pass: index, primitive: primitive as u32, hides });
            }
            wanted = wanted.start.saturating_sub(count)..wanted.end.saturating_sub(count);
        }
    }

    #[inline(always)]
    fn add(&mut self, item: Item) {
        if item.area.is_empty() {
            return;
        }
        for band in item.area.min[1] as usize / BAND_ROWS..=(item.area.max[1] - 1) as usize / BAND_ROWS {
            let top = (band * BAND_ROWS) as i32;
            let area = item.area.meet(Area { min: [0, top], max: [i32::MAX, top + BAND_ROWS as i32] });
            self.bands[band].push(Item { area, ..item });
        }
    }
}

/// The pixels that a primitive can change, and whether it replaces them all.
#[inline(always)]
fn measure(job: &Job<'_>, pass: &Pass<'_>, primitive: usize) -> (Area, bool) {
    match pass.batch {
        Batch::Mesh(mesh) => (Slanted::triangle_area(pass, mesh, mesh.triangles[primitive]), false),
        Batch::Quads(quads) => {
            let quad = &quads[primitive];
            let Some(orientation) = quad.upright() else { return (Slanted::quad_area(pass, quad), false) };
            let upright = Upright::new(job, pass, quad, orientation);
            let solid = upright.sprite.opaque && quad.color.alpha() == 255 && pass.ink.covers();
            (upright.area(pass), solid && pass.ink.depth == Depth::Off)
        }
    }
}
