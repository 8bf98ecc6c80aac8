//! Outlines of shape objects, which a game does not show.

use std::f64::consts::TAU;

use quadrel_paint::Pixel;
use quadrel_world::{Color, Grid, Object, ObjectLayer, Shape, WorldPos, WorldVec};

use crate::patch::{Sink, turn};
use crate::terrain::Land;
use crate::{Visibility, premultiplied};

/// Straight pieces in a full circle.
const STEPS: u32 = 48;

pub(crate) fn build(
    grid: &Grid,
    land: Option<Land<'_>>,
    layer: &ObjectLayer,
    visibility: &Visibility,
    hairline: f64,
    sink: &mut Sink,
) {
    let color = premultiplied(layer.color.unwrap_or(Color::rgb(200, 200, 204)));
    for object in layer.objects.iter().filter(|object| visibility.shows_object(object)) {
        let mut points = outline(grid, object, hairline);
        land.iter().for_each(|land| points.iter_mut().for_each(|point| *point = land.lift(*point).0));
        // The dark line beneath keeps the outline visible on any ground.
        for (color, width) in [(Pixel(0xa000_0000), 4.0 * hairline), (color, 2.0 * hairline)] {
            for pair in points.windows(2) {
                let overhang = (pair[1] - pair[0]).try_normalize().unwrap_or_default() * (width / 2.0);
                sink.line(pair[0] - overhang, pair[1] + overhang, width, color);
            }
        }
    }
}

/// The points of a line that runs round the object; none for a tile.
fn outline(grid: &Grid, object: &Object, hairline: f64) -> Vec<WorldPos> {
    let (pivot, turn) = (grid.object_to_world(object.position), turn(object.rotation));
    let size = object.size.to_vector().cast_unit();
    let on_ground = |point: WorldVec| grid.object_to_world(object.position + point.cast_unit()) - pivot;
    let half = size.abs() / 2.0;
    let offsets: Vec<WorldVec> = match &object.shape {
        Shape::Tile(_) => Vec::new(),
        Shape::Polyline(points) => points.iter().map(|point| on_ground(point.cast_unit())).collect(),
        Shape::Polygon(points) => {
            points.iter().chain(points.first()).map(|point| on_ground(point.cast_unit())).collect()
        }
        shape if *shape == Shape::Point || size == WorldVec::zero() => {
            rounded(WorldVec::zero(), WorldVec::splat(5.0 * hairline)).collect()
        }
        Shape::Ellipse => rounded(WorldVec::zero(), half).map(|point| on_ground(point + size / 2.0)).collect(),
        Shape::Capsule => {
            let radius = WorldVec::splat(half.x.min(half.y));
            rounded(half - radius, radius).map(|point| on_ground(point + size / 2.0)).collect()
        }
        Shape::Text(_) => boxed(size).collect(),
        _ => boxed(size).map(on_ground).collect(),
    };
    offsets.into_iter().map(|offset| pivot + turn(offset)).collect()
}

fn boxed(size: WorldVec) -> impl Iterator<Item = WorldVec> {
    [(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y), (0.0, 0.0)].into_iter().map(WorldVec::from)
}

/// An ellipse of `radii` about the origin, whose quarters are pulled `apart` in each direction.
fn rounded(apart: WorldVec, radii: WorldVec) -> impl Iterator<Item = WorldVec> {
    (0..=STEPS).map(move |step| {
        let (sin, cos) = ((f64::from(step) + 0.5) * TAU / f64::from(STEPS)).sin_cos();
        WorldVec::new(apart.x.copysign(cos) + radii.x * cos, apart.y.copysign(sin) + radii.y * sin)
    })
}
