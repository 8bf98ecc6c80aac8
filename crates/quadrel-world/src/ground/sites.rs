//! Every grid as one shape repeated along two axes, so that the ground's arithmetic is written once.
//!
//! On orthogonal, isometric and oblique maps a site is a cell. Staggered and hexagonal maps count their cells in
//! shifted rows, and their sites run along the two diagonals instead.

use euclid::{Box2D, Point2D, Transform2D, Vector2D, vec2};

use crate::{Cell, CellRect, Grid, Orientation, StaggerAxis, StaggerIndex, WorldPos, WorldSpace, WorldVec, corners};

/// The unit of a [`Site`].
#[derive(Debug)]
pub enum SiteSpace {}
/// A cell, counted along the grid's two straight axes.
pub type Site = Point2D<i32, SiteSpace>;
/// The sites from `min` up to, but not including, `max`.
pub type SiteRect = Box2D<i32, SiteSpace>;
/// From one site to another.
pub type SiteStep = Vector2D<i32, SiteSpace>;
/// Takes the flat map's picture to the picture as it is turned.
pub type Projection = Transform2D<f64, WorldSpace, WorldSpace>;

/// A grid, by its sites. A cell's corners are numbered clockwise, and side `k` runs from corner `k` to the next.
///
/// A four-sided cell's corner 0 is its top left, or its top if it is a diamond.
#[derive(Clone, Debug, PartialEq)]
pub struct Sites {
    grid: Grid,
    /// Whether columns are shifted and not rows, and whether the even ones are.
    stagger: Option<(bool, bool)>,
    origin: WorldPos,
    axes: [WorldVec; 2],
    shape: Vec<WorldVec>,
    across: Vec<SiteStep>,
    sharing: Vec<Vec<(SiteStep, usize)>>,
}

impl Sites {
    /// The sites of `grid`.
    pub fn new(grid: Grid) -> Self {
        let spec = grid.spec();
        let stagger = matches!(spec.orientation, Orientation::Staggered | Orientation::Hexagonal)
            .then_some((spec.stagger_axis == StaggerAxis::X, spec.stagger_index == StaggerIndex::Even));
        let mut outline = grid.outline(Cell::zero()).to_vec();
        if outline.len() == 4 && stagger.is_some_and(|(columns, _)| columns) {
            outline.rotate_left(1);
        }
        let (origin, middle, sides) = (outline[0], grid.center(Cell::zero()), outline.len());
        let shape: Vec<_> = outline.iter().map(|&corner| corner - origin).collect();
        let mut sites =
            Self { grid, stagger, origin, axes: [WorldVec::zero(); 2], shape, across: Vec::new(), sharing: Vec::new() };
        sites.axes = [Site::new(1, 0), Site::new(0, 1)].map(|site| grid.center(sites.cell(site)) - middle);
        let beyond = |side: usize| middle + (outline[side] - middle) + (outline[(side + 1) % sides] - middle);
        sites.across = (0..sides).map(|side| sites.site(grid.cell_at(beyond(side))).to_vector()).collect();
        let sharing = (0..sides).map(|corner| {
            let (before, after) = (sites.across[(corner + sides - 1) % sides], sites.across[corner]);
            let others = [(after, sides / 2 + 1), (before, sides / 2 - 1), (before + after, 2)];
            let all = [(vec2(0, 0), 0)].into_iter().chain(others).take(if sides == 4 { 4 } else { 3 });
            all.map(|(step, turn)| (step, (corner + turn) % sides)).collect()
        });
        sites.sharing = sharing.collect();
        sites
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// How many sides a cell has: 4 or 6.
    #[inline]
    pub fn sides(&self) -> usize {
        self.shape.len()
    }

    /// Whether sites and cells are numbered alike.
    pub fn are_cells(&self) -> bool {
        self.stagger.is_none()
    }

    /// The site of `cell`.
    #[inline]
    pub fn site(&self, cell: Cell) -> Site {
        let Some((columns, even)) = self.stagger else { return cell.cast_unit() };
        let (along, line) = if columns { (cell.y, cell.x) } else { (cell.x, cell.y) };
        let halves = 2 * along + if even { -(line & 1) } else { line & 1 };
        let (sum, difference) = ((halves + line) >> 1, (line - halves) >> 1);
        Site::new(sum, if columns { -difference } else { difference })
    }

    /// The cell at `site`.
    #[inline]
    pub fn cell(&self, site: Site) -> Cell {
        let Some((columns, even)) = self.stagger else { return site.cast_unit() };
        let (sum, difference) = (site.x.saturating_add(site.y), site.x.saturating_sub(site.y));
        let along = |halves: i32| halves.saturating_add(even.into()) >> 1;
        if columns { Cell::new(difference, along(sum)) } else { Cell::new(along(difference), sum) }
    }

    /// A rectangle of sites that holds all of `cells`.
    pub fn around(&self, cells: CellRect) -> SiteRect {
        let slack = i32::from(!self.are_cells());
        SiteRect::from_points(corners(cells).map(|cell| self.site(cell))).inflate(slack, slack)
    }

    /// Where corner 0 of the cell at `site` is on the flat map.
    #[inline]
    pub fn position(&self, site: Site) -> WorldPos {
        self.origin + self.axes[0] * f64::from(site.x) + self.axes[1] * f64::from(site.y)
    }

    /// From a cell's corner 0 to each of its corners.
    #[inline]
    pub fn shape(&self) -> &[WorldVec] {
        &self.shape
    }

    /// The neighbour across `side`, and its numbers for that side's first corner and its second.
    #[inline]
    pub fn across(&self, side: usize) -> (SiteStep, [usize; 2]) {
        let (step, first) = self.sharing[side][1];
        (step, [first, first.checked_sub(1).unwrap_or(self.sides() - 1)])
    }

    /// Each cell that meets at `corner`, the cell itself first, with its own number for that corner.
    #[inline]
    pub fn sharing(&self, corner: usize) -> &[(SiteStep, usize)] {
        &self.sharing[corner]
    }

    /// The area of a cell on the flat map, in square pixels. It is negative if the cells are mirrored.
    pub fn cell_area(&self) -> f64 {
        self.axes[0].cross(self.axes[1])
    }

    /// Where `position` is within the cell at `site`, from 0 to 1: along the two axes, or across a hexagon's box.
    pub fn within(&self, site: Site, position: WorldPos) -> [f64; 2] {
        let offset = position - self.position(site);
        let shares = if self.sides() == 4 {
            WorldVec::new(offset.cross(self.axes[1]), self.axes[0].cross(offset)) / self.cell_area()
        } else {
            let bounds = Box2D::from_points(self.shape.iter().map(|corner| corner.to_point()));
            (offset - bounds.min.to_vector()).component_div(bounds.max - bounds.min)
        };
        shares.to_array().map(|share| share.clamp(0.0, 1.0))
    }

    /// How much longer a distance down the picture is on the ground: 2 where diamonds are twice as wide as tall.
    pub fn foreshortening(&self) -> f64 {
        match self.grid.spec().orientation {
            Orientation::Isometric | Orientation::Staggered => self.axes[0].x / self.axes[0].y,
            _ => 1.0,
        }
    }

    /// Turns the ground clockwise by `quarters`, about the world's origin. Hexagons have no quarter turn, and stay.
    pub fn turn(&self, quarters: u8) -> Projection {
        let ([a, b], area) = (self.axes, self.cell_area());
        // The first axis goes to the second, and the second to the reverse of the first.
        let [x, y] = [(b * b.y + a * a.y) / area, (b * b.x + a * a.x) / -area];
        let quarter = Projection::new(x.x, x.y, y.x, y.y, 0.0, 0.0);
        let odd = if quarters % 2 == 1 { quarter } else { Projection::identity() };
        match (self.sides(), quarters % 4) {
            (6, _) => Projection::identity(),
            (_, 2..) => odd.then_scale(-1.0, -1.0),
            _ => odd,
        }
    }
}
