use crate::Pixel;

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

/// A rectangle of premultiplied pixels, row by row from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<Pixel>,
}

impl Image {
    /// How many clear pixels follow the last row in [`Self::padded`].
    pub const PADDING: usize = 32;

    /// A clear image.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, pixels: bytemuck::zeroed_vec(width as usize * height as usize + Self::PADDING) }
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
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels[..self.pixels.len() - Self::PADDING]
    }

    /// All its pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        let count = self.pixels.len() - Self::PADDING;
        &mut self.pixels[..count]
    }

    /// All its pixels and then [`Self::PADDING`] more, so that whole SIMD vectors can be read from any pixel.
    #[inline]
    pub fn padded(&self) -> &[u32] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// The pixel at `x` and `y`; clear outside the image.
    #[inline]
    pub fn get(&self, x: u32, y: u32) -> Pixel {
        if x < self.width && y < self.height { self.row(y)[x as usize] } else { Pixel::CLEAR }
    }

    /// Row `y`, which must exist.
    #[inline]
    pub fn row(&self, y: u32) -> &[Pixel] {
        &self.pixels[y as usize * self.width as usize..][..self.width as usize]
    }

    /// Row `y`, which must exist, to change.
    pub fn row_mut(&mut self, y: u32) -> &mut [Pixel] {
        &mut self.pixels[y as usize * self.width as usize..][..self.width as usize]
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
