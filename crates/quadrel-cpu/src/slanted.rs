//! Triangles and slanted quads: convex shapes over which texture position, colour and depth change evenly.

use fearless_simd::prelude::*;
use quadrel_paint::{Mapping, Mesh, Orientation, Pixel, Quad};

use crate::BAND_ROWS;
use crate::bin::{Area, Job, Pass};
use crate::canvas::{Canvas, Ink};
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

/// For each row of a band, the first column inside all `sides` and the one after the last.
#[inline(always)]
fn spans(sides: &[Side], width: i32, height: usize) -> [[i32; BAND_ROWS]; 2] {
    let (mut starts, mut ends) = ([0; BAND_ROWS], [width; BAND_ROWS]);
    for side in sides {
        let rows = (0..height).zip(starts.iter_mut().zip(ends.iter_mut()));
        let across = -side.dx.recip();
        for (row, (start, end)) in rows {
            let value = side.at + side.dy * row as f64;
            let crossing = (value * across + 1.0).max(0.0).min(width.into()) as i32;
            if side.dx > 0.0 {
                *start = crossing.max(*start);
            } else if side.dx < 0.0 {
                *end = crossing.min(*end);
            } else if value <= 0.0 {
                *end = 0;
            }
        }
    }
    [starts, ends]
}

pub(crate) struct Slanted<'a> {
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

/// A triangle's corners, in whole subpixels.
#[inline(always)]
fn snapped(pass: &Pass<'_>, mesh: &Mesh, triangle: [u32; 3]) -> [[f32; 2]; 3] {
    let Mapping { shift, scale, offset } = pass.draw.mapping;
    triangle.map(|corner| {
        let position = mesh.vertices[corner as usize].position;
        [0, 1].map(|axis| {
            (((position[axis] + shift[axis]) * scale[axis] + offset[axis]) * Mapping::SUBPIXELS + 0.5).floor()
        })
    })
}

impl<'a> Slanted<'a> {
    #[inline(always)]
    pub fn quad_area(pass: &Pass<'_>, quad: &Quad) -> Area {
        let [min, max] = quad.bounds().map(|corner| [corner[0] + pass.shift[0], corner[1] + pass.shift[1]]);
        Area { min: pass.first_pixel(min).map(|edge| edge - 2), max: pass.first_pixel(max).map(|edge| edge + 2) }
    }

    #[inline(always)]
    pub fn triangle_area(pass: &Pass<'_>, mesh: &Mesh, triangle: [u32; 3]) -> Area {
        let [a, b, c] = snapped(pass, mesh, triangle);
        let pixel = |subpixels: f32| (subpixels / Mapping::SUBPIXELS - 0.5).ceil() as i32;
        Area {
            min: [0, 1].map(|axis| pixel(a[axis].min(b[axis]).min(c[axis]))),
            max: [0, 1].map(|axis| pixel(a[axis].max(b[axis]).max(c[axis]))),
        }
    }

    #[inline(always)]
    pub fn quad(job: &Job<'a>, pass: &Pass<'_>, quad: &Quad, area: Area) -> Option<Self> {
        let Mapping { shift, scale, offset } = pass.draw.mapping;
        let (across, down) = ([0, 1].map(|a| quad.across[a] * scale[a]), [0, 1].map(|a| quad.down[a] * scale[a]));
        let from = [0, 1].map(|a| area.min[a] as f32 + 0.5 - ((quad.origin[a] + shift[a]) * scale[a] + offset[a]));
        let inverse = (across[0] * down[1] - across[1] * down[0]).recip();
        // How far across and down the quad a pixel's centre is, from 0 to 1.
        let shares = [[down[1], -down[0]], [-across[1], across[0]]]
            .map(|[dx, dy]| Plane { at: dx * from[0] + dy * from[1], dx, dy }.times(inverse));
        let nudges = shares.map(|share| -(share.dx + share.dy) * Mapping::NUDGE);
        let sides = [0, 1].map(|axis| {
            let Plane { at, dx, dy } = shares[axis];
            let margin = if pass.draw.soft_edges { 0.5 * shares[axis].slope() } else { 0.0 };
            let [at, dx, dy, margin] = [at + nudges[axis], dx, dy, margin].map(f64::from);
            [Side { at: at + margin, dx, dy }, Side { at: 1.0 - at + margin, dx: -dx, dy: -dy }]
        });
        let sprite = job.sprite(quad.texture, Orientation::default());
        let size = sprite.texture.image().size().map(|side| side as f32);
        inverse.is_finite().then(|| Self {
            sprite,
            spans: spans(sides.as_flattened(), area.width(), area.height()),
            texel: [0, 1].map(|axis| shares[axis].times(size[axis])),
            nudge: [0, 1].map(|axis| nudges[axis] * size[axis]),
            depth: Plane { at: quad.depth + pass.draw.depth_shift, dx: 0.0, dy: 0.0 },
            colors: None,
            opaque: sprite.opaque && !pass.draw.soft_edges,
            soft_edges: pass.draw.soft_edges,
            ink: pass.ink.tinted(quad.color),
        })
    }

    #[inline(always)]
    pub fn triangle(job: &Job<'a>, pass: &Pass<'_>, mesh: &Mesh, triangle: [u32; 3], area: Area) -> Option<Self> {
        const PIXEL: f64 = Mapping::SUBPIXELS as f64;
        // Whole numbers of this size are exact in f64, so two triangles agree about the edge between them.
        let first_centre = area.min.map(|pixel| (f64::from(pixel) + 0.5) * PIXEL);
        let corners = snapped(pass, mesh, triangle).map(|at| [0, 1].map(|a| f64::from(at[a]) - first_centre[a]));
        let opposite = [[1, 2], [2, 0], [0, 1]].map(|[from, to]: [usize; 2]| {
            let (a, b) = (corners[from], corners[to]);
            Side { at: a[0] * b[1] - a[1] * b[0], dx: (a[1] - b[1]) * PIXEL, dy: (b[0] - a[0]) * PIXEL }
        });
        let twice_area = opposite[0].at + opposite[1].at + opposite[2].at;
        if !twice_area.is_normal() {
            return None;
        }
        let sides = opposite.map(|side| {
            let [at, dx, dy] = [side.at, side.dx, side.dy].map(|term| term * twice_area.signum());
            let top_or_left = dx > 0.0 || (dx == 0.0 && dy > 0.0);
            Side { at: at + if top_or_left { 0.5 } else { -0.5 }, dx, dy }
        });
        let inverse = twice_area.recip();
        let [second, third] =
            [opposite[1], opposite[2]].map(|s| [s.at, s.dx, s.dy].map(|term| (term * inverse) as f32));
        let plane = |[a, b, c]: [f32; 3]| {
            let term = |index: usize| (b - a) * second[index] + (c - a) * third[index];
            Plane { at: a + term(0), dx: term(1), dy: term(2) }
        };
        let vertices = triangle.map(|corner| &mesh.vertices[corner as usize]);
        let colors = triangle.map(|corner| mesh.colors[corner as usize]);
        let even = colors[0] == colors[1] && colors[1] == colors[2];
        let sprite = job.sprite(vertices[0].texture, Orientation::default());
        let size = sprite.texture.image().size();
        Some(Self {
            sprite,
            spans: spans(&sides, area.width(), area.height()),
            texel: [0, 1].map(|axis| plane(vertices.map(|vertex| vertex.uv[axis] * size[axis] as f32))),
            nudge: [-TEXEL_NUDGE; 2],
            depth: plane(vertices.map(|vertex| vertex.depth + pass.draw.depth_shift)),
            colors: (!even).then(|| [0, 1, 2, 3].map(|c| plane(colors.map(|color| color.channels()[c].into())))),
            opaque: sprite.opaque && colors.iter().all(|color| color.alpha() == 255),
            soft_edges: false,
            ink: pass.ink.tinted(if even { colors[0] } else { Pixel::WHITE }),
        })
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, pass: &Pass<'_>, area: Area, canvas: &mut Canvas<'_>) {
        let [u, v] = self.texel;
        let texels_under_pixel = (u.dx * v.dy - u.dy * v.dx).abs();
        let filtered =
            Filtered::new(&self.sprite.texture, pass.draw.filter, [u.slope(), v.slope()], texels_under_pixel);
        let solid = self.opaque && self.ink.covers();
        for row in 0..area.height() {
            let (start, end, y) = (self.spans[0][row], self.spans[1][row], row as f32);
            let row_start = canvas.index(area.min[0], area.min[1] + row as i32);
            for column in (start..end).step_by(lanes::count::<S>()) {
                let (at, x) = (row_start + column as usize, lanes::ramp(simd) + column as f32);
                let mask = lanes::first(simd, (end - column) as usize);
                let mask = canvas.test(simd, &self.ink, at, mask, self.depth.along::<S>(x, y));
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
        let (upper, lower) = (down.first * width, down.second * width);
        let left = lanes::gather(simd, texels, upper + across.first);
        let upper = lanes::mix::<S>(left, lanes::gather(simd, texels, upper + across.second), across.weight);
        let left = lanes::gather(simd, texels, lower + across.first);
        let lower = lanes::mix::<S>(left, lanes::gather(simd, texels, lower + across.second), across.weight);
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
