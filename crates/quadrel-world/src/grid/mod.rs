//! Where cells lie in the world.

mod lattice;
mod stagger;

use std::fmt;
use std::ops::Deref;

use strum::{Display, EnumString, VariantNames};

use crate::{Cell, CellRect, ImageSize, ObjectPos, WorldPos, WorldRect, WorldVec, corners};
use lattice::Lattice;
use stagger::Stagger;

/// How a map's cells are shaped and laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Orientation {
    /// Rectangles.
    #[default]
    Orthogonal,
    /// Diamonds, in a map that is itself a diamond.
    Isometric,
    /// Diamonds, in a rectangular map whose every other row or column is shifted.
    Staggered,
    /// Hexagons.
    Hexagonal,
    /// Parallelograms.
    Oblique,
}

/// The order in which overlapping tiles of an orthogonal or oblique map are drawn: along a row, then row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum RenderOrder {
    /// From the top left.
    #[default]
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

/// Whether columns or rows are shifted on a staggered or hexagonal map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum StaggerAxis {
    /// Every other column is shifted down.
    X,
    /// Every other row is shifted right.
    #[default]
    Y,
}

/// Which of the columns or rows are shifted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum StaggerIndex {
    /// The odd ones.
    #[default]
    Odd,
    /// The even ones.
    Even,
}

/// A grid as a map's file describes it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GridSpec {
    /// The shape of the cells.
    pub orientation: Orientation,
    /// The map's width in cells. On an infinite map it is nominal.
    pub columns: u32,
    /// The map's height in cells. On an infinite map it is nominal.
    pub rows: u32,
    /// The box around one cell, in pixels.
    pub cell_size: ImageSize,
    /// The order of overlapping tiles.
    pub render_order: RenderOrder,
    /// For staggered and hexagonal maps.
    pub stagger_axis: StaggerAxis,
    /// For staggered and hexagonal maps.
    pub stagger_index: StaggerIndex,
    /// The length of a hexagon's two upright or level sides, in pixels.
    pub hex_side: u32,
    /// On an oblique map, the pixels that each row shifts right and that each column shifts down.
    pub skew: [i32; 2],
}

/// Why a [`GridSpec`] describes no grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridError {
    /// The cells have no area.
    FlatCells,
    /// A size is past what positions can hold exactly.
    TooLarge,
}

impl fmt::Display for GridError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::FlatCells => "the tile size and skew leave the cells with no area",
            Self::TooLarge => "a map may be up to 536,870,912 cells across, and a cell up to 65,536 pixels",
        })
    }
}

impl std::error::Error for GridError {}

/// The corners of a cell, clockwise: four, or six for a hexagon.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    points: [WorldPos; 6],
    len: usize,
}

impl Outline {
    fn new(corners: &[WorldPos]) -> Self {
        let mut points = [WorldPos::zero(); 6];
        points[..corners.len()].copy_from_slice(corners);
        Self { points, len: corners.len() }
    }
}

impl Deref for Outline {
    type Target = [WorldPos];

    fn deref(&self) -> &[WorldPos] {
        &self.points[..self.len]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Lattice(Lattice),
    Stagger(Stagger),
}

/// Turns cells into world positions and back, as Tiled lays them out.
///
/// ```
/// use quadrel_world::{Cell, Grid, GridSpec, ImageSize, Orientation};
///
/// let cell_size = ImageSize::new(64, 32);
/// let grid = Grid::new(GridSpec { orientation: Orientation::Isometric, cell_size, ..GridSpec::default() })?;
/// assert_eq!(grid.cell_at(grid.center(Cell::new(3, -2))), Cell::new(3, -2));
/// # Ok::<(), quadrel_world::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    spec: GridSpec,
    layout: Layout,
}

impl Grid {
    /// Checks `spec` and lays the grid out.
    pub fn new(spec: GridSpec) -> Result<Self, GridError> {
        let ImageSize { width, height, .. } = spec.cell_size;
        let lengths = [width, height, spec.hex_side, spec.skew[0].unsigned_abs(), spec.skew[1].unsigned_abs()];
        if lengths.iter().any(|&pixels| pixels > 1 << 16) || spec.columns.max(spec.rows) > crate::CELL_LIMIT as u32 {
            return Err(GridError::TooLarge);
        }
        let layout = match spec.orientation {
            _ if spec.cell_size.is_empty() => None,
            Orientation::Staggered | Orientation::Hexagonal => Stagger::new(&spec).map(Layout::Stagger),
            _ => Lattice::new(&spec).map(Layout::Lattice),
        };
        Ok(Self { spec, layout: layout.ok_or(GridError::FlatCells)? })
    }

    /// The description that the grid was made from.
    pub fn spec(&self) -> &GridSpec {
        &self.spec
    }

    /// The box around one cell, in world pixels.
    pub fn cell_size(&self) -> WorldVec {
        WorldVec::new(self.spec.cell_size.width.into(), self.spec.cell_size.height.into())
    }

    /// Where the bottom left corner of a tile drawn in `cell` goes.
    #[inline]
    pub fn anchor(&self, cell: Cell) -> WorldPos {
        match &self.layout {
            Layout::Lattice(lattice) => lattice.anchor(cell),
            Layout::Stagger(stagger) => stagger.anchor(cell),
        }
    }

    /// The true shape of `cell`. Neighbours share their corners exactly.
    pub fn outline(&self, cell: Cell) -> Outline {
        match &self.layout {
            Layout::Lattice(lattice) => lattice.outline(cell),
            Layout::Stagger(stagger) => stagger.outline(cell),
        }
    }

    /// The middle of `cell`.
    pub fn center(&self, cell: Cell) -> WorldPos {
        let outline = self.outline(cell);
        outline[0].lerp(outline[outline.len() / 2], 0.5)
    }

    /// The cell whose outline holds `position`.
    pub fn cell_at(&self, position: WorldPos) -> Cell {
        match &self.layout {
            Layout::Lattice(lattice) => lattice.cell_at(position),
            Layout::Stagger(stagger) => stagger.cell_at(position),
        }
    }

    /// A rectangle of cells that includes every cell which meets `area`.
    pub fn cells_around(&self, area: WorldRect) -> CellRect {
        let found = CellRect::from_points(corners(area).map(|corner| self.cell_at(corner)));
        CellRect::new(found.min - euclid::vec2(1, 1), found.max + euclid::vec2(2, 2))
    }

    /// The box of whole pixels around `cells`.
    pub fn bounds(&self, cells: CellRect) -> WorldRect {
        match &self.layout {
            Layout::Lattice(lattice) => lattice.bounds(cells),
            Layout::Stagger(stagger) => stagger.bounds(cells),
        }
    }

    /// Tiles with a lower key are drawn first.
    #[inline]
    pub fn draw_order(&self, cell: Cell) -> (i32, i32) {
        match (&self.layout, self.spec.orientation, self.spec.render_order) {
            (Layout::Stagger(stagger), ..) => stagger.draw_order(cell),
            (_, Orientation::Isometric, _) => (cell.x + cell.y, cell.x),
            (.., RenderOrder::RightDown) => (cell.y, cell.x),
            (.., RenderOrder::RightUp) => (-cell.y, cell.x),
            (.., RenderOrder::LeftDown) => (cell.y, -cell.x),
            (.., RenderOrder::LeftUp) => (-cell.y, -cell.x),
        }
    }

    /// Projects an object's position. An isometric map measures objects along its axes, a cell's height to a cell.
    pub fn object_to_world(&self, position: ObjectPos) -> WorldPos {
        let size = self.cell_size();
        match (&self.layout, self.spec.orientation) {
            (Layout::Lattice(lattice), Orientation::Isometric) => {
                lattice.project(position.x / size.y, position.y / size.y)
            }
            (Layout::Lattice(lattice), Orientation::Oblique) => {
                lattice.project(position.x / size.x, position.y / size.y)
            }
            _ => position.cast_unit(),
        }
    }
}
