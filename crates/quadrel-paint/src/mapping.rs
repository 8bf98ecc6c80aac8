/// Takes a batch's units to pixels: `(position + shift) * scale + offset`.
///
/// Batches that must meet with no seam share `scale` and `offset`, and differ in a `shift` that adds exactly.
///
/// A pixel belongs to a quad if its sample point does. That point lies [`Self::NUDGE`] above and left of the pixel's
/// centre, so that edges at common zooms never fall on it. A triangle's corners are first snapped to
/// [`Self::SUBPIXELS`] steps a pixel; it owns the pixel centres inside it and those on its top and left edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mapping {
    /// Added first, in the batch's units.
    pub shift: [f32; 2],
    /// Pixels a unit; above 0.
    pub scale: [f32; 2],
    /// Added last, in pixels.
    pub offset: [f32; 2],
}

impl Mapping {
    /// The batch's units are pixels.
    pub const IDENTITY: Self = Self { shift: [0.0; 2], scale: [1.0; 2], offset: [0.0; 2] };
    /// In pixels.
    pub const NUDGE: f32 = 1.0 / 256.0;
    /// The precision that every graphics card offers.
    pub const SUBPIXELS: f32 = 16.0;

    /// The sample point of pixel `p` lies at `(p + start) * step` in shifted units. This is `start`, in x and y.
    #[inline]
    pub fn start(&self) -> [f32; 2] {
        self.offset.map(|offset| 0.5 - Self::NUDGE - offset)
    }

    /// Units a pixel, in x and y.
    #[inline]
    pub fn step(&self) -> [f32; 2] {
        self.scale.map(f32::recip)
    }
}
