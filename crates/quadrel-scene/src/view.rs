use quadrel_world::{ScreenPos, ScreenSize, ScreenVec, WorldPos, WorldRect, WorldVec};

/// The part of the world that one picture shows. A [`Camera`](crate::Camera) makes one for each frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// What is at the picture's top left.
    pub origin: WorldPos,
    /// Screen pixels for each world pixel, in x and y; above 0.
    pub scale: [f64; 2],
    /// The picture's size.
    pub size: ScreenSize,
    /// Screen pixels for each logical pixel, which sets the width of lines.
    pub pixel_ratio: f64,
}

impl View {
    /// A picture of `size` whose top left is at `origin`, enlarged `scale` times.
    pub fn new(origin: WorldPos, scale: f64, size: ScreenSize) -> Self {
        Self { origin, scale: [scale; 2], size, pixel_ratio: 1.0 }
    }

    /// What is at a position in the picture.
    pub fn to_world(&self, position: ScreenPos) -> WorldPos {
        self.origin + self.span(position.to_vector())
    }

    /// Where a world position is in the picture.
    pub fn to_screen(&self, position: WorldPos) -> ScreenPos {
        let offset = position - self.origin;
        ScreenPos::new(offset.x * self.scale[0], offset.y * self.scale[1])
    }

    /// The world pixels that a distance in the picture spans.
    pub fn span(&self, distance: ScreenVec) -> WorldVec {
        WorldVec::new(distance.x / self.scale[0], distance.y / self.scale[1])
    }

    /// All that the picture shows.
    pub fn area(&self) -> WorldRect {
        WorldRect::new(self.origin, self.to_world(self.size.to_f64().to_vector().to_point()))
    }

    /// The view of a part of this picture.
    pub fn part(&self, corner: [u32; 2], size: ScreenSize) -> Self {
        Self { origin: self.to_world(corner.map(f64::from).into()), size, ..*self }
    }

    /// The nearest displacement that is a whole number of screen pixels.
    pub(crate) fn snap(&self, displacement: WorldVec) -> WorldVec {
        self.span(ScreenVec::new(displacement.x * self.scale[0], displacement.y * self.scale[1]).round())
    }

    /// The same picture, in the coordinates of something whose origin is at `offset`.
    pub(crate) fn relative_to(&self, offset: WorldVec) -> Self {
        Self { origin: self.origin - offset, ..*self }
    }

    /// The width of the thinnest line that looks the same on every screen, in world pixels.
    pub(crate) fn hairline(&self) -> f64 {
        self.pixel_ratio.round().max(1.0) / self.scale[0].min(self.scale[1])
    }
}
