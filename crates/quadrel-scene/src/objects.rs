//! Tile objects.

use quadrel_paint::{Pixel, Store};
use quadrel_world::{DrawOrder, ImageSize, Map, Object, ObjectLayer, Shape, Tile, Tileset, WorldRect, WorldVec};

use crate::Visibility;
use crate::looks;
use crate::patch::{Sink, Slab};
use crate::pictures::Pictures;

/// A tile object's index in its layer, and a box that holds it in every frame of its animation.
pub(crate) type Entry = (usize, WorldRect);

fn place(map: &Map, object: &Object, tileset: &Tileset, tile: Tile, picture_size: ImageSize) -> Slab {
    let (pivot, size) = (map.grid.object_to_world(object.position), object.size.to_vector().cast_unit());
    let corner = pivot - size.component_mul(WorldVec::from(tileset.alignment.fractions(map.grid.spec().orientation)));
    looks::place(map, tileset, tile, picture_size, corner, size).turned(pivot, object.rotation)
}

/// The tile objects that are drawn, in the order of drawing.
pub(crate) fn list(map: &Map, layer: &ObjectLayer, visibility: &Visibility) -> Vec<Entry> {
    let shown = layer.objects.iter().enumerate().filter(|(_, object)| visibility.shows_object(object));
    let mut entries: Vec<Entry> = shown
        .filter_map(|(index, object)| {
            let Shape::Tile(tile) = object.shape else { return None };
            let (tileset, id) = map.tileset_of(tile)?;
            let images =
                tileset.animation(id).iter().map(|frame| frame.tile).chain([id]).filter_map(|id| tileset.image(id));
            let boxes = images.map(|image| place(map, object, tileset, tile, image.region.size()).bounds());
            Some((index, boxes.reduce(|a, b| a.union(&b))?))
        })
        .collect();
    if layer.draw_order == DrawOrder::TopDown {
        // Adding zero makes -0 equal to 0.
        let y = |entry: &Entry| layer.objects[entry.0].position.y + 0.0;
        entries.sort_by(|a, b| y(a).total_cmp(&y(b)));
    }
    entries
}

/// `fade` says whether each object's opacity is applied here, or by the draw.
pub(crate) fn build(
    map: &Map,
    layer: &ObjectLayer,
    (entries, fade): (&[Entry], bool),
    pictures: &mut Pictures,
    store: &mut Store,
    sink: &mut Sink,
) {
    for (index, _) in entries.iter().filter(|(_, bounds)| bounds.intersects(&sink.area)) {
        let object = &layer.objects[*index];
        if let Shape::Tile(tile) = object.shape
            && let Some((tileset, id)) = map.tileset_of(tile)
            && let Some(picture) = pictures.tile(store, tileset, id, false)
        {
            let color = Pixel::WHITE.faded(if fade { object.opacity as f32 } else { 1.0 });
            sink.quads.extend(picture.quads(place(map, object, tileset, tile, picture.size), sink.origin, color));
        }
    }
}
