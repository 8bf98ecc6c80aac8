//! Cell, world and screen positions are distinct types, so that one cannot be passed for another.

use euclid::{Box2D, Point2D, Size2D, Vector2D};

/// The unit of a map's cells.
#[derive(Debug)]
pub enum CellSpace {}
/// The unit of a map's unscaled picture: pixels, with y down.
#[derive(Debug)]
pub enum WorldSpace {}
/// The unit of a window or picture: physical pixels from its top left.
#[derive(Debug)]
pub enum ScreenSpace {}
/// The unit in which a map's file places objects. [`Grid::object_to_world`](crate::Grid::object_to_world) projects it.
#[derive(Debug)]
pub enum ObjectSpace {}
/// The unit of an image: its own pixels.
#[derive(Debug)]
pub enum ImageSpace {}

/// A cell's column and row.
pub type Cell = Point2D<i32, CellSpace>;
/// The cells from `min` up to, but not including, `max`.
pub type CellRect = Box2D<i32, CellSpace>;
/// A position in world pixels.
pub type WorldPos = Point2D<f64, WorldSpace>;
/// A displacement in world pixels.
pub type WorldVec = Vector2D<f64, WorldSpace>;
/// An area in world pixels.
pub type WorldRect = Box2D<f64, WorldSpace>;
/// A position in screen pixels.
pub type ScreenPos = Point2D<f64, ScreenSpace>;
/// A displacement in screen pixels.
pub type ScreenVec = Vector2D<f64, ScreenSpace>;
/// The size of a window or picture in screen pixels.
pub type ScreenSize = Size2D<u32, ScreenSpace>;
/// A position as a map's file gives it for an object.
pub type ObjectPos = Point2D<f64, ObjectSpace>;
/// A size in image pixels.
pub type ImageSize = Size2D<u32, ImageSpace>;
/// A part of an image, in its pixels.
pub type ImageRect = Box2D<u32, ImageSpace>;

/// Cells lie within this many columns and rows of the origin, so that sums of coordinates fit an `i32`.
pub const CELL_LIMIT: i32 = 1 << 29;

/// The whole number at or below `value`, held within [`CELL_LIMIT`].
pub(crate) fn floor_to_cell(value: f64) -> i32 {
    (value.floor() as i32).clamp(-CELL_LIMIT, CELL_LIMIT)
}

/// The four corners of `area`, clockwise from the top left.
#[inline]
pub fn corners<T: Copy, U>(area: Box2D<T, U>) -> [Point2D<T, U>; 4] {
    [area.min, Point2D::new(area.max.x, area.min.y), area.max, Point2D::new(area.min.x, area.max.y)]
}
