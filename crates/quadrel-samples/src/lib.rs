//! Generates Quadrel's sample maps and all their art.
//!
//! `quadrel demo` makes them in memory. `cargo run -p quadrel-samples -- assets` writes them to a folder.

mod art;
mod island;
mod meadow;
mod noise;
mod props;
mod realm;
mod terrain;
mod tmx;

/// The names and contents of a sample's files.
pub type Files = Vec<(String, Vec<u8>)>;

/// A sample world.
pub struct Sample {
    /// Its map is the file of this name with `.tmx` added.
    pub name: &'static str,
    /// Makes its files.
    pub generate: fn() -> image::ImageResult<Files>,
    /// Gives its ground, once loaded, what its files cannot.
    pub sculpt: fn(&mut quadrel_world::Ground),
}

/// Every sample. The first is the one to show first.
pub const SAMPLES: [Sample; 3] = [
    Sample { name: "island", generate: island::generate, sculpt: island::sculpt },
    Sample { name: "meadow", generate: meadow::generate, sculpt: |_| () },
    Sample { name: "realm", generate: realm::generate, sculpt: |_| () },
];
