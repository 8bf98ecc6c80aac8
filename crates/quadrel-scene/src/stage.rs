//! All that a scene keeps for one map.

use quadrel_paint::{Blend, Draw, Pixel, Store};
use quadrel_world::{Cell, Corner, Edit, Ground, Hit, LayerKind, Map, Projection, WorldPos, WorldVec};

use crate::layer::{self, Appearance, LayerView, Shared};
use crate::patch::Patch;
use crate::terrain::{Draped, Land, Terrain, Workshop};
use crate::tile_layer::TileBuilder;
use crate::{Fill, Style, View, overlay};

pub(crate) struct Stage {
    /// Stands in for the ground of a map that has none.
    level: Ground,
    projection: Projection,
    /// Where the grid, the highlight and picking take the ground to be: at the least offset of any layer that lies on it.
    pub offset: WorldVec,
    /// None where the map is drawn flat, as Tiled draws it.
    terrain: Option<Terrain>,
    tiles: TileBuilder,
    layers: Vec<LayerView>,
    grid: Patch,
}

impl Stage {
    pub fn new(map: &Map, style: &Style, projection: Projection) -> Self {
        let (level, tiles) = (Ground::level(map), TileBuilder::new(map));
        let land = Land { ground: map.ground.as_ref().unwrap_or(&level), projection: &projection };
        let mut shown = map.all_layers();
        shown.retain(|placed| style.visibility.shows_layer(placed));
        let lying = shown.iter().filter(|it| {
            matches!(it.layer.kind, LayerKind::Tiles(_)) && layer::follows_ground(it) && !layer::is_upright(it)
        });
        let draped = lying.map(|placed| {
            let appearance = Appearance::of(placed);
            let blends = placed.lineage().any(|layer| layer.properties.is_set("blend_tiles"));
            Draped { path: placed.path.clone(), appearance, blends: blends && appearance.blend == Blend::Normal }
        });
        let draped: Vec<_> = draped.collect();
        let offsets = draped.iter().map(|layer| layer.appearance.offset);
        let offset = offsets.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        let is_meshed = map.ground.is_some()
            || projection != Projection::identity()
            || style.fill != Fill::Map
            || draped.iter().any(|layer| layer.blends)
            || map.tilesets.iter().any(|it| it.tileset.properties.is_set("square_textures"));
        let land = is_meshed.then_some(land);
        let terrain = land.map(|land| Terrain::new(map, land, draped, style.fill, offset));
        shown.retain(|_| style.fill != Fill::Wireframe);
        let layers = shown.iter().flat_map(|placed| LayerView::of(map, placed, style, &tiles, land)).collect();
        Self { level, projection, offset, terrain, tiles, layers, grid: Patch::default() }
    }

    pub fn land<'a>(&'a self, map: &'a Map) -> Land<'a> {
        Land { ground: map.ground.as_ref().unwrap_or(&self.level), projection: &self.projection }
    }

    /// How much nearer than the ground something must be to show on it, if there is a depth buffer.
    pub fn bias(&self, map: &Map, view: &View) -> Option<f64> {
        self.terrain.as_ref().map(|terrain| terrain.bias(self.land(map), view, usize::MAX))
    }

    fn split<'a, 'b>(&'a mut self, shop: &'a mut Workshop<'b>) -> (Shared<'a, 'b>, &'a mut Vec<LayerView>) {
        let land = Land { ground: shop.map.ground.as_ref().unwrap_or(&self.level), projection: &self.projection };
        (
            Shared { shop, tiles: &mut self.tiles, terrain: self.terrain.as_mut().map(|terrain| (terrain, land)) },
            &mut self.layers,
        )
    }

    /// `view` is in the map's coordinates.
    pub fn draw(&mut self, shop: &mut Workshop<'_>, view: &View, style: &Style, draws: &mut Vec<Draw>) {
        let (mut shared, layers) = self.split(shop);
        // All that lies on the ground goes under all that stands on it.
        let behind = layers.iter().position(LayerView::is_grounded).unwrap_or(layers.len());
        draws.extend(layers[..behind].iter_mut().filter_map(|layer| layer.draw(&mut shared, view, style)));
        if let Some((terrain, land)) = &mut shared.terrain {
            terrain.draw(shared.shop, *land, view, style, draws);
        }
        draws.extend(layers[behind..].iter_mut().filter_map(|layer| layer.draw(&mut shared, view, style)));

        let (grid, cells, hairline) = (&shop.map.grid, self.level.cells(), view.hairline());
        let opacity = overlay::grid_opacity(grid, view);
        if style.grid && opacity > 0.0 && self.terrain.is_none() {
            let build = |_: &mut Store, sink: &mut _| overlay::build_grid(grid, cells, hairline, sink);
            let lines = self.grid.draw(
                shop.store,
                &view.relative_to(self.offset),
                grid.bounds(cells).inflate(hairline, hairline),
                hairline,
                build,
            );
            draws.extend(lines.map(|(lines, _)| Draw { opacity, soft_edges: true, ..lines }));
        }
    }

    /// The nearest ground that is drawn at `point`; failing that, the nearest cell with no tile.
    pub fn pick(&mut self, shop: &mut Workshop<'_>, point: WorldPos) -> Option<Hit> {
        let point = point - self.offset;
        let drawn = match self.split(shop).0 {
            Shared { shop, terrain: Some((terrain, land)), .. } => {
                land.ground.cast(land.projection, point, |cell| terrain.is_solid(shop, land, cell))
            }
            _ => None,
        };
        drawn.or_else(|| self.land(shop.map).ground.cast(&self.projection, point, |_| true))
    }

    pub fn recolor(&mut self, shop: &mut Workshop<'_>, view: &View, style: &Style, tint: impl FnMut(Corner) -> Pixel) {
        if let Shared { shop, terrain: Some((terrain, land)), .. } = self.split(shop).0 {
            terrain.recolor(shop, land, view, style, tint);
        }
    }

    /// Frees what shows the cells that `edit`, which has been applied, changed.
    pub fn forget(&mut self, shop: &mut Workshop<'_>, style: &Style, edit: &Edit) {
        let (map, reshaped) = (shop.map, edit.reshaped().collect::<Vec<Cell>>());
        let (mut shared, layers) = self.split(shop);
        let Some((terrain, land)) = &mut shared.terrain else { return };
        terrain.forget(shared.shop.store, *land, edit.cells());
        let land = *land;
        let mut moved: Vec<_> = layers
            .iter()
            .filter(|it| !reshaped.is_empty() && it.stands_on(&mut shared, &reshaped))
            .map(|it| it.path.clone())
            .collect();
        moved.dedup();
        for placed in moved.iter().flat_map(|path| map.all_layers().into_iter().find(|placed| placed.path == *path)) {
            let start = layers.partition_point(|layer| layer.path < placed.path);
            let end = layers.partition_point(|layer| layer.path <= placed.path);
            let fresh = LayerView::of(map, &placed, style, shared.tiles, Some(land));
            layers.splice(start..end, fresh).for_each(|mut old| old.patch.release(shared.shop.store));
        }
    }

    /// Frees all that it has built, and forgets how its tiles look.
    pub fn release(&mut self, map: &Map, store: &mut Store) {
        self.tiles = TileBuilder::new(map);
        self.terrain.iter_mut().for_each(|terrain| terrain.release(store));
        self.layers.iter_mut().map(|layer| &mut layer.patch).chain([&mut self.grid]).for_each(|it| it.release(store));
    }
}
