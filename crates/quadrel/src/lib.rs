//! An engine for tile worlds. This is the crate that a game imports.
//!
//! ```no_run
//! let scene = quadrel::load("town.tmx")?;
//! quadrel::App::new("Town", scene).run(|game| {
//!     game.camera.scroll(game.input.arrows() * 600.0 * game.seconds);
//! })?;
//! # Ok::<(), quadrel::Error>(())
//! ```
//!
//! [`load`] opens one of Tiled's files as a [`Scene`]. An [`App`] shows it in a window, and a [`Renderer`] draws it
//! with none.

mod app;
mod error;
mod export;
mod input;
mod renderer;
mod window;

use std::path::Path;

pub use app::{App, Game};
pub use error::Error;
pub use input::{Input, Key, MouseButton};
pub use quadrel_paint::{Filter, Image, Pixel};
pub use quadrel_scene::{Camera, CameraBounds, Fill, Pick, Scene, Style, View, Visibility};
pub use quadrel_world::{
    Area, Cell, CellRect, Color, Corner, Face, Ground, Map, ScreenPos, ScreenSize, ScreenVec, Sculpt, Shading, Tile,
    World, WorldPos, WorldRect, WorldVec,
};
pub use renderer::{Backend, Renderer};
pub use {
    quadrel_cpu as cpu, quadrel_formats as formats, quadrel_gpu as gpu, quadrel_paint as paint, quadrel_scene as scene,
    quadrel_world as world,
};

/// Opens a Tiled map, tileset or world, or a heightmap.
///
/// [`formats::Loader`] also gives warnings, sets limits and reads from memory.
pub fn load(path: impl AsRef<Path>) -> Result<Scene, Error> {
    let document = formats::Loader::default().load(path)?;
    Ok(Scene::new(document.world, document.images))
}
