use quadrel_paint::Filter;
use quadrel_world::{Color, LayerKind, Object, PlacedLayer};

/// How the ground is filled in. Any but the first draws a flat map as level ground.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Fill {
    /// Textured, and shaded if the map says how.
    #[default]
    Map,
    /// Only the edges of its triangles, with those that are hidden left out.
    Wireframe,
    /// Each triangle shaded in one colour, which is the mean of its tile's.
    Flat,
    /// Textures and corner colours, with no shading.
    Textured,
    /// Textured and shaded, by a default sun if the map has no shading of its own.
    Lit,
}

/// How a [`Scene`](crate::Scene) is drawn. The default is what a game wants.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// How tiles are read when zoomed.
    pub filter: Filter,
    /// Whether the edges of turned tiles and objects are anti-aliased.
    pub soft_edges: bool,
    /// What is behind a map that names no background colour. With `None`, no background is drawn at all.
    pub background: Option<Color>,
    /// Whether layers scroll by their parallax factors.
    pub parallax: bool,
    /// How the ground is filled in.
    pub fill: Fill,
    /// Quarter turns of the view, clockwise. Hexagonal maps do not turn. [`Scene::turn`](crate::Scene::turn) also moves
    /// a camera.
    pub turn: u8,
    /// Whether tiled ground with height keeps each cell down to one square pixel, and not only to twelve. It is slower.
    pub fine_ground: bool,
    /// Whether the cells are outlined.
    pub grid: bool,
    /// Whether shape objects are outlined.
    pub shapes: bool,
    /// Which layers and objects are drawn.
    pub visibility: Visibility,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            filter: Filter::Crisp,
            soft_edges: false,
            background: Some(Color::rgb(24, 26, 31)),
            parallax: true,
            fill: Fill::Map,
            turn: 0,
            fine_ground: false,
            grid: false,
            shapes: false,
            visibility: Visibility::default(),
        }
    }
}

impl Style {
    /// As Tiled exports a picture: smoothed, with no background and no parallax.
    pub fn export() -> Self {
        Self { filter: Filter::Smooth, background: None, parallax: false, fine_ground: true, ..Self::default() }
    }
}

/// Which layers and objects are drawn, besides what the map says. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Visibility {
    /// Draws layers that the map marks hidden.
    pub hidden_layers_too: bool,
    /// Leaves out the layers and groups with these names.
    pub hide_layers: Vec<String>,
    /// If there are any, draws only the layers and groups with these names.
    pub show_layers: Vec<String>,
    /// Leaves out the objects with these names.
    pub hide_objects: Vec<String>,
    /// If there are any, draws only the objects with these names.
    pub show_objects: Vec<String>,
    /// Leaves out all tile layers.
    pub hide_tile_layers: bool,
    /// Leaves out all object layers.
    pub hide_object_layers: bool,
    /// Leaves out all image layers.
    pub hide_image_layers: bool,
}

impl Visibility {
    /// Whether a layer is drawn. A group never is; its children are.
    pub fn shows_layer(&self, placed: &PlacedLayer<'_>) -> bool {
        let kind_is_hidden = match placed.layer.kind {
            LayerKind::Tiles(_) => self.hide_tile_layers,
            LayerKind::Objects(_) => self.hide_object_layers,
            LayerKind::Image(_) => self.hide_image_layers,
            LayerKind::Group(_) => true,
        };
        let is_in = |names: &[String]| placed.lineage().any(|layer| is_listed(names, &layer.name));
        !kind_is_hidden
            && !is_in(&self.hide_layers)
            && (self.show_layers.is_empty() || is_in(&self.show_layers))
            && (self.hidden_layers_too || placed.visible())
    }

    /// Whether an object of a layer that is drawn is drawn too.
    pub fn shows_object(&self, object: &Object) -> bool {
        object.visible
            && !is_listed(&self.hide_objects, &object.name)
            && (self.show_objects.is_empty() || is_listed(&self.show_objects, &object.name))
    }
}

fn is_listed(names: &[String], name: &str) -> bool {
    names.iter().any(|listed| listed.to_lowercase() == name.to_lowercase())
}
