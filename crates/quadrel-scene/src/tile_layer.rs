use quadrel_paint::Quad;
use quadrel_world::{Cell, CellRect, Map, Tile, TileGrid, WorldRect};

use crate::looks::Looks;
use crate::patch::{Sink, narrow};
use crate::terrain::Workshop;

/// What the tile layers of one map share.
pub(crate) struct TileBuilder {
    looks: Looks,
    /// The box, relative to a cell's anchor, that holds any tile.
    pub reach: WorldRect,
    /// Kept for its memory.
    found: Vec<(Cell, Tile)>,
}

impl TileBuilder {
    pub fn new(map: &Map) -> Self {
        Self { looks: Looks::default(), reach: crate::looks::reach(map), found: Vec::new() }
    }

    /// A box that holds all that `cells` can draw.
    pub fn extent(&self, map: &Map, cells: CellRect) -> WorldRect {
        let (bounds, slack) = (map.grid.bounds(cells), map.grid.cell_size());
        WorldRect::new(bounds.min + self.reach.min.to_vector() - slack, bounds.max + self.reach.max.to_vector() + slack)
    }

    /// Adds the tiles that reach into the sink's area, however far outside it their cells are, in the order of drawing.
    pub fn build(&mut self, Workshop { map, pictures, store }: &mut Workshop<'_>, tiles: &TileGrid, sink: &mut Sink) {
        let (grid, area) = (&map.grid, sink.area);
        let anchors = WorldRect::new(area.min - self.reach.max.to_vector(), area.max - self.reach.min.to_vector());
        self.found.clear();
        tiles.for_each_in(grid.cells_around(anchors), |cell, tile| {
            if anchors.contains_inclusive(grid.anchor(cell)) {
                self.found.push((cell, tile));
            }
        });
        self.found.sort_unstable_by_key(|(cell, _)| grid.draw_order(*cell));
        for &(cell, tile) in &self.found {
            let (anchor, look) = (grid.anchor(cell), self.looks.get(map, pictures, store, tile));
            if look.bounds.translate(anchor.to_vector()).intersects(&area) {
                let [x, y] = narrow(anchor - sink.origin);
                sink.quads.extend(
                    look.quads.iter().map(|quad| Quad { origin: [quad.origin[0] + x, quad.origin[1] + y], ..*quad }),
                );
            }
        }
    }
}
