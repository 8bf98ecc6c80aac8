use crate::{Cell, WorldPos, WorldVec};

/// The top of one cell: the triangles that drawing, picking and standing all use.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Facet {
    /// The cell.
    pub cell: Cell,
    /// How many corners it has: 4 or 6. The rest of each array is unused.
    pub sides: usize,
    /// Its corners on the flat map, clockwise.
    pub corners: [WorldPos; 6],
    /// The height of each corner, in pixels.
    pub heights: [f64; 6],
}

impl Facet {
    /// The corner from which its triangles fan out.
    ///
    /// Four corners fold along the more level diagonal, so a lone high corner leaves the other half flat.
    #[inline]
    pub fn hub(&self) -> usize {
        let [a, b, c, d, ..] = self.heights;
        // Heights are multiples of a step. The allowance keeps rounding from deciding a tie.
        usize::from(self.sides == 4 && (a - c).abs() > (b - d).abs() + 1e-7)
    }

    /// The corners of each triangle, clockwise.
    #[inline]
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        let (hub, sides) = (self.hub(), self.sides);
        (hub + 2..hub + sides).map(move |last| [hub, last - 1, if last == sides { 0 } else { last }])
    }

    /// The pixels that a triangle rises for each pixel right, and each pixel down, the flat map.
    #[inline]
    pub fn slope(&self, [a, b, c]: [usize; 3]) -> WorldVec {
        let (first, second) = (self.corners[b] - self.corners[a], self.corners[c] - self.corners[a]);
        let (up_first, up_second) = (self.heights[b] - self.heights[a], self.heights[c] - self.heights[a]);
        WorldVec::new(up_first * second.y - up_second * first.y, up_second * first.x - up_first * second.x)
            / first.cross(second)
    }

    /// The height and the slope at `position`, which is in the cell.
    pub fn surface_at(&self, position: WorldPos) -> (f64, WorldVec) {
        let from_hub = |point: WorldPos| point - self.corners[self.hub()];
        let winding = from_hub(self.corners[2]).cross(from_hub(self.corners[3]));
        let passed =
            |[_, second, _]: &[usize; 3]| from_hub(self.corners[*second]).cross(from_hub(position)) * winding >= 0.0;
        let triangle = self.triangles().filter(passed).last().or(self.triangles().next()).unwrap_or([0, 1, 2]);
        let slope = self.slope(triangle);
        (self.heights[self.hub()] + slope.dot(from_hub(position)), slope)
    }
}
