//! What a tile does on ground with height: it lies on its cell and warps with it, or stands there, or both.

use std::sync::Arc;

use foldhash::HashMap;
use quadrel_paint::{Pixel, Store, TextureId};
use quadrel_world::{Cell, Map, Orientation, SiteStep, Sites, Tile, Tileset, WorldPos, WorldRect, WorldVec, corners};

use crate::looks::{self, Look, to_world};
use crate::pictures::{Cut, Pictures};
use crate::stencil::{Fit, GROUND, Stencil};

/// A texture stretched over a cell.
#[derive(Clone, Copy)]
pub(super) struct Skin {
    pub texture: TextureId,
    /// For each corner of the cell.
    pub uv: [[f32; 2]; 6],
}

impl Skin {
    pub const PLAIN: Self = Self { texture: TextureId::WHITE, uv: [[0.0; 2]; 6] };

    fn new(texture: TextureId, uv: &[WorldPos]) -> Self {
        Self { texture, uv: std::array::from_fn(|corner| uv[corner % uv.len()].to_f32().to_array()) }
    }
}

/// A tile that lies on the ground.
#[derive(Clone)]
pub(super) struct Lying {
    /// The part of it that is on its own cell.
    pub skin: Skin,
    /// Ground art often has a fringe of grass above and a thick edge below. These lie on the cells around.
    pub spills: Option<Arc<[(SiteStep, Skin)]>>,
    /// Whether it is ground, and not only a mark on it.
    pub covers: bool,
    /// Whether it hides all that is under it on its own cell.
    pub opaque: bool,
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
    let lying = |skin: Skin, fit: &Fit| Lying {
        skin,
        spills: None,
        covers: fit.area >= GROUND,
        opaque: fit.opaque,
        mean: fit.mean,
        kind: kind(tileset, id, tile),
    };
    if tileset.properties.is_set("square_textures") && !upright {
        let fit = Stencil::new(&corners(WorldRect::new(WorldPos::zero(), size.to_point()))).fit(&texels);
        let skin = Skin::new(pictures.tile(store, tileset, id, Cut::Whole)?.texture()?, &square_uv(sites, tile));
        return Some(Drape { lying: Some(lying(skin, &fit)), standing: None });
    }

    // From here on, positions are relative to the cell's anchor.
    let slab = looks::place_in_cell(map, tileset, id, tile, shown.region.size())?;
    let outline = |step: SiteStep| {
        let first = sites.position(step.to_point()) - map.grid.anchor(Cell::zero()).to_vector();
        sites.shape().iter().map(move |&offset| first + offset)
    };
    let in_texels =
        |step| outline(step).map(|corner| slab.shares(corner).component_mul(size).to_point()).collect::<Vec<_>>();
    let (cell, stencil) =
        (WorldRect::from_points(outline(SiteStep::zero())), Stencil::new(&in_texels(SiteStep::zero())));
    let fit = stencil.fit(&texels);
    let outside = fit.outside.map(|area| {
        WorldRect::from_points(corners(area).map(|at| slab.at(at.to_vector().component_div(size).to_array())))
    });
    let mut skin = |step: SiteStep, cut: fn(Stencil) -> Cut| {
        let (corners, stencil) = (in_texels(step), Stencil::new(&in_texels(step)));
        let bounds = stencil.bounds();
        let uv: Vec<_> =
            corners.iter().map(|&at| (at - bounds.min).component_div(bounds.max - bounds.min).to_point()).collect();
        Some(Skin::new(pictures.tile(store, tileset, id, cut(stencil))?.texture()?, &uv))
    };

    let is_hexagon = sites.sides() == 6;
    let stands = upright || outside.is_some_and(|outside| stands(&fit, outside, cell, is_hexagon));
    let mut drape = Drape::default();
    if !upright && (fit.filled >= GROUND || !stands) {
        let around =
            (0..9).map(|index| SiteStep::new(index % 3 - 1, index / 3 - 1)).filter(|&step| step != SiteStep::zero());
        let spills = (outside.is_some() && !stands && !is_hexagon).then(|| {
            let reached = around.filter(|&step| Stencil::new(&in_texels(step)).fit(&texels).filled > 0.002);
            reached.filter_map(|step| Some((step, skin(step, Cut::On)?))).collect()
        });
        let own = skin(SiteStep::zero(), if spills.is_none() || fit.opaque { Cut::Sealed } else { Cut::On })?;
        drape.lying = Some(Lying { spills, ..lying(own, &fit) });
    }
    if stands {
        // A hexagon is level, so only what rises above it need stand.
        let (cut, foot) = match map.grid.spec().orientation {
            _ if is_hexagon && drape.lying.is_some() => (Cut::Crest(stencil), cell.center().y),
            Orientation::Orthogonal => (Cut::Plain, outside.map_or(cell.max.y, |area| cell.max.y.max(area.max.y))),
            _ => (Cut::Interlocking, outside.map_or(cell.max.y, |area| cell.max.y.max(area.max.y))),
        };
        drape.standing = Some((Look::new(&pictures.tile(store, tileset, id, cut)?, slab), foot - cell.center().y));
    }
    Some(drape)
}

/// Whether a tile that reaches `outside` its `cell` is a thing that stands there, and not ground.
fn stands(fit: &Fit, outside: WorldRect, cell: WorldRect, is_hexagon: bool) -> bool {
    let rises = outside.min.y < cell.center().y;
    if is_hexagon {
        return rises || fit.filled < GROUND;
    }
    let low = WorldRect::new(
        cell.min - cell.size() * 0.55,
        cell.max + WorldVec::new(0.55 * cell.width(), 1.05 * cell.height()),
    );
    !low.contains_box(&outside) || (rises && (fit.filled < 0.4 || fit.area < GROUND))
}
