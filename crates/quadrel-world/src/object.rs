use std::path::PathBuf;

use euclid::{Size2D, Vector2D};
use strum::{Display, EnumString, VariantNames};

use crate::{Color, Extra, ObjectPos, ObjectSpace, Properties, Tile};

/// A tile or shape that is placed freely. If it has a template, the template's values are already filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Unique within the map; 0 if the file gave none.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its custom class, which older files call its type.
    pub class: String,
    /// A shape's top left, or the point of a tile that its tileset's alignment names.
    pub position: ObjectPos,
    /// Its size in pixels.
    pub size: Size2D<f64, ObjectSpace>,
    /// Degrees clockwise about its position.
    pub rotation: f64,
    /// From 0 to 1.
    pub opacity: f64,
    /// Whether it is drawn.
    pub visible: bool,
    /// What it is.
    pub shape: Shape,
    /// Its custom properties.
    pub properties: Properties,
    /// The template that it was made from.
    pub template: Option<TemplateUse>,
    /// What else its file said.
    pub extra: Extra,
}

impl Default for Object {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            position: ObjectPos::zero(),
            size: Size2D::zero(),
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            shape: Shape::Rectangle,
            properties: Properties::default(),
            template: None,
            extra: Extra::default(),
        }
    }
}

/// What an object is.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Its box.
    Rectangle,
    /// The ellipse in its box.
    Ellipse,
    /// Its box, with the shorter sides made round.
    Capsule,
    /// Its position.
    Point,
    /// A closed outline, relative to its position.
    Polygon(Vec<Vector2D<f64, ObjectSpace>>),
    /// An open line, relative to its position.
    Polyline(Vec<Vector2D<f64, ObjectSpace>>),
    /// Text in its box.
    Text(Box<Text>),
    /// A tile, scaled to its box.
    Tile(Tile),
}

/// An object's link to its template.
#[derive(Clone, Debug, PartialEq)]
pub struct TemplateUse {
    /// The template's file.
    pub source: PathBuf,
    /// The attributes and elements, by their TMX names, that the object sets itself.
    pub own_fields: Vec<String>,
    /// The names of the properties that the object sets itself.
    pub own_properties: Vec<String>,
}

/// Where text sits across its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum HorizontalAlign {
    #[default]
    Left,
    Center,
    Right,
    Justify,
}

/// Where text sits down its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum VerticalAlign {
    #[default]
    Top,
    Center,
    Bottom,
}

/// The content and style of a text object.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// The words.
    pub text: String,
    /// The font's family.
    pub font_family: String,
    /// The font's height in pixels.
    pub pixel_size: u32,
    /// The colour of the letters.
    pub color: Color,
    /// Whether lines break at the box's edge.
    pub wrap: bool,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether it is underlined.
    pub underline: bool,
    /// Whether it is struck out.
    pub strikeout: bool,
    /// Whether pairs of letters are kerned.
    pub kerning: bool,
    /// Where it sits across its box.
    pub horizontal: HorizontalAlign,
    /// Where it sits down its box.
    pub vertical: VerticalAlign,
    /// What else its file said.
    pub extra: Extra,
}
