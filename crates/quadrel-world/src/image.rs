use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use crate::{Color, ImageSize};

/// Where an image's bytes are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImageSource {
    /// In a file. The path is already joined to the folder of the file that named it.
    File(PathBuf),
    /// In the map or tileset itself.
    Embedded {
        /// The format's usual extension, such as `png`.
        format: String,
        /// The encoded image.
        bytes: Arc<[u8]>,
    },
}

/// An embedded image is looked up once for each of its tiles, so its bytes are not hashed.
impl Hash for ImageSource {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::File(path) => path.hash(state),
            Self::Embedded { bytes, .. } => bytes.len().hash(state),
        }
    }
}

/// A map's reference to an image. The pixels are kept apart, so that a map needs no graphics.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ImageRef {
    /// Where its bytes are.
    pub source: ImageSource,
    /// Pixels of exactly this colour are drawn as clear.
    pub color_key: Option<Color>,
    /// Its real size in pixels, which wins over the size that a file states.
    pub size: ImageSize,
}
