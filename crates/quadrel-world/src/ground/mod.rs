//! Heights and colours at the corners of a map's cells.

mod cast;
mod edit;
mod facet;
mod field;
mod heightmap;
mod peaks;
mod sculpt;
mod sites;

use euclid::Point2D;

use crate::{Cell, CellRect, Color, Grid, ImageRef, WorldPos, WorldRect, WorldVec, corners};
pub use cast::{Face, Hit};
pub use edit::{Edit, History};
pub use facet::Facet;
use field::Field;
pub use heightmap::Heightmap;
use peaks::Peaks;
pub use sculpt::{Area, Sculpt};
pub use sites::{Projection, Site, SiteRect, SiteSpace, SiteStep, Sites};

/// The unit of a [`Corner`].
#[derive(Debug)]
pub enum CornerSpace {}
/// A point of the grid where cells meet. It has the numbers of the cell whose top left it is, or whose top if cells
/// are diamonds. A hexagon has one height and one colour, so there it stands for the whole cell.
pub type Corner = Point2D<i32, CornerSpace>;

/// What makes slopes show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shading {
    /// Nothing: textures keep their own colours.
    #[default]
    None,
    /// Low ground is darker.
    Height,
    /// Slopes that face away from the sun are darker.
    Sun {
        /// Where the sun stands, in degrees clockwise from the top of the unturned map.
        azimuth: f64,
        /// Its degrees above the horizon.
        elevation: f64,
    },
}

impl Shading {
    /// Sunlight. By default it comes from the left, at 250°, and from 45° up.
    pub fn sun(azimuth: Option<f64>, elevation: Option<f64>) -> Self {
        Self::Sun { azimuth: azimuth.unwrap_or(250.0), elevation: elevation.unwrap_or(45.0) }
    }
}

/// The heights and colours of a map's cells: four of each for a cell, or one for a hexagon.
///
/// Neighbours share a corner until an edit parts them, which makes a cliff. A shared height takes two bytes, and
/// level, unpainted ground takes none. Heights are in pixels, from 0 to 65,535 steps.
///
/// ```
/// use quadrel_world::*;
///
/// let grid = Grid::new(GridSpec { columns: 8, rows: 8, cell_size: [32, 32].into(), ..GridSpec::default() })?;
/// let mut ground = Ground::level(&Map::new(grid));
/// let edit = ground.sculpt(&Area::Corners(vec![Corner::new(4, 4)]), Sculpt::Raise(24.0), Some(8.0));
/// ground.apply(&edit);
/// assert_eq!(ground.height_at(WorldPos::new(96.0, 128.0)), Some(16.0));
/// # Ok::<(), GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    /// Water covers the ground below this height, in pixels.
    pub water_level: Option<f64>,
    /// What makes slopes show.
    pub shading: Shading,
    /// The picture on cliffs. Without one, each takes its cell's own texture, darkened.
    pub cliff_texture: Option<ImageRef>,
    sites: Sites,
    cells: CellRect,
    step: f64,
    heights: Field<u16>,
    colors: Field<Color>,
    peaks: Peaks,
}

impl Ground {
    /// Ground at a height of 0 over the map's cells. It can be raised to 4,096 pixels, in sixteenths.
    pub fn level(map: &crate::Map) -> Self {
        Self::with_heights(map.grid, map.cells(), 1.0 / 16.0, Field::new(0))
    }

    /// Ground whose height at each corner is `height(corner)` steps, each of `step` pixels.
    pub fn from_fn(map: &crate::Map, step: f64, height: impl FnMut(Corner) -> u16) -> Self {
        let level = Self::level(map);
        Self::with_heights(map.grid, level.cells, step.max(0.0), level.field_of(0, height))
    }

    fn with_heights(grid: Grid, cells: CellRect, step: f64, heights: Field<u16>) -> Self {
        let (sites, colors, peaks) =
            (Sites::new(grid), Field::new(Color::WHITE), Peaks::new(cells.inflate(2, 2), &heights));
        Self {
            water_level: None,
            shading: Shading::None,
            cliff_texture: None,
            sites,
            cells,
            step,
            heights,
            colors,
            peaks,
        }
    }

    /// Gives every corner a colour, which multiplies the ground's textures. This is not an [`Edit`].
    pub fn paint_all(&mut self, color: impl FnMut(Corner) -> Color) {
        self.colors = self.field_of(Color::WHITE, color);
    }

    fn field_of<T: Copy + PartialEq>(&self, plain: T, mut value: impl FnMut(Corner) -> T) -> Field<T> {
        Field::from_fn(plain, self.cells.inflate(2, 2), |cell| {
            let is_used = self.cells.contains(cell) || self.cells_at(cell.cast_unit()).next().is_some();
            if is_used { value(cell.cast_unit()) } else { plain }
        })
    }

    /// Its grid.
    pub fn sites(&self) -> &Sites {
        &self.sites
    }

    /// The cells that it covers.
    pub fn cells(&self) -> CellRect {
        self.cells
    }

    /// The height of its highest corner, in pixels.
    pub fn highest(&self) -> f64 {
        f64::from(self.peaks.highest()) * self.step
    }

    /// No part of `sites` is higher than this many pixels. It takes the same time for any area.
    #[inline]
    pub fn ceiling(&self, sites: SiteRect) -> f64 {
        let cells = CellRect::from_points(corners(sites).map(|site| self.sites.cell(site)));
        f64::from(self.peaks.over(cells.min, cells.max)) * self.step
    }

    /// The corners of `cell`, clockwise from its top left or top. A hexagon's are all the same.
    #[inline]
    pub fn corners_of(&self, cell: Cell) -> [Corner; 4] {
        self.owners(self.sites.site(cell)).map(Cell::cast_unit)
    }

    #[inline]
    fn owners(&self, site: Site) -> [Cell; 4] {
        let reach = i32::from(self.sites.sides() == 4);
        let owner = |x: i32, y: i32| self.sites.cell(site + euclid::vec2(x, y));
        [owner(0, 0), owner(reach, 0), owner(reach, reach), owner(0, reach)]
    }

    /// The cells that meet at `corner`, each with the corner's index in [`Self::corners_of`].
    fn cells_at(&self, corner: Corner) -> impl Iterator<Item = (Cell, usize)> {
        let site = self.sites.site(corner.cast_unit());
        let all = self.sites.sharing(0).iter().take(if self.sites.sides() == 4 { 4 } else { 1 });
        all.map(move |&(step, index)| (self.sites.cell(site + step), index))
            .filter(|(cell, _)| self.cells.contains(*cell))
    }

    /// Where `corner` is on the flat map; for a hexagon, its middle.
    pub fn position_of(&self, corner: Corner) -> WorldPos {
        match self.sites.sides() {
            4 => self.sites.position(self.sites.site(corner.cast_unit())),
            _ => self.sites.grid().center(corner.cast_unit()),
        }
    }

    /// The corners within `radius` pixels of `center`, measured along the ground.
    pub fn corners_within(&self, center: WorldPos, radius: f64) -> Vec<Corner> {
        let near = self.sites.grid().cells_around(WorldRect::new(center, center).inflate(radius, radius));
        let near = near.intersection_unchecked(&self.cells.inflate(2, 2));
        let all = near.y_range().flat_map(|y| near.x_range().map(move |x| Corner::new(x, y)));
        all.filter(|&at| {
            self.unsquashed(self.position_of(at) - center).length() <= radius && self.cells_at(at).next().is_some()
        })
        .collect()
    }

    /// A displacement on the flat map, as it is along the ground.
    pub fn unsquashed(&self, distance: WorldVec) -> WorldVec {
        WorldVec::new(distance.x, distance.y * self.sites.foreshortening())
    }

    /// The heights of `cell`'s corners in pixels, in the order of [`Self::corners_of`].
    pub fn heights(&self, cell: Cell) -> Option<[f64; 4]> {
        self.cells.contains(cell).then(|| self.read(&self.heights, cell).map(|steps| f64::from(steps) * self.step))
    }

    /// The colours of `cell`'s corners, in the order of [`Self::corners_of`].
    pub fn colors(&self, cell: Cell) -> Option<[Color; 4]> {
        self.cells.contains(cell).then(|| self.read(&self.colors, cell))
    }

    #[inline]
    fn read<T: Copy + PartialEq>(&self, field: &Field<T>, cell: Cell) -> [T; 4] {
        field.get(self.owners(self.sites.site(cell)))
    }

    /// The top of the cell at `site`, if the ground covers it.
    ///
    /// With a `stride` above 1, it is a coarser one that stands for that many sites each way from `site`.
    #[inline]
    pub fn facet(&self, site: Site, stride: i32) -> Option<Facet> {
        let (cell, block) = self.block(site, stride)?;
        let mut facet = Facet { cell, sides: self.sites.sides(), ..Facet::default() };
        let heights = self.read_block(&self.heights, cell, block);
        for (index, &offset) in self.sites.shape().iter().enumerate() {
            facet.heights[index] = f64::from(heights[index % 4]) * self.step;
            facet.corners[index] = match facet.sides {
                4 => self.sites.position(corners(block)[index]),
                _ => self.sites.position(site) + offset * f64::from(stride),
            };
        }
        Some(facet)
    }

    /// The colours of the corners of [`Self::facet`].
    #[inline]
    pub fn facet_colors(&self, site: Site, stride: i32) -> [Color; 4] {
        self.block(site, stride).map_or([Color::WHITE; 4], |(cell, block)| self.read_block(&self.colors, cell, block))
    }

    /// The sites that a facet stands for, and the first of their cells.
    #[inline]
    fn block(&self, site: Site, stride: i32) -> Option<(Cell, SiteRect)> {
        let mut block = SiteRect::new(site, site + SiteStep::splat(stride));
        if self.sites.are_cells() {
            block = block.intersection(&self.cells.cast_unit())?;
        }
        let cell = self.sites.cell(block.min);
        self.cells.contains(cell).then_some((cell, block))
    }

    #[inline]
    fn read_block<T: Copy + PartialEq>(&self, field: &Field<T>, cell: Cell, block: SiteRect) -> [T; 4] {
        let own = self.read(field, cell);
        if (block.width(), block.height()) == (1, 1) || self.sites.sides() != 4 {
            return own;
        }
        let cells = corners(SiteRect::new(block.min, block.max - SiteStep::one())).map(|site| self.sites.cell(site));
        std::array::from_fn(|index| {
            if self.cells.contains(cells[index]) { self.read(field, cells[index])[index] } else { own[index] }
        })
    }

    fn surface_at(&self, position: WorldPos) -> Option<(f64, WorldVec)> {
        Some(self.facet(self.sites.site(self.sites.grid().cell_at(position)), 1)?.surface_at(position))
    }

    /// The height in pixels at a position on the flat map, if the ground covers it.
    pub fn height_at(&self, position: WorldPos) -> Option<f64> {
        self.surface_at(position).map(|(height, _)| height)
    }

    /// The unit normal at a position on the flat map: x is right, y is down the unturned map along the ground, z is up.
    pub fn normal_at(&self, position: WorldPos) -> Option<[f64; 3]> {
        self.surface_at(position).map(|(_, slope)| self.normal(slope))
    }

    /// The unit normal of a [`Facet::slope`].
    #[inline]
    pub fn normal(&self, slope: WorldVec) -> [f64; 3] {
        (-slope).component_div(self.unsquashed(WorldVec::one())).extend(1.0).normalize().to_array()
    }
}
