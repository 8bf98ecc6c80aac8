//! Staggered and hexagonal grids. A staggered diamond is a hexagon whose sides have no length.
//!
//! The arithmetic is written for shifted rows; shifted columns swap x and y on the way in and out.

use euclid::Point2D;

use super::{GridSpec, Orientation, Outline, StaggerAxis, StaggerIndex};
use crate::{Cell, CellRect, WorldPos, WorldRect, WorldVec, floor_to_cell};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stagger {
    swapped: bool,
    shifted_parity: i32,
    /// Half a cell's width, which is also how far a row is shifted.
    half_width: f64,
    /// The height of the pointed part at each end of a cell.
    cap: f64,
    /// From one row to the next.
    pitch: f64,
}

impl Stagger {
    pub(super) fn new(spec: &GridSpec) -> Option<Self> {
        let swapped = spec.stagger_axis == StaggerAxis::X;
        let [width, height] = spec.cell_size.to_array().map(f64::from);
        let (width, height) = if swapped { (height, width) } else { (width, height) };
        let side = if spec.orientation == Orientation::Hexagonal { f64::from(spec.hex_side) } else { 0.0 };
        let (half_width, cap) = ((width / 2.0).trunc(), ((height - side) / 2.0).trunc());
        let shifted_parity = i32::from(spec.stagger_index == StaggerIndex::Odd);
        let stagger = Self { swapped, shifted_parity, half_width, cap, pitch: cap + side };
        (half_width > 0.0 && stagger.pitch > 0.0).then_some(stagger)
    }

    #[inline]
    fn swap<T: Copy, U>(&self, point: Point2D<T, U>) -> Point2D<T, U> {
        if self.swapped { point.yx() } else { point }
    }

    #[inline]
    fn is_shifted(&self, row: i32) -> bool {
        row & 1 == self.shifted_parity
    }

    #[inline]
    fn shift(&self, row: i32) -> f64 {
        if self.is_shifted(row) { self.half_width } else { 0.0 }
    }

    /// The top left of a cell's box, with both already swapped.
    #[inline]
    fn corner(&self, cell: Cell) -> WorldPos {
        WorldPos::new(f64::from(cell.x) * 2.0 * self.half_width + self.shift(cell.y), f64::from(cell.y) * self.pitch)
    }

    #[inline]
    pub(super) fn anchor(&self, cell: Cell) -> WorldPos {
        let height = if self.swapped { 2.0 * self.half_width } else { self.pitch + self.cap };
        self.swap(self.corner(self.swap(cell))) + WorldVec::new(0.0, height)
    }

    pub(super) fn outline(&self, cell: Cell) -> Outline {
        let Self { half_width: half, cap, pitch, .. } = *self;
        let corner = self.corner(self.swap(cell));
        // Swapping x and y mirrors the order, so shifted columns go round the other way.
        let (near, far) = if self.swapped { (0.0, 2.0 * half) } else { (2.0 * half, 0.0) };
        let points = [(half, 0.0), (near, cap), (near, pitch), (half, pitch + cap), (far, pitch), (far, cap)]
            .map(|(x, y)| self.swap(corner + WorldVec::new(x, y)));
        if pitch == cap { Outline::new(&[points[0], points[1], points[3], points[4]]) } else { Outline::new(&points) }
    }

    pub(super) fn cell_at(&self, position: WorldPos) -> Cell {
        let position = self.swap(position);
        let in_row = |row| Cell::new(floor_to_cell((position.x - self.shift(row)) / (2.0 * self.half_width)), row);
        let cell = in_row(floor_to_cell(position.y / self.pitch));
        let within = position - self.corner(cell);
        let beside_cap = within.y * self.half_width < self.cap * (within.x - self.half_width).abs();
        self.swap(if beside_cap { in_row(cell.y - 1) } else { cell })
    }

    pub(super) fn bounds(&self, cells: CellRect) -> WorldRect {
        let (first, end) = (self.swap(cells.min), self.swap(cells.max));
        let count = (end - first).to_f64();
        let mut min = self.corner(first);
        let mut size = WorldVec::new(count.x * 2.0 * self.half_width, count.y * self.pitch + self.cap);
        if count.y > 1.0 {
            min.x -= self.shift(first.y);
            size.x += self.half_width;
        }
        WorldRect::new(self.swap(min), self.swap(min + size))
    }

    #[inline]
    pub(super) fn draw_order(&self, cell: Cell) -> (i32, i32) {
        if self.swapped { (2 * cell.y + i32::from(self.is_shifted(cell.x)), cell.x) } else { (cell.y, cell.x) }
    }
}
