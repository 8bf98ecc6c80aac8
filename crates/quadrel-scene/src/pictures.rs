//! Cuts tiles out of their images when they are first seen, and plays their animations.

use std::sync::Arc;

use foldhash::HashMap;
use quadrel_paint::{Image, Pixel, Quad, Store, Texture, TextureId};
use quadrel_world::{AnimationFrame, ImageRect, ImageRef, ImageSize, TileImage, Tileset, WorldPos};

use crate::patch::Slab;
use crate::stencil::Stencil;

/// The pixels of the images that a world's maps name. One that is missing is drawn as nothing.
pub type Images = std::collections::HashMap<ImageRef, Arc<Image>>;

/// The side of the parts of a picture too large for one texture. Six of these, with their levels, fill an atlas page.
const PART_SIDE: u32 = 640;

/// How a tile becomes textures.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Cut {
    /// As it is, in parts if it is large.
    Plain,
    /// The same, for a shape that must meet its neighbours.
    Interlocking,
    /// As one texture, reduced if it is large.
    Whole,
    /// As one texture of what is on a cell.
    On(Stencil),
    /// The same, carried outwards so that it fills the cell to its very edge.
    Sealed(Stencil),
    /// Only what is outside its cell.
    Crest(Stencil),
}

/// A tile or an image, as one or more textures.
#[derive(Clone)]
pub(crate) struct Picture {
    pub size: ImageSize,
    parts: Arc<[(ImageRect, TextureId)]>,
}

impl Picture {
    /// Of `region`. Where that reaches past the image, there are no parts.
    pub fn cut(store: &mut Store, image: &Image, region: ImageRect, interlocking: bool) -> Self {
        let size = region.size();
        let present = region.max.min(image.size().into()).max(region.min) - region.min;
        let side = if present.x.max(present.y) <= Texture::MAX_SIDE { Texture::MAX_SIDE } else { PART_SIDE };
        let steps = |length: u32| (0..length).step_by(side as usize);
        let parts = steps(present.y).flat_map(|y| steps(present.x).map(move |x| euclid::point2(x, y))).map(|corner| {
            let part = ImageRect::new(corner, (corner + euclid::vec2(side, side)).min(present.to_point()));
            let texels = image.crop((region.min + corner.to_vector()).to_array(), part.size().to_array());
            (part, store.add_texture(Texture::new(texels, interlocking)))
        });
        Self { size, parts: parts.collect() }
    }

    /// Its size is nominal, so that any frames of an animation count as alike.
    fn whole(store: &mut Store, image: Image) -> Self {
        let size = ImageSize::new(1, 1);
        Self { size, parts: Arc::new([(ImageRect::from_size(size), store.add_texture(Texture::reduced(image)))]) }
    }

    /// Its first texture, which for a whole or sealed one is its only one.
    pub fn texture(&self) -> Option<TextureId> {
        self.parts.first().map(|(_, texture)| *texture)
    }

    /// The quads that stretch it over `slab`.
    pub fn quads(&self, slab: Slab, batch_origin: WorldPos, color: Pixel) -> impl Iterator<Item = Quad> {
        let size = self.size.to_f64();
        self.parts.iter().map(move |(part, texture)| {
            // Multiplying first keeps whole pixels whole, so that parts meet exactly.
            let part = part.to_f64();
            let origin = slab.origin + slab.across * part.min.x / size.width + slab.down * part.min.y / size.height;
            let (across, down) = (slab.across * part.width() / size.width, slab.down * part.height() / size.height);
            Slab { origin, across, down }.quad(batch_origin, *texture, color)
        })
    }

    fn is_cut_like(&self, other: &Self) -> bool {
        self.size == other.size && self.parts.iter().map(|part| part.0).eq(other.parts.iter().map(|part| part.0))
    }
}

struct Animation {
    frames: Vec<AnimationFrame>,
    pictures: Vec<Picture>,
    current: usize,
    /// Aliases in the frame table. Frames that differ in size have none, and need their quads built again.
    live: Option<Picture>,
}

pub(crate) struct Pictures {
    images: Images,
    /// By the image's address, the part of it, and how it is cut.
    stills: HashMap<(usize, ImageRect, Cut), Picture>,
    /// By the tileset's address, the tile's id, and how it is cut. Holding the tileset keeps its address.
    animations: HashMap<(usize, u32, Cut), (Arc<Tileset>, Animation)>,
    milliseconds: u64,
    /// The engine's own textures, by name.
    pub builtins: HashMap<&'static str, TextureId>,
}

impl Pictures {
    pub fn new(images: Images) -> Self {
        Self {
            images,
            stills: HashMap::default(),
            animations: HashMap::default(),
            milliseconds: 0,
            builtins: HashMap::default(),
        }
    }

    pub fn image(&self, image: &ImageRef) -> Option<&Image> {
        self.images.get(image).map(Arc::as_ref)
    }

    /// A tile's own pixels, as far as its image has them.
    pub fn crop(&self, source: TileImage<'_>) -> Option<Image> {
        let size = source.region.size().min(source.image.size.max(ImageSize::splat(Texture::MAX_SIDE)));
        Some(self.image(source.image)?.crop(source.region.min.to_array(), size.to_array()))
    }

    pub fn still(&mut self, store: &mut Store, source: TileImage<'_>, cut: Cut) -> Option<Picture> {
        let image = self.images.get(source.image)?;
        let key = (Arc::as_ptr(image) as usize, source.region, cut);
        if let Some(known) = self.stills.get(&key) {
            return Some(known.clone());
        }
        let picture = match cut {
            Cut::Plain | Cut::Interlocking => Picture::cut(store, image, source.region, cut == Cut::Interlocking),
            Cut::Whole => Picture::whole(store, self.crop(source)?),
            Cut::On(stencil) => Picture::whole(store, stencil.cut(&self.crop(source)?, false)),
            Cut::Sealed(stencil) => Picture::whole(store, stencil.cut(&self.crop(source)?, true)),
            Cut::Crest(stencil) => Picture::cut(
                store,
                &stencil.crest(&self.crop(source)?),
                ImageRect::from_size(source.region.size()),
                true,
            ),
        };
        Some(self.stills.entry(key).or_insert(picture).clone())
    }

    /// What a tile shows now.
    pub fn tile(&mut self, store: &mut Store, tileset: &Arc<Tileset>, id: u32, cut: Cut) -> Option<Picture> {
        let key = (Arc::as_ptr(tileset) as usize, id, cut);
        if !self.animations.contains_key(&key) {
            let own = self.still(store, tileset.image(id)?, cut)?;
            let frames = tileset.animation(id).to_vec();
            if frames.is_empty() {
                return Some(own);
            }
            let mut show = |id| self.still(store, tileset.image(id)?, cut);
            let pictures: Vec<_> = frames.iter().map(|frame| show(frame.tile).unwrap_or_else(|| own.clone())).collect();
            let current = AnimationFrame::index_at(&frames, self.milliseconds);
            let first = &pictures[current];
            let live = pictures.iter().all(|picture| picture.is_cut_like(first)).then(|| Picture {
                size: first.size,
                parts: first.parts.iter().map(|&(part, texture)| (part, store.add_alias(texture))).collect(),
            });
            self.animations.insert(key, (tileset.clone(), Animation { frames, pictures, current, live }));
        }
        let (_, animation) = &self.animations[&key];
        Some(animation.live.as_ref().unwrap_or(&animation.pictures[animation.current]).clone())
    }

    /// Shows each animation's frame for this time. Returns whether that needs quads to be built again.
    pub fn play(&mut self, store: &mut Store, milliseconds: u64) -> bool {
        if std::mem::replace(&mut self.milliseconds, milliseconds) == milliseconds {
            return false;
        }
        let mut reshaped = false;
        for (_, animation) in self.animations.values_mut() {
            let index = AnimationFrame::index_at(&animation.frames, milliseconds);
            if std::mem::replace(&mut animation.current, index) == index {
                continue;
            }
            reshaped |= animation.live.is_none();
            let aliases = animation.live.iter().flat_map(|live| live.parts.iter());
            aliases
                .zip(animation.pictures[index].parts.iter())
                .for_each(|(alias, part)| store.redirect(alias.1, part.1));
        }
        reshaped
    }
}
