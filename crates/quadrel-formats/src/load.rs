//! One load: its files, its budget, its images and its problems.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use quadrel_paint::Image;
use quadrel_world::{Color, ImageRef, ImageSize, ImageSource, World};
use rayon::prelude::*;

use crate::{Disk, Files, HeightmapOptions, LoadError, Place, Problem, Severity, heightmap, images, tiled};

/// A file this broken has said enough.
const MOST_PROBLEMS: usize = 100;

/// Bounds on one load, set well above what real maps need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The length of any one file, in bytes. 1 GiB by default.
    pub file_bytes: u64,
    /// The cells that all tile layers declare, empty ones included. 2³⁰ by default: 16 layers of 8192×8192.
    pub cells: u64,
    /// The pixels of any one image. 2²⁸ by default: 16384×16384.
    pub image_pixels: u64,
    /// The memory that cells and decoded images take together, in bytes. 4 GiB by default.
    pub memory_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { file_bytes: 1 << 30, cells: 1 << 30, image_pixels: 1 << 28, memory_bytes: 4 << 30 }
    }
}

/// An opened file, with the pixels of every image that it names.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// Its maps. A tileset opens as a map that shows each of its tiles.
    pub world: World,
    /// Its images, with colour keys applied.
    pub images: HashMap<ImageRef, Arc<Image>>,
    /// What is odd about it.
    pub warnings: Vec<Problem>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

/// As much of a file as could be read, and what stops it from opening.
#[derive(Clone, Debug)]
pub struct Inspection {
    /// What was read. It is whole only if there are no errors.
    pub document: Document,
    /// What stops it from opening.
    pub errors: Vec<Problem>,
}

/// Opens maps, tilesets and worlds, in XML or JSON, whatever their extensions.
///
/// A `.png`, `.raw`, `.r8` or `.r16` file opens as a heightmap: an isometric map with ground and no tiles.
#[derive(Clone, Copy)]
pub struct Loader<'a> {
    /// Where files are found.
    pub files: &'a dyn Files,
    /// What is refused as too large.
    pub limits: Limits,
    /// What a heightmap cannot say for itself.
    pub heightmaps: HeightmapOptions,
}

impl Default for Loader<'_> {
    fn default() -> Self {
        Self::new(&Disk)
    }
}

impl<'a> Loader<'a> {
    /// Reads from `files`, with the default limits.
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, limits: Limits::default(), heightmaps: HeightmapOptions::default() }
    }

    /// Opens the file at `path` and all that it refers to.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Document, LoadError> {
        let Inspection { document, errors } = self.inspect(path);
        if errors.is_empty() { Ok(document) } else { Err(LoadError(errors)) }
    }

    /// Reads as much as it can, carrying on past errors.
    pub fn inspect(&self, path: impl AsRef<Path>) -> Inspection {
        let mut load = Load {
            loader: *self,
            left: self.limits,
            problems: Vec::new(),
            chain: Vec::new(),
            files: Vec::new(),
            images: HashMap::new(),
            encoded: Vec::new(),
        };
        let path = path.as_ref();
        let world = if heightmap::is_heightmap(path) {
            load.bare_heightmap(path).map(World::from)
        } else {
            tiled::read_world(&mut load, path)
        };
        let mut world = world.unwrap_or_default();
        if let (false, [only]) = (world.is_world_file, &mut world.maps[..]) {
            only.source = path.to_owned();
        }
        let images = load.decode_images();
        let (errors, warnings) = load.problems.into_iter().partition(|problem| problem.severity == Severity::Error);
        Inspection { document: Document { world, images, warnings, files: load.files }, errors }
    }
}

/// A text file that is open, and how far into it the reader is. Lines are only counted if there is a problem.
#[derive(Clone)]
pub(crate) struct Cursor {
    pub file: Arc<Path>,
    pub text: Arc<String>,
    pub offset: usize,
}

impl Cursor {
    fn place(&self) -> Place {
        let before = &self.text[..self.text.floor_char_boundary(self.offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line_column = (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1);
        Place { file: self.file.to_path_buf(), line_column: Some(line_column) }
    }
}

/// An image whose header has been read. All are decoded together at the end.
struct Encoded {
    image: ImageRef,
    bytes: Arc<[u8]>,
    chain: Vec<Cursor>,
}

pub(crate) struct Load<'a> {
    pub loader: Loader<'a>,
    left: Limits,
    problems: Vec<Problem>,
    /// The text files being read, outermost first.
    pub chain: Vec<Cursor>,
    files: Vec<PathBuf>,
    /// `None` for an image that has already been reported.
    images: HashMap<(ImageSource, Option<Color>), Option<ImageRef>>,
    encoded: Vec<Encoded>,
}

impl Load<'_> {
    /// Reports a problem with the whole of `file`, or without one, at the reader's place in the innermost open file.
    pub fn report(&mut self, severity: Severity, file: Option<&Path>, cause: String) {
        if self.problems.iter().filter(|problem| problem.severity == severity).count() >= MOST_PROBLEMS {
            return;
        }
        let whole_file = file.map(|file| Place { file: file.to_owned(), line_column: None });
        let mut places = whole_file.into_iter().chain(self.chain.iter().rev().map(Cursor::place));
        if let Some(place) = places.next() {
            self.problems.push(Problem { severity, place, cause, referenced_from: places.collect() });
        }
    }

    /// The content of a file, or `None` once the failure is reported.
    pub fn read(&mut self, path: &Path) -> Option<Vec<u8>> {
        self.files.push(path.to_owned());
        let bytes = self.loader.files.read(path, self.loader.limits.file_bytes);
        bytes.map_err(|error| self.report(Severity::Error, Some(path), format!("cannot be read: {error}"))).ok()
    }

    pub fn spend_cells(&mut self, cells: u64) -> Result<(), String> {
        let past = || format!("the tile layers have more than the limit of {} cells", self.loader.limits.cells);
        self.left.cells = self.left.cells.checked_sub(cells).ok_or_else(past)?;
        Ok(())
    }

    pub fn spend_memory(&mut self, bytes: u64) -> Result<(), String> {
        let past = || format!("cells and images need more than the limit of {} bytes", self.loader.limits.memory_bytes);
        self.left.memory_bytes = self.left.memory_bytes.checked_sub(bytes).ok_or_else(past)?;
        Ok(())
    }

    /// Reads an image's header and queues it for decoding. Gives `None` once a failure is reported.
    pub fn image(&mut self, source: ImageSource, color_key: Option<Color>) -> Option<ImageRef> {
        let key = (source, color_key);
        if let Some(known) = self.images.get(&key) {
            return known.clone();
        }
        let image = self.open_image(&key.0, color_key);
        self.images.insert(key, image.clone());
        image
    }

    /// Reads an image's header, and sets aside the memory to decode it.
    pub fn admit_image(&mut self, bytes: &[u8]) -> Result<ImageSize, String> {
        let size = images::size(bytes).map_err(images::damaged)?;
        self.admit_size(size).map(|()| size)
    }

    pub fn admit_size(&mut self, size: ImageSize) -> Result<(), String> {
        let (pixels, limit) = (u64::from(size.width) * u64::from(size.height), self.loader.limits.image_pixels);
        if pixels > limit {
            return Err(format!("the image is {}×{}, past the limit of {limit} pixels", size.width, size.height));
        }
        self.spend_memory(pixels * 4)
    }

    fn open_image(&mut self, source: &ImageSource, color_key: Option<Color>) -> Option<ImageRef> {
        let bytes: Arc<[u8]> = match source {
            ImageSource::File(path) => self.read(path)?.into(),
            ImageSource::Embedded { bytes, .. } => bytes.clone(),
        };
        let size = self.admit_image(&bytes);
        let size = size.map_err(|cause| self.report(Severity::Error, image_file(source), cause)).ok()?;
        let image = ImageRef { source: source.clone(), color_key, size };
        self.encoded.push(Encoded { image: image.clone(), bytes, chain: self.chain.clone() });
        Some(image)
    }

    fn decode_images(&mut self) -> HashMap<ImageRef, Arc<Image>> {
        let encoded = std::mem::take(&mut self.encoded);
        let decoded: Vec<_> = encoded.par_iter().map(|it| images::decode(&it.bytes, it.image.color_key)).collect();
        let each = encoded.into_iter().zip(decoded).filter_map(|(Encoded { image, chain, .. }, pixels)| {
            self.chain = chain;
            let pixels =
                pixels.map_err(|error| self.report(Severity::Error, image_file(&image.source), images::damaged(error)));
            Some((image, Arc::new(pixels.ok()?)))
        });
        each.collect()
    }
}

fn image_file(source: &ImageSource) -> Option<&Path> {
    match source {
        ImageSource::File(path) => Some(path),
        ImageSource::Embedded { .. } => None,
    }
}
