use std::path::PathBuf;

use crate::{Extra, Map, Properties, WorldRect, WorldVec};

/// A map and its place in a [`World`].
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedMap {
    /// The map.
    pub map: Map,
    /// Where its origin lies, in world pixels.
    pub offset: WorldVec,
    /// Its file; empty for a map made in code.
    pub source: PathBuf,
    /// Whether a pattern found it, and not the world's list.
    pub from_pattern: bool,
    /// What else the world's list said about it.
    pub extra: Extra,
}

/// A rule that places maps by the two numbers in their file names.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldPattern {
    /// A regular expression that captures x and then y.
    pub regexp: String,
    /// World pixels for each unit of the captured numbers.
    pub multiplier: WorldVec,
    /// World pixels added to each position.
    pub offset: WorldVec,
    /// What else its file said.
    pub extra: Extra,
}

/// One map, or several side by side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    /// The maps, in the order of drawing.
    pub maps: Vec<PlacedMap>,
    /// The rules that found some of them.
    pub patterns: Vec<WorldPattern>,
    /// Whether it was read from a world file, and not from a single map.
    pub is_world_file: bool,
    /// Its custom properties.
    pub properties: Properties,
    /// What else its file said.
    pub extra: Extra,
}

impl World {
    /// The area of its picture, in world pixels. As in Tiled, a world file counts only its maps' grids.
    pub fn bounds(&self) -> WorldRect {
        let each = self.maps.iter().map(|PlacedMap { map, offset, .. }| {
            let bounds = if self.is_world_file { map.grid.bounds(map.cells()) } else { map.bounds() };
            bounds.translate(*offset)
        });
        each.reduce(|a, b| a.union(&b)).unwrap_or_default()
    }
}

impl From<Map> for PlacedMap {
    fn from(map: Map) -> Self {
        Self { map, offset: WorldVec::zero(), source: PathBuf::new(), from_pattern: false, extra: Extra::default() }
    }
}

impl From<Map> for World {
    fn from(map: Map) -> Self {
        Self { maps: vec![map.into()], ..Self::default() }
    }
}
