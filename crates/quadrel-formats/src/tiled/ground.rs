//! The custom properties that give a map height.

use std::path::PathBuf;

use quadrel_world::{Ground, ImageSource, Map, Shading, Value};

use super::Reader;
use super::element::{Fault, Result};
use crate::HeightmapOptions;

/// Ground may be up to about a million pixels high.
const LARGEST_SCALE: f64 = 4096.0;

impl Reader<'_, '_> {
    /// Gives `None` if the map names no heightmap, or one that has been reported as broken.
    pub(super) fn ground(&mut self, map: &Map, offset: usize) -> Result<Option<Ground>> {
        let wrong = |name: &str, expected: &str| Fault::new(offset, format!("the property {name} must be {expected}"));
        let file = |reader: &Self, name: &str| match map.properties.get(name) {
            Some(Value::File(path)) => Ok(Some(path.clone()).filter(|path| *path != PathBuf::new())),
            Some(Value::String(text)) => Ok((!text.is_empty()).then(|| reader.resolve(text))),
            Some(_) => Err(wrong(name, "a file")),
            None => Ok(None),
        };
        let number = |name: &str, least: f64, most: f64| {
            let within = |_| map.properties.number(name).filter(|number| (least..=most).contains(number));
            let expected = || wrong(name, &format!("a number from {least} to {most}"));
            map.properties.get(name).map(|value| within(value).ok_or_else(expected)).transpose()
        };
        let word = |name: &str| {
            map.properties.get(name).map(|value| if let Value::String(text) = value { text.trim() } else { "" })
        };

        let Some(path) = file(self, "heightmap")? else { return Ok(None) };
        let (given, size) = (
            self.load.loader.heightmaps,
            number("heightmap_width", 1.0, 1e9)?.zip(number("heightmap_height", 1.0, 1e9)?),
        );
        let order = word("heightmap_byte_order")
            .map(|word| word.parse().map_err(|_| wrong("heightmap_byte_order", "little or big")));
        let options = HeightmapOptions {
            raw_size: given.raw_size.or(size.map(|(width, height)| [width as u32, height as u32])),
            byte_order: given.byte_order.or(order.transpose()?),
            height_scale: given.height_scale.or(number("height_scale", 0.0, LARGEST_SCALE)?),
        };
        let shading =
            match (word("shading"), number("sun_azimuth", -360.0, 360.0)?, number("sun_elevation", -90.0, 90.0)?) {
                (Some("height"), ..) => Shading::Height,
                (Some("none"), ..) | (None, None, None) => Shading::None,
                (Some("sun") | None, azimuth, elevation) => Shading::sun(azimuth, elevation),
                _ => return Err(wrong("shading", "none, height or sun")),
            };
        let water_level = number("water_level", -1e6, 1e6)?;

        self.seek(offset);
        let cliff_texture =
            file(self, "cliff_texture")?.and_then(|path| self.load.image(ImageSource::File(path), None));
        let cells = map.cells().size().to_u32().to_array();
        // Heights are kept in blocks of 16×16.
        let bytes = cells.map(|side| u64::from(side) + 16).iter().product::<u64>() * 2;
        self.load.spend_memory(bytes).map_err(|cause| Fault::new(offset, cause))?;
        let stated = [map.grid.spec().columns, map.grid.spec().rows];
        let likely = [stated, cells].map(|size| [size.map(|side| side + 1), size]);
        let Some(heightmap) = self.load.heightmap(&path, options, likely.as_flattened()) else {
            return Ok(None);
        };
        let mut ground = heightmap.to_ground(map, options.height_scale.unwrap_or(1.0));
        (ground.shading, ground.water_level, ground.cliff_texture) = (shading, water_level, cliff_texture);
        Ok(Some(ground))
    }
}
