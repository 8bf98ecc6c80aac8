//! One layer of a map, as the draws that show it.

use quadrel_paint::{Blend, Draw, Pixel, Store};
use quadrel_world::{BlendMode, LayerKind, Map, PlacedLayer, WorldPos, WorldRect, WorldVec};

use crate::patch::Patch;
use crate::pictures::{Picture, Pictures};
use crate::tile_layer::TileBuilder;
use crate::{Style, View, image_layer, objects, premultiplied, shapes};

const EVERYWHERE: WorldRect = WorldRect::new(WorldPos::new(-f64::MAX, -f64::MAX), WorldPos::new(f64::MAX, f64::MAX));

enum Content {
    Tiles,
    /// With whether each object's opacity is applied to its quad.
    Objects(Vec<objects::Entry>, bool),
    Shapes,
    /// The picture is cut when it is first seen.
    Image(Option<Picture>),
}

pub(crate) struct LayerView {
    path: Vec<usize>,
    content: Content,
    extent: WorldRect,
    offset: WorldVec,
    parallax: WorldVec,
    tint: Pixel,
    opacity: f32,
    blend: Blend,
    pub patch: Patch,
}

impl LayerView {
    /// What draws `placed`, which for an object layer may be several views.
    pub fn of(map: &Map, placed: &PlacedLayer<'_>, style: &Style, tiles: &TileBuilder) -> Vec<Self> {
        let view = |content, extent| Self {
            path: placed.path.clone(),
            content,
            extent,
            offset: placed.offset(),
            parallax: placed.parallax().into(),
            tint: premultiplied(placed.tint()),
            opacity: placed.opacity() as f32,
            blend: blend(placed.layer.blend),
            patch: Patch::default(),
        };
        match &placed.layer.kind {
            LayerKind::Tiles(layer) => {
                Vec::from_iter(layer.tiles.bounds().map(|cells| view(Content::Tiles, tiles.extent(map, cells))))
            }
            LayerKind::Image(layer) => vec![view(Content::Image(None), image_layer::extent(layer))],
            LayerKind::Objects(layer) => {
                // Adding clamps before it fades, so there each opacity needs a draw of its own.
                let fade = placed.layer.blend != BlendMode::Add;
                let own_opacity = |entry: &objects::Entry| if fade { 1.0 } else { layer.objects[entry.0].opacity };
                let entries = objects::list(map, layer, &style.visibility);
                let runs = entries.chunk_by(|a, b| own_opacity(a) == own_opacity(b)).map(|run| {
                    let extent = run.iter().fold(WorldRect::zero(), |all, (_, bounds)| all.union(bounds));
                    let opacity = (placed.opacity() * own_opacity(&run[0])) as f32;
                    Self { opacity, ..view(Content::Objects(run.to_vec(), fade), extent) }
                });
                let outlines =
                    || Self { tint: Pixel::WHITE, blend: Blend::Normal, ..view(Content::Shapes, EVERYWHERE) };
                runs.chain(style.shapes.then(outlines)).collect()
            }
            LayerKind::Group(_) => Vec::new(),
        }
    }

    /// `view` is in the map's coordinates.
    pub fn draw(
        &mut self,
        (map, tiles): (&Map, &mut TileBuilder),
        view: &View,
        style: &Style,
        pictures: &mut Pictures,
        store: &mut Store,
    ) -> Option<Draw> {
        let lag = (view.area().center() - map.parallax_origin).component_mul(WorldVec::one() - self.parallax);
        let view = view.relative_to(self.offset + if style.parallax { view.snap(lag) } else { WorldVec::zero() });
        let (variant, soft_edges) = match self.content {
            Content::Shapes => (view.hairline(), true),
            Content::Image(_) => (image_layer::stretch(&view), false),
            Content::Tiles | Content::Objects(..) => (0.0, style.soft_edges),
        };
        let draw = self.patch.draw(store, &view, self.extent, variant, |store, sink| {
            match (&mut self.content, map.layer_at(&self.path).map(|layer| &layer.kind)) {
                (Content::Tiles, Some(LayerKind::Tiles(layer))) => {
                    tiles.build(map, &layer.tiles, pictures, store, sink)
                }
                (Content::Objects(entries, fade), Some(LayerKind::Objects(layer))) => {
                    objects::build(map, layer, (entries, *fade), pictures, store, sink);
                }
                (Content::Shapes, Some(LayerKind::Objects(layer))) => {
                    shapes::build(&map.grid, layer, &style.visibility, variant, sink);
                }
                (Content::Image(picture), Some(LayerKind::Image(layer))) => {
                    *picture = picture.take().or_else(|| image_layer::picture(layer, pictures, store));
                    picture.iter().for_each(|picture| image_layer::build(layer, picture, variant, sink));
                }
                _ => {}
            }
        })?;
        Some(Draw {
            tint: self.tint,
            opacity: self.opacity,
            blend: self.blend,
            filter: style.filter,
            soft_edges,
            ..draw
        })
    }
}

fn blend(mode: BlendMode) -> Blend {
    match mode {
        BlendMode::Normal => Blend::Normal,
        BlendMode::Add => Blend::Add,
        BlendMode::Multiply => Blend::Multiply,
        BlendMode::Screen => Blend::Screen,
        BlendMode::Overlay => Blend::Overlay,
        BlendMode::Darken => Blend::Darken,
        BlendMode::Lighten => Blend::Lighten,
        BlendMode::ColorDodge => Blend::ColorDodge,
        BlendMode::ColorBurn => Blend::ColorBurn,
        BlendMode::HardLight => Blend::HardLight,
        BlendMode::SoftLight => Blend::SoftLight,
        BlendMode::Difference => Blend::Difference,
        BlendMode::Exclusion => Blend::Exclusion,
    }
}
