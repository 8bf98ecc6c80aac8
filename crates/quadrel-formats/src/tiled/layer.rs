use quadrel_world::{GridSpec, ImageLayer, Layer, LayerKind, ObjectLayer, WorldVec};

use super::Reader;
use super::element::{Element, Result};
use super::map::Palette;

impl Reader<'_, '_> {
    /// Takes the layers out of a map or a group. One that is broken is reported and left out.
    pub(super) fn layers(&mut self, owner: &mut Element<'_>, grid: &GridSpec, palette: &mut Palette) -> Vec<Layer> {
        let elements = owner.children(&["layer", "objectgroup", "imagelayer", "group"]);
        let each = elements.into_iter().filter_map(|element| {
            let name = element.peek("name").unwrap_or_default().to_owned();
            let layer = self.layer(element, grid, palette).map_err(|fault| fault.within("layer", &name));
            self.carry_on(layer)
        });
        each.collect()
    }

    pub(super) fn layer(&mut self, mut element: Element<'_>, grid: &GridSpec, palette: &mut Palette) -> Result<Layer> {
        let mut default_offset = WorldVec::zero();
        let kind = match element.name.as_str() {
            "layer" => LayerKind::Tiles(self.tile_layer(&mut element, grid, palette)?),
            "group" => LayerKind::Group(self.layers(&mut element, grid, palette)),
            "imagelayer" => {
                // Before Tiled 0.15, these placed the image.
                default_offset = element.pair(["x", "y"], 0.0)?.into();

                LayerKind::Image(ImageLayer {
                    image: self.image(&mut element, true)?,
                    repeat: element.pair(["repeatx", "repeaty"], false)?,
                })
            }
            _ => {
                let objects = element.children(&["object"]).into_iter().map(|object| self.object(object, palette));
                LayerKind::Objects(ObjectLayer {
                    objects: objects.collect::<Result<_>>()?,
                    draw_order: element.keyword("draworder")?,
                    color: self.color(&mut element, "color"),
                })
            }
        };
        // JSON always has these, and they say nothing.
        element.attributes.retain(|(name, value)| !(matches!(name.as_str(), "x" | "y") && value == "0"));
        Ok(Layer {
            id: element.take_or("id", 0)?,
            name: element.label("name"),
            class: element.label("class"),
            visible: element.take_or("visible", true)?,
            locked: element.take_or("locked", false)?,
            opacity: element.take_or("opacity", 1.0)?,
            tint: self.color(&mut element, "tintcolor"),
            offset: WorldVec::new(
                element.take_or("offsetx", default_offset.x)?,
                element.take_or("offsety", default_offset.y)?,
            ),
            parallax: element.pair(["parallaxx", "parallaxy"], 1.0)?,
            blend: element.keyword("mode")?,
            properties: self.properties(&mut element),
            kind,
            extra: element.into_extra(),
        })
    }
}
