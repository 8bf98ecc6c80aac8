//! Where a world's maps go as it is turned, and how large its picture is with their heights.

use quadrel_world::{Ground, LayerKind, Map, Projection, Sites, TileGrid, World, WorldRect};

use crate::terrain::Land;
use crate::{Style, layer, looks, objects};

/// For each map, from its own flat picture to the turned one. The turned world keeps its top left.
pub(crate) fn projections(world: &World, turn: u8) -> Vec<Projection> {
    let turns: Vec<_> = world.maps.iter().map(|placed| Sites::new(placed.map.grid).turn(turn)).collect();
    if turns.iter().all(|turn| *turn == Projection::identity()) {
        return turns;
    }
    let corner = |turned: bool| {
        let each = world.maps.iter().zip(&turns).map(|(placed, turn)| {
            let projection = if turned { *turn } else { Projection::identity() }.pre_translate(placed.offset);
            Land { ground: &Ground::level(&placed.map), projection: &projection }.footprint().min
        });
        each.reduce(|a, b| a.min(b)).unwrap_or_default()
    };
    let shift = corner(false) - corner(true);
    let each = world.maps.iter().zip(&turns);
    each.map(|(placed, turn)| {
        turn.then_translate((turn.transform_vector(placed.offset) + shift - placed.offset).round())
    })
    .collect()
}

pub(crate) fn bounds(world: &World, style: &Style) -> WorldRect {
    let projections = projections(world, style.turn);
    let is_turned = projections.iter().any(|projection| *projection != Projection::identity());
    let raised = world.maps.iter().zip(&projections).filter(|(placed, _)| is_turned || placed.map.ground.is_some());
    let each = raised.map(|(placed, projection)| {
        let level = Ground::level(&placed.map);
        let land = Land { ground: placed.map.ground.as_ref().unwrap_or(&level), projection };
        let mut bounds = land.footprint();
        bounds.min.y = land.top();
        let (ground, layers) = (bounds, placed.map.all_layers());
        for tiles in layers.iter().filter(|it| matches!(it.layer.kind, LayerKind::Tiles(_))) {
            bounds = bounds.union(&ground.translate(tiles.offset()));
        }
        if placed.map.ground.is_some() {
            bounds = bounds.union(&standing(&placed.map, land, style));
        }
        // A hair of rounding must not add a row.
        bounds.translate(placed.offset).inflate(-1e-6, -1e-6).round_out()
    });
    each.fold(if is_turned { WorldRect::zero() } else { world.bounds() }, |all, one| all.union(&one))
}

/// The box around the tile objects, and the tiles that are larger than their cells.
fn standing(map: &Map, land: Land<'_>, style: &Style) -> WorldRect {
    let cell = map.grid.cell_size();
    let mut all = WorldRect::zero();
    for placed in
        map.all_layers().iter().filter(|placed| style.visibility.shows_layer(placed) && layer::follows_ground(placed))
    {
        let mut add = |bounds: WorldRect| all = all.union(&bounds.translate(placed.offset()));
        match &placed.layer.kind {
            LayerKind::Objects(layer) => {
                objects::list(map, layer, &style.visibility, Some(land)).iter().for_each(|it| add(it.bounds))
            }
            LayerKind::Tiles(layer) => {
                let mut boxes = foldhash::HashMap::default();
                layer.tiles.for_each_in(TileGrid::EXTENT, |at, tile| {
                    let oversize = boxes.entry(tile).or_insert_with(|| {
                        let (tileset, id) =
                            map.tileset_of(tile).filter(|(it, _)| !it.properties.is_set("square_textures"))?;
                        let bounds =
                            looks::place_in_cell(map, tileset, id, tile, tileset.image(id)?.region.size())?.bounds();
                        (bounds.min.y < -cell.y || bounds.width() > cell.x || layer::is_upright(placed))
                            .then_some(bounds)
                    });
                    if let Some(bounds) = oversize {
                        add(bounds.translate(
                            land.lift(map.grid.center(at)).0 - map.grid.center(at) + map.grid.anchor(at).to_vector(),
                        ));
                    }
                });
            }
            _ => {}
        }
    }
    all
}
