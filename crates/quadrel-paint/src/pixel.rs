use bytemuck::{Pod, Zeroable};

/// An sRGB colour with premultiplied alpha, as `0xAARRGGBB`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Pixel(pub u32);

impl Pixel {
    /// No colour at all.
    pub const CLEAR: Self = Self(0);
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self(u32::MAX);

    /// From red, green, blue and alpha that are already premultiplied.
    #[inline]
    pub const fn from_channels([r, g, b, a]: [u8; 4]) -> Self {
        Self(u32::from_be_bytes([a, r, g, b]))
    }

    /// Premultiplied red, green, blue and alpha.
    #[inline]
    pub const fn channels(self) -> [u8; 4] {
        let [a, r, g, b] = self.0.to_be_bytes();
        [r, g, b, a]
    }

    /// From red, green, blue and straight alpha, as image files hold them.
    #[inline]
    pub fn from_straight([r, g, b, a]: [u8; 4]) -> Self {
        Self::from_channels([multiply(r, a), multiply(g, a), multiply(b, a), a])
    }

    /// Red, green, blue and straight alpha, as image files hold them.
    #[inline]
    pub fn to_straight(self) -> [u8; 4] {
        let [r, g, b, a] = self.channels();
        if a == 255 || a == 0 {
            return [r, g, b, a];
        }
        let divide = |channel: u8| ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8;
        [divide(r), divide(g), divide(b), a]
    }

    /// 0 is clear and 255 opaque.
    #[inline]
    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// Multiplies channel by channel.
    #[inline]
    pub fn tinted(self, tint: Self) -> Self {
        let (own, tint) = (self.channels(), tint.channels());
        Self::from_channels(std::array::from_fn(|channel| multiply(own[channel], tint[channel])))
    }

    /// Laid over `beneath`.
    pub fn over(self, beneath: Self) -> Self {
        let (own, beneath) = (self.channels(), beneath.channels());
        Self::from_channels(std::array::from_fn(|channel| {
            own[channel].saturating_add(multiply(beneath[channel], !own[3]))
        }))
    }

    /// Multiplies every channel by `opacity`, from 0 to 1.
    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        Self::from_channels(self.channels().map(|channel| (f32::from(channel) * opacity.min(1.0) + 0.5) as u8))
    }
}

impl std::fmt::Debug for Pixel {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Pixel({:#010x})", self.0)
    }
}

/// `a * b / 255`, rounded to nearest.
#[inline]
fn multiply(a: u8, b: u8) -> u8 {
    let product = u32::from(a) * u32::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}
