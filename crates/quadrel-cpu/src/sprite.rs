//! Textures as this back end wants them: already flipped, and knowing where they are clear.

use std::sync::OnceLock;

use quadrel_paint::{Orientation, Revision, Store, Texture};

/// The columns in a strip: the widest vector.
pub(crate) const STRIP: usize = 16;

pub(crate) struct Sprite {
    pub texture: Texture,
    /// For each strip of columns, its first row that is not clear, and the one after its last.
    /// It is left empty where it would save too little to be worth a cache miss.
    pub strips: Vec<[u16; 2]>,
    /// The left, top, right and bottom of the texels that are not clear.
    pub filled: [i32; 4],
    /// Its width and height, twice.
    pub size: [f32; 4],
    pub opaque: bool,
}

impl Sprite {
    fn new(texture: Texture) -> Self {
        let image = texture.image();
        let mut strips = vec![[u16::MAX, 0]; (image.width() as usize).div_ceil(STRIP)];
        let mut columns = vec![0; image.width() as usize];
        for y in 0..image.height() as u16 {
            let row = image.row(y.into());
            columns.iter_mut().zip(row).for_each(|(any, pixel)| *any |= pixel.0);
            for (rows, texels) in strips.iter_mut().zip(row.chunks(STRIP)) {
                if texels.iter().fold(0, |any, pixel| any | pixel.0) != 0 {
                    *rows = [rows[0].min(y), y + 1];
                }
            }
        }
        let clear = |any: &&u32| **any == 0;
        let left = columns.iter().take_while(clear).count() as i32;
        let right = (columns.len() - columns.iter().rev().take_while(clear).count()) as i32;
        let [top, bottom] = rows_of(&strips);
        let used: usize = strips.iter().map(|rows| usize::from(rows[1].saturating_sub(rows[0]))).sum();
        if used * 8 >= usize::from(bottom.saturating_sub(top)) * strips.len() * 7 {
            strips = Vec::new();
        }
        let opaque = image.pixels().iter().fold(u32::MAX, |all, pixel| all & pixel.0) >> 24 == 255;
        let [width, height] = image.size().map(|side| side as f32);
        Self {
            texture,
            strips,
            filled: [left, top.into(), right, bottom.into()],
            size: [width, height, width, height],
            opaque,
        }
    }
}

/// The first row that any of `strips` fills, and the one after the last.
#[inline(always)]
pub(crate) fn rows_of(strips: &[[u16; 2]]) -> [u16; 2] {
    strips.iter().fold([u16::MAX, 0], |all, rows| [all[0].min(rows[0]), all[1].max(rows[1])])
}

struct Entry {
    plain: Sprite,
    /// Made when first drawn, so that a flipped tile is as fast as any other.
    flipped: Box<[OnceLock<Box<Sprite>>; 7]>,
}

/// A texture's index in the store, and in the low three bits, how it is flipped.
#[derive(Clone, Copy, Default)]
pub(crate) struct SpriteId(u32);

impl SpriteId {
    #[inline(always)]
    pub fn new(texture: usize, Orientation { swap, mirror_x, mirror_y }: Orientation) -> Self {
        Self((texture as u32) << 3 | u32::from(swap) << 2 | u32::from(mirror_x) << 1 | u32::from(mirror_y))
    }
}

/// A sprite for each texture of one store.
#[derive(Default)]
pub(crate) struct Sprites {
    store: Option<Revision>,
    entries: Vec<Entry>,
}

impl Sprites {
    pub fn sync(&mut self, store: &Store) {
        if self.store.replace(store.identity()) != Some(store.identity()) {
            self.entries.clear();
        }
        let added = store.textures()[self.entries.len()..].iter();
        self.entries
            .extend(added.map(|texture| Entry { plain: Sprite::new(texture.clone()), flipped: <_>::default() }));
    }

    #[inline(always)]
    pub fn get(&self, SpriteId(id): SpriteId) -> &Sprite {
        let Entry { plain, flipped } = &self.entries[id as usize >> 3];
        match id as usize & 7 {
            0 => plain,
            way => flipped[way - 1].get_or_init(|| {
                let orientation = Orientation { swap: way & 4 != 0, mirror_x: way & 2 != 0, mirror_y: way & 1 != 0 };
                let image = plain.texture.image().oriented(orientation);
                Box::new(Sprite::new(Texture::new(image, plain.texture.is_interlocking())))
            }),
        }
    }
}
