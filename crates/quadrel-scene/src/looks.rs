//! Where a tile's picture goes, given its flips and its tileset's settings.

use foldhash::HashMap;
use quadrel_paint::{Pixel, Quad, Store};
use quadrel_world::{
    FillMode, ImageSize, Map, Orientation, Tile, TileRenderSize, Tileset, WorldPos, WorldRect, WorldVec,
};

use crate::patch::Slab;
use crate::pictures::{Cut, Picture, Pictures};

/// Fits a picture of `picture_size` into the box at `corner`, as Tiled does.
pub(crate) fn place(
    map: &Map,
    tileset: &Tileset,
    tile: Tile,
    picture_size: ImageSize,
    corner: WorldPos,
    size: WorldVec,
) -> Slab {
    let natural = to_world(picture_size);
    let mut drawn = size;
    if tileset.fill_mode == FillMode::PreserveAspectFit {
        drawn = natural * (size.x / natural.x).min(size.y / natural.y);
    }
    let mut center = corner + size / 2.0 + tileset.offset.component_mul(drawn).component_div(natural);
    let (mut flip_x, mut flip_y, mut degrees) = (tile.has(Tile::FLIP_X), tile.has(Tile::FLIP_Y), 0.0);
    if map.grid.spec().orientation == Orientation::Hexagonal {
        degrees = 60.0 * f64::from(tile.has(Tile::FLIP_DIAGONAL)) + 120.0 * f64::from(tile.has(Tile::TURN_120));
    } else if tile.has(Tile::FLIP_DIAGONAL) {
        (flip_x, flip_y, degrees) = (flip_y, !flip_x, 90.0);
        // With its sides swapped, it still stands on the box's bottom left.
        center += WorldVec::splat((size.y - size.x) / 2.0);
    }
    let signed = WorldVec::new(if flip_x { -drawn.x } else { drawn.x }, if flip_y { -drawn.y } else { drawn.y });
    Slab::rect(center - signed / 2.0, signed).turned(center, degrees)
}

pub(crate) fn to_world(size: ImageSize) -> WorldVec {
    size.to_f64().to_vector().cast_unit()
}

/// Where tile `id` goes in a tile layer, relative to its cell's anchor, while it shows a picture of `picture_size`.
pub(crate) fn place_in_cell(
    map: &Map,
    tileset: &Tileset,
    id: u32,
    tile: Tile,
    picture_size: ImageSize,
) -> Option<Slab> {
    let size = match tileset.render_size {
        TileRenderSize::Tile => to_world(tileset.image(id)?.region.size()),
        TileRenderSize::Grid => map.grid.cell_size(),
    };
    Some(place(map, tileset, tile, picture_size, WorldPos::new(0.0, -size.y), size))
}

/// The box, relative to a cell's anchor, that holds any tile of the map however it is flipped or animated.
pub(crate) fn reach(map: &Map) -> WorldRect {
    let mut reach = WorldRect::zero();
    for tileset in map.tilesets.iter().map(|entry| &entry.tileset) {
        for id in tileset.tiles.keys().copied().chain([0]) {
            let shown = tileset.animation(id).iter().map(|frame| frame.tile).chain([id]);
            for size in shown.filter_map(|id| Some(tileset.image(id)?.region.size())) {
                let turns = [0, Tile::FLIP_DIAGONAL, Tile::TURN_120].map(Tile);
                let slabs = turns.into_iter().filter_map(|tile| place_in_cell(map, tileset, id, tile, size));
                reach = slabs.fold(reach, |reach, slab| reach.union(&slab.bounds()));
            }
        }
    }
    reach
}

/// A tile's quads and the box around them, relative to its cell's anchor.
#[derive(Default)]
pub(crate) struct Look {
    pub quads: Box<[Quad]>,
    pub bounds: WorldRect,
}

impl Look {
    pub fn new(picture: &Picture, slab: Slab) -> Self {
        Self { quads: picture.quads(slab, WorldPos::zero(), Pixel::WHITE).collect(), bounds: slab.bounds() }
    }
}

/// The looks of the tiles that one map's layers have shown so far.
#[derive(Default)]
pub(crate) struct Looks(HashMap<Tile, Look>);

impl Looks {
    #[inline]
    pub fn get(&mut self, map: &Map, pictures: &mut Pictures, store: &mut Store, tile: Tile) -> &Look {
        self.0.entry(tile).or_insert_with(|| make(map, pictures, store, tile).unwrap_or_default())
    }
}

#[cold]
fn make(map: &Map, pictures: &mut Pictures, store: &mut Store, tile: Tile) -> Option<Look> {
    let (tileset, id) = map.tileset_of(tile)?;
    // Rectangular cells meet where their textures end. Any other shape is cut out by its alpha.
    let cut = if map.grid.spec().orientation == Orientation::Orthogonal { Cut::Plain } else { Cut::Interlocking };
    let picture = pictures.tile(store, tileset, id, cut)?;
    Some(Look::new(&picture, place_in_cell(map, tileset, id, tile, picture.size)?))
}
