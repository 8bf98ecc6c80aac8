//! Ground as the picture is turned: where things on it show, and which parts of it are in view.

use quadrel_world::{Ground, Projection, Site, SiteRect, SiteStep, WorldPos, WorldRect, WorldVec, corners};

#[derive(Clone, Copy)]
pub(crate) struct Land<'a> {
    pub ground: &'a Ground,
    pub projection: &'a Projection,
}

impl Land<'_> {
    /// Where the ground at a place on the flat map shows, and its depth. Off the ground, the nearest edge's height counts.
    pub fn lift(&self, position: WorldPos) -> (WorldPos, f64) {
        let (ground, turned) = (self.ground, self.projection.transform_point(position));
        let cells = ground.cells();
        let cell = ground.sites().grid().cell_at(position).clamp(cells.min, cells.max - euclid::vec2(1, 1));
        let edge = || ground.heights(cell).map(|heights| heights.iter().sum::<f64>() / 4.0);
        (turned - WorldVec::new(0.0, ground.height_at(position).or_else(edge).unwrap_or(0.0)), turned.y)
    }

    /// The box around the ground before it is raised.
    pub fn footprint(&self) -> WorldRect {
        let (sites, cells) = (self.ground.sites(), self.ground.cells());
        if sites.are_cells() {
            return WorldRect::from_points(
                corners(cells).map(|cell| self.projection.transform_point(sites.position(cell.cast_unit()))),
            );
        }
        self.projection.outer_transformed_box(&sites.grid().bounds(cells))
    }

    /// A box that holds the ground of `area` and its cliffs, even if its facets each stand for `stride` sites.
    fn reach(&self, area: SiteRect, stride: i32) -> WorldRect {
        let sites = self.ground.sites();
        let area = if sites.sides() == 6 { area.inflate(stride, stride) } else { area };
        let flat =
            WorldRect::from_points(corners(area).map(|site| self.projection.transform_point(sites.position(site))));
        WorldRect::new(
            flat.min - WorldVec::new(0.0, self.ground.ceiling(area).max(self.ground.water_level.unwrap_or(0.0))),
            flat.max,
        )
    }

    /// Visits, by their first sites, the aligned squares of `side` sites whose boxes are `wanted`.
    pub fn search<T>(
        &self,
        (side, stride): (i32, i32),
        state: &mut T,
        wanted: impl Fn(&T, WorldRect) -> bool,
        mut visit: impl FnMut(&mut T, Site),
    ) {
        let extent = self.ground.sites().around(self.ground.cells());
        let (first, end) =
            (extent.min.map(|at| at.div_euclid(side)), extent.max.map(|at| (at - 1).div_euclid(side) + 1));
        let mut open = vec![SiteRect::new(first, end)];
        while let Some(squares) = open.pop() {
            let area = SiteRect::new(squares.min * side, squares.max * side);
            if squares.is_empty() || !wanted(state, self.reach(area, stride)) {
                continue;
            }
            match (squares.width(), squares.height()) {
                (1, 1) => visit(state, area.min),
                (width, height) => {
                    let half = if width > height { SiteStep::new(width / 2, 0) } else { SiteStep::new(0, height / 2) };
                    let rest = if width > height {
                        SiteStep::new(width - width / 2, 0)
                    } else {
                        SiteStep::new(0, height - height / 2)
                    };
                    open.extend([
                        SiteRect::new(squares.min + half, squares.max),
                        SiteRect::new(squares.min, squares.max - rest),
                    ]);
                }
            }
        }
    }

    /// The least y at which ground or water shows.
    pub fn top(&self) -> f64 {
        let (mut top, water) = (self.footprint().min.y, self.ground.water_level.unwrap_or(0.0));
        if self.ground.highest().max(water) > 0.0 {
            self.search(
                (1, 1),
                &mut top,
                |top, reach| reach.min.y < *top,
                |top, site| {
                    for facet in self.ground.facet(site, 1).iter() {
                        let each = facet.corners.iter().zip(facet.heights).take(facet.sides);
                        *top = each
                            .map(|(&corner, height)| self.projection.transform_point(corner).y - height.max(water))
                            .fold(*top, f64::min);
                    }
                },
            );
        }
        top
    }
}
