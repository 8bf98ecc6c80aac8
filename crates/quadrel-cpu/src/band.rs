//! Draws one band of rows.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use quadrel_paint::{Batch, Depth};

use crate::BAND_ROWS;
use crate::bin::{Bins, Item, Job};
use crate::canvas::Canvas;
use crate::lanes::{self, Pixels};
use crate::slanted::Slanted;
use crate::upright::Upright;

/// Memory that a thread keeps from band to band.
#[derive(Default)]
pub(crate) struct Scratch {
    /// For each column, a bit for each row that an opaque quad will replace.
    covered: Vec<u32>,
    /// The items that show, nearest first.
    shown: Vec<Item>,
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
    let Scratch { covered, shown, depths } = scratch;
    let (width, top) = (job.frame.size[0] as usize, (band * BAND_ROWS) as i32);
    let rows = BAND_ROWS.min((job.frame.size[1] as i32 - top) as usize);

    covered.clear();
    covered.resize(width + lanes::count::<S>(), 0);
    shown.clear();
    for items in bins.items(band).rev() {
        for item in items.iter().rev() {
            // A hidden item may still write depth that a later one tests.
            if cover(simd, covered, item, top) || job.passes[item.pass as usize].ink.depth == Depth::Write {
                shown.push(*item);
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
    let rows = Pixels::<S>::splat(simd, row_bits(item.area.height()) << (item.area.min[1] - top));
    let none = Pixels::<S>::splat(simd, 0);
    let (start, end) = (item.area.min[0] as usize, item.area.max[0] as usize);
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

#[inline(always)]
fn draw_item<S: Simd>(simd: S, job: &Job<'_>, item: &Item, canvas: &mut Canvas<'_>) {
    let (pass, primitive) = (&job.passes[item.pass as usize], item.primitive as usize);
    if let Batch::Quads(quads) = pass.batch
        && let Some(orientation) = quads[primitive].upright()
    {
        let quad = &quads[primitive];
        return Upright::new(job, pass, quad, orientation).draw(simd, pass, quad, item.area, canvas);
    }
    simd.vectorize(
        #[inline(always)]
        || {
            let shape = match pass.batch {
                Batch::Quads(quads) => Slanted::quad(job, pass, &quads[primitive], item.area),
                Batch::Mesh(mesh) => Slanted::triangle(job, pass, mesh, mesh.triangles[primitive], item.area),
            };
            if let Some(shape) = &shape {
                shape.draw(simd, pass, item.area, canvas);
            }
        },
    );
}
