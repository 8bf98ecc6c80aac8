//! One band's pixels and depths, and the last stage of drawing: depth test, tint and blend.

use fearless_simd::prelude::*;
use quadrel_paint::{Batch, Blend, Depth, Draw, Pixel};

use crate::blend;
use crate::lanes::{self, Floats, Mask, Pixels};
use crate::unscaled::Column;

/// What happens to texels on their way to the canvas.
#[derive(Clone, Copy)]
pub(crate) struct Ink {
    pub tint: Pixel,
    pub blend: Blend,
    /// How far the blended pixel replaces the one beneath, up to 256.
    pub mix: u32,
    pub depth: Depth,
}

impl Ink {
    pub fn new(draw: &Draw, batch: &Batch) -> Self {
        let (tint, mix) = draw.tint_and_mix();
        Self { tint, blend: draw.blend, mix: (mix * 256.0 + 0.5) as u32, depth: draw.depth_for(batch) }
    }

    /// With a primitive's own colour.
    #[inline(always)]
    pub fn tinted(self, color: Pixel) -> Self {
        if color == Pixel::WHITE { self } else { Self { tint: self.tint.tinted(color), ..self } }
    }

    /// Whether an opaque texel replaces what is beneath it.
    #[inline(always)]
    pub fn covers(&self) -> bool {
        self.blend == Blend::Normal && self.tint.alpha() == 255
    }

    /// Whether texels are laid over the canvas just as they are.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.blend == Blend::Normal && self.tint == Pixel::WHITE && self.depth == Depth::Off
    }
}

pub(crate) struct Canvas<'a> {
    pub pixels: &'a mut [u32],
    /// Laid out as `pixels`, with a vector's slack at the end. Empty if the frame uses no depth.
    pub depths: &'a mut [f32],
    pub stride: usize,
    /// The frame's row at which the band starts.
    pub top: i32,
}

impl Canvas<'_> {
    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.stride + x as usize
    }

    /// A vector's worth of pixels. Those past the end of a span belong to this band too, and are written back as read.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, at: usize) -> Pixels<S> {
        match self.pixels.get(at..at + lanes::count::<S>()) {
            Some(pixels) => Pixels::<S>::from_slice(simd, pixels),
            None => lanes::load(simd, &read_last(&self.pixels[at..]), 0),
        }
    }

    #[inline(always)]
    pub fn write<S: Simd>(&mut self, at: usize, pixels: Pixels<S>) {
        match self.pixels.get_mut(at..at + lanes::count::<S>()) {
            Some(target) => pixels.store_slice(target),
            None => write_last(&mut self.pixels[at..], pixels.to_array().as_ref()),
        }
    }

    /// Copies a column that is `WIDTH` pixels wide.
    #[inline(always)]
    pub fn copy<const WIDTH: usize>(&mut self, Column { target, texels, pitch, rows, .. }: Column<'_>) {
        let (pixels, stride) = (&mut self.pixels[target..], self.stride);
        for row in 0..rows {
            pixels[row * stride..][..WIDTH].copy_from_slice(&texels[row * pitch..][..WIDTH]);
        }
    }

    /// Lays a column over the canvas. It is `VECTORS` vectors wide, or a part of one less.
    #[inline(always)]
    pub fn lay<S: Simd, const VECTORS: usize, const OPAQUE: bool>(&mut self, simd: S, column: Column<'_>) {
        let (step, stride) = (lanes::count::<S>(), self.stride);
        let last = lanes::first(simd, column.width - (VECTORS - 1) * step);
        let pixels = &mut self.pixels[column.target..];
        for row in 0..column.rows {
            let texels = &column.texels[row * column.pitch..][..VECTORS * step];
            let Some(pixels) = pixels[row * stride..].get_mut(..VECTORS * step) else {
                lay_one_by_one(&mut pixels[row * stride..][..column.width], texels);
                continue;
            };
            for vector in 0..VECTORS {
                let (top, beneath) =
                    (lanes::load(simd, texels, vector * step), lanes::load(simd, pixels, vector * step));
                let laid = if OPAQUE { top } else { lanes::over::<S>(top, beneath) };
                let laid = if vector + 1 == VECTORS { last.select(laid, beneath) } else { laid };
                laid.store_slice(&mut pixels[vector * step..][..step]);
            }
        }
    }

    /// Which of the lanes in `mask` pass the depth test. It writes their depth if the ink does.
    #[inline(always)]
    pub fn test<S: Simd>(&mut self, simd: S, ink: &Ink, at: usize, mask: Mask<S>, depths: Floats<S>) -> Mask<S> {
        if ink.depth == Depth::Off {
            return mask;
        }
        let held = &mut self.depths[at..at + lanes::count::<S>()];
        let before = Floats::<S>::from_slice(simd, held);
        let passed = mask & depths.simd_ge(before);
        if ink.depth == Depth::Write {
            passed.select(depths, before).store_slice(held);
        }
        passed
    }

    /// Tints and blends the lanes of `texels` that are in `mask`. `solid` promises that they replace what is there.
    #[inline(always)]
    pub fn put<S: Simd>(&mut self, simd: S, ink: &Ink, at: usize, mask: Mask<S>, texels: Pixels<S>, solid: bool) {
        let beneath = self.read(simd, at);
        let source = match ink.tint {
            Pixel::WHITE => texels,
            Pixel(tint) => lanes::tint::<S>(texels, Pixels::<S>::splat(simd, tint)),
        };
        let blended = match ink.blend {
            Blend::Normal if solid => source,
            Blend::Normal => lanes::over::<S>(source, beneath),
            mode => {
                let blended = blend::apply(simd, mode, source, beneath);
                lanes::mix::<S>(beneath, blended, Pixels::<S>::splat(simd, ink.mix))
            }
        };
        self.write::<S>(at, mask.select(blended, beneath));
    }
}

#[cold]
fn read_last(rest: &[u32]) -> [u32; 16] {
    let mut pixels = [0; 16];
    pixels[..rest.len()].copy_from_slice(rest);
    pixels
}

#[cold]
fn write_last(rest: &mut [u32], pixels: &[u32]) {
    rest.copy_from_slice(&pixels[..rest.len()]);
}

/// For the end of a band, where a vector would overhang.
#[cold]
fn lay_one_by_one(pixels: &mut [u32], texels: &[u32]) {
    pixels.iter_mut().zip(texels).for_each(|(pixel, texel)| *pixel = Pixel(*texel).over(Pixel(*pixel)).0);
}
