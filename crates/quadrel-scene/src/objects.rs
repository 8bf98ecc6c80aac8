//! Tile objects.

use quadrel_paint::{Pixel, Quad};
use quadrel_world::{
    Cell, DrawOrder, ImageSize, Map, Object, ObjectLayer, Projection, Shape, Tile, Tileset, WorldPos, WorldRect,
    WorldVec,
};

use crate::Visibility;
use crate::looks;
use crate::patch::{Sink, Slab};
use crate::pictures::Cut;
use crate::terrain::{Land, Workshop};

/// A tile object that is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// In its layer.
    pub index: usize,
    /// The cell that it takes its height from.
    pub cell: Cell,
    /// Where its position shows.
    pivot: WorldPos,
    /// How far down the turned flat map its position is.
    row: f64,
    /// Holds it in every frame of its animation.
    pub bounds: WorldRect,
}

fn place(
    map: &Map,
    object: &Object,
    pivot: WorldPos,
    (tileset, tile): (&Tileset, Tile),
    picture_size: ImageSize,
) -> Slab {
    let size = object.size.to_vector().cast_unit();
    let corner = pivot - size.component_mul(WorldVec::from(tileset.alignment.fractions(map.grid.spec().orientation)));
    looks::place(map, tileset, tile, picture_size, corner, size).turned(pivot, object.rotation)
}

/// The tile objects that are drawn, in the order of drawing.
pub(crate) fn list(map: &Map, layer: &ObjectLayer, visibility: &Visibility, land: Option<Land<'_>>) -> Vec<Entry> {
    let cells = land.map(|land| land.ground.cells());
    let shown = layer.objects.iter().enumerate().filter(|(_, object)| visibility.shows_object(object));
    let entries = shown.filter_map(|(index, object)| {
        let Shape::Tile(tile) = object.shape else { return None };
        let ((tileset, id), flat) = (map.tileset_of(tile)?, map.grid.object_to_world(object.position));
        let (pivot, row) = land.map_or((flat, flat.y), |land| land.lift(flat));
        let cell =
            cells.map_or(Cell::zero(), |cells| map.grid.cell_at(flat).clamp(cells.min, cells.max - euclid::vec2(1, 1)));
        let images =
            tileset.animation(id).iter().map(|frame| frame.tile).chain([id]).filter_map(|id| tileset.image(id));
        let boxes = images.map(|image| place(map, object, pivot, (tileset, tile), image.region.size()).bounds());
        Some(Entry { index, cell, pivot, row, bounds: boxes.reduce(|a, b| a.union(&b))? })
    });
    let mut entries: Vec<Entry> = entries.collect();
    if layer.draw_order == DrawOrder::TopDown {
        let turned = land.is_some_and(|land| *land.projection != Projection::identity());
        // Adding zero makes -0 equal to 0.
        let y = |entry: &Entry| if turned { entry.row } else { layer.objects[entry.index].position.y } + 0.0;
        entries.sort_by(|a, b| y(a).total_cmp(&y(b)));
    }
    entries
}

/// `fade` says whether each object's opacity is applied here, or by the draw.
pub(crate) fn build(
    Workshop { map, pictures, store }: &mut Workshop<'_>,
    layer: &ObjectLayer,
    entries: &[Entry],
    fade: bool,
    sink: &mut Sink,
) {
    for entry in entries.iter().filter(|entry| entry.bounds.intersects(&sink.area)) {
        let object = &layer.objects[entry.index];
        if let Shape::Tile(tile) = object.shape
            && let Some((tileset, id)) = map.tileset_of(tile)
            && let Some(picture) = pictures.tile(store, tileset, id, Cut::Plain)
        {
            let color = Pixel::WHITE.faded(if fade { object.opacity as f32 } else { 1.0 });
            // It counts as a little in front of its foot, or a slope would cut into it.
            let foot = (entry.bounds.max.y - entry.pivot.y).max(0.0) + map.grid.cell_size().y / 4.0;
            let (slab, depth) = (
                place(map, object, entry.pivot, (tileset, tile), picture.size),
                (entry.row + foot - sink.origin.y) as f32,
            );
            sink.quads.extend(picture.quads(slab, sink.origin, color).map(|quad| Quad { depth, ..quad }));
        }
    }
}
