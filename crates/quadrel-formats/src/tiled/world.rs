use std::path::PathBuf;

use quadrel_world::{Extra, PlacedMap, World, WorldPattern, WorldVec};

use super::Reader;
use super::element::{Element, Result, quoted};

impl Reader<'_, '_> {
    pub(super) fn world(&mut self, mut element: Element<'_>) -> Result<World> {
        let mut world = World { is_world_file: true, properties: self.properties(&mut element), ..World::default() };
        let mut found = 0;
        for mut entry in element.children(&["entry"]) {
            let reference =
                entry.string("fileName").ok_or_else(|| entry.fault("a map of the world has no fileName"))?;
            let offset = entry.pair(["x", "y"], 0.0)?.into();
            self.seek(entry.offset);
            world.maps.extend(self.placed_map(self.resolve(&reference), offset, false, entry.into_extra()));
            found += 1;
        }
        for mut entry in element.children(&["pattern"]) {
            let regexp = entry.label("regexp");
            let multiplier = WorldVec::from(entry.pair(["multiplierX", "multiplierY"], 1.0)?);
            let offset = WorldVec::from(entry.pair(["offsetX", "offsetY"], 0.0)?);
            self.seek(entry.offset);
            for (name, numbers) in self.matching_files(&regexp).map_err(|cause| entry.fault(cause))? {
                let offset = numbers.component_mul(multiplier) + offset;
                world.maps.extend(self.placed_map(self.resolve(&name), offset, true, Extra::default()));
                found += 1;
            }
            world.patterns.push(WorldPattern { regexp, multiplier, offset, extra: entry.into_extra() });
        }
        if found == 0 {
            return Err(element.fault("the world lists no maps, and no file matches a pattern"));
        }
        world.extra = element.into_extra();
        Ok(world)
    }

    fn placed_map(&mut self, source: PathBuf, offset: WorldVec, from_pattern: bool, extra: Extra) -> Option<PlacedMap> {
        let map = self.open(&source, Some("map"), |reader, root| reader.map(root.expect("map")?))?;
        Some(PlacedMap { map, offset, source, from_pattern, extra })
    }

    /// The files beside the world whose names match, with the two numbers that each gives.
    fn matching_files(&self, regexp: &str) -> std::result::Result<Vec<(String, WorldVec)>, String> {
        let pattern = regex_lite::Regex::new(regexp).map_err(|error| format!("regexp {}: {error}", quoted(regexp)))?;
        if pattern.captures_len() != 3 {
            return Err(format!("regexp {} must capture two numbers, x and y", quoted(regexp)));
        }
        let mut names = self
            .load
            .loader
            .files
            .list(&self.resolve(""))
            .map_err(|error| format!("its folder cannot be listed: {error}"))?;
        names.sort_by_key(|name| name.to_lowercase());
        let each = names.into_iter().filter_map(|name| {
            let captures = pattern.captures(&name)?;
            let numbers =
                [1, 2].map(|group| captures.get(group).and_then(|it| it.as_str().parse::<i32>().ok()).unwrap_or(0));
            Some((name, WorldVec::from(numbers.map(f64::from))))
        });
        Ok(each.collect())
    }
}
