use std::ops::RangeInclusive;

use quadrel_world::{ScreenPos, ScreenSize, ScreenVec, WorldPos, WorldRect};

use crate::View;

/// Where a [`Camera`] may go.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CameraBounds {
    /// Anywhere.
    #[default]
    None,
    /// The middle of the picture stays in this area, as suits an editor.
    Center(WorldRect),
    /// The whole picture stays in this area, as suits a game. An area that is too small is centred.
    View(WorldRect),
}

/// Scrolls and zooms over a world.
///
/// Its views move by whole screen pixels. Scrolling therefore shifts the picture rigidly, with no shimmer at any zoom.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    center: WorldPos,
    zoom: f64,
    zoom_range: RangeInclusive<f64>,
    bounds: CameraBounds,
    size: ScreenSize,
    pixel_ratio: f64,
}

impl Camera {
    /// A camera at a zoom of 1, for a picture of `size`.
    pub fn new(center: WorldPos, size: ScreenSize) -> Self {
        Self { center, zoom: 1.0, zoom_range: 1.0 / 1024.0..=64.0, bounds: CameraBounds::None, size, pixel_ratio: 1.0 }
    }

    /// What is in the middle of the picture.
    pub fn center(&self) -> WorldPos {
        self.center
    }

    /// Logical pixels for each world pixel.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// Puts `center` in the middle of the picture, as far as the bounds allow.
    pub fn look_at(&mut self, center: WorldPos) {
        if !center.is_finite() {
            return;
        }
        let half_view = self.size.to_f64() / (2.0 * self.scale());
        let allowed = match self.bounds {
            CameraBounds::None => WorldRect::new(center, center),
            CameraBounds::Center(area) => area,
            CameraBounds::View(area) => {
                area.inflate(-half_view.width.min(area.width() / 2.0), -half_view.height.min(area.height() / 2.0))
            }
        };
        self.center = center.clamp(allowed.min, allowed.max);
    }

    /// Moves the camera by screen pixels; the picture moves the other way.
    pub fn scroll(&mut self, distance: ScreenVec) {
        self.look_at(self.center + distance.cast_unit() / self.scale());
    }

    /// Zooms about the middle of the picture.
    pub fn set_zoom(&mut self, zoom: f64) {
        self.zoom_about(self.middle(), zoom);
    }

    /// Zooms so that what is at `anchor` stays there.
    pub fn zoom_about(&mut self, anchor: ScreenPos, zoom: f64) {
        let (lever, before) = ((anchor - self.middle()).cast_unit(), self.scale());
        if !zoom.is_nan() {
            self.zoom = zoom.max(*self.zoom_range.start()).min(*self.zoom_range.end());
        }
        self.look_at(self.center + lever / before - lever / self.scale());
    }

    /// Limits the zoom. Both ends must be above 0.
    pub fn set_zoom_range(&mut self, range: RangeInclusive<f64>) {
        self.zoom_range = range;
        self.set_zoom(self.zoom);
    }

    /// Where it may go.
    pub fn bounds(&self) -> CameraBounds {
        self.bounds
    }

    /// Limits where it may go.
    pub fn set_bounds(&mut self, bounds: CameraBounds) {
        self.bounds = bounds;
        self.look_at(self.center);
    }

    /// Gives the picture's size, and the screen pixels for each logical pixel: 2 on many high-resolution screens.
    pub fn resize(&mut self, size: ScreenSize, pixel_ratio: f64) {
        (self.size, self.pixel_ratio) = (size, pixel_ratio);
        self.look_at(self.center);
    }

    /// What it shows now.
    pub fn view(&self) -> View {
        let scale = self.scale();
        let corner = (self.center * scale - self.middle().to_vector().cast_unit()).round();
        View { pixel_ratio: self.pixel_ratio, ..View::new(corner / scale, scale, self.size) }
    }

    fn scale(&self) -> f64 {
        self.zoom * self.pixel_ratio
    }

    fn middle(&self) -> ScreenPos {
        self.size.to_f64().to_vector().to_point() / 2.0
    }
}
