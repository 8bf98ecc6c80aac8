use std::path::Path;
use std::sync::Arc;

use euclid::{Vector2D, size2};
use quadrel_world::{Color, MapTileset, Object, ObjectPos, ObjectSpace, Shape, TemplateUse, Text, Tile};

use super::Reader;
use super::element::{Attribute, Element, Result, quoted};
use super::map::Palette;

pub(super) struct Template {
    /// Its tile, if it has one, is numbered as in the template's file.
    object: Object,
    tileset: Option<MapTileset>,
}

impl Reader<'_, '_> {
    pub(super) fn object(&mut self, mut element: Element<'_>, palette: &mut Palette) -> Result<Object> {
        let mut base = Object::default();
        if let Some(reference) = element.string("template") {
            let source = self.resolve(&reference);
            self.seek(element.offset);
            if let Some(template) = self.template(&source) {
                base = template.object.clone();
                if let (Shape::Tile(tile), Some(tileset)) = (&mut base.shape, &template.tileset) {
                    *tile = tile.with_gid(palette.adopt(tileset).saturating_add(tile.gid() - tileset.first_gid));
                }
            }
            let names =
                element.attributes.iter().map(|(name, _)| name).chain(element.children.iter().map(|it| &it.name));
            base.template =
                Some(TemplateUse { source, own_fields: names.cloned().collect(), own_properties: Vec::new() });
        }
        let own = self.properties(&mut element);
        if let Some(template) = &mut base.template {
            template.own_properties = own.iter().map(|property| property.name.clone()).collect();
        }
        let inherited = base.properties.iter().filter(|property| own.get(&property.name).is_none());
        let [width, height] = element.pair(["width", "height"], 0.0)?;
        let mut object = Object {
            id: element.take_or("id", 0)?,
            name: element.string("name").unwrap_or(base.name),
            class: element.class().unwrap_or(base.class),
            position: ObjectPos::from(element.pair(["x", "y"], 0.0)?),
            size: if base.template.is_some() && (width <= 0.0 || height <= 0.0) {
                base.size
            } else {
                size2(width, height)
            },
            rotation: element.take_or("rotation", base.rotation)?,
            opacity: element.take_or("opacity", base.opacity)?,
            visible: element.take_or("visible", base.visible)?,
            shape: shape(&mut element, palette)?.unwrap_or(base.shape),
            properties: inherited.chain(own.iter()).cloned().collect(),
            template: base.template,
            extra: element.into_extra(),
        };
        fill_in_size(&mut object, &palette.tilesets);
        Ok(object)
    }

    fn template(&mut self, path: &Path) -> Option<Arc<Template>> {
        if let Some(known) = self.templates.get(path) {
            return known.clone();
        }
        let template = self.open(path, Some("template"), |reader, root| {
            let mut root = root.expect("template")?;
            let mut palette = reader.palette(&mut root)?;
            let object = root.child("object").ok_or_else(|| root.fault("the template has no object"))?;
            let object = reader.object(object, &mut palette)?;
            let Shape::Tile(tile) = object.shape else { return Ok(Arc::new(Template { object, tileset: None })) };
            let tileset = palette.tilesets.into_iter().rfind(|entry| entry.first_gid <= tile.gid());
            Ok(Arc::new(Template { object, tileset }))
        });
        self.templates.insert(path.to_owned(), template.clone());
        template
    }
}

/// Old files give a tile object no size, and mean the tile's.
fn fill_in_size(object: &mut Object, tilesets: &[MapTileset]) {
    let Shape::Tile(tile) = object.shape else { return };
    let entry = tilesets.iter().rfind(|entry| entry.first_gid <= tile.gid());
    if let Some(image) = entry.and_then(|entry| entry.tileset.image(tile.gid() - entry.first_gid)) {
        let or_tile = |stated: f64, tile: u32| if stated == 0.0 { tile.into() } else { stated };
        object.size =
            size2(or_tile(object.size.width, image.region.width()), or_tile(object.size.height, image.region.height()));
    }
}

fn shape(object: &mut Element<'_>, palette: &Palette) -> Result<Option<Shape>> {
    if let Some(tile) = object.take::<Tile>("gid")?.filter(|tile| !tile.is_empty()) {
        palette.check(tile).map_err(|cause| object.fault(cause))?;
        return Ok(Some(Shape::Tile(tile)));
    }
    let shapes = object.children(&["ellipse", "capsule", "point", "polygon", "polyline", "text"]);
    let Some(mut element) = shapes.into_iter().next_back() else { return Ok(None) };
    let shape = match element.name.as_str() {
        "ellipse" => Shape::Ellipse,
        "capsule" => Shape::Capsule,
        "point" => Shape::Point,
        "polygon" => Shape::Polygon(points(&mut element)?),
        "polyline" => Shape::Polyline(points(&mut element)?),
        _ => return Ok(Some(Shape::Text(Box::new(text(element)?)))),
    };
    object.keep_rest(element);
    Ok(Some(shape))
}

fn points(element: &mut Element<'_>) -> Result<Vec<Vector2D<f64, ObjectSpace>>> {
    let list = element.label("points");
    let each = list.split_ascii_whitespace().map(|pair| {
        let point = pair.split_once(',').and_then(|(x, y)| Some(Vector2D::new(f64::parse(x)?, f64::parse(y)?)));
        point.ok_or_else(|| element.fault(format!("{} is not a point, which is written x,y", quoted(pair))))
    });
    each.collect()
}

fn text(mut element: Element<'_>) -> Result<Text> {
    Ok(Text {
        text: element.text.to_string(),
        font_family: element.string("fontfamily").unwrap_or_else(|| "sans-serif".into()),
        pixel_size: element.take_or("pixelsize", 16)?,
        color: element.take_or("color", Color::BLACK)?,
        wrap: element.take_or("wrap", false)?,
        bold: element.take_or("bold", false)?,
        italic: element.take_or("italic", false)?,
        underline: element.take_or("underline", false)?,
        strikeout: element.take_or("strikeout", false)?,
        kerning: element.take_or("kerning", true)?,
        horizontal: element.keyword("halign")?,
        vertical: element.keyword("valign")?,
        extra: element.into_extra(),
    })
}
