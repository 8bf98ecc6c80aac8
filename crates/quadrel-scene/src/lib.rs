//! Turns maps into frames: the camera, culling, tile animation, ground with height, overlays and picking.
//!
//! A [`Scene`] builds quads for what a [`View`] shows and a margin around it, and keeps them until the view leaves
//! that area. A steady frame is then only a short list of draws.

mod camera;
mod extent;
mod image_layer;
mod layer;
mod looks;
mod objects;
mod overlay;
mod patch;
mod pictures;
mod scene;
mod shapes;
mod stage;
mod stencil;
mod style;
mod terrain;
mod tile_layer;
mod view;

pub use camera::{Camera, CameraBounds};
pub use pictures::Images;
pub use scene::{Pick, Scene};
pub use style::{Fill, Style, Visibility};
pub use view::View;

use quadrel_paint::Pixel;
use quadrel_world::Color;

fn premultiplied(Color { r, g, b, a }: Color) -> Pixel {
    Pixel::from_straight([r, g, b, a])
}
