//! Orthogonal, isometric and oblique grids: one parallelogram, repeated along two axes.

use super::{GridSpec, Orientation, Outline};
use crate::{Cell, CellRect, WorldPos, WorldRect, WorldVec, corners, floor_to_cell};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lattice {
    origin: WorldPos,
    per_column: WorldVec,
    per_row: WorldVec,
    /// From a cell's first corner to the bottom left of its tile.
    to_anchor: WorldVec,
    diamonds: bool,
}

impl Lattice {
    pub(super) fn new(spec: &GridSpec) -> Option<Self> {
        let (width, height) = (f64::from(spec.cell_size.width), f64::from(spec.cell_size.height));
        let lattice = if spec.orientation == Orientation::Isometric {
            Self {
                origin: WorldPos::new((f64::from(spec.rows) * width / 2.0).floor(), 0.0),
                per_column: WorldVec::new(width, height) / 2.0,
                per_row: WorldVec::new(-width, height) / 2.0,
                to_anchor: WorldVec::new(-(width / 2.0).floor(), height),
                diamonds: true,
            }
        } else {
            let skew = if spec.orientation == Orientation::Oblique { spec.skew.map(f64::from) } else { [0.0; 2] };
            let per_row = WorldVec::new(skew[0], height);
            let per_column = WorldVec::new(width, skew[1]);
            Self { origin: WorldPos::zero(), per_column, per_row, to_anchor: per_row, diamonds: false }
        };
        (lattice.per_column.cross(lattice.per_row) != 0.0).then_some(lattice)
    }

    #[inline]
    pub(super) fn project(&self, column: f64, row: f64) -> WorldPos {
        self.origin + self.per_column * column + self.per_row * row
    }

    #[inline]
    fn corner(&self, cell: Cell) -> WorldPos {
        self.project(cell.x.into(), cell.y.into())
    }

    #[inline]
    pub(super) fn anchor(&self, cell: Cell) -> WorldPos {
        let anchor = self.corner(cell) + self.to_anchor;
        // Diamonds of odd width fall on half pixels in every other row.
        WorldPos::new(anchor.x.floor(), anchor.y)
    }

    pub(super) fn outline(&self, cell: Cell) -> Outline {
        let first = self.corner(cell);
        Outline::new(&[first, first + self.per_column, first + self.per_column + self.per_row, first + self.per_row])
    }

    pub(super) fn cell_at(&self, position: WorldPos) -> Cell {
        let offset = position - self.origin;
        let area = self.per_column.cross(self.per_row);
        Cell::new(floor_to_cell(offset.cross(self.per_row) / area), floor_to_cell(self.per_column.cross(offset) / area))
    }

    pub(super) fn bounds(&self, cells: CellRect) -> WorldRect {
        let exact = WorldRect::from_points(corners(cells).map(|corner| self.corner(corner)));
        if !self.diamonds {
            return exact;
        }
        // Tiled drops the half pixels of odd sizes, towards zero.
        let whole = |length: WorldVec| WorldVec::new(length.x.trunc(), length.y.trunc());
        let min = self.origin + whole(exact.min - self.origin);
        WorldRect::new(min, min + whole(exact.max - exact.min))
    }
}
