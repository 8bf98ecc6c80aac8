use std::sync::{Arc, OnceLock};

use crate::{Image, mipmap};

/// An image that quads and triangles show. Sampling stops at its edges, so nothing bleeds in from a neighbour.
#[derive(Clone, Debug)]
pub struct Texture {
    image: Image,
    interlocking: bool,
    levels: Arc<OnceLock<Vec<Image>>>,
}

impl Texture {
    /// The longest side that a texture may have, in texels. Larger pictures are drawn in parts.
    pub const MAX_SIDE: u32 = 1024;

    /// A texture of `image`, cut or padded to between 1 and [`Self::MAX_SIDE`] texels a side.
    ///
    /// An `interlocking` texture has a shape, such as a diamond, that must meet its neighbours with no seam.
    /// Filtering changes only its colours; alpha always comes from the nearest texel.
    pub fn new(image: Image, interlocking: bool) -> Self {
        let size = image.size().map(|side| side.clamp(1, Self::MAX_SIDE));
        let image = if size == image.size() { image } else { image.crop([0, 0], size) };
        let interlocking = interlocking && image.pixels().iter().any(|pixel| pixel.alpha() < 255);
        Self { image, interlocking, levels: Arc::default() }
    }

    /// A texture of all of `image`, halved as often as it takes to fit.
    pub fn reduced(image: Image) -> Self {
        let fits = |image: &Image| image.width().max(image.height()) <= Self::MAX_SIDE;
        let smaller = (!fits(&image)).then(|| mipmap::levels(&image, false).into_iter().find(fits)).flatten();
        Self::new(smaller.unwrap_or(image), false)
    }

    /// Its texels.
    #[inline]
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Whether its alpha is left unfiltered.
    #[inline]
    pub fn is_interlocking(&self) -> bool {
        self.interlocking
    }

    /// What filtering reads: full size first, then halving down to 1×1. They are made on first use.
    ///
    /// An interlocking texture's levels are opaque, with its colours spread over its clear parts.
    #[inline]
    pub fn levels(&self) -> &[Image] {
        self.levels.get_or_init(|| mipmap::levels(&self.image, self.interlocking))
    }

    /// The level to read where one pixel covers `area` texels of the full size. It may be past the last level.
    #[inline]
    pub fn level_for(area: f32) -> usize {
        // Changing level at 1.67 texels a pixel, and not at 2, keeps common zooms away from the boundary.
        ((area * 1.44).max(1.0).to_bits() as usize >> 23).saturating_sub(127) / 2
    }
}
