//! Quads with level and upright sides. At one texel a pixel, rows are copied; otherwise each axis is scaled apart.

use fearless_simd::prelude::*;
use quadrel_paint::{Filter, Image, Mapping, Orientation, Quad, Texture};

use crate::BAND_ROWS;
use crate::bin::{Area, Job, Pass};
use crate::canvas::{Canvas, Ink};
use crate::lanes::{self, Floats, Pixels};
use crate::sampler::{self, Filtered};
use crate::sprite::Sprite;

/// An upright quad, in the shifted units of its draw.
pub(crate) struct Upright<'a> {
    pub sprite: &'a Sprite,
    min: [f32; 2],
    max: [f32; 2],
    /// Texels a unit.
    density: [f32; 2],
    /// Texels a pixel.
    rates: [f32; 2],
}

impl<'a> Upright<'a> {
    #[inline(always)]
    pub fn new(job: &Job<'a>, pass: &Pass<'_>, quad: &Quad, orientation: Orientation) -> Self {
        let sprite = job.sprite(quad.texture, orientation);
        let [min, max] = quad.bounds().map(|corner| [corner[0] + pass.shift[0], corner[1] + pass.shift[1]]);
        let size = sprite.texture.image().size();
        let density = [0, 1].map(|axis| size[axis] as f32 / (quad.across[axis] + quad.down[axis]).abs());
        Self { sprite, min, max, density, rates: [0, 1].map(|axis| density[axis] * pass.step[axis]) }
    }

    #[inline(always)]
    fn is_unscaled(&self) -> bool {
        (self.rates[0] - 1.0).abs() < 1e-5 && (self.rates[1] - 1.0).abs() < 1e-5
    }

    /// The pixels that it can change.
    #[inline(always)]
    pub fn area(&self, pass: &Pass<'_>) -> Area {
        let whole = Area { min: pass.first_pixel(self.min), max: pass.first_pixel(self.max) };
        if self.sprite.opaque || pass.ink.depth == quadrel_paint::Depth::Write {
            return whole;
        }
        // Filtering reaches into the clear margin, by up to a texel and a half of the level that it reads.
        let exact = pass.draw.filter == Filter::Nearest || self.is_unscaled();
        let reach = if exact { 0.5 } else { (2 << Texture::level_for(self.rates[0] * self.rates[1]).min(16)) as f32 };
        let [start, end] = self.sprite.filled;
        let edge = |texels: [u32; 2], margin: f32| {
            pass.first_pixel([0, 1].map(|axis| self.min[axis] + (texels[axis] as f32 + margin) / self.density[axis]))
        };
        whole.meet(Area { min: edge(start, -reach), max: edge(end, reach) })
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, pass: &Pass<'_>, quad: &Quad, area: Area, canvas: &mut Canvas<'_>) {
        let ink = pass.ink.tinted(quad.color);
        let depth = quad.depth + pass.draw.depth_shift;
        if !self.is_unscaled() {
            simd.vectorize(
                #[inline(always)]
                || self.scale(simd, pass, &ink, depth, area, canvas),
            );
        } else if !ink.is_plain() {
            simd.vectorize(
                #[inline(always)]
                || self.copy_with_ink(simd, pass, &ink, depth, area, canvas),
            );
        } else if self.sprite.opaque {
            self.copy::<S, true>(simd, pass, area, canvas);
        } else {
            self.copy::<S, false>(simd, pass, area, canvas);
        }
    }

    /// For each row of an unscaled quad: where it starts in the canvas and in the texture, and its length.
    #[inline(always)]
    fn runs(
        &self,
        pass: &Pass<'_>,
        area: Area,
        trim: bool,
        canvas: &Canvas<'_>,
    ) -> impl Iterator<Item = [usize; 3]> + use<'a> {
        let [left, top] = pass.first_pixel(self.min);
        let width = self.sprite.texture.image().width() as i32;
        let (start, end) = (area.min[0] - left, (area.max[0] - left).min(width));
        let (first_row, stride) = (canvas.index(area.min[0], area.min[1]), canvas.stride);
        let rows = self.sprite.spans.iter().enumerate().skip((area.min[1] - top) as usize);
        rows.take((area.max[1] - area.min[1]) as usize).enumerate().map(
            #[inline(always)]
            move |(count, (row, span))| {
                let (from, to) = if trim { (start.max(span[0].into()), end.min(span[1].into())) } else { (start, end) };
                let target = first_row + count * stride + (from - start) as usize;
                [target, row * width as usize + from as usize, (to - from).max(0) as usize]
            },
        )
    }

    #[inline(always)]
    fn copy<S: Simd, const OPAQUE: bool>(&self, simd: S, pass: &Pass<'_>, area: Area, canvas: &mut Canvas<'_>) {
        let (texels, step) = (self.sprite.texture.image().padded(), lanes::count::<S>());
        for [mut target, mut source, mut left] in self.runs(pass, area, !OPAQUE, canvas) {
            while left > 0 {
                let top = lanes::load(simd, texels, source);
                let result = if OPAQUE && left >= step {
                    top
                } else {
                    let beneath = canvas.read(simd, target);
                    lanes::first(simd, left).select(if OPAQUE { top } else { lanes::over::<S>(top, beneath) }, beneath)
                };
                canvas.write::<S>(target, result);
                (target, source, left) = (target + step, source + step, left.saturating_sub(step));
            }
        }
    }

    #[inline(always)]
    fn copy_with_ink<S: Simd>(
        &self,
        simd: S,
        pass: &Pass<'_>,
        ink: &Ink,
        depth: f32,
        area: Area,
        canvas: &mut Canvas<'_>,
    ) {
        let (texels, solid) = (self.sprite.texture.image().padded(), self.sprite.opaque && ink.covers());
        let depths = Floats::<S>::splat(simd, depth);
        for [target, source, length] in self.runs(pass, area, ink.depth != quadrel_paint::Depth::Write, canvas) {
            for done in (0..length).step_by(lanes::count::<S>()) {
                let mask = canvas.test(simd, ink, target + done, lanes::first(simd, length - done), depths);
                canvas.put(simd, ink, target + done, mask, lanes::load(simd, texels, source + done), solid);
            }
        }
    }

    /// The texels under the sample points of a vector of columns or rows.
    #[inline(always)]
    fn positions<S: Simd>(&self, simd: S, pass: &Pass<'_>, axis: usize, first: i32) -> Floats<S> {
        let units = (lanes::ramp(simd) + first as f32 + pass.start[axis]) * pass.step[axis];
        (units - self.min[axis]) * self.density[axis]
    }

    #[inline(always)]
    fn scale<S: Simd>(&self, simd: S, pass: &Pass<'_>, ink: &Ink, depth: f32, area: Area, canvas: &mut Canvas<'_>) {
        let (texture, step) = (&*self.sprite.texture, lanes::count::<S>());
        let image = texture.image();
        let filtered = Filtered::new(texture, pass.draw.filter, self.rates, self.rates[0] * self.rates[1]);
        // Filtering is about the pixel's true centre.
        let centre = self.rates.map(|rate| rate * Mapping::NUDGE);
        let height = (area.max[1] - area.min[1]) as usize;
        let [mut nearest_rows, mut upper_rows, mut lower_rows, mut row_weights] = [[0; BAND_ROWS]; 4];
        for row in (0..height).step_by(step) {
            let positions = self.positions(simd, pass, 1, area.min[1] + row as i32);
            sampler::nearest::<S>(image, 1, positions).store_slice(&mut nearest_rows[row..row + step]);
            if let Some(filtered) = &filtered {
                let taps = filtered.taps::<S>(1, positions + centre[1]);
                taps.first.store_slice(&mut upper_rows[row..row + step]);
                taps.second.store_slice(&mut lower_rows[row..row + step]);
                taps.weight.store_slice(&mut row_weights[row..row + step]);
            }
        }
        let (solid, depths) = (self.sprite.opaque && ink.covers(), Floats::<S>::splat(simd, depth));
        for x in (area.min[0]..area.max[0]).step_by(step) {
            let used = ((area.max[0] - x) as usize).min(step);
            let (mask, positions) = (lanes::first(simd, used), self.positions(simd, pass, 0, x));
            let nearest = Columns::<S>::new(sampler::nearest::<S>(image, 0, positions), used);
            let mut at = canvas.index(x, area.min[1]);
            let Some(filtered) = &filtered else {
                for &row in &nearest_rows[..height] {
                    let mask = canvas.test(simd, ink, at, mask, depths);
                    canvas.put(simd, ink, at, mask, nearest.read(simd, image, row), solid);
                    at += canvas.stride;
                }
                continue;
            };
            let taps = filtered.taps::<S>(0, positions + centre[0]);
            let sides = [Columns::<S>::new(taps.first, used), Columns::<S>::new(taps.second, used)];
            // Going down, each row of the texture is mixed across once and kept while it is needed.
            let (mut held, mut upper, mut lower) = ([u32::MAX; 2], taps.weight, taps.weight);
            for row in 0..height {
                let wanted = [upper_rows[row], lower_rows[row]];
                if wanted != held {
                    let reuse = wanted[0] == held[1];
                    upper =
                        if reuse { lower } else { mix_across(simd, filtered.level, &sides, taps.weight, wanted[0]) };
                    lower = mix_across(simd, filtered.level, &sides, taps.weight, wanted[1]);
                    held = wanted;
                }
                let mut texels = lanes::mix::<S>(upper, lower, Pixels::<S>::splat(simd, row_weights[row]));
                if texture.is_interlocking() {
                    texels = lanes::fade::<S>(texels, nearest.read(simd, image, nearest_rows[row]) >> 24);
                }
                let mask = canvas.test(simd, ink, at, mask, depths);
                canvas.put(simd, ink, at, mask, texels, solid);
                at += canvas.stride;
            }
        }
    }
}

#[inline(always)]
fn mix_across<S: Simd>(simd: S, level: &Image, sides: &[Columns<S>; 2], weights: Pixels<S>, row: u32) -> Pixels<S> {
    lanes::mix::<S>(sides[0].read(simd, level, row), sides[1].read(simd, level, row), weights)
}

/// A rising column for each lane. Where they lie close together, a shuffle reads them much faster than a gather.
struct Columns<S: Simd> {
    columns: Pixels<S>,
    first: usize,
    spread: usize,
    /// The byte that each lane's four come from, counted from column `first`.
    shuffle: S::u8s,
}

impl<S: Simd> Columns<S> {
    #[inline(always)]
    fn new(columns: Pixels<S>, used: usize) -> Self {
        let (first, last) = (columns[0], columns[used - 1]);
        let shuffle = ((columns - first) * 0x0404_0404 + 0x0302_0100).bitcast();
        Self { columns, first: first as usize, spread: last.wrapping_sub(first) as usize, shuffle }
    }

    #[inline(always)]
    fn read(&self, simd: S, image: &Image, row: u32) -> Pixels<S> {
        let (texels, step) = (image.padded(), lanes::count::<S>());
        let start = row as usize * image.width() as usize;
        if self.spread < step {
            lanes::load(simd, texels, start + self.first).swizzle_dyn(self.shuffle)
        } else if self.spread < 2 * step {
            let rest = lanes::load(simd, texels, start + self.first + step);
            lanes::load(simd, texels, start + self.first).concat_swizzle_dyn(rest, self.shuffle)
        } else {
            lanes::gather(simd, texels, self.columns + start as u32)
        }
    }
}
