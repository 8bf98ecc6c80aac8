//! The meshes of 16×16 sites, kept until they are edited or have long been out of view.

use quadrel_paint::{Batch, BatchId, Mesh, Pixel, Store};
use quadrel_world::{Corner, WorldPos, WorldRect};

use super::mesher::Built;
use super::survey::{SIDE, Survey};

struct Part {
    batch: BatchId,
    /// Which of the chunk's corners each vertex belongs to.
    corners: Vec<u16>,
    /// The colours that it was built with, once a game has recoloured it.
    own_colors: Vec<Pixel>,
}

pub(super) struct Chunk {
    pub origin: WorldPos,
    /// Around all that it draws.
    pub bounds: WorldRect,
    /// The frame that last showed it.
    pub seen: u64,
    pub vertices: usize,
    /// Its lines, and the width that they were built with.
    pub lines: Option<(BatchId, f64)>,
    /// One for each of the terrain's passes; none where that has nothing here.
    parts: Vec<Option<Part>>,
}

impl Chunk {
    pub fn new(survey: &Survey<'_>, meshes: Vec<Built>, store: &mut Store) -> Self {
        let positions = meshes
            .iter()
            .flat_map(|built| &built.mesh.vertices)
            .map(|vertex| WorldPos::from(vertex.position.map(f64::from)));
        let raised = survey.inner().flat_map(|(_, plot)| {
            (0..plot.facet.sides).map(|at| plot.shown[at].to_point() - euclid::vec2(0.0, plot.facet.heights[at]))
        });
        let bounds = WorldRect::from_points(positions.chain(raised)).translate(survey.origin.to_vector());
        let vertices = meshes.iter().map(|built| built.corners.len()).sum();
        let parts = meshes.into_iter().map(|Built { mesh, corners }| {
            (!corners.is_empty()).then(|| Part {
                batch: store.add_batch(Batch::Mesh(mesh)),
                corners,
                own_colors: Vec::new(),
            })
        });
        Self { origin: survey.origin, bounds, seen: 0, vertices, lines: None, parts: parts.collect() }
    }

    pub fn batch(&self, pass: usize) -> Option<BatchId> {
        self.parts[pass].as_ref().map(|part| part.batch)
    }

    pub fn set_lines(&mut self, store: &mut Store, lines: Option<(Mesh, f64)>) {
        if let Some((batch, _)) = self.lines.take() {
            store.remove_batch(batch);
        }
        self.lines = lines.map(|(mesh, width)| (store.add_batch(Batch::Mesh(mesh)), width));
    }

    /// Multiplies its own colours by `tint`, which is asked once for each corner. `corner` names one by column and row.
    pub fn recolor(
        &mut self,
        store: &mut Store,
        corner: impl Fn(i32, i32) -> Corner,
        tint: &mut impl FnMut(Corner) -> Pixel,
    ) {
        let mut tints = [None; ((SIDE + 1) * (SIDE + 1)) as usize];
        for Part { batch, corners, own_colors } in self.parts.iter_mut().flatten() {
            let Some(colors) = store.colors_mut(*batch) else { continue };
            if own_colors.is_empty() {
                own_colors.extend_from_slice(colors);
            }
            for ((color, own), &index) in colors.iter_mut().zip(&*own_colors).zip(&*corners) {
                let ask = || tint(corner(i32::from(index) % (SIDE + 1), i32::from(index) / (SIDE + 1)));
                *color = own.tinted(*tints[usize::from(index)].get_or_insert_with(ask));
            }
        }
    }

    pub fn release(mut self, store: &mut Store) {
        self.set_lines(store, None);
        self.parts.iter().flatten().for_each(|part| _ = store.remove_batch(part.batch));
    }
}
