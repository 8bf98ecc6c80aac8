use std::collections::BTreeMap;

use euclid::point2;
use strum::{Display, EnumString, VariantNames};

use crate::{Color, Extra, ImageRect, ImageRef, ImageSize, Layer, Orientation, Properties, WangSet, WorldVec};

/// The point of a tile that a tile object's position names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Alignment {
    /// The bottom on an isometric map, and the bottom left on any other.
    #[default]
    Unspecified,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Alignment {
    /// The point as fractions of the tile's width and height, from its top left.
    pub fn fractions(self, orientation: Orientation) -> [f64; 2] {
        match self {
            Self::TopLeft => [0.0, 0.0],
            Self::Top => [0.5, 0.0],
            Self::TopRight => [1.0, 0.0],
            Self::Left => [0.0, 0.5],
            Self::Center => [0.5, 0.5],
            Self::Right => [1.0, 0.5],
            Self::Unspecified if orientation == Orientation::Isometric => [0.5, 1.0],
            Self::BottomLeft | Self::Unspecified => [0.0, 1.0],
            Self::Bottom => [0.5, 1.0],
            Self::BottomRight => [1.0, 1.0],
        }
    }
}

/// The size at which tile layers draw a tileset's tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum TileRenderSize {
    /// The tile's own.
    #[default]
    Tile,
    /// That of the map's cells.
    Grid,
}

/// How a tile fills a box of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum FillMode {
    /// It is stretched over the box.
    #[default]
    Stretch,
    /// It keeps its proportions, in the middle of the box.
    PreserveAspectFit,
}

/// How a Wang brush may change a tileset's tiles to make them fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transformations {
    /// It may mirror left and right.
    pub flip_x: bool,
    /// It may mirror top and bottom.
    pub flip_y: bool,
    /// It may turn by quarters.
    pub rotate: bool,
    /// It uses an unchanged tile where there is one.
    pub prefer_untransformed: bool,
}

/// One image that is cut into tiles of equal size.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// The image.
    pub image: ImageRef,
    /// Pixels above and left of the first tile.
    pub margin: u32,
    /// Pixels between tiles.
    pub spacing: u32,
}

/// A step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnimationFrame {
    /// The id of the tile shown, within the same tileset.
    pub tile: u32,
    /// How long it shows, in milliseconds. At 0 the animation stops there.
    pub duration: u32,
}

/// What a tileset says about one tile.
#[derive(Clone, Debug, PartialEq)]
pub struct TileData {
    /// Its custom class.
    pub class: String,
    /// Its weight when a brush chooses at random.
    pub probability: f64,
    /// Its own image, in a collection of images.
    pub image: Option<ImageRef>,
    /// The part of its own image that it shows, if not the whole.
    pub region: Option<ImageRect>,
    /// An object layer that holds its collision shapes.
    pub collision: Option<Box<Layer>>,
    /// Its animation; empty if it has none.
    pub animation: Vec<AnimationFrame>,
    /// Its custom properties.
    pub properties: Properties,
    /// What else its file said.
    pub extra: Extra,
}

impl Default for TileData {
    fn default() -> Self {
        Self {
            class: String::new(),
            probability: 1.0,
            image: None,
            region: None,
            collision: None,
            animation: Vec::new(),
            properties: Properties::default(),
            extra: Extra::default(),
        }
    }
}

/// The pixels of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileImage<'a> {
    /// The image that holds them.
    pub image: &'a ImageRef,
    /// Where they are in it. Any part that lies outside the image is clear.
    pub region: ImageRect,
}

/// A set of tiles: one sheet, or a collection of images.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its custom class.
    pub class: String,
    /// The size of a sheet's tiles, or of a collection's largest, in pixels.
    pub tile_size: ImageSize,
    /// Its sheet; a collection has none.
    pub sheet: Option<Sheet>,
    /// Shifts every tile when it is drawn, in the tile's pixels.
    pub offset: WorldVec,
    /// The point of a tile that a tile object's position names.
    pub alignment: Alignment,
    /// The size at which tile layers draw its tiles.
    pub render_size: TileRenderSize,
    /// How a tile fills a box of another size.
    pub fill_mode: FillMode,
    /// The orientation and cell size in which its collision shapes and terrains are drawn.
    pub grid: Option<(Orientation, ImageSize)>,
    /// The colour behind its tiles in an editor.
    pub background: Option<Color>,
    /// How a Wang brush may change its tiles.
    pub transformations: Transformations,
    /// By id, the tiles about which there is something to say.
    pub tiles: BTreeMap<u32, TileData>,
    /// The ids of `tiles`, in the order in which the file lists and an editor shows them.
    pub tile_order: Vec<u32>,
    /// Its terrain sets.
    pub wang_sets: Vec<WangSet>,
    /// Its custom properties.
    pub properties: Properties,
    /// What else its file said.
    pub extra: Extra,
}

impl Tileset {
    /// The columns and rows of whole tiles in its sheet.
    pub fn sheet_size(&self) -> Option<[u32; 2]> {
        let sheet = self.sheet.as_ref()?;
        let count = |image: u32, tile: u32| {
            let room = (u64::from(image) + u64::from(sheet.spacing)).saturating_sub(sheet.margin.into());
            room.checked_div(u64::from(tile) + u64::from(sheet.spacing)).unwrap_or(0) as u32
        };
        let (image, tile) = (sheet.image.size, self.tile_size);
        Some([count(image.width, tile.width), count(image.height, tile.height)])
    }

    /// How many tiles have a picture.
    pub fn tile_count(&self) -> u32 {
        match self.sheet_size() {
            Some([columns, rows]) => columns.saturating_mul(rows),
            None => self.tiles.values().filter(|tile| tile.image.is_some()).count() as u32,
        }
    }

    /// One more than the highest id in use.
    pub fn id_span(&self) -> u32 {
        self.tiles.keys().next_back().map_or(0, |id| id.saturating_add(1)).max(self.tile_count())
    }

    /// The pixels of the tile with this id, if it exists.
    pub fn image(&self, id: u32) -> Option<TileImage<'_>> {
        let (Some(sheet), Some([columns, _])) = (&self.sheet, self.sheet_size()) else {
            let tile = self.tiles.get(&id)?;
            let image = tile.image.as_ref()?;
            return Some(TileImage { image, region: tile.region.unwrap_or(ImageRect::from_size(image.size)) });
        };
        (id < self.tile_count()).then(|| {
            let start = |index: u32, tile: u32| sheet.margin + index * tile + index * sheet.spacing;
            let size = self.tile_size;
            let corner = point2(start(id % columns, size.width), start(id / columns, size.height));
            TileImage { image: &sheet.image, region: ImageRect::from_origin_and_size(corner, size) }
        })
    }

    /// The animation of the tile with this id; empty if it has none.
    pub fn animation(&self, id: u32) -> &[AnimationFrame] {
        self.tiles.get(&id).map_or(&[], |tile| &tile.animation)
    }
}

impl AnimationFrame {
    /// The index of the frame that shows `elapsed` milliseconds after the start.
    ///
    /// As in Tiled, a frame includes its last instant: one of 100 ms gives way at 101.
    pub fn index_at(frames: &[Self], elapsed: u64) -> usize {
        let mut left = elapsed.saturating_sub(1);
        if frames.iter().all(|frame| frame.duration > 0) {
            left %= frames.iter().map(|frame| u64::from(frame.duration)).sum::<u64>().max(1);
        }
        for (index, frame) in frames.iter().enumerate() {
            if frame.duration == 0 || left < frame.duration.into() {
                return index;
            }
            left -= u64::from(frame.duration);
        }
        0
    }
}
