//! Textures as this back end wants them: already flipped, and knowing where they are clear.

use std::sync::{Arc, OnceLock};

use quadrel_paint::{Orientation, Revision, Store, Texture};

pub(crate) struct Sprite {
    pub texture: Arc<Texture>,
    /// For each row, its first texel that is not clear, and the one after its last.
    pub spans: Vec<[u16; 2]>,
    /// The least and greatest corner of the box around those spans.
    pub filled: [[u32; 2]; 2],
    pub opaque: bool,
}

impl Sprite {
    fn new(texture: Arc<Texture>) -> Self {
        let image = texture.image();
        let mut filled = [image.size(), [0, 0]];
        let spans = (0..image.height()).map(|y| {
            let row = image.row(y);
            let Some(start) = row.iter().position(|pixel| pixel.0 != 0) else { return [0, 0] };
            let end = row.len() - row.iter().rev().take_while(|pixel| pixel.0 == 0).count();
            filled = [[filled[0][0].min(start as u32), filled[0][1].min(y)], [filled[1][0].max(end as u32), y + 1]];
            [start as u16, end as u16]
        });
        let spans = spans.collect();
        let opaque = image.pixels().iter().fold(u32::MAX, |all, pixel| all & pixel.0) >> 24 == 255;
        Self { texture, spans, filled, opaque }
    }
}

struct Entry {
    plain: Sprite,
    /// Made when first drawn, so that a flipped tile is as fast as any other.
    flipped: [OnceLock<Box<Sprite>>; 7],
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
    pub fn get(&self, index: usize, orientation: Orientation) -> &Sprite {
        let Entry { plain, flipped } = &self.entries[index];
        let Orientation { swap, mirror_x, mirror_y } = orientation;
        match usize::from(swap) * 4 + usize::from(mirror_x) * 2 + usize::from(mirror_y) {
            0 => plain,
            way => flipped[way - 1].get_or_init(|| {
                let image = plain.texture.image().oriented(orientation);
                Box::new(Sprite::new(Arc::new(Texture::new(image, plain.texture.is_interlocking()))))
            }),
        }
    }
}
