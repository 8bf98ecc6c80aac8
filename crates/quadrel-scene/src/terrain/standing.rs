//! Tiles that stand on the ground and do not warp with it. Each layer's are one patch, in order from back to front.

use quadrel_paint::Quad;
use quadrel_world::{Cell, Projection, Tile, TileGrid, WorldRect, WorldVec};

use super::{Land, Terrain, Workshop};
use crate::patch::{Sink, narrow};

impl Terrain {
    pub fn stands(&mut self, shop: &mut Workshop<'_>, land: Land<'_>, tile: Tile, upright: bool) -> bool {
        !tile.is_empty() && self.drapes.get(shop, land.ground.sites(), tile, upright).standing.is_some()
    }

    /// `reach` is the box, relative to a cell's anchor, that holds any tile.
    pub fn build_standing(
        &mut self,
        shop: &mut Workshop<'_>,
        land: Land<'_>,
        (tiles, upright): (&TileGrid, bool),
        reach: WorldRect,
        sink: &mut Sink,
    ) {
        let (grid, area) = (&shop.map.grid, sink.area);
        let slack = grid.cell_size();
        let feet = WorldRect::new(
            area.min - reach.max.to_vector() - slack,
            area.max - reach.min.to_vector() + slack + WorldVec::new(0.0, land.ground.highest()),
        );
        let Some(unturn) = land.projection.inverse() else { return };
        let mut found: Vec<(Cell, Tile)> = Vec::new();
        tiles.for_each_in(grid.cells_around(unturn.outer_transformed_box(&feet)), |cell, tile| {
            found.extend(self.stands(shop, land, tile, upright).then_some((cell, tile)));
        });
        if *land.projection == Projection::identity() {
            found.sort_unstable_by_key(|(cell, _)| grid.draw_order(*cell));
        } else {
            found.sort_by_cached_key(|(cell, _)| {
                (land.projection.transform_point(grid.center(*cell)) * 2.0).round().yx().to_array().map(|at| at as i64)
            });
        }
        for (cell, tile) in found {
            let Some((look, foot)) = &self.drapes.get(shop, land.ground.sites(), tile, upright).standing else {
                continue;
            };
            let (middle, depth) = land.lift(grid.center(cell));
            let anchor = middle + (grid.anchor(cell) - grid.center(cell));
            if look.bounds.translate(anchor.to_vector()).intersects(&area) {
                let ([x, y], depth) = (narrow(anchor - sink.origin), (depth + foot - sink.origin.y) as f32);
                sink.quads.extend(look.quads.iter().map(|quad| Quad {
                    origin: [quad.origin[0] + x, quad.origin[1] + y],
                    depth,
                    ..*quad
                }));
            }
        }
    }
}
