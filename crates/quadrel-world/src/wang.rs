use std::collections::BTreeMap;

use strum::{Display, EnumString, VariantNames};

use crate::{Color, Extra, Properties};

/// Which parts of a tile a Wang set colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum WangKind {
    /// The four corners.
    Corner,
    /// The four edges.
    Edge,
    /// Both.
    #[default]
    Mixed,
}

/// Says which tiles fit together. Tiled calls it a terrain set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WangSet {
    /// Its name.
    pub name: String,
    /// Its custom class.
    pub class: String,
    /// Which parts of a tile it colours.
    pub kind: WangKind,
    /// The id of the tile that stands for it.
    pub icon: Option<u32>,
    /// Its terrains, which `tiles` numbers from 1.
    pub colors: Vec<WangColor>,
    /// By tile id, the terrain at each edge and corner, clockwise from the top edge. 0 is none.
    pub tiles: BTreeMap<u32, [u8; 8]>,
    /// Its custom properties.
    pub properties: Properties,
    /// What else its file said.
    pub extra: Extra,
}

/// One terrain of a [`WangSet`].
#[derive(Clone, Debug, PartialEq)]
pub struct WangColor {
    /// Its name.
    pub name: String,
    /// Its custom class.
    pub class: String,
    /// The colour that marks it in an editor.
    pub color: Option<Color>,
    /// The id of the tile that stands for it.
    pub icon: Option<u32>,
    /// Its weight when a brush chooses at random.
    pub probability: f64,
    /// Its custom properties.
    pub properties: Properties,
    /// What else its file said.
    pub extra: Extra,
}
