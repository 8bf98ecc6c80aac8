//! Triangles and slanted quads: convex shapes over which texture position, colour and depth change evenly.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use quadrel_paint::{Batch, Mapping, Mesh, Orientation, Pixel, Quad, Vertex};

use crate::BAND_ROWS;
use crate::bin::Item;
use crate::canvas::{Canvas, Ink};
use crate::job::{Area, Job, Pass};
use crate::lanes::{self, Floats, Pixels};
use crate::sampler::{self, Filtered};
use crate::sprite::Sprite;

/// Breaks ties when a triangle's pixel falls exactly between texels. In texels.
const TEXEL_NUDGE: f32 = 1.0 / 256.0;

/// A value that changes evenly: `at` in the first pixel of the area drawn, and `dx` and `dy` more for each pixel on.
#[derive(Clone, Copy, Default)]
struct Plane {
    at: f32,
    dx: f32,
    dy: f32,
}

impl Plane {
    /// Through a value at each corner of a triangle, given the weights of the second corner and the third.
    #[inline(always)]
    fn through([second, third]: [Self; 2], [a, b, c]: [f32; 3]) -> Self {
        let (second, third) = (second.times(b - a), third.times(c - a));
        Self { at: a + second.at + third.at, dx: second.dx + third.dx, dy: second.dy + third.dy }
    }

    #[inline(always)]
    fn of_channel(weights: [Self; 2], [a, b, c]: [&Pixel; 3], shift: u32) -> Self {
        Self::through(
            weights,
            [f32::from((a.0 >> shift) as u8), f32::from((b.0 >> shift) as u8), f32::from((c.0 >> shift) as u8)],
        )
    }

    #[inline(always)]
    fn along<S: Simd>(self, columns: Floats<S>, row: f32) -> Floats<S> {
        columns.mul_add(self.dx, self.at + self.dy * row)
    }

    #[inline(always)]
    fn slope(self) -> f32 {
        (self.dx * self.dx + self.dy * self.dy).sqrt()
    }

    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        Self { at: self.at * factor, dx: self.dx * factor, dy: self.dy * factor }
    }
}

/// A side of a shape. The pixels inside have `at + dx * column + dy * row` above 0.
#[derive(Clone, Copy)]
struct Side {
    at: f64,
    dx: f64,
    dy: f64,
}

impl Side {
    /// Facing inwards, and owning the pixel centres on it only if it is a top or a left edge.
    #[inline(always)]
    fn filling(self, sign: f64) -> Self {
        let (at, dx, dy) = (self.at * sign, self.dx * sign, self.dy * sign);
        let top_or_left = dx > 0.0 || (dx == 0.0 && dy > 0.0);
        Self { at: at + if top_or_left { 0.5 } else { -0.5 }, dx, dy }
    }

    #[inline(always)]
    fn times(self, factor: f64) -> Plane {
        Plane { at: (self.at * factor) as f32, dx: (self.dx * factor) as f32, dy: (self.dy * factor) as f32 }
    }
}

/// For each row of `area`, the first column inside all `sides` and the one after the last.
#[inline(always)]
fn spans<S: Simd>(simd: S, sides: &[Side], area: Area) -> [[i32; BAND_ROWS]; 2] {
    let (mut spans, width) = ([[0; BAND_ROWS]; 2], f64::from(area.width()));
    let ramp = S::f64s::from_fn(simd, |lane| lane as f64);
    for first in (0..area.height()).step_by(lanes::count::<S>()) {
        let mut halves = [[S::f64s::splat(simd, 0.0), S::f64s::splat(simd, width)]; 2];
        for side in sides {
            // A level side crosses a row so far away that the row is wholly in or wholly out.
            let across = if side.dx == 0.0 { -1e30 } else { -side.dx.recip() };
            for (half, [start, end]) in halves.iter_mut().enumerate() {
                let rows = ramp + (first + half * S::f64s::LEN) as f64;
                let crossing = ((rows * side.dy + side.at) * across).floor() + 1.0;
                if side.dx >= 0.0 { *start = start.max(crossing) } else { *end = end.min(crossing) }
            }
        }
        for (edge, columns) in spans.iter_mut().enumerate() {
            let whole: S::i32s = lanes::within::<S>(halves[0][edge].narrow(halves[1][edge]), width as f32).to_int();
            whole.store_slice(&mut columns[first..first + lanes::count::<S>()]);
        }
    }
    spans
}

struct Slanted<'a> {
    sprite: &'a Sprite,
    spans: [[i32; BAND_ROWS]; 2],
    /// In texels.
    texel: [Plane; 2],
    /// Added to `texel` when finding the nearest.
    nudge: [f32; 2],
    depth: Plane,
    /// Red, green, blue and alpha, if they are not the same all over.
    colors: Option<[Plane; 4]>,
    opaque: bool,
    soft_edges: bool,
    ink: Ink,
}

/// The x and the y of a triangle's corners, in whole subpixels. The last lane repeats the first.
#[inline(always)]
fn snapped<S: Simd>(simd: S, pass: &Pass<'_>, [a, b, c]: [&Vertex; 3]) -> [f32x4<S>; 2] {
    let Mapping { shift, scale, offset } = pass.draw.mapping;
    each(
        #[inline(always)]
        |axis| {
            let units =
                f32x4::load_array(simd, [a.position[axis], b.position[axis], c.position[axis], a.position[axis]]);
            (((units + shift[axis]) * scale[axis] + offset[axis]) * Mapping::SUBPIXELS + 0.5).floor()
        },
    )
}

#[inline(always)]
fn corners<T>(items: &[T], [a, b, c]: [u32; 3]) -> [&T; 3] {
    [&items[a as usize], &items[b as usize], &items[c as usize]]
}

/// Once for x and once for y.
#[inline(always)]
fn each<T>(value: impl Fn(usize) -> T) -> [T; 2] {
    [value(0), value(1)]
}

#[inline(always)]
pub(crate) fn triangle_area<S: Simd>(simd: S, pass: &Pass<'_>, mesh: &Mesh, triangle: usize) -> Area {
    let [x, y] = snapped(simd, pass, corners(&mesh.vertices, mesh.triangles[triangle]));
    let edges = f32x4::load_array(simd, [x.reduce_min(), y.reduce_min(), x.reduce_max(), y.reduce_max()]);
    Area::new::<S>((edges * Mapping::SUBPIXELS.recip() - 0.5).ceil().max(-1e8).min(1e8).to_int())
}

#[inline(always)]
pub(crate) fn draw<S: Simd>(simd: S, job: &Job<'_>, pass: &Pass<'_>, item: &Item, canvas: &mut Canvas<'_>) {
    let shape = match pass.batch {
        Batch::Quads(quads) => Slanted::quad(simd, job, pass, &quads[item.primitive as usize], item.area),
        Batch::Mesh(mesh) => {
            Slanted::triangle(simd, job, pass, mesh, mesh.triangles[item.primitive as usize], item.area)
        }
    };
    if let Some(shape) = &shape {
        shape.draw(simd, pass, item.area, canvas);
    }
}

impl<'a> Slanted<'a> {
    #[inline(always)]
    fn quad<S: Simd>(simd: S, job: &Job<'a>, pass: &Pass<'_>, quad: &Quad, area: Area) -> Option<Self> {
        let Mapping { shift, scale, offset } = pass.draw.mapping;
        let (across, down) = (each(|a| quad.across[a] * scale[a]), each(|a| quad.down[a] * scale[a]));
        let from =
            each(|a| [area.left, area.top][a] as f32 + 0.5 - ((quad.origin[a] + shift[a]) * scale[a] + offset[a]));
        let inverse = (across[0] * down[1] - across[1] * down[0]).recip();
        if !inverse.is_finite() {
            return None;
        }
        // How far across and down the quad a pixel's centre is, from 0 to 1.
        let shares = each(|axis| {
            let [dx, dy] = [[down[1], -down[0]], [-across[1], across[0]]][axis];
            Plane { at: dx * from[0] + dy * from[1], dx, dy }.times(inverse)
        });
        let nudges = each(|axis| -(shares[axis].dx + shares[axis].dy) * Mapping::NUDGE);
        let sides = each(|axis| {
            let share = shares[axis];
            let margin = f64::from(if pass.draw.soft_edges { 0.5 * share.slope() } else { 0.0 });
            let (at, dx, dy) = (f64::from(share.at + nudges[axis]), f64::from(share.dx), f64::from(share.dy));
            [Side { at: at + margin, dx, dy }, Side { at: 1.0 - at + margin, dx: -dx, dy: -dy }]
        });
        let sprite = job.sprites.get(job.sprite_id(quad.texture, Orientation::default()));
        Some(Self {
            sprite,
            spans: spans(simd, sides.as_flattened(), area),
            texel: each(|axis| shares[axis].times(sprite.size[axis])),
            nudge: each(|axis| nudges[axis] * sprite.size[axis]),
            depth: Plane { at: quad.depth + pass.draw.depth_shift, dx: 0.0, dy: 0.0 },
            colors: None,
            opaque: sprite.opaque && !pass.draw.soft_edges,
            soft_edges: pass.draw.soft_edges,
            ink: pass.ink.tinted(quad.color),
        })
    }

    #[inline(always)]
    fn triangle<S: Simd>(
        simd: S,
        job: &Job<'a>,
        pass: &Pass<'_>,
        mesh: &Mesh,
        triangle: [u32; 3],
        area: Area,
    ) -> Option<Self> {
        const PIXEL: f64 = Mapping::SUBPIXELS as f64;
        let vertices @ [a, b, c] = corners(&mesh.vertices, triangle);
        let [x, y] = snapped(simd, pass, vertices);
        // Whole numbers of this size are exact in f64, so two triangles agree about the edge between them.
        let first_centre = [(f64::from(area.left) + 0.5) * PIXEL, (f64::from(area.top) + 0.5) * PIXEL];
        let side = |from: usize, to: usize| {
            let [from, to] = each(|end| {
                [f64::from(x[[from, to][end]]) - first_centre[0], f64::from(y[[from, to][end]]) - first_centre[1]]
            });
            Side { at: from[0] * to[1] - from[1] * to[0], dx: (from[1] - to[1]) * PIXEL, dy: (to[0] - from[0]) * PIXEL }
        };
        let opposite = [side(1, 2), side(2, 0), side(0, 1)];
        let twice_area = opposite[0].at + opposite[1].at + opposite[2].at;
        if !twice_area.is_normal() {
            return None;
        }
        let (sign, inverse) = (1f64.copysign(twice_area), twice_area.recip());
        let sides = [opposite[0].filling(sign), opposite[1].filling(sign), opposite[2].filling(sign)];
        let weights = [opposite[1].times(inverse), opposite[2].times(inverse)];
        let colors @ [first, second, third] = corners(&mesh.colors, triangle);
        let even = first == second && second == third;
        let sprite = job.sprites.get(job.sprite_id(a.texture, Orientation::default()));
        let depth = Plane::through(weights, [a.depth, b.depth, c.depth]);
        Some(Self {
            sprite,
            spans: spans(simd, &sides, area),
            texel: each(|axis| Plane::through(weights, [a.uv[axis], b.uv[axis], c.uv[axis]]).times(sprite.size[axis])),
            nudge: [-TEXEL_NUDGE; 2],
            depth: Plane { at: depth.at + pass.draw.depth_shift, ..depth },
            colors: if even {
                None
            } else {
                Some([
                    Plane::of_channel(weights, colors, 16),
                    Plane::of_channel(weights, colors, 8),
                    Plane::of_channel(weights, colors, 0),
                    Plane::of_channel(weights, colors, 24),
                ])
            },
            opaque: sprite.opaque && (first.0 & second.0 & third.0) >> 24 == 255,
            soft_edges: false,
            ink: pass.ink.tinted(if even { *first } else { Pixel::WHITE }),
        })
    }

    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, pass: &Pass<'_>, area: Area, canvas: &mut Canvas<'_>) {
        let [u, v] = self.texel;
        let texels_under_pixel = (u.dx * v.dy - u.dy * v.dx).abs();
        let filtered =
            Filtered::new(&self.sprite.texture, pass.draw.filter, [u.slope(), v.slope()], texels_under_pixel);
        let solid = self.opaque && self.ink.covers();
        for row in 0..area.height() {
            let (start, end, y) = (self.spans[0][row], self.spans[1][row], row as f32);
            let row_start = canvas.index(area.left, area.top + row as i32);
            for column in (start..end).step_by(lanes::count::<S>()) {
                let (at, x) = (row_start + column as usize, lanes::ramp(simd) + column as f32);
                let mask = lanes::first(simd, (end - column) as usize);
                let mask = canvas.test(simd, &self.ink, at, mask, self.depth.along::<S>(x, y));
                if !mask.any_true() {
                    continue;
                }
                let position = [u.along::<S>(x, y), v.along::<S>(x, y)];
                let mut texels = self.sample(simd, filtered.as_ref(), position);
                if let Some([red, green, blue, alpha]) = self.colors {
                    let colors = lanes::to_channel::<S>(red.along::<S>(x, y), 16)
                        | lanes::to_channel::<S>(green.along::<S>(x, y), 8)
                        | lanes::to_channel::<S>(blue.along::<S>(x, y), 0)
                        | lanes::to_channel::<S>(alpha.along::<S>(x, y), 24);
                    texels = lanes::tint::<S>(texels, colors);
                }
                if self.soft_edges {
                    let coverage = self.coverage::<S>(0, position[0]) * self.coverage::<S>(1, position[1]);
                    texels = lanes::fade::<S>(texels, lanes::to_channel::<S>(coverage * 255.0, 0));
                }
                canvas.put(simd, &self.ink, at, mask, texels, solid);
            }
        }
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, filtered: Option<&Filtered<'_>>, position: [Floats<S>; 2]) -> Pixels<S> {
        let Some(filtered) = filtered else { return self.nearest(simd, position) };
        let (texels, width) = (filtered.level.padded(), filtered.level.width());
        let (across, down) = (filtered.taps::<S>(0, position[0]), filtered.taps::<S>(1, position[1]));
        let [left, right] = lanes::gather_pairs(simd, texels, down.first * width + across.first);
        let upper = lanes::mix::<S>(left, right, across.weight);
        let [left, right] = lanes::gather_pairs(simd, texels, down.second * width + across.first);
        let lower = lanes::mix::<S>(left, right, across.weight);
        let mixed = lanes::mix::<S>(upper, lower, down.weight);
        if self.sprite.texture.is_interlocking() {
            return lanes::fade::<S>(mixed, self.nearest(simd, position) >> 24);
        }
        mixed
    }

    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, position: [Floats<S>; 2]) -> Pixels<S> {
        let image = self.sprite.texture.image();
        if image.size() == [1, 1] {
            return Pixels::<S>::splat(simd, image.padded()[0]);
        }
        let column = sampler::nearest::<S>(image, 0, position[0] + self.nudge[0]);
        let row = sampler::nearest::<S>(image, 1, position[1] + self.nudge[1]);
        lanes::gather(simd, image.padded(), row * image.width() + column)
    }

    /// The share of a pixel that lies between the quad's two sides along one of its axes.
    #[inline(always)]
    fn coverage<S: Simd>(&self, axis: usize, positions: Floats<S>) -> Floats<S> {
        let pixels_per_texel = self.texel[axis].slope().recip();
        let length = self.sprite.texture.image().size()[axis] as f32 * pixels_per_texel;
        let inside = positions * pixels_per_texel;
        lanes::within::<S>((inside + 0.5).min(length) - (inside - 0.5).max(0.0), 1.0)
    }
}
