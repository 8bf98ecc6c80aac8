//! Finds the pixels that each primitive can change, and lists it in the bands that hold them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, i32x4};
use quadrel_paint::{Batch, Depth, Filter, Pixel, Quad, Texture};

use crate::crew::Crew;
use crate::job::{Area, Job, Pass};
use crate::sprite::SpriteId;
use crate::{scaled, slanted};

/// Below this many primitives, a thread takes longer to wake than it saves.
const SHARD_PRIMITIVES: usize = 1024;
const MOST_SHARDS: usize = 32;

/// How a primitive is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An upright quad at one texel a pixel, laid over the canvas just as it is.
    Plain,
    /// The same, with a tint, a blend or a depth.
    Inked,
    /// An upright quad at any other size.
    Scaled,
    /// A triangle, or a quad that is not upright.
    Slanted,
}

/// One primitive in one band.
#[derive(Clone, Copy)]
pub(crate) struct Item {
    /// Already cut to the band.
    pub area: Area,
    pub pass: u32,
    pub primitive: u32,
    pub sprite: SpriteId,
    /// At one texel a pixel, the pixel of the texture's top left.
    pub corner: [i32; 2],
    pub kind: Kind,
    /// Whether it replaces every pixel of `area`.
    pub hides: bool,
}

/// A part of each pass, which one thread sorts into bands. Batches mostly run down the screen, so that thread will
/// also draw most of what it has sorted.
#[derive(Default)]
struct Shard {
    bands: Vec<Vec<Item>>,
}

/// Kept between frames for its memory.
#[derive(Default)]
pub(crate) struct Bins {
    shards: Vec<Shard>,
}

impl Bins {
    pub fn fill(&mut self, level: Level, crew: &Crew, job: &Job<'_>) {
        let total: usize = job.passes.iter().map(|pass| pass.batch.len()).sum();
        let count = (total / SHARD_PRIMITIVES).clamp(1, crew.size().min(MOST_SHARDS));
        self.shards.resize_with(count, Shard::default);
        crew.share(self.shards.iter_mut().enumerate(), |(index, shard)| {
            dispatch!(level, simd => shard.fill(simd, job, index, count));
        });
    }

    #[inline(always)]
    pub fn count(&self, band: usize) -> usize {
        self.shards.iter().map(|shard| shard.bands[band].len()).sum()
    }

    /// A band's items, a run at a time, from the last drawn to the first. Each run is to be read from its end.
    #[inline(always)]
    pub fn runs_backwards(&self, band: usize) -> impl Iterator<Item = &[Item]> {
        let mut lists: [&[Item]; MOST_SHARDS] = [&[]; MOST_SHARDS];
        lists.iter_mut().zip(&self.shards).for_each(|(list, shard)| *list = &shard.bands[band]);
        std::iter::from_fn(move || {
            let list = lists[..self.shards.len()].iter_mut().max_by_key(|list| list.last().map(|item| item.pass))?;
            let pass = list.last()?.pass;
            list.split_off(list.partition_point(|item| item.pass < pass)..)
        })
    }
}

impl Shard {
    /// Takes part `index` of `count` of each pass.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, job: &Job<'_>, index: usize, count: usize) {
        self.bands.resize_with(job.band_count(), Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        let screen = job.screen();
        for (number, pass) in (0..).zip(&job.passes) {
            for primitive in pass.batch.len() * index / count..pass.batch.len() * (index + 1) / count {
                let mut item = Item {
                    area: screen,
                    pass: number,
                    primitive: primitive as u32,
                    sprite: SpriteId::default(),
                    corner: [0; 2],
                    kind: Kind::Slanted,
                    hides: false,
                };
                match pass.batch {
                    Batch::Quads(quads) if !pass.may_show(simd, &quads[primitive]) => continue,
                    Batch::Quads(quads) => measure_quad(simd, job, pass, &quads[primitive], &mut item),
                    Batch::Mesh(mesh) => item.area = screen.meet(slanted::triangle_area(simd, pass, mesh, primitive)),
                }
                self.add(job, item);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, job: &Job<'_>, item: Item) {
        if item.area.is_empty() {
            return;
        }
        for band in job.band_of(item.area.top)..job.band_of(item.area.bottom - 1) + 1 {
            let [top, bottom] = job.rows_of(band);
            self.bands[band].push(Item { area: item.area.meet(Area { top, bottom, ..item.area }), ..item });
        }
    }
}

/// Cuts `item`'s area down to the pixels that the quad can change, and says how it is drawn.
#[inline(always)]
fn measure_quad<S: Simd>(simd: S, job: &Job<'_>, pass: &Pass<'_>, quad: &Quad, item: &mut Item) {
    let bounds = pass.bounds(simd, quad);
    let edges = pass.first_pixels(simd, bounds);
    let outward = i32x4::load_array(simd, [-1, -1, 1, 1]);
    let Some(orientation) = quad.upright() else {
        item.area = item.area.meet(Area::new(edges + outward * 2));
        return;
    };
    item.area = item.area.meet(Area::new(edges));
    if item.area.is_empty() {
        return;
    }
    item.sprite = job.sprite_id(quad.texture, orientation);
    let sprite = job.sprites.get(item.sprite);
    let density = scaled::density(simd, sprite, quad);
    let rates = density * f32x4::load_array(simd, pass.step);
    let filled = i32x4::load_array(simd, sprite.filled);
    let trimmed = if (rates - 1.0).abs().simd_lt(1e-5).all_true() {
        item.corner = [edges[0], edges[1]];
        item.kind = if pass.ink.is_plain() && quad.color == Pixel::WHITE { Kind::Plain } else { Kind::Inked };
        filled + i32x4::load_array(simd, [edges[0], edges[1], edges[0], edges[1]])
    } else {
        item.kind = Kind::Scaled;
        // Filtering reaches into the clear margin, by up to a texel and a half of the level that it reads.
        let level = Texture::level_for(rates[0] * rates[1]).min(16);
        let reach = if pass.draw.filter == Filter::Nearest { 1 } else { 3 << level };
        let texels: f32x4<S> = (filled + outward * reach).to_float();
        pass.first_pixels(
            simd,
            f32x4::load_array(simd, [bounds[0], bounds[1], bounds[0], bounds[1]]) + texels / density,
        )
    };
    item.area = item.area.meet(Area::new(trimmed));
    item.hides = sprite.opaque && quad.color.alpha() == 255 && pass.ink.covers() && pass.ink.depth == Depth::Off;
}
