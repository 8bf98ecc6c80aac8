//! Upright quads whose texels and pixels differ in size. Columns and rows are worked out apart.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use quadrel_paint::{Image, Mapping, Quad};

use crate::BAND_ROWS;
use crate::canvas::Canvas;
use crate::job::{Area, Pass};
use crate::lanes::{self, Floats, Pixels};
use crate::sampler::{self, Filtered};
use crate::sprite::Sprite;

/// Texels for each of the quad's units in x and y, twice.
#[inline(always)]
pub(crate) fn density<S: Simd>(simd: S, sprite: &Sprite, Quad { across, down, .. }: &Quad) -> f32x4<S> {
    let [width, height] = [across[0] + down[0], across[1] + down[1]];
    f32x4::load_array(simd, sprite.size) / f32x4::load_array(simd, [width, height, width, height]).abs()
}

struct Axes<'a> {
    pass: &'a Pass<'a>,
    corner: [f32; 4],
    density: [f32; 4],
}

impl Axes<'_> {
    /// The texels under the sample points of a vector of columns or rows.
    #[inline(always)]
    fn positions<S: Simd>(&self, simd: S, axis: usize, first: i32) -> Floats<S> {
        let units = (lanes::ramp(simd) + first as f32 + self.pass.start[axis]) * self.pass.step[axis];
        (units - self.corner[axis]) * self.density[axis]
    }
}

#[inline(always)]
pub(crate) fn draw<S: Simd>(
    simd: S,
    pass: &Pass<'_>,
    quad: &Quad,
    sprite: &Sprite,
    area: Area,
    canvas: &mut Canvas<'_>,
) {
    let (ink, depth) = (&pass.ink.tinted(quad.color), quad.depth + pass.draw.depth_shift);
    let axes =
        Axes { pass, corner: pass.bounds(simd, quad).to_array(), density: density(simd, sprite, quad).to_array() };
    let rates = [axes.density[0] * pass.step[0], axes.density[1] * pass.step[1]];
    let (texture, step) = (&sprite.texture, lanes::count::<S>());
    let image = texture.image();
    let filtered = Filtered::new(texture, pass.draw.filter, rates, rates[0] * rates[1]);
    // Filtering is about the pixel's true centre.
    let centre = [rates[0] * Mapping::NUDGE, rates[1] * Mapping::NUDGE];
    let height = area.height();
    let [mut nearest_rows, mut upper_rows, mut lower_rows, mut row_weights] = [[0; BAND_ROWS]; 4];
    for row in (0..height).step_by(step) {
        let positions = axes.positions(simd, 1, area.top + row as i32);
        sampler::nearest::<S>(image, 1, positions).store_slice(&mut nearest_rows[row..row + step]);
        if let Some(filtered) = &filtered {
            let taps = filtered.taps::<S>(1, positions + centre[1]);
            taps.first.store_slice(&mut upper_rows[row..row + step]);
            taps.second.store_slice(&mut lower_rows[row..row + step]);
            taps.weight.store_slice(&mut row_weights[row..row + step]);
        }
    }
    let (solid, depths) = (sprite.opaque && ink.covers(), Floats::<S>::splat(simd, depth));
    for x in (area.left..area.right).step_by(step) {
        let used = ((area.right - x) as usize).min(step);
        let (mask, positions) = (lanes::first(simd, used), axes.positions(simd, 0, x));
        let nearest = Columns::<S>::new(sampler::nearest::<S>(image, 0, positions), used);
        let mut at = canvas.index(x, area.top);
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
                upper = if reuse { lower } else { mix_across(simd, filtered.level, &sides, taps.weight, wanted[0]) };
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
