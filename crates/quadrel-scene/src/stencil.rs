//! A cell's outline laid over a tile's picture: how the tile fits it, and the textures that are cut by it.

use quadrel_paint::{Image, Pixel, Texture};
use quadrel_world::{WorldPos, WorldRect, WorldVec};

/// Hand-drawn diamonds miss the true outline by about this many texels.
const SLACK: f64 = 1.5;
/// A tile counts as ground if it is at least this share of a cell.
pub(crate) const GROUND: f64 = 0.85;
/// Texels fainter than this are left-overs, and do not make a tile stand up.
const FAINT: u8 = 24;

/// A convex outline, in sixteenths of a texel so that it can be a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Stencil {
    corners: [[i32; 2]; 6],
    sides: usize,
}

/// How a tile's visible texels lie against its cell.
pub(crate) struct Fit {
    /// The share of the cell that they fill.
    pub filled: f64,
    /// The area of all of them, inside the cell or not, in cells.
    pub area: f64,
    /// Whether nothing shows through the cell.
    pub opaque: bool,
    /// The box around those that are outside it, in texels.
    pub outside: Option<WorldRect>,
    /// Their mean.
    pub mean: Pixel,
}

/// A stencil ready to measure against.
struct Edges {
    middle: WorldPos,
    /// A point on each side, and its outward normal.
    sides: Vec<(WorldPos, WorldVec)>,
}

impl Edges {
    /// In texels; below 0 inside.
    fn distance(&self, point: WorldPos) -> f64 {
        self.sides.iter().map(|(on, normal)| (point - *on).dot(*normal)).fold(f64::MIN, f64::max)
    }

    /// On the way from the middle to `point`, the last place that is `margin` inside.
    fn pulled_in(&self, point: WorldPos, margin: f64) -> WorldPos {
        let shares = self.sides.iter().map(|(on, normal)| {
            ((*on - self.middle).dot(*normal) - margin) / (point - self.middle).dot(*normal).max(1e-9)
        });
        self.middle.lerp(point, shares.fold(1.0, f64::min).max(0.0))
    }
}

fn centre(x: u32, y: u32) -> WorldPos {
    WorldPos::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

impl Stencil {
    pub fn new(corners: &[WorldPos]) -> Self {
        let mut stencil = Self { corners: [[0; 2]; 6], sides: corners.len() };
        stencil
            .corners
            .iter_mut()
            .zip(corners)
            .for_each(|(to, from)| *to = from.to_array().map(|at| (at * 16.0).round() as i32));
        stencil
    }

    fn points(&self) -> impl Iterator<Item = WorldPos> + Clone {
        self.corners[..self.sides].iter().map(|corner| WorldPos::from(corner.map(f64::from)) / 16.0)
    }

    /// The whole texels around it.
    pub fn bounds(&self) -> WorldRect {
        WorldRect::from_points(self.points()).round_out()
    }

    fn edges(&self) -> Edges {
        let middle = (self.points().map(WorldPos::to_vector).sum::<WorldVec>() / self.sides as f64).to_point();
        let sides = self.points().zip(self.points().cycle().skip(1)).filter_map(|(from, to)| {
            let normal = WorldVec::new(to.y - from.y, from.x - to.x).try_normalize()?;
            Some((from, normal * (from - middle).dot(normal).signum()))
        });
        Edges { middle, sides: sides.collect() }
    }

    pub fn fit(&self, tile: &Image) -> Fit {
        let (edges, bounds) = (self.edges(), self.bounds());
        let slack = SLACK.max(bounds.height() / 32.0);
        let (mut outside, mut sum, [mut visible, mut inner, mut solid]) = (WorldRect::zero(), [0u64; 4], [0u64; 3]);
        for (x, y) in (0..tile.height()).flat_map(|y| (0..tile.width()).map(move |x| (x, y))) {
            let texel = tile.get(x, y);
            if texel.alpha() >= FAINT {
                let distance = edges.distance(centre(x, y));
                if distance > slack {
                    outside = outside.union(&WorldRect::new(centre(x, y), centre(x, y)).inflate(0.5, 0.5));
                }
                sum.iter_mut().zip(texel.channels()).for_each(|(sum, channel)| *sum += u64::from(channel));
                visible += 1;
                inner += u64::from(distance < 0.0);
                solid += u64::from(distance < 0.0 && texel.alpha() == 255);
            }
        }
        let sides = self.points().zip(self.points().cycle().skip(1));
        let cell = sides.map(|(a, b)| a.to_vector().cross(b.to_vector())).sum::<f64>().abs() / 2.0;
        Fit {
            filled: inner as f64 / cell,
            area: visible as f64 / cell,
            opaque: solid as f64 >= 0.98 * cell,
            outside: outside.to_non_empty(),
            mean: Pixel::from_channels(sum.map(|sum| (sum / visible.max(1)) as u8)),
        }
    }

    /// The tile within [`Self::bounds`]. If it is `sealed`, what is just inside the outline is carried outwards.
    ///
    /// On a slope, a triangle's pixels fall between the steps of a drawn diamond's edge, and must find colour there.
    pub fn cut(&self, tile: &Image, sealed: bool) -> Image {
        let (edges, bounds) = (self.edges(), self.bounds());
        let texel =
            |at: WorldPos| if at.x < 0.0 || at.y < 0.0 { Pixel::CLEAR } else { tile.get(at.x as u32, at.y as u32) };
        // A cell that is larger than any texture is sampled more sparsely.
        let size = bounds.size().to_array().map(|side| (side as u32).clamp(1, Texture::MAX_SIDE));
        let spacing = (bounds.max - bounds.min).component_div(size.map(f64::from).into());
        // Inside the outline, only ground with a stepped edge has gaps that its artist did not mean.
        let is_stepped = edges.sides.iter().any(|(_, normal)| normal.x != 0.0 && normal.y != 0.0);
        let fills_gaps = sealed && is_stepped && self.fit(tile).filled >= GROUND;
        Image::from_fn(size[0], size[1], |x, y| {
            let point = bounds.min + centre(x, y).to_vector().component_mul(spacing);
            if !sealed || (!fills_gaps && edges.distance(point) < -0.25) {
                return texel(point);
            }
            let candidates = [0.0, 0.75, SLACK + 0.5].map(|margin| texel(edges.pulled_in(point, margin)));
            candidates
                .into_iter()
                .reduce(|best, next| if next.alpha() > best.alpha() { next } else { best })
                .unwrap_or_default()
        })
    }

    /// Only what is outside the outline, and enough inside it to overlap.
    pub fn crest(&self, tile: &Image) -> Image {
        let edges = self.edges();
        Image::from_fn(tile.width(), tile.height(), |x, y| {
            if edges.distance(centre(x, y)) > -SLACK { tile.get(x, y) } else { Pixel::CLEAR }
        })
    }
}
