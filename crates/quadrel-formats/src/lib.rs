//! Reads Tiled's maps, tilesets and worlds, and heightmaps, and writes pictures.
//!
//! ```no_run
//! let document = quadrel_formats::Loader::default().load("maps/town.tmx")?;
//! println!("{} layers", document.world.maps[0].map.layers.len());
//! # Ok::<(), quadrel_formats::LoadError>(())
//! ```

mod files;
mod heightmap;
mod images;
mod load;
mod png_writer;
mod problem;
mod tiled;

pub use atomic_write_file::AtomicWriteFile;
pub use files::{Disk, Files, MemoryFiles};
pub use heightmap::{ByteOrder, HeightmapOptions};
pub use load::{Document, Inspection, Limits, Loader};
pub use png_writer::{PngWriter, save_png};
pub use problem::{LoadError, Place, Problem, Severity};
