//! All that meshing needs to know about one chunk's cells, and about the ring of cells around them.

use quadrel_paint::{TextureId, Vertex};
use quadrel_world::{Facet, Site, SiteStep, WorldPos, WorldVec};

use super::Land;
use super::drape::Lying;

/// The sites along a chunk's side.
pub(super) const SIDE: i32 = 16;
const ROW: i32 = SIDE + 2;
/// Positions are whole numbers of these parts of a pixel, so that chunks with different origins agree on their borders.
const FINENESS: f64 = 64.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Plot {
    /// With no sides where there is no ground.
    pub facet: Facet,
    /// Its corners before they are raised, as the picture is turned, relative to the chunk's origin.
    pub shown: [WorldVec; 6],
    pub slope: WorldVec,
    /// Whether it is drawn as ground. Next to a cell that is not, the ground ends in a cliff.
    pub solid: bool,
}

impl Plot {
    /// A vertex over one of its corners.
    #[inline]
    pub fn vertex(&self, corner: usize, height: f64, uv: [f32; 2], texture: TextureId) -> Vertex {
        let at = self.shown[corner];
        let position = [at.x, at.y - fine(height)].map(|part| part as f32);
        Vertex { position, depth: at.y as f32, uv, texture }
    }

    /// Its corners from the hub round, so that a fan of them is its triangles.
    #[inline]
    pub fn fan(&self) -> impl Iterator<Item = usize> + use<> {
        let (hub, sides) = (self.facet.hub(), self.facet.sides);
        (hub..sides).chain(0..hub)
    }

    pub fn next(&self, corner: usize) -> usize {
        if corner + 1 == self.facet.sides { 0 } else { corner + 1 }
    }
}

#[inline]
fn fine(pixels: f64) -> f64 {
    // Adding and taking away this much rounds to a whole number, with no call on processors that lack the instruction.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    ((pixels * FINENESS + ROUNDER) - ROUNDER) / FINENESS
}

pub(super) struct Survey<'a> {
    pub land: Land<'a>,
    pub first: Site,
    pub stride: i32,
    pub origin: WorldPos,
    pub plots: Vec<Plot>,
    /// For each draped layer, what lies on each plot.
    pub layers: Vec<Vec<Option<Lying>>>,
}

impl<'a> Survey<'a> {
    /// Every plot starts solid, with no layers.
    pub fn new(land: Land<'a>, first: Site, stride: i32) -> Self {
        let origin = land.projection.transform_point(land.ground.sites().position(first)).floor();
        let mut survey = Self { land, first, stride, origin, plots: Vec::new(), layers: Vec::new() };
        let plots = (0..(ROW * ROW) as usize).map(|index| {
            let Some(facet) = land.ground.facet(survey.site(index), stride) else { return Plot::default() };
            let mut shown = [WorldVec::zero(); 6];
            for (to, &corner) in shown.iter_mut().zip(&facet.corners[..facet.sides]) {
                *to = (land.projection.transform_point(corner) - origin).map(fine);
            }
            let slope = facet.triangles().take(2).map(|triangle| facet.slope(triangle)).sum::<WorldVec>() / 2.0;
            Plot { facet, shown, slope, solid: true }
        });
        survey.plots = plots.collect();
        survey
    }

    /// A plot's column and row in the chunk.
    #[inline]
    pub fn place(index: usize) -> SiteStep {
        SiteStep::new(index as i32 % ROW - 1, index as i32 / ROW - 1)
    }

    pub fn site(&self, index: usize) -> Site {
        self.first + Self::place(index) * self.stride
    }

    /// The chunk's own plots, with their indices.
    pub fn inner(&self) -> impl Iterator<Item = (usize, &Plot)> {
        let indices = (1..=SIDE).flat_map(|row| (1..=SIDE).map(move |column| (row * ROW + column) as usize));
        indices.map(|index| (index, &self.plots[index])).filter(|(_, plot)| plot.facet.sides > 0)
    }

    #[inline]
    fn step(index: usize, step: SiteStep) -> usize {
        (index as i32 + step.y * ROW + step.x) as usize
    }

    /// The index of the neighbour across `side`.
    pub fn across(&self, index: usize, side: usize) -> usize {
        Self::step(index, self.land.ground.sites().across(side).0)
    }

    /// The heights of the neighbour across `side`, at that side's two ends, if it is solid.
    #[inline]
    pub fn beyond(&self, index: usize, side: usize) -> Option<[f64; 2]> {
        let (step, [first, second]) = self.land.ground.sites().across(side);
        let other = &self.plots[Self::step(index, step)];
        other.solid.then(|| [other.facet.heights[first], other.facet.heights[second]])
    }

    /// The plots that meet at a plot's corner with no cliff between them, itself included.
    #[inline]
    pub fn joined_at(&self, index: usize, corner: usize) -> impl Iterator<Item = usize> {
        let height = self.plots[index].facet.heights[corner];
        self.land.ground.sites().sharing(corner).iter().filter_map(move |&(step, theirs)| {
            let other = Self::step(index, step);
            (self.plots[other].facet.sides > 0 && self.plots[other].facet.heights[theirs] == height).then_some(other)
        })
    }

    /// The sides of a plot that face the viewer, each with the corners at its ends.
    pub fn front_sides(&self, plot: &Plot) -> impl Iterator<Item = [usize; 2]> {
        let winding = self.land.ground.sites().cell_area();
        (0..plot.facet.sides)
            .map(|side| [side, plot.next(side)])
            .filter(move |&[a, b]| (plot.shown[a].x - plot.shown[b].x) * winding > 0.0)
    }
}
