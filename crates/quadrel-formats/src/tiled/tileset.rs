use std::path::Path;
use std::sync::Arc;

use quadrel_world::{
    AnimationFrame, Cell, Grid, GridSpec, ImageRect, ImageRef, ImageSource, Layer, LayerKind, Map, MapTileset,
    Properties, Sheet, Tile, TileData, TileLayer, Tileset, Transformations, Value,
};

use super::element::{Attribute, Element, Fault, Result};
use super::map::Palette;
use super::{Reader, cells, wang};
use crate::Severity;

/// The longest side of a tile, in pixels.
const LONGEST_TILE: u32 = 1 << 16;

impl Reader<'_, '_> {
    /// A map's tileset, embedded or in its own file. Gives `None` once a failure is reported.
    pub(super) fn map_tileset(&mut self, first_gid: u32, mut element: Element<'_>) -> Option<MapTileset> {
        let Some(reference) = element.string("source") else {
            let tileset = self.tileset(element);
            return Some(MapTileset { first_gid, source: None, tileset: self.carry_on(tileset)?? });
        };
        let path = self.resolve(&reference);
        self.seek(element.offset);
        if !self.tilesets.contains_key(&path) {
            let tileset = self.open(&path, Some("tileset"), |reader, root| reader.tileset(root.expect("tileset")?));
            self.tilesets.insert(path.clone(), tileset.flatten());
        }
        Some(MapTileset { first_gid, tileset: self.tilesets[&path].clone()?, source: Some(path) })
    }

    /// Gives `None` if its sheet's image has been reported as broken.
    pub(super) fn tileset(&mut self, mut element: Element<'_>) -> Result<Option<Arc<Tileset>>> {
        let name = element.label("name");
        self.named_tileset(name.clone(), element).map_err(|fault| fault.within("tileset", &name))
    }

    fn named_tileset(&mut self, name: String, mut element: Element<'_>) -> Result<Option<Arc<Tileset>>> {
        let mut tileset = Tileset {
            name,
            class: element.label("class"),
            tile_size: element.pair(["tilewidth", "tileheight"], 0)?.into(),
            alignment: element.keyword("objectalignment")?,
            render_size: element.keyword("tilerendersize")?,
            fill_mode: element.keyword("fillmode")?,
            background: self.color(&mut element, "backgroundcolor"),
            properties: self.properties(&mut element),
            ..Tileset::default()
        };
        if element.children.iter().any(|child| child.name == "image" && names_an_image(child)) {
            let (width, height) = tileset.tile_size.to_tuple();
            if width.min(height) == 0 || width.max(height) > LONGEST_TILE {
                return Err(element
                    .fault(format!("its tiles are {width}×{height}, but must be 1 to {LONGEST_TILE} pixels a side")));
            }
            let [margin, spacing] = element.pair(["margin", "spacing"], 0)?;
            let Some(image) = self.image(&mut element, true)? else { return Ok(None) };
            tileset.sheet = Some(Sheet { image, margin, spacing });
        }
        tileset.offset =
            element.read_child("tileoffset", |offset| offset.pair(["x", "y"], 0.0))?.unwrap_or_default().into();
        tileset.grid = element
            .read_child("grid", |grid| Ok((grid.keyword("orientation")?, grid.pair(["width", "height"], 0)?.into())))?;
        let transformations = element.read_child("transformations", |allowed| {
            let [flip_x, flip_y] = allowed.pair(["hflip", "vflip"], false)?;
            let [rotate, prefer_untransformed] = allowed.pair(["rotate", "preferuntransformed"], false)?;
            Ok(Transformations { flip_x, flip_y, rotate, prefer_untransformed })
        });
        tileset.transformations = transformations?.unwrap_or_default();
        let mut terrains = element.child("terraintypes").map(|it| self.old_terrains(it)).transpose()?;
        for mut tile in element.children(&["tile"]) {
            let id = tile.require("id")?;
            if let (Some(terrains), Some(corners)) = (&mut terrains, tile.string("terrain")) {
                terrains
                    .tiles
                    .insert(id, wang::old_corners(&corners, terrains.colors.len()).map_err(|it| tile.fault(it))?);
            }
            // Old JSON describes a tile in two places.
            let before = tileset.tiles.remove(&id);
            tileset.tile_order.extend(before.is_none().then_some(id));
            tileset.tiles.insert(id, self.tile(tile, before.unwrap_or_default())?);
        }
        tileset.wang_sets.extend(terrains.filter(|terrains| !terrains.colors.is_empty()));
        for set in element.children(&["wangsets"]).into_iter().flat_map(|mut sets| sets.children(&["wangset"])) {
            tileset.wang_sets.push(self.wang_set(set)?);
        }
        for (id, tile) in &tileset.tiles {
            if let Some(frame) = tile.animation.iter().find(|frame| tileset.image(frame.tile).is_none()) {
                let cause = format!("the animation of tile {id} shows tile {}, which has no picture", frame.tile);
                self.report(Severity::Warning, element.fault(cause).within("tileset", &tileset.name));
            }
        }
        tileset.extra = element.into_extra();
        Ok(Some(Arc::new(tileset)))
    }

    fn tile(&mut self, mut element: Element<'_>, mut tile: TileData) -> Result<TileData> {
        let (corner, size) = (element.pair(["x", "y"], 0u32)?, element.pair(["width", "height"], 0u32)?);
        if corner.iter().chain(&size).any(|&pixels| pixels > LONGEST_TILE) {
            return Err(element.fault(format!("a tile's rectangle reaches past the limit of {LONGEST_TILE} pixels")));
        }
        tile.region = ImageRect::from_origin_and_size(corner.into(), size.into()).to_non_empty();
        tile.class = element.class().unwrap_or_default();
        tile.probability = element.take_or("probability", 1.0)?;
        tile.properties = tile.properties.iter().chain(self.properties(&mut element).iter()).cloned().collect();
        tile.image = self.image(&mut element, false)?;
        if let Some(shapes) = element.child("objectgroup") {
            tile.collision = Some(Box::new(self.layer(shapes, &GridSpec::default(), &mut Palette::unchecked())?));
        }
        let frames = element.child("animation").into_iter().flat_map(|mut animation| animation.children(&["frame"]));
        tile.animation = frames
            .map(|mut frame| {
                Ok(AnimationFrame { tile: frame.require("tileid")?, duration: frame.take_or("duration", 0)? })
            })
            .collect::<Result<_>>()?;
        if tile.animation.is_empty() {
            tile.animation = animation_in_properties(&tile.properties);
        }
        tile.extra = element.into_extra();
        Ok(tile)
    }

    /// Takes the image out of `owner`. Gives `None` if it names none, or one that has been reported as broken.
    ///
    /// Tiled applies no colour key to the images of a collection.
    pub(super) fn image(&mut self, owner: &mut Element<'_>, keyed: bool) -> Result<Option<ImageRef>> {
        Ok(owner.read_child("image", |element| self.image_element(element, keyed))?.flatten())
    }

    fn image_element(&mut self, element: &mut Element<'_>, keyed: bool) -> Result<Option<ImageRef>> {
        let source = match (element.string("source"), element.child("data")) {
            (Some(reference), _) => ImageSource::File(self.resolve(&reference)),
            (None, Some(data)) => {
                let bytes = cells::decode_base64(&data.text).map_err(|cause| data.fault(cause))?;
                ImageSource::Embedded { format: element.label("format"), bytes: bytes.into() }
            }
            (None, None) => return Ok(None),
        };
        let color_key = if keyed { element.take("trans")? } else { None };
        self.seek(element.offset);
        let image = self.load.image(source, color_key);
        let stated =
            ["width", "height"].map(|side| element.string(side).and_then(|it| u32::parse(&it)).filter(|&it| it > 0));
        if let (Some(ImageRef { size, .. }), [Some(width), Some(height)]) = (&image, stated)
            && size.to_tuple() != (width, height)
        {
            let cause =
                format!("the image is {}×{}, and was {width}×{height} when this was saved", size.width, size.height);
            self.report(Severity::Warning, element.fault(cause));
        }
        Ok(image)
    }
}

fn names_an_image(image: &Element<'_>) -> bool {
    image.peek("source").is_some_and(|source| !source.is_empty()) || !image.children.is_empty()
}

/// Before Tiled had animation, games kept it in numbered properties, in hundredths of a second. Tiled still plays it.
fn animation_in_properties(properties: &Properties) -> Vec<AnimationFrame> {
    let number = |name: String| match properties.get(&name)? {
        Value::String(text) => u32::parse(text),
        Value::Int(number) => u32::try_from(*number).ok(),
        _ => None,
    };
    let frame = |index: usize| {
        let tile = number(format!("animation-frame{index}"))?;
        Some(AnimationFrame { tile, duration: number(format!("animation-delay{index}"))?.saturating_mul(10) })
    };
    if properties.is_empty() { Vec::new() } else { (0..).map_while(frame).collect() }
}

/// A map that shows each tile of a tileset that was opened by itself.
pub(super) fn showcase(tileset: Option<Arc<Tileset>>, path: &Path) -> Result<Map> {
    let tileset = tileset.unwrap_or_default();
    let ids = if tileset.sheet.is_some() { (0..tileset.tile_count()).collect() } else { tileset.tile_order.clone() };
    let sizes = ids.iter().filter_map(|&id| Some(tileset.image(id)?.region.size()));
    let cell_size = sizes.fold([1, 1].into(), quadrel_world::ImageSize::max);
    let columns = tileset.sheet_size().map_or(ids.len().isqrt() as u32, |[columns, _]| columns).max(1);
    let rows = (ids.len() as u32).div_ceil(columns).max(1);
    let grid =
        Grid::new(GridSpec { columns, rows, cell_size, ..GridSpec::default() }).map_err(|it| Fault::new(0, it))?;
    let mut map = Map::new(grid);
    let mut layer = TileLayer { extent: map.cells(), ..TileLayer::default() };
    for (index, id) in (0..).zip(ids) {
        layer
            .tiles
            .set(Cell::new(index % columns as i32, index / columns as i32), Tile::EMPTY.with_gid(id.saturating_add(1)));
    }
    map.layers.push(Layer::new("Tiles", LayerKind::Tiles(layer)));
    map.tilesets.push(MapTileset { first_gid: 1, source: Some(path.to_owned()), tileset });
    Ok(map)
}
