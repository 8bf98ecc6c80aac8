use strum::{Display, EnumString, VariantNames};

use crate::{CellRect, Color, Extra, ImageRef, Object, Properties, TileGrid, WorldVec};

/// How a layer's colours combine with those beneath it. The formulas are those of CSS compositing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names are the standard ones")]
pub enum BlendMode {
    #[default]
    Normal,
    Add,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
}

/// A layer of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Unique within the map; 0 if the file gave none.
    pub id: u32,
    /// Its name, which need not be unique.
    pub name: String,
    /// Its custom class.
    pub class: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether an editor may change it.
    pub locked: bool,
    /// From 0 to 1, applied to each tile or object in turn.
    pub opacity: f64,
    /// Multiplies its colours.
    pub tint: Option<Color>,
    /// Shifts it, in world pixels.
    pub offset: WorldVec,
    /// How fast it scrolls with the camera in x and y; 1 is with the map.
    pub parallax: [f64; 2],
    /// How it combines with what is beneath. A group's mode does not reach its children.
    pub blend: BlendMode,
    /// Its custom properties.
    pub properties: Properties,
    /// Its content.
    pub kind: LayerKind,
    /// What else its file said.
    pub extra: Extra,
}

/// The content of a layer.
#[derive(Clone, Debug, PartialEq)]
pub enum LayerKind {
    /// A grid of tiles.
    Tiles(TileLayer),
    /// Freely placed tiles and shapes.
    Objects(ObjectLayer),
    /// One picture.
    Image(ImageLayer),
    /// Other layers, lowest first.
    Group(Vec<Layer>),
}

/// How a tile layer's cells are written in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum DataFormat {
    /// Comma-separated numbers, or a JSON array.
    #[default]
    Csv,
    /// One XML element a cell.
    Xml,
    /// Base64, not compressed.
    Base64,
    /// Base64 of gzip.
    Gzip,
    /// Base64 of zlib.
    Zlib,
    /// Base64 of Zstandard.
    Zstd,
}

/// A grid of tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileLayer {
    /// The tiles, by their cells on the map.
    pub tiles: TileGrid,
    /// The cells that its file gave as its place and size.
    pub extent: CellRect,
    /// How its file wrote the cells.
    pub format: DataFormat,
}

/// The order in which a layer's objects are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum DrawOrder {
    /// By the y of their positions.
    #[default]
    TopDown,
    /// As they are listed.
    Index,
}

/// Freely placed tiles and shapes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObjectLayer {
    /// The objects, in the file's order.
    pub objects: Vec<Object>,
    /// The order of drawing.
    pub draw_order: DrawOrder,
    /// The colour of its shapes' outlines.
    pub color: Option<Color>,
}

/// One picture, with its top left at the layer's offset.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImageLayer {
    /// The picture, if one has been chosen.
    pub image: Option<ImageRef>,
    /// Whether it repeats without end in x and in y.
    pub repeat: [bool; 2],
}

impl Layer {
    /// A visible layer with no offset, tint or parallax.
    pub fn new(name: impl Into<String>, kind: LayerKind) -> Self {
        Self {
            id: 0,
            name: name.into(),
            class: String::new(),
            visible: true,
            locked: false,
            opacity: 1.0,
            tint: None,
            offset: WorldVec::zero(),
            parallax: [1.0; 2],
            blend: BlendMode::Normal,
            properties: Properties::default(),
            kind,
            extra: Extra::default(),
        }
    }
}

/// A layer, with the settings of the groups around it applied.
#[derive(Clone, Debug)]
pub struct PlacedLayer<'a> {
    /// The layer itself.
    pub layer: &'a Layer,
    /// Its index among its siblings, after the index of each group around it.
    pub path: Vec<usize>,
    /// The groups around it, outermost first.
    pub groups: Vec<&'a Layer>,
}

impl<'a> PlacedLayer<'a> {
    /// The groups around it, then the layer itself.
    pub fn lineage(&self) -> impl Iterator<Item = &'a Layer> + '_ {
        self.groups.iter().copied().chain([self.layer])
    }

    /// Whether it and all its groups are visible.
    pub fn visible(&self) -> bool {
        self.lineage().all(|layer| layer.visible)
    }

    /// The product of the opacities.
    pub fn opacity(&self) -> f64 {
        self.lineage().map(|layer| layer.opacity).product()
    }

    /// The product of the tints.
    pub fn tint(&self) -> Color {
        self.lineage().filter_map(|layer| layer.tint).fold(Color::WHITE, Color::tinted)
    }

    /// The sum of the offsets, in world pixels.
    pub fn offset(&self) -> WorldVec {
        self.lineage().map(|layer| layer.offset).sum()
    }

    /// The product of the parallax factors.
    pub fn parallax(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.lineage().map(|layer| layer.parallax[axis]).product())
    }
}
