//! Draws one band of rows.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use quadrel_paint::{Batch, Depth};

use crate::bin::{Bins, Item, Kind};
use crate::canvas::Canvas;
use crate::job::Job;
use crate::lanes::{self, Pixels};
use crate::{BAND_ROWS, scaled, slanted, unscaled};

/// Memory that a thread keeps from band to band.
#[derive(Default)]
pub(crate) struct Scratch {
    /// For each column, a bit for each row that an opaque quad will replace.
    covered: Vec<u32>,

    depths: Vec<f32>,
}

thread_local! {
    pub(crate) static SCRATCH: RefCell<Scratch> = RefCell::default();
}

#[inline(always)]
pub(crate) fn draw<S: Simd>(
    simd: S,
    job: &Job<'_>,
    bins: &Bins,
    band: usize,
    pixels: &mut [u32],
    stride: usize,
    scratch: &mut Scratch,
) {
    let Scratch { covered, depths } = scratch;
    let (width, [top, bottom]) = (job.frame.size[0] as usize, job.rows_of(band));
    let rows = (bottom - top) as usize;

    covered.clear();
    covered.resize(width + lanes::count::<S>(), 0);
    let (mut shown, mut any_cover) = (Vec::with_capacity(bins.count(band)), false);
    for items in bins.runs_backwards(band) {
        // A hidden item may still write depth that a later one tests.
        let writes_depth = job.passes[items[0].pass as usize].ink.depth == Depth::Write;
        for item in items.iter().rev() {
            any_cover |= item.hides;
            if !any_cover || writes_depth || cover(simd, covered, item, top) {
                shown.push(item);
            }
        }
    }
    clear_uncovered(&covered[..width], rows, job.frame.clear.0, pixels, stride);
    depths.clear();
    if job.uses_depth {
        depths.resize(pixels.len() + lanes::count::<S>(), f32::NEG_INFINITY);
    }

    let mut canvas = Canvas { pixels, depths, stride, top };
    for item in shown.iter().rev() {
        draw_item(simd, job, item, &mut canvas);
    }
}

/// Whether any of `item` shows past the opaque quads in front of it. If it is one itself, it joins them.
#[inline(always)]
fn cover<S: Simd>(simd: S, covered: &mut [u32], item: &Item, top: i32) -> bool {
    let rows = Pixels::<S>::splat(simd, row_bits(item.area.height()) << (item.area.top - top));
    let none = Pixels::<S>::splat(simd, 0);
    let (start, end) = (item.area.left as usize, item.area.right as usize);
    let mut showing = none;
    for x in (start..end).step_by(lanes::count::<S>()) {
        let (before, own) = (lanes::load(simd, covered, x), lanes::first(simd, end - x).select(rows, none));
        showing |= own & !before;
        if item.hides {
            (before | own).store_slice(&mut covered[x..x + lanes::count::<S>()]);
        }
    }
    showing.simd_ne(none).any_true()
}

#[inline(always)]
fn row_bits(rows: usize) -> u32 {
    u32::MAX >> (BAND_ROWS - rows)
}

#[inline(always)]
fn clear_uncovered(covered: &[u32], rows: usize, color: u32, pixels: &mut [u32], stride: usize) {
    const STRIP: usize = 128;
    for (index, columns) in covered.chunks(STRIP).enumerate() {
        let mut bare = row_bits(rows) & !columns.iter().fold(u32::MAX, |all, column| all & column);
        while bare != 0 {
            pixels[bare.trailing_zeros() as usize * stride + index * STRIP..][..columns.len()].fill(color);
            bare &= bare - 1;
        }
    }
}

/// Each kind is a call, which keeps its registers and its stack to itself.
#[inline(always)]
fn draw_item<S: Simd>(simd: S, job: &Job<'_>, item: &Item, canvas: &mut Canvas<'_>) {
    let (sprite, pass) = (job.sprites.get(item.sprite), &job.passes[item.pass as usize]);
    match (item.kind, pass.batch) {
        (Kind::Plain, _) => lanes::apart(
            simd,
            #[inline(always)]
            || unscaled::draw_plain(simd, sprite, item, canvas),
        ),
        (Kind::Inked, Batch::Quads(quads)) => lanes::apart(
            simd,
            #[inline(always)]
            || unscaled::draw_inked(simd, pass, &quads[item.primitive as usize], sprite, item, canvas),
        ),
        (Kind::Scaled, Batch::Quads(quads)) => lanes::apart(
            simd,
            #[inline(always)]
            || scaled::draw(simd, pass, &quads[item.primitive as usize], sprite, item.area, canvas),
        ),
        _ => lanes::apart(
            simd,
            #[inline(always)]
            || slanted::draw(simd, job, pass, item, canvas),
        ),
    }
}
