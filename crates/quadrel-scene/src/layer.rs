//! One layer of a map, as the draws that show it. On ground with height, that is only what does not lie on it.

use quadrel_paint::{Blend, Depth, Draw, Pixel};
use quadrel_world::{BlendMode, Cell, LayerKind, Map, PlacedLayer, WorldPos, WorldRect, WorldVec};

use crate::patch::Patch;
use crate::pictures::Picture;
use crate::terrain::{Land, Terrain, Workshop};
use crate::tile_layer::TileBuilder;
use crate::{Style, View, image_layer, objects, premultiplied, shapes};

const EVERYWHERE: WorldRect = WorldRect::new(WorldPos::new(-f64::MAX, -f64::MAX), WorldPos::new(f64::MAX, f64::MAX));

/// A layer's settings, with those of its groups.
#[derive(Clone, Copy)]
pub(crate) struct Appearance {
    pub offset: WorldVec,
    pub tint: Pixel,
    pub opacity: f32,
    pub blend: Blend,
}

impl Default for Appearance {
    fn default() -> Self {
        Self { offset: WorldVec::zero(), tint: Pixel::WHITE, opacity: 1.0, blend: Blend::Normal }
    }
}

impl Appearance {
    pub fn of(placed: &PlacedLayer<'_>) -> Self {
        Self {
            offset: placed.offset(),
            tint: premultiplied(placed.tint()),
            opacity: placed.opacity() as f32,
            blend: blend(placed.layer.blend),
        }
    }

    pub fn dress(&self, draw: Draw) -> Draw {
        Draw { tint: self.tint, opacity: self.opacity, blend: self.blend, ..draw }
    }
}

enum Content {
    Tiles,
    /// With whether the layer is marked upright.
    StandingTiles(bool),
    /// With whether each object's opacity is applied to its quad.
    Objects(Vec<objects::Entry>, bool),
    Shapes,
    /// The picture is cut when it is first seen.
    Image(Option<Picture>),
}

pub(crate) struct LayerView {
    pub path: Vec<usize>,
    content: Content,
    extent: WorldRect,
    parallax: WorldVec,
    appearance: Appearance,
    /// Whether its things stand on the ground, and hills can hide them.
    grounded: bool,
    pub patch: Patch,
}

/// What a map's layers share while they draw.
pub(crate) struct Shared<'a, 'b> {
    pub shop: &'a mut Workshop<'b>,
    pub tiles: &'a mut TileBuilder,
    pub terrain: Option<(&'a mut Terrain, Land<'a>)>,
}

/// Whether a layer belongs to the ground, if there is any. One that scrolls at its own pace cannot.
pub(crate) fn follows_ground(placed: &PlacedLayer<'_>) -> bool {
    placed.parallax() == [1.0; 2] && !matches!(placed.layer.kind, LayerKind::Image(_))
}

pub(crate) fn is_upright(placed: &PlacedLayer<'_>) -> bool {
    placed.lineage().any(|layer| layer.properties.is_set("upright"))
}

impl LayerView {
    /// What draws `placed`, which for an object layer may be several views.
    pub fn of(
        map: &Map,
        placed: &PlacedLayer<'_>,
        style: &Style,
        tiles: &TileBuilder,
        land: Option<Land<'_>>,
    ) -> Vec<Self> {
        let (land, appearance) = (land.filter(|_| follows_ground(placed)), Appearance::of(placed));
        let view = |content, extent, appearance| {
            let (path, parallax) = (placed.path.clone(), placed.parallax().into());
            Self { path, content, extent, parallax, appearance, grounded: land.is_some(), patch: Patch::default() }
        };
        match &placed.layer.kind {
            LayerKind::Tiles(_) if land.is_some() => {
                vec![view(Content::StandingTiles(is_upright(placed)), EVERYWHERE, appearance)]
            }
            LayerKind::Tiles(layer) => Vec::from_iter(
                layer.tiles.bounds().map(|cells| view(Content::Tiles, tiles.extent(map, cells), appearance)),
            ),
            LayerKind::Image(layer) => vec![view(Content::Image(None), image_layer::extent(layer), appearance)],
            LayerKind::Objects(layer) => {
                // Adding clamps before it fades, so there each opacity needs a draw of its own.
                let fade = appearance.blend != Blend::Add;
                let own_opacity =
                    |entry: &objects::Entry| if fade { 1.0 } else { layer.objects[entry.index].opacity as f32 };
                let entries = objects::list(map, layer, &style.visibility, land);
                let runs = entries.chunk_by(|a, b| own_opacity(a) == own_opacity(b)).map(|run| {
                    let extent = run.iter().fold(WorldRect::zero(), |all, entry| all.union(&entry.bounds));
                    let opacity = appearance.opacity * own_opacity(&run[0]);
                    view(Content::Objects(run.to_vec(), fade), extent, Appearance { opacity, ..appearance })
                });
                let outlines = || {
                    view(
                        Content::Shapes,
                        EVERYWHERE,
                        Appearance { tint: Pixel::WHITE, blend: Blend::Normal, ..appearance },
                    )
                };
                runs.chain(style.shapes.then(outlines)).collect()
            }
            LayerKind::Group(_) => Vec::new(),
        }
    }

    pub fn is_grounded(&self) -> bool {
        self.grounded
    }

    /// Whether any of its things stand on `cells`, which are sorted by row and then column.
    pub fn stands_on(&self, shared: &mut Shared<'_, '_>, cells: &[Cell]) -> bool {
        let (Some((terrain, land)), map) = (&mut shared.terrain, shared.shop.map) else { return false };
        match (&self.content, map.layer_at(&self.path).map(|layer| &layer.kind)) {
            _ if !self.grounded => false,
            (Content::StandingTiles(upright), Some(LayerKind::Tiles(layer))) => {
                cells.iter().any(|&cell| terrain.stands(shared.shop, *land, layer.tiles.get(cell), *upright))
            }
            (Content::Objects(entries, _), _) => entries.iter().any(|entry| {
                cells.binary_search_by_key(&entry.cell.yx().to_tuple(), |cell| cell.yx().to_tuple()).is_ok()
            }),
            _ => true,
        }
    }

    /// `view` is in the map's coordinates.
    pub fn draw(&mut self, shared: &mut Shared<'_, '_>, view: &View, style: &Style) -> Option<Draw> {
        let Shared { shop: Workshop { map, pictures, store }, tiles, terrain } = shared;
        let lag = (view.area().center() - map.parallax_origin).component_mul(WorldVec::one() - self.parallax);
        let own_view =
            view.relative_to(self.appearance.offset + if style.parallax { view.snap(lag) } else { WorldVec::zero() });
        let (variant, soft_edges) = match self.content {
            Content::Shapes => (view.hairline(), true),
            Content::Image(_) => (image_layer::stretch(view), false),
            _ => (0.0, style.soft_edges),
        };
        let mut terrain = terrain.as_mut().filter(|_| self.grounded);
        let (draw, origin) = self.patch.draw(store, &own_view, self.extent, variant, |store, sink| {
            let shop = &mut Workshop { map, pictures, store };
            match (&mut self.content, map.layer_at(&self.path).map(|layer| &layer.kind), &mut terrain) {
                (Content::Tiles, Some(LayerKind::Tiles(layer)), _) => tiles.build(shop, &layer.tiles, sink),
                (Content::StandingTiles(upright), Some(LayerKind::Tiles(layer)), Some((terrain, land))) => {
                    terrain.build_standing(shop, *land, (&layer.tiles, *upright), tiles.reach, sink);
                }
                (Content::Objects(entries, fade), Some(LayerKind::Objects(layer)), _) => {
                    objects::build(shop, layer, entries, *fade, sink)
                }
                (Content::Shapes, Some(LayerKind::Objects(layer)), terrain) => {
                    shapes::build(
                        &map.grid,
                        terrain.as_ref().map(|(_, land)| *land),
                        layer,
                        &style.visibility,
                        variant,
                        sink,
                    );
                }
                (Content::Image(picture), Some(LayerKind::Image(layer)), _) => {
                    *picture = picture.take().or_else(|| image_layer::picture(layer, shop.pictures, shop.store));
                    picture.iter().for_each(|picture| image_layer::build(layer, picture, variant, sink));
                }
                _ => {}
            }
        })?;
        let mut draw = Draw { filter: style.filter, soft_edges, ..self.appearance.dress(draw) };
        if let Some((terrain, land)) = terrain.filter(|_| !matches!(self.content, Content::Shapes)) {
            let nearer = terrain.bias(*land, view, usize::MAX) + self.appearance.offset.y.max(terrain.offset.y);
            (draw.depth, draw.depth_shift) = (Depth::Test, (origin.y - view.origin.y + nearer) as f32);
        }
        Some(draw)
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
