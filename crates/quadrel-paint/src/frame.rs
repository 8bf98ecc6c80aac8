use crate::{Batch, BatchId, Mapping, Pixel, Store};

/// How a texture is read where its texels and the pixels differ in size.
///
/// An upright quad at one texel a pixel is always copied as it is, even between pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// The texel under the sample point.
    Nearest,
    /// Enlarged, texels keep hard edges, and only a pixel that straddles two is mixed. Reduced, as `Smooth`.
    #[default]
    Crisp,
    /// Bilinear, from the level that [`Texture::level_for`](crate::Texture::level_for) names.
    Smooth,
}

/// How colours combine with those beneath: the formulas of CSS compositing, on premultiplied sRGB values of 8 bits.
///
/// `Add` sums all four channels and clamps them. With any mode but `Normal`, `Add` and `Screen`, the visible triangles
/// of one draw must not overlap; quads may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are the standard ones")]
pub enum Blend {
    #[default]
    Normal,
    Add,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
}

/// How a draw uses the depth buffer, which starts each frame infinitely far away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Depth {
    /// Not at all.
    #[default]
    Off,
    /// Pixels behind what has been written are left out.
    Test,
    /// As `Test`, and the pixels that triangles draw write their depth, even where they are clear. Quads only test.
    Write,
}

/// One batch, and how to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    /// What to draw. A batch that has been removed draws nothing.
    pub batch: BatchId,
    /// Where to draw it.
    pub mapping: Mapping,
    /// Multiplies every colour.
    pub tint: Pixel,
    /// How far each blended pixel replaces the one beneath, from 0 to 1.
    pub opacity: f32,
    /// How colours combine with those beneath.
    pub blend: Blend,
    /// How textures are read.
    pub filter: Filter,
    /// Whether slanted quads fade over the pixel at their edges.
    pub soft_edges: bool,
    /// How it uses the depth buffer.
    pub depth: Depth,
    /// Added to every depth in the batch.
    pub depth_shift: f32,
}

impl Draw {
    /// Draws `batch` as it is.
    pub fn new(batch: BatchId, mapping: Mapping) -> Self {
        Self {
            batch,
            mapping,
            tint: Pixel::WHITE,
            opacity: 1.0,
            blend: Blend::Normal,
            filter: Filter::default(),
            soft_edges: false,
            depth: Depth::Off,
            depth_shift: 0.0,
        }
    }

    /// How it uses the depth buffer for `batch`.
    pub fn depth_for(&self, batch: &Batch) -> Depth {
        if self.depth == Depth::Write && matches!(batch, Batch::Quads(_)) { Depth::Test } else { self.depth }
    }

    /// The colour that multiplies the source, and the share of the blended result that is kept.
    ///
    /// Every blend but `Add`, which clamps, gives the same result with the opacity folded into the tint.
    pub fn tint_and_mix(&self) -> (Pixel, f32) {
        match self.blend {
            Blend::Add => (self.tint, self.opacity.clamp(0.0, 1.0)),
            _ => (self.tint.faded(self.opacity), 1.0),
        }
    }
}

/// One picture, as plain data.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// What it starts as.
    pub clear: Pixel,
    /// What is drawn over that, in order.
    pub draws: &'a [Draw],
    /// No shifted depth is further from 0 than this.
    pub depth_reach: f32,
    /// The batches and textures that the draws name.
    pub store: &'a Store,
}

impl Frame<'_> {
    /// Whether any draw needs a depth buffer.
    pub fn uses_depth(&self) -> bool {
        self.draws.iter().any(|draw| draw.depth != Depth::Off)
    }
}
