use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use crate::Pixel;

/// Rows of the usual tile widths then start on a cache line, and a vector's load does not straddle two.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([Pixel; 16]);

/// One of the eight ways to lay a rectangle down: x and y are swapped first, and then mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    /// Swaps x and y.
    pub swap: bool,
    /// Mirrors left and right.
    pub mirror_x: bool,
    /// Mirrors top and bottom.
    pub mirror_y: bool,
}

/// A rectangle of premultiplied pixels, row by row from the top. Clones share them until one is changed.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    lines: Arc<[CacheLine]>,
}

impl Image {
    /// At least this many clear pixels follow the last row in [`Self::padded`].
    pub const PADDING: usize = 32;

    /// A clear image.
    pub fn new(width: u32, height: u32) -> Self {
        let lines = (width as usize * height as usize + Self::PADDING).div_ceil(16);
        Self { width, height, lines: std::iter::repeat_n(CacheLine::zeroed(), lines).collect() }
    }

    /// An image whose pixel at each x and y is `pixel(x, y)`.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> Pixel) -> Self {
        let mut image = Self::new(width, height);
        for y in 0..height {
            (0..).zip(image.row_mut(y)).for_each(|(x, target)| *target = pixel(x, y));
        }
        image
    }

    /// Its width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Its height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Its width and height in pixels.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// All its pixels.
    #[inline]
    pub fn pixels(&self) -> &[Pixel] {
        &bytemuck::cast_slice(&self.lines)[..self.width as usize * self.height as usize]
    }

    /// All its pixels, to change.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        &mut bytemuck::cast_slice_mut(Arc::make_mut(&mut self.lines))[..self.width as usize * self.height as usize]
    }

    /// All its pixels and then [`Self::PADDING`] more, so that whole SIMD vectors can be read from any pixel.
    #[inline]
    pub fn padded(&self) -> &[u32] {
        bytemuck::cast_slice(&self.lines)
    }

    /// The pixel at `x` and `y`; clear outside the image.
    #[inline]
    pub fn get(&self, x: u32, y: u32) -> Pixel {
        if x < self.width && y < self.height { self.row(y)[x as usize] } else { Pixel::CLEAR }
    }

    /// Row `y`, which must exist.
    #[inline]
    pub fn row(&self, y: u32) -> &[Pixel] {
        &self.pixels()[y as usize * self.width as usize..][..self.width as usize]
    }

    /// Row `y`, which must exist, to change.
    pub fn row_mut(&mut self, y: u32) -> &mut [Pixel] {
        let width = self.width as usize;
        &mut self.pixels_mut()[y as usize * width..][..width]
    }

    /// A copy of the part that starts at `corner`. What lies outside this image is clear.
    pub fn crop(&self, corner: [u32; 2], [width, height]: [u32; 2]) -> Self {
        let mut part = Self::new(width, height);
        let left = corner[0].min(self.width) as usize;
        let count = (self.width as usize - left).min(width as usize);
        for (y, source_y) in (0..height).zip(corner[1]..self.height) {
            part.row_mut(y)[..count].copy_from_slice(&self.row(source_y)[left..][..count]);
        }
        part
    }

    /// Copies `source` in, with its top left at `corner`. It must fit.
    pub fn paste(&mut self, source: &Self, corner: [u32; 2]) {
        for y in 0..source.height {
            self.row_mut(corner[1] + y)[corner[0] as usize..][..source.width as usize].copy_from_slice(source.row(y));
        }
    }

    /// A copy laid down another way.
    pub fn oriented(&self, Orientation { swap, mirror_x, mirror_y }: Orientation) -> Self {
        let (width, height) = if swap { (self.height, self.width) } else { (self.width, self.height) };
        Self::from_fn(width, height, |x, y| {
            let (x, y) = (if mirror_x { width - 1 - x } else { x }, if mirror_y { height - 1 - y } else { y });
            if swap { self.get(y, x) } else { self.get(x, y) }
        })
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Image({}×{})", self.width, self.height)
    }
}
