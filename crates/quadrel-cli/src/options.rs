//! The options that `render`, `view` and `demo` share.

use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadrel::formats::Document;
use quadrel::{Backend, Filter, Scene, ScreenSize, Style, Visibility, WorldPos};
use strum::VariantNames;

/// The value of `--view`.
#[derive(Clone, Copy)]
pub struct Window {
    pub corner: WorldPos,
    pub size: ScreenSize,
}

#[derive(Args)]
pub struct Look {
    /// What draws: auto is a hardware GPU if there is one for a window, and else the CPU
    #[arg(long, default_value = "auto", value_parser = PossibleValuesParser::new(Backend::VARIANTS).try_map(|name| name.parse::<Backend>()))]
    pub backend: Backend,
    /// Enlarges or reduces the picture
    #[arg(short, long, default_value_t = 1.0, value_parser = parse_scale)]
    pub scale: f64,
    /// Shows W×H pixels, with the top left at X,Y of the map's unscaled picture
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_window, allow_hyphen_values = true)]
    pub view: Option<Window>,
    /// Takes the nearest pixel when scaling, and mixes none
    #[arg(long)]
    no_smoothing: bool,
    /// Smooths the edges of turned tiles and objects
    #[arg(short, long)]
    anti_aliasing: bool,
    /// Outlines the cells
    #[arg(long)]
    grid: bool,
    /// Outlines shape objects, which a game does not show
    #[arg(long)]
    shapes: bool,
    /// Starts tile animations this far in
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 0)]
    advance_animations: u32,
    #[command(flatten, next_help_heading = "Layers and objects")]
    layers: Layers,
}

#[derive(Args)]
struct Layers {
    /// Also draws the layers that the map hides
    #[arg(long)]
    ignore_visibility: bool,
    /// Leaves out a layer or group; may be repeated
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    hide_layer: Vec<String>,
    /// Draws only this layer or group; may be repeated
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    show_layer: Vec<String>,
    /// Leaves out the objects of this name; may be repeated
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    hide_object: Vec<String>,
    /// Draws only the objects of this name; may be repeated
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    show_object: Vec<String>,
    /// Leaves out all tile layers
    #[arg(long)]
    hide_tile_layers: bool,
    /// Leaves out all object layers
    #[arg(long)]
    hide_object_layers: bool,
    /// Leaves out all image layers
    #[arg(long)]
    hide_image_layers: bool,
}

impl Look {
    /// A scene of `document`, in the `base` style as the options change it.
    pub fn scene(&self, document: Document, base: Style) -> Scene {
        let layers = &self.layers;
        let visibility = Visibility {
            hidden_layers_too: layers.ignore_visibility,
            hide_layers: layers.hide_layer.clone(),
            show_layers: layers.show_layer.clone(),
            hide_objects: layers.hide_object.clone(),
            show_objects: layers.show_object.clone(),
            hide_tile_layers: layers.hide_tile_layers,
            hide_object_layers: layers.hide_object_layers,
            hide_image_layers: layers.hide_image_layers,
        };
        let filter = if self.no_smoothing { Filter::Nearest } else { base.filter };
        let mut scene = Scene::new(document.world, document.images);
        scene.style =
            Style { filter, soft_edges: self.anti_aliasing, grid: self.grid, shapes: self.shapes, visibility, ..base };
        scene.time = Duration::from_millis(self.advance_animations.into());
        scene
    }
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|scale| (1e-9..=1e4).contains(scale)).ok_or("must be a number above 0, and at most 10000")
}

fn parse_window(text: &str) -> Result<Window, &'static str> {
    let position = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() <= 1e15);
    let length = |text: &str| text.parse().ok().filter(|&pixels: &u32| pixels > 0);
    let window = || match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [x, y, w, h] => Some(Window {
            corner: WorldPos::new(position(x)?, position(y)?),
            size: ScreenSize::new(length(w)?, length(h)?),
        }),
        _ => None,
    };
    window().ok_or("must be X,Y,W,H: two numbers, then two whole numbers above 0")
}
