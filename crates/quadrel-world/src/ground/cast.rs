//! Finds the nearest ground under a point of the picture.
//!
//! Ground of height `h` shows `h` pixels above its flat place. So the point's line of sight runs down the flat map's
//! column below the point, and is `t` pixels high where it is `t` pixels below it. The nearest hit has the greatest `t`.

use super::{Corner, Facet, Ground, Projection, SiteRect};
use crate::{Cell, WorldPos, WorldVec};

/// The line is moved this far right, in pixels, so that it never runs along an edge or through a corner.
const ASIDE: f64 = 1.0 / 1024.0;
/// How far into the next cell the search looks, in pixels.
const INTO: f64 = 1e-5;

/// Which part of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// Its top.
    Top,
    /// A cliff below its edge.
    Cliff,
}

/// A point on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The cell. A cliff belongs to the cell at its top.
    pub cell: Cell,
    /// Which part of it.
    pub face: Face,
    /// Where within it, from 0 to 1: along the grid's two axes, or across and down a hexagon's box.
    pub within: [f64; 2],
    /// The nearest corner.
    pub corner: Corner,
    /// The place on the flat, unturned map.
    pub position: WorldPos,
    /// The point's height in pixels.
    pub height: f64,
}

/// Where the line crosses a triangle's edge: its own height there, and the ground's.
#[derive(Clone, Copy)]
struct Crossing {
    line: f64,
    ground: f64,
}

impl Ground {
    /// The nearest ground that `projection` shows at `point`. The line of sight passes through cells that are not `solid`.
    pub fn cast(&self, projection: &Projection, point: WorldPos, mut solid: impl FnMut(Cell) -> bool) -> Option<Hit> {
        let (inverse, point) = (projection.inverse()?, point + WorldVec::new(ASIDE, 0.0));
        let flat = |height: f64| inverse.transform_point(point + WorldVec::new(0.0, height));
        let site = |height: f64| self.sites.site(self.sites.grid().cell_at(flat(height)));
        // Only the stretch of the line that is over the map need be searched.
        let extent = projection.outer_transformed_box(&self.sites.grid().bounds(self.cells)).inflate(1.0, 1.0);
        if !(extent.min.x..=extent.max.x).contains(&point.x) {
            return None;
        }
        let (cell_height, lowest) = (self.sites.grid().cell_size().y, (extent.min.y - point.y).max(0.0));
        let (mut height, mut leap) = (self.highest().min(extent.max.y - point.y), 64.0 * cell_height);
        let mut step = INTO;
        while height >= lowest {
            let here = site(height);
            if leap > 2.0 * cell_height {
                let stretch = SiteRect::from_points([here, site(height - leap)]).inflate(1, 1);
                let clear_to = self.ceiling(stretch).max(height - leap);
                (height, leap) = if clear_to < height { (clear_to, leap) } else { (height, leap / 2.0) };
                continue;
            }
            let facet = self.facet(here, 1);
            let (hit, exit) = cross(&facet.unwrap_or_else(|| self.outline(here)), projection, point);
            if let (Some(facet), Some((face, height))) = (facet, hit)
                && solid(facet.cell)
            {
                return Some(self.hit(
                    facet.cell,
                    face,
                    flat(height) - inverse.transform_vector(WorldVec::new(ASIDE, 0.0)),
                    height,
                ));
            }
            // Its step grows while rounding keeps finding a cell that the line has already left.
            step = if exit < height { INTO } else { step * 2.0 };
            let next = exit.min(height) - step;
            // The very foot of the line is always looked at, or a hair of level ground could be missed.
            (height, leap) = (if height > lowest { next.max(lowest) } else { next }, leap * 1.25);
        }
        None
    }

    /// A level facet where the ground has none, to step over.
    fn outline(&self, site: super::Site) -> Facet {
        let mut facet = Facet { sides: self.sites.sides(), ..Facet::default() };
        facet
            .corners
            .iter_mut()
            .zip(self.sites.shape())
            .for_each(|(corner, &offset)| *corner = self.sites.position(site) + offset);
        facet
    }

    fn hit(&self, cell: Cell, face: Face, position: WorldPos, height: f64) -> Hit {
        let within = self.sites.within(self.sites.site(cell), position);
        let nearest = [[0, 1], [3, 2]][usize::from(within[1] >= 0.5)][usize::from(within[0] >= 0.5)];
        Hit { cell, face, within, corner: self.corners_of(cell)[nearest], position, height }
    }
}

/// The face and height at which the line through `point` first meets the solid under `facet`, and the height at which
/// it leaves the cell.
fn cross(facet: &Facet, projection: &Projection, point: WorldPos) -> (Option<(Face, f64)>, f64) {
    let mut corners = [WorldVec::zero(); 6];
    corners
        .iter_mut()
        .zip(&facet.corners[..facet.sides])
        .for_each(|(to, &from)| *to = projection.transform_point(from) - point);
    let (mut crossings, mut count) = ([Crossing { line: 0.0, ground: 0.0 }; 12], 0);
    for [a, b, c] in facet.triangles() {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if (corners[from].x < 0.0) != (corners[to].x < 0.0) {
                let share = corners[from].x / (corners[from].x - corners[to].x);
                let ground = facet.heights[from] + (facet.heights[to] - facet.heights[from]) * share;
                crossings[count] = Crossing { line: corners[from].lerp(corners[to], share).y, ground };
                count += 1;
            }
        }
    }
    let crossings = &mut crossings[..count];
    crossings.sort_unstable_by(|a, b| b.line.total_cmp(&a.line));
    let (Some(entry), Some(exit)) = (crossings.first(), crossings.last()) else { return (None, f64::MAX) };
    let hit = if entry.line < entry.ground - 1e-9 {
        Some((Face::Cliff, entry.line))
    } else {
        crossings.windows(2).find(|pair| pair[1].line <= pair[1].ground).map(|pair| {
            let (above, below) = (pair[0].line - pair[0].ground, pair[1].ground - pair[1].line);
            (Face::Top, pair[0].line + (pair[1].line - pair[0].line) * above / (above + below).max(f64::MIN_POSITIVE))
        })
    };
    (hit.filter(|(_, height)| *height > -INTO).map(|(face, height)| (face, height.max(0.0))), exit.line)
}
