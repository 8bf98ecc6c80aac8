//! Upright quads at one texel a pixel. They are drawn in narrow columns, skipping each column's clear ends.

use fearless_simd::prelude::*;
use quadrel_paint::Quad;

use crate::bin::Item;
use crate::canvas::Canvas;
use crate::job::Pass;
use crate::lanes::{self, Floats};
use crate::sprite::{STRIP, Sprite, rows_of};

/// Opaque quads are copied in columns this many pixels wide, so that few cache lines are visited twice.
const WIDE: usize = 32;

/// The same rectangle in the canvas and in a texture.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    /// Where it starts in the canvas.
    pub target: usize,
    /// The texture, from where it starts there.
    pub texels: &'a [u32],
    /// The distance between the texture's rows.
    pub pitch: usize,
    pub width: usize,
    pub rows: usize,
}

/// Cuts an item into columns from left to right.
struct Cutter<'a> {
    sprite: &'a Sprite,
    item: &'a Item,
    /// In texels.
    x: usize,
    end: usize,
}

impl<'a> Cutter<'a> {
    #[inline(always)]
    fn new(sprite: &'a Sprite, item: &'a Item) -> Self {
        Self {
            sprite,
            item,
            x: (item.area.left - item.corner[0]) as usize,
            end: (item.area.right - item.corner[0]) as usize,
        }
    }

    #[inline(always)]
    fn left(&self) -> usize {
        self.end - self.x
    }

    /// The next column, of up to `width` pixels, if any of it is not clear.
    #[inline(always)]
    fn cut(&mut self, width: usize, canvas: &Canvas<'_>) -> Option<Column<'a>> {
        let (x, width, Item { area, corner: [left, top], .. }) = (self.x, width.min(self.left()), *self.item);
        self.x += width;
        let strips = self.sprite.strips.get(x / STRIP..(self.x - 1) / STRIP + 1);
        let [first, last] = strips.map_or([0, u16::MAX], rows_of);
        let (first, last) = ((area.top - top).max(first.into()), (area.bottom - top).min(last.into()));
        let image = self.sprite.texture.image();
        (first < last).then(|| Column {
            target: canvas.index(left + x as i32, top + first),
            texels: &image.padded()[first as usize * image.width() as usize + x..],
            pitch: image.width() as usize,
            width,
            rows: (last - first) as usize,
        })
    }
}

#[inline(always)]
pub(crate) fn draw_plain<S: Simd>(simd: S, sprite: &Sprite, item: &Item, canvas: &mut Canvas<'_>) {
    let mut cutter = Cutter::new(sprite, item);
    while cutter.left() > 0 {
        let whole = sprite.opaque && cutter.left() >= WIDE;
        let Some(column) = cutter.cut(if whole { WIDE } else { 2 * lanes::count::<S>() }, canvas) else { continue };
        match (sprite.opaque, column.width > lanes::count::<S>()) {
            _ if whole => canvas.copy::<WIDE>(column),
            (true, true) => canvas.lay::<S, 2, true>(simd, column),
            (true, false) => canvas.lay::<S, 1, true>(simd, column),
            (false, true) => canvas.lay::<S, 2, false>(simd, column),
            (false, false) => canvas.lay::<S, 1, false>(simd, column),
        }
    }
}

#[inline(always)]
pub(crate) fn draw_inked<S: Simd>(
    simd: S,
    pass: &Pass<'_>,
    quad: &Quad,
    sprite: &Sprite,
    item: &Item,
    canvas: &mut Canvas<'_>,
) {
    let (ink, mut cutter) = (pass.ink.tinted(quad.color), Cutter::new(sprite, item));
    let (solid, depths) = (sprite.opaque && ink.covers(), Floats::<S>::splat(simd, quad.depth + pass.draw.depth_shift));
    while cutter.left() > 0 {
        let Some(column) = cutter.cut(lanes::count::<S>(), canvas) else { continue };
        for row in 0..column.rows {
            let at = column.target + row * canvas.stride;
            let mask = canvas.test(simd, &ink, at, lanes::first(simd, column.width), depths);
            canvas.put(simd, &ink, at, mask, lanes::load(simd, column.texels, row * column.pitch), solid);
        }
    }
}
