//! All that a scene keeps for one map.

use quadrel_paint::{Draw, Store};
use quadrel_world::{CellRect, Map};

use crate::layer::LayerView;
use crate::patch::Patch;
use crate::pictures::Pictures;
use crate::tile_layer::TileBuilder;
use crate::{Style, View, overlay};

pub(crate) struct Stage {
    pub cells: CellRect,
    tiles: TileBuilder,
    layers: Vec<LayerView>,
    grid: Patch,
}

impl Stage {
    pub fn new(map: &Map, style: &Style) -> Self {
        let tiles = TileBuilder::new(map);
        let shown = map.all_layers().into_iter().filter(|placed| style.visibility.shows_layer(placed));
        let layers = shown.flat_map(|placed| LayerView::of(map, &placed, style, &tiles)).collect();
        Self { cells: map.cells(), tiles, layers, grid: Patch::default() }
    }

    /// `view` is in the map's coordinates.
    pub fn draw(
        &mut self,
        map: &Map,
        view: &View,
        style: &Style,
        pictures: &mut Pictures,
        store: &mut Store,
        draws: &mut Vec<Draw>,
    ) {
        draws.extend(
            self.layers.iter_mut().filter_map(|layer| layer.draw((map, &mut self.tiles), view, style, pictures, store)),
        );
        let (opacity, hairline) = (overlay::grid_opacity(&map.grid, view), view.hairline());
        if style.grid && opacity > 0.0 {
            let extent = map.grid.bounds(self.cells).inflate(hairline, hairline);
            let build = |_: &mut Store, sink: &mut _| overlay::build_grid(&map.grid, self.cells, hairline, sink);
            let lines = self.grid.draw(store, view, extent, hairline, build);
            draws.extend(lines.map(|lines| Draw { opacity, soft_edges: true, ..lines }));
        }
    }

    /// Frees all its quads and forgets how its tiles look.
    pub fn release(&mut self, map: &Map, store: &mut Store) {
        self.tiles = TileBuilder::new(map);
        self.layers.iter_mut().map(|layer| &mut layer.patch).chain([&mut self.grid]).for_each(|it| it.release(store));
    }
}
