//! What a tile does on ground with height: it lies on its cell and warps with it, or stands there, or both.

use foldhash::HashMap;
use quadrel_paint::{Pixel, Store, TextureId};
use quadrel_world::{Cell, Map, Orientation, Sites, Tile, Tileset, WorldPos, WorldRect, corners};

use crate::looks::{self, Look, to_world};
use crate::pictures::{Cut, Pictures};
use crate::stencil::Stencil;

/// A tile's texture on its cell.
#[derive(Clone, Copy)]
pub(super) struct Lying {
    pub texture: TextureId,
    /// For each corner of the cell.
    pub uv: [[f32; 2]; 6],
    /// Whether it fills the cell, and so is ground and not only a mark on it.
    pub covers: bool,
    pub mean: Pixel,
    /// Tiles of one kind of ground have the same number. Where kinds blend, the higher spreads over the lower.
    pub kind: u32,
}

#[derive(Default)]
pub(super) struct Drape {
    pub lying: Option<Lying>,
    /// With how far down the picture from its cell's middle it counts as standing.
    pub standing: Option<(Look, f64)>,
}

/// By tile, and whether its layer is marked upright.
#[derive(Default)]
pub(super) struct Drapes(HashMap<(Tile, bool), Drape>);

/// What makes textures.
pub(crate) struct Workshop<'a> {
    pub map: &'a Map,
    pub pictures: &'a mut Pictures,
    pub store: &'a mut Store,
}

impl Drapes {
    #[inline]
    pub fn get(&mut self, shop: &mut Workshop<'_>, sites: &Sites, tile: Tile, upright: bool) -> &Drape {
        self.0.entry((tile, upright)).or_insert_with(|| make(shop, sites, tile, upright).unwrap_or_default())
    }
}

/// The global id of the tileset's first tile of the same class, or the tile's own.
fn kind(tileset: &Tileset, id: u32, tile: Tile) -> u32 {
    let class = tileset.tiles.get(&id).map(|data| &data.class).filter(|class| !class.is_empty());
    let first = class.and_then(|class| tileset.tiles.iter().find(|(_, data)| data.class == *class));
    tile.gid() - id + first.map_or(id, |(first, _)| *first)
}

/// Where each corner of the cell is in a texture that is stretched over it, from 0 to 1.
fn square_uv(sites: &Sites, tile: Tile) -> Vec<WorldPos> {
    let each = sites.shape().iter().map(|&offset| {
        let [u, v] = sites.within(euclid::point2(0, 0), sites.position(euclid::point2(0, 0)) + offset);
        let (u, v) =
            (if tile.has(Tile::FLIP_X) { 1.0 - u } else { u }, if tile.has(Tile::FLIP_Y) { 1.0 - v } else { v });
        if tile.has(Tile::FLIP_DIAGONAL) { WorldPos::new(v, u) } else { WorldPos::new(u, v) }
    });
    each.collect()
}

#[cold]
fn make(
    Workshop { map, pictures, store }: &mut Workshop<'_>,
    sites: &Sites,
    tile: Tile,
    upright: bool,
) -> Option<Drape> {
    let (tileset, id) = map.tileset_of(tile)?;
    let shown = tileset.animation(id).first().and_then(|frame| tileset.image(frame.tile)).or(tileset.image(id))?;
    let (texels, size) = (pictures.crop(shown)?, to_world(shown.region.size()));
    let lying = |texture: TextureId, uv: &[WorldPos], covers: bool, mean: Pixel| {
        let uv = std::array::from_fn(|corner| uv[corner % uv.len()].to_f32().to_array());
        Lying { texture, uv, covers, mean, kind: kind(tileset, id, tile) }
    };
    if tileset.properties.is_set("square_textures") && !upright {
        let fit = Stencil::new(&corners(WorldRect::new(WorldPos::zero(), size.to_point()))).fit(&texels);
        let texture = pictures.tile(store, tileset, id, Cut::Whole)?.texture()?;
        return Some(Drape {
            lying: Some(lying(texture, &square_uv(sites, tile), fit.covers, fit.mean)),
            standing: None,
        });
    }

    // From here on, positions are relative to the cell's anchor.
    let slab = looks::place_in_cell(map, tileset, id, tile, shown.region.size())?;
    let first_corner = sites.position(sites.site(Cell::zero())) - map.grid.anchor(Cell::zero()).to_vector();
    let outline: Vec<WorldPos> = sites.shape().iter().map(|&offset| first_corner + offset).collect();
    let in_texels: Vec<WorldPos> =
        outline.iter().map(|&corner| slab.shares(corner).component_mul(size).to_point()).collect();
    let (cell, stencil) = (WorldRect::from_points(&outline), Stencil::new(&in_texels));
    let fit = stencil.fit(&texels);
    let outside = fit.outside.map(|area| {
        WorldRect::from_points(corners(area).map(|at| slab.at(at.to_vector().component_div(size).to_array())))
    });

    // Ground art often has a fringe of grass above and a thick edge below. Both are dropped, but on a hexagon, which
    // is level, what rises above the cell can stand as it was drawn.
    let is_hexagon = outline.len() == 6;
    let fringe = cell.height() / 3.0;
    let stands = upright
        || outside.is_some_and(|area| match fit.covers {
            true if is_hexagon => area.min.y < cell.center().y,
            true => {
                area.min.y < cell.min.y - fringe || area.min.x < cell.min.x - fringe || area.max.x > cell.max.x + fringe
            }
            false => true,
        });
    let mut drape = Drape::default();
    if !upright && (fit.covers || !stands) {
        let bounds = stencil.bounds();
        let uv: Vec<_> =
            in_texels.iter().map(|&at| (at - bounds.min).component_div(bounds.max - bounds.min).to_point()).collect();
        drape.lying =
            Some(lying(pictures.tile(store, tileset, id, Cut::Sealed(stencil))?.texture()?, &uv, fit.covers, fit.mean));
    }
    if stands {
        let (cut, foot) = match outside {
            _ if is_hexagon && drape.lying.is_some() => (Cut::Crest(stencil), cell.center().y),
            // What is drawn wholly below its cell's middle, such as sunken water, is behind the ground in front.
            Some(area) if area.min.y < cell.center().y || fit.mean.alpha() > 0 => {
                (Cut::Plain, cell.max.y.max(area.max.y))
            }
            _ => (Cut::Plain, cell.max.y),
        };
        let cut = if cut == Cut::Plain && map.grid.spec().orientation != Orientation::Orthogonal {
            Cut::Interlocking
        } else {
            cut
        };
        drape.standing = Some((Look::new(&pictures.tile(store, tileset, id, cut)?, slab), foot - cell.center().y));
    }
    Some(drape)
}
