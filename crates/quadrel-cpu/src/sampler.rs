//! Which texels a sample reads, and with what weights.

use fearless_simd::prelude::*;
use quadrel_paint::{Filter, Image, Texture};

use crate::lanes::{self, Floats, Pixels};

/// Two neighbouring texels along one axis, and the weight of the second, up to 256.
#[derive(Clone, Copy)]
pub(crate) struct Taps<S: Simd> {
    pub first: Pixels<S>,
    pub second: Pixels<S>,
    pub weight: Pixels<S>,
}

/// One level of a texture, as one primitive filters it.
#[derive(Clone, Copy)]
pub(crate) struct Filtered<'a> {
    pub level: &'a Image,
    /// This level's texels for each of the full size's, in x and y.
    shrink: [f32; 2],
    /// How much faster than bilinear the weight goes from one texel to the next, in x and y.
    sharpness: [f32; 2],
}

impl<'a> Filtered<'a> {
    /// `rates` is the texels that pass in a pixel along each of the texture's axes, and `area` those under a pixel.
    #[inline(always)]
    pub fn new(texture: &'a Texture, filter: Filter, rates: [f32; 2], area: f32) -> Option<Self> {
        let size = texture.image().size();
        if filter == Filter::Nearest || size == [1, 1] {
            return None;
        }
        let levels = texture.levels();
        let level = &levels[Texture::level_for(area).min(levels.len() - 1)];
        let shrink = [level.width() as f32 / size[0] as f32, level.height() as f32 / size[1] as f32];
        let most = if filter == Filter::Crisp { 1e4 } else { 1.0 };
        let sharpness = [rates[0].recip().clamp(1.0, most), rates[1].recip().clamp(1.0, most)];
        Some(Self { level, shrink, sharpness })
    }

    /// The taps for `positions`, which are in texels of the full size.
    #[inline(always)]
    pub fn taps<S: Simd>(&self, axis: usize, positions: Floats<S>) -> Taps<S> {
        let last = self.level.size()[axis] - 1;
        let positions = lanes::within::<S>(positions * self.shrink[axis] - 0.5, last as f32);
        let floor = positions.floor();
        let weight = ((positions - floor - 0.5) * self.sharpness[axis] + 0.5) * 256.0 + 0.5;
        let first = lanes::whole::<S>(floor);
        Taps { first, second: (first + 1).min(last), weight: lanes::whole::<S>(lanes::within::<S>(weight, 256.0)) }
    }
}

/// The texels that hold `positions` along one axis of `image`.
#[inline(always)]
pub(crate) fn nearest<S: Simd>(image: &Image, axis: usize, positions: Floats<S>) -> Pixels<S> {
    lanes::whole::<S>(lanes::within::<S>(positions, (image.size()[axis] - 1) as f32))
}
