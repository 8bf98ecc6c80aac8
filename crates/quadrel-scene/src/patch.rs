//! Quads that are built for the area around a view, and kept while the view stays inside it.

use quadrel_paint::{Batch, BatchId, Draw, Mapping, Pixel, Quad, Store, TextureId};
use quadrel_world::{ScreenVec, WorldPos, WorldRect, WorldVec};

use crate::View;

/// How far past the view quads are built, in screen pixels. More means rarer rebuilds and more to cull.
const MARGIN: f64 = 128.0;

/// A parallelogram: a corner, and the two sides that leave it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slab {
    pub origin: WorldPos,
    pub across: WorldVec,
    pub down: WorldVec,
}

impl Slab {
    pub fn rect(origin: WorldPos, size: WorldVec) -> Self {
        Self { origin, across: WorldVec::new(size.x, 0.0), down: WorldVec::new(0.0, size.y) }
    }

    /// The point that is these shares of the way across and down.
    pub fn at(&self, [across, down]: [f64; 2]) -> WorldPos {
        self.origin + self.across * across + self.down * down
    }

    /// The inverse of [`Self::at`].
    pub fn shares(&self, point: WorldPos) -> WorldVec {
        let offset = point - self.origin;
        WorldVec::new(offset.cross(self.down), self.across.cross(offset)) / self.across.cross(self.down)
    }

    pub fn bounds(&self) -> WorldRect {
        WorldRect::from_points([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|corner| self.at(corner)))
    }

    /// Turned clockwise about `pivot`.
    pub fn turned(&self, pivot: WorldPos, degrees: f64) -> Self {
        let turn = turn(degrees);
        Self { origin: pivot + turn(self.origin - pivot), across: turn(self.across), down: turn(self.down) }
    }

    /// A quad in a batch whose origin is at `batch_origin`.
    pub fn quad(&self, batch_origin: WorldPos, texture: TextureId, color: Pixel) -> Quad {
        let [origin, across, down] = [self.origin - batch_origin, self.across, self.down].map(narrow);
        Quad { origin, across, down, depth: 0.0, texture, color }
    }
}

/// Turns vectors clockwise. Quarter turns are exact, so that what they turn stays on the fast path.
pub(crate) fn turn(degrees: f64) -> impl Fn(WorldVec) -> WorldVec {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (sin, cos) = if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
    move |vector| WorldVec::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos)
}

#[inline]
pub(crate) fn narrow(vector: WorldVec) -> [f32; 2] {
    [vector.x as f32, vector.y as f32]
}

/// Maps a batch whose origin is at `batch_origin`, a whole pixel, relative to the view. Large numbers cancel in `f64`.
pub(crate) fn mapping(view: &View, batch_origin: WorldPos) -> Mapping {
    let base = view.origin.floor();
    Mapping {
        shift: narrow(batch_origin - base),
        scale: view.scale.map(|scale| scale as f32),
        offset: view.to_screen(base).to_array().map(|offset| offset as f32),
    }
}

/// Takes the quads of one patch.
pub(crate) struct Sink {
    /// What need not be drawn outside this may be left out.
    pub area: WorldRect,
    /// Where the quads' origin is.
    pub origin: WorldPos,
    pub quads: Vec<Quad>,
}

impl Sink {
    pub fn line(&mut self, from: WorldPos, to: WorldPos, width: f64, color: Pixel) {
        if WorldRect::from_points([from, to]).inflate(width, width).intersects(&self.area) {
            self.quads.push(Quad::line(narrow(from - self.origin), narrow(to - self.origin), width as f32, color));
        }
    }
}

#[derive(Default)]
pub(crate) struct Patch {
    built: Option<Built>,
}

struct Built {
    batch: BatchId,
    area: WorldRect,
    origin: WorldPos,
    variant: f64,
}

impl Patch {
    /// A draw of what `view` shows of content that lies within `extent`, and the origin of its quads.
    /// It calls `build` only if it must.
    ///
    /// `variant` is whatever else the quads depend on, such as the width of lines.
    pub fn draw(
        &mut self,
        store: &mut Store,
        view: &View,
        extent: WorldRect,
        variant: f64,
        build: impl FnOnce(&mut Store, &mut Sink),
    ) -> Option<(Draw, WorldPos)> {
        let Some(needed) = view.area().intersection(&extent) else {
            self.release(store);
            return None;
        };
        let margin = view.span((view.size.to_f64().to_vector() / 8.0).min(ScreenVec::splat(MARGIN)));
        let area = view.area().inflate(margin.x, margin.y).intersection_unchecked(&extent);
        let serves = |built: &Built| {
            built.variant == variant && built.area.contains_box(&needed) && built.area.area() <= 3.0 * area.area()
        };
        if !self.built.as_ref().is_some_and(serves) {
            let batch = self.built.as_ref().map_or_else(|| store.add_batch(Batch::Quads(Vec::new())), |it| it.batch);
            let mut sink = Sink { area, origin: area.min.floor(), quads: Vec::new() };
            swap_quads(store, batch, &mut sink.quads);
            sink.quads.clear();
            build(store, &mut sink);
            swap_quads(store, batch, &mut sink.quads);
            self.built = Some(Built { batch, area, origin: sink.origin, variant });
        }
        let built =
            self.built.as_ref().filter(|built| store.batch(built.batch).is_some_and(|batch| !batch.is_empty()))?;
        Some((Draw::new(built.batch, mapping(view, built.origin)), built.origin))
    }

    /// Frees its quads, so that the next draw builds them again.
    pub fn release(&mut self, store: &mut Store) {
        if let Some(built) = self.built.take() {
            store.remove_batch(built.batch);
        }
    }
}

fn swap_quads(store: &mut Store, batch: BatchId, other: &mut Vec<Quad>) {
    if let Some(Batch::Quads(quads)) = store.batch_mut(batch) {
        std::mem::swap(quads, other);
    }
}
