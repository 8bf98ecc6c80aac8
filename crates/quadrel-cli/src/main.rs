//! The `quadrel` program.

mod demo;
mod info;
mod options;
mod render;
mod view;

use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use quadrel::formats::Document;
use quadrel::world::{LayerKind, Object, PlacedLayer, PlacedMap, Shape};

/// What stopped a command. It ends the program with status 1.
type Failure = Box<dyn std::error::Error>;

/// Views, renders and inspects tile maps.
#[derive(Parser)]
#[command(name = "quadrel", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Opens a built-in world; with no display, writes demo.png
    #[command(after_help = view::KEYS)]
    Demo(demo::Demo),
    /// Opens a map, world or heightmap in a window
    #[command(after_help = view::KEYS)]
    View(view::ViewFile),
    /// Draws a map, world or heightmap to a PNG
    Render(render::Render),
    /// Says what is in a file, and what is wrong with it
    Info(info::Info),
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Demo(command) => command.run(),
        Command::View(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Info(command) => command.run(),
    };
    result.map_or_else(
        |failure| {
            eprintln!("error: {failure}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Opens a file and prints its warnings.
fn open(path: &Path, heightmaps: &options::Heightmaps) -> Result<Document, Failure> {
    let document = heightmaps.loader().load(path)?;
    document.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    for PlacedMap { map, source, .. } in &document.world.maps {
        let is_text = |object: &Object| object.visible && matches!(object.shape, Shape::Text(_));
        let has_text = |placed: &PlacedLayer<'_>| matches!(&placed.layer.kind, LayerKind::Objects(layer) if layer.objects.iter().any(is_text));
        if map.all_layers().iter().filter(|placed| placed.visible()).any(has_text) {
            eprintln!("warning: {}: text objects are not drawn", source.display());
        }
    }
    Ok(document)
}
