use std::path::PathBuf;
use std::sync::Arc;

use crate::{
    Cell, CellRect, Color, Extra, Grid, Ground, Layer, LayerKind, PlacedLayer, Properties, Tile, Tileset, WorldPos,
    WorldRect, WorldVec,
};

/// Tiled measures an infinite map in blocks of this many cells.
const INFINITE_BLOCK: i32 = 16;

/// A tileset as one map uses it.
#[derive(Clone, Debug, PartialEq)]
pub struct MapTileset {
    /// The global id of its tile 0.
    pub first_gid: u32,
    /// Its file, unless it is embedded in the map.
    pub source: Option<PathBuf>,
    /// The tileset, which maps may share.
    pub tileset: Arc<Tileset>,
}

/// A tile map.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// Where its cells lie.
    pub grid: Grid,
    /// Whether tiles may lie outside the grid's columns and rows.
    pub infinite: bool,
    /// Its custom class.
    pub class: String,
    /// The colour behind it in a window.
    pub background: Option<Color>,
    /// With the camera centred here, parallax shifts no layer.
    pub parallax_origin: WorldPos,
    /// Its tilesets, by rising first id.
    pub tilesets: Vec<MapTileset>,
    /// Its layers, lowest first.
    pub layers: Vec<Layer>,
    /// Its heights and corner colours. Without them it is drawn flat, as Tiled draws it.
    pub ground: Option<Ground>,
    /// Its custom properties.
    pub properties: Properties,
    /// What else its file said.
    pub extra: Extra,
}

impl Map {
    /// A finite map with no tilesets or layers.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            infinite: false,
            class: String::new(),
            background: None,
            parallax_origin: WorldPos::zero(),
            tilesets: Vec::new(),
            layers: Vec::new(),
            ground: None,
            properties: Properties::default(),
            extra: Extra::default(),
        }
    }

    /// The tileset whose range of ids holds `tile`, and the tile's id within it.
    pub fn tileset_of(&self, tile: Tile) -> Option<(&Arc<Tileset>, u32)> {
        let after = self.tilesets.partition_point(|entry| entry.first_gid <= tile.gid());
        let entry = self.tilesets[..after].last()?;
        Some((&entry.tileset, tile.gid() - entry.first_gid))
    }

    /// Every layer in the order of drawing, each group before its children.
    pub fn all_layers(&self) -> Vec<PlacedLayer<'_>> {
        fn walk<'a>(layers: &'a [Layer], parent: Option<&PlacedLayer<'a>>, found: &mut Vec<PlacedLayer<'a>>) {
            for (index, layer) in layers.iter().enumerate() {
                let path = parent.into_iter().flat_map(|parent| parent.path.iter().copied()).chain([index]).collect();
                let placed =
                    PlacedLayer { layer, path, groups: parent.into_iter().flat_map(|p| p.lineage()).collect() };
                found.push(placed.clone());
                if let LayerKind::Group(children) = &layer.kind {
                    walk(children, Some(&placed), found);
                }
            }
        }
        let mut found = Vec::new();
        walk(&self.layers, None, &mut found);
        found
    }

    /// The layer at a [`PlacedLayer::path`].
    pub fn layer_at(&self, path: &[usize]) -> Option<&Layer> {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(self.layers.get(*first)?, |layer, &index| match &layer.kind {
            LayerKind::Group(children) => children.get(index),
            _ => None,
        })
    }

    /// The map's cells. For an infinite map, the 16×16 blocks that hold a tile.
    pub fn cells(&self) -> CellRect {
        if !self.infinite {
            let spec = self.grid.spec();
            return CellRect::new(Cell::zero(), Cell::new(spec.columns as i32, spec.rows as i32));
        }
        let layers = self.all_layers();
        let used = layers.iter().filter_map(|placed| match &placed.layer.kind {
            LayerKind::Tiles(layer) => layer.tiles.bounds(),
            _ => None,
        });
        let block_start = |value: i32| value - value.rem_euclid(INFINITE_BLOCK);
        used.reduce(|a, b| a.union(&b)).map_or(CellRect::new(Cell::zero(), Cell::new(1, 1)), |used| {
            CellRect::new(used.min.map(block_start), used.max.map(|value| -block_start(-value)))
        })
    }

    /// The area of the map's picture, in whole world pixels, as Tiled exports it.
    ///
    /// It is the grid's box, grown to hold image layers that do not repeat, then padded for tile layers' offsets.
    /// Hidden layers count; objects and oversize tiles do not.
    pub fn bounds(&self) -> WorldRect {
        let mut bounds = self.grid.bounds(self.cells());
        let (mut before, mut after) = (WorldVec::zero(), WorldVec::zero());
        for placed in self.all_layers() {
            let offset = placed.offset();
            match &placed.layer.kind {
                LayerKind::Tiles(_) => (before, after) = (before.min(offset.floor()), after.max(offset.ceil())),
                LayerKind::Image(layer) => {
                    let size = layer.image.as_ref().map(|image| image.size).unwrap_or_default().to_f64().cast_unit();
                    let image = WorldRect::from_origin_and_size(offset.to_point(), size).round_out();
                    if !layer.repeat[0] {
                        (bounds.min.x, bounds.max.x) = (bounds.min.x.min(image.min.x), bounds.max.x.max(image.max.x));
                    }
                    if !layer.repeat[1] {
                        (bounds.min.y, bounds.max.y) = (bounds.min.y.min(image.min.y), bounds.max.y.max(image.max.y));
                    }
                }
                LayerKind::Objects(_) | LayerKind::Group(_) => {}
            }
        }
        WorldRect::new(bounds.min + before, bounds.max + after)
    }
}
