//! The options that `render`, `view` and `demo` share.

use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadrel::formats::{ByteOrder, Document, HeightmapOptions, Loader};
use quadrel::world::{Orientation, PlacedMap};
use quadrel::{Backend, Fill, Filter, Scene, ScreenSize, Shading, Style, Visibility, WorldPos};
use strum::VariantNames;

use crate::Failure;

/// The value of `--view`.
#[derive(Clone, Copy)]
pub struct Window {
    pub corner: WorldPos,
    pub size: ScreenSize,
}

#[derive(Args)]
pub struct Look {
    /// What draws: auto is a hardware GPU if there is one for a window, and else the CPU
    #[arg(long, default_value = "auto", value_parser = keyword::<Backend>())]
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
    #[command(flatten, next_help_heading = "Ground")]
    ground: GroundLook,
}

#[derive(Args, Clone, Copy)]
struct GroundLook {
    /// Quarter turns of the view, clockwise
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..4))]
    turn: u8,
    /// How the ground is filled in; map is textured, and shaded if the map says how
    #[arg(long, default_value = "map", value_parser = keyword::<Fill>())]
    fill: Fill,
    /// Draws the ground's triangles only; short for --fill wireframe
    #[arg(long, conflicts_with = "fill")]
    wireframe: bool,
    /// Floods the ground below this height
    #[arg(long, value_name = "PIXELS", allow_negative_numbers = true, value_parser = |text: &str| number(text, -1e6..=1e6))]
    water_level: Option<f64>,
    /// Shades slopes by a sun this many degrees clockwise from the top of the map
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = |text: &str| number(text, -360.0..=360.0))]
    sun_azimuth: Option<f64>,
    /// Shades slopes by a sun this many degrees above the horizon
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = |text: &str| number(text, -90.0..=90.0))]
    sun_elevation: Option<f64>,
}

/// What a heightmap's file cannot say for itself.
#[derive(Args)]
#[command(next_help_heading = "Heightmaps")]
pub struct Heightmaps {
    /// The pixels that ground rises for each 8-bit step
    #[arg(long, value_name = "PIXELS", value_parser = |text: &str| number(text, 0.0..=4096.0))]
    height_scale: Option<f64>,
    /// The samples across and down a RAW file that is not square
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    raw_size: Option<[u32; 2]>,
    /// The order of a 16-bit RAW file's bytes [default: little]
    #[arg(long, value_name = "ORDER", value_parser = keyword::<ByteOrder>())]
    byte_order: Option<ByteOrder>,
}

impl Heightmaps {
    pub fn loader(&self) -> Loader<'static> {
        let Self { height_scale, raw_size, byte_order } = *self;
        Loader { heightmaps: HeightmapOptions { raw_size, byte_order, height_scale }, ..Loader::default() }
    }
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
    pub fn scene(&self, mut document: Document, base: Style) -> Result<Scene, Failure> {
        let (layers, GroundLook { turn, fill, wireframe, water_level, sun_azimuth, sun_elevation }) =
            (&self.layers, self.ground);
        for PlacedMap { map, source, .. } in &mut document.world.maps {
            if turn != 0 && map.grid.spec().orientation == Orientation::Hexagonal {
                return Err(
                    format!("{}: hexagons have no quarter turn, so --turn cannot be used", source.display()).into()
                );
            }
            if let Some(ground) = &mut map.ground {
                ground.water_level = water_level.or(ground.water_level);
                ground.shading = match ground.shading {
                    own if sun_azimuth.or(sun_elevation).is_none() => own,
                    Shading::Sun { azimuth, elevation } => {
                        Shading::sun(sun_azimuth.or(Some(azimuth)), sun_elevation.or(Some(elevation)))
                    }
                    _ => Shading::sun(sun_azimuth, sun_elevation),
                };
            }
        }
        let fill = if wireframe { Fill::Wireframe } else { fill };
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
        scene.style = Style {
            filter,
            soft_edges: self.anti_aliasing,
            grid: self.grid,
            shapes: self.shapes,
            visibility,
            fill,
            turn,
            ..base
        };
        scene.time = Duration::from_millis(self.advance_animations.into());
        Ok(scene)
    }
}

/// One of an enum's names.
fn keyword<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

fn number(text: &str, range: std::ops::RangeInclusive<f64>) -> Result<f64, String> {
    let expected = format!("must be a number from {} to {}", range.start(), range.end());
    text.parse().ok().filter(|number| range.contains(number)).ok_or(expected)
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let sides = text
        .split_once(['x', 'X', '×', ','])
        .and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    sides.filter(|sides| !sides.contains(&0)).ok_or("must be a width and a height above 0, as in 640x480")
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|scale| (1e-9..=1e4).contains(scale)).ok_or("must be a number above 0, from 1e-9 to 10000")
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
