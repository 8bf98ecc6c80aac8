use etagere::{AtlasAllocator, size2};

use crate::{Image, Pixel, Texture};

/// Where a texture lies in an [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AtlasSlot {
    /// Which page.
    pub page: u32,
    /// The top left of its block, in texels.
    pub corner: [u32; 2],
}

/// Packs textures into square pages that every graphics card can hold.
///
/// A texture's block has its full size on the left, and its smaller levels stacked to the right of that.
#[derive(Default)]
pub struct Atlas {
    pages: Vec<AtlasAllocator>,
}

impl Atlas {
    /// The side of a page in texels: the most that WebGL2 promises.
    pub const PAGE_SIDE: u32 = 2048;

    /// How many pages are in use.
    pub fn page_count(&self) -> u32 {
        self.pages.len() as u32
    }

    /// Finds room for `texture`, on a new page if need be.
    pub fn insert(&mut self, texture: &Texture) -> AtlasSlot {
        let [width, height] = block_size(texture.image().size()).map(|side| side as i32);
        let mut page = 0;
        loop {
            if page == self.pages.len() {
                self.pages.push(AtlasAllocator::new(size2(Self::PAGE_SIDE as i32, Self::PAGE_SIDE as i32)));
            }
            if let Some(room) = self.pages[page].allocate(size2(width, height)) {
                return AtlasSlot { page: page as u32, corner: room.rectangle.min.to_u32().to_array() };
            }
            page += 1;
        }
    }

    /// The texels to put at a texture's slot.
    ///
    /// An interlocking texture's full size holds its spread colours, not premultiplied, with its own alpha.
    pub fn block(texture: &Texture) -> Image {
        let image = texture.image();
        let [width, height] = block_size(image.size());
        let mut block = Image::new(width, height);
        for (level, texels) in (0..).zip(texture.levels()) {
            block.paste(texels, level_corner(image.size(), level));
        }
        if texture.is_interlocking() {
            for y in 0..image.height() {
                for (spread, own) in block.row_mut(y).iter_mut().zip(image.row(y)) {
                    *spread = Pixel(spread.0 & 0x00ff_ffff | own.0 & 0xff00_0000);
                }
            }
        }
        block
    }
}

/// Where a level starts within its block. A shader can work this out with no loop.
fn level_corner([width, height]: [u32; 2], level: u32) -> [u32; 2] {
    level.checked_sub(1).map_or([0, 0], |above| [width, height - (height >> above) + above])
}

fn block_size(size @ [width, height]: [u32; 2]) -> [u32; 2] {
    let last = width.max(height).ilog2();
    [width + (width / 2).max(1), height.max(level_corner(size, last)[1] + 1)]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn blocks_stay_on_their_pages_and_apart(sizes in prop::collection::vec([1..=1024u32, 1..=1024u32], 1..20)) {
            let mut atlas = Atlas::default();
            let mut placed: Vec<(AtlasSlot, [u32; 2])> = Vec::new();
            for size in sizes {
                let slot = atlas.insert(&Texture::new(Image::new(size[0], size[1]), false));
                let end = [0, 1].map(|axis| slot.corner[axis] + block_size(size)[axis]);
                prop_assert!(end.iter().all(|&end| end <= Atlas::PAGE_SIDE));
                for (other, other_end) in placed.iter().filter(|(other, _)| other.page == slot.page) {
                    prop_assert!((0..2).any(|a| end[a] <= other.corner[a] || other_end[a] <= slot.corner[a]));
                }
                placed.push((slot, end));
            }
        }

        #[test]
        fn no_level_overwrites_another(width in 1..70u32, height in 1..70u32) {
            let texture = Texture::new(Image::from_fn(width, height, |_, _| Pixel::WHITE), false);
            let texels: usize = texture.levels().iter().map(|level| level.pixels().len()).sum();
            let block = Atlas::block(&texture);
            prop_assert_eq!(block.pixels().iter().filter(|&&pixel| pixel == Pixel::WHITE).count(), texels);
        }
    }
}
