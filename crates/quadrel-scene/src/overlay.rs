//! The grid and the highlighted cell.

use quadrel_paint::{Batch, BatchId, Depth, Draw, Mesh, Pixel, Quad, Store, TextureId, Vertex};
use quadrel_world::{Cell, CellRect, Grid, WorldPos};

use crate::View;
use crate::patch::{Sink, mapping, narrow};
use crate::terrain::Land;

pub(crate) const GRID_COLOR: Pixel = Pixel(0x7000_0000);
const HIGHLIGHT_FILL: Pixel = Pixel(0x4848_4430);
const HIGHLIGHT_EDGE: Pixel = Pixel(0xffff_f0a0);

/// The grid fades out as cells shrink, and is gone before it would be only noise.
pub(crate) fn grid_opacity(grid: &Grid, view: &View) -> f32 {
    let size = grid.cell_size();
    ((size.x.min(size.y) / view.hairline() - 3.0) / 5.0).clamp(0.0, 1.0) as f32
}

fn sides(corners: &[WorldPos]) -> impl Iterator<Item = (WorldPos, WorldPos)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

pub(crate) fn build_grid(grid: &Grid, cells: CellRect, hairline: f64, sink: &mut Sink) {
    let near = grid.cells_around(sink.area).intersection_unchecked(&cells);
    for cell in near.y_range().flat_map(|y| near.x_range().map(move |x| Cell::new(x, y))) {
        let center = grid.center(cell);
        for (from, to) in sides(&grid.outline(cell)) {
            // Two cells share a side, and one of them draws it.
            let beyond = || grid.cell_at(center + (from - center) + (to - center));
            if (from.x, from.y) < (to.x, to.y) || !cells.contains(beyond()) {
                sink.line(from, to, hairline, GRID_COLOR);
            }
        }
    }
}

pub(crate) struct Highlight {
    fill: BatchId,
    edge: BatchId,
}

impl Highlight {
    pub fn new(store: &mut Store) -> Self {
        Self { fill: store.add_batch(Batch::Mesh(Mesh::default())), edge: store.add_batch(Batch::Quads(Vec::new())) }
    }

    /// Fills and outlines a cell. `bias` brings it in front of the ground, if there is a depth buffer.
    pub fn draws(
        &self,
        store: &mut Store,
        view: &View,
        land: Land<'_>,
        cell: Cell,
        bias: Option<f64>,
    ) -> Option<[Draw; 2]> {
        let (origin, facet) = (view.origin.floor(), land.ground.facet(land.ground.sites().site(cell), 1)?);
        let vertex = |corner: usize| {
            let [x, y] = narrow(land.projection.transform_point(facet.corners[corner]) - origin);
            Vertex {
                position: [x, y - facet.heights[corner] as f32],
                depth: y,
                uv: [0.0; 2],
                texture: TextureId::WHITE,
            }
        };
        if let Some(Batch::Mesh(mesh)) = store.batch_mut(self.fill) {
            mesh.clear();
            facet
                .triangles()
                .for_each(|triangle| mesh.add_fan(triangle.map(|corner| (vertex(corner), HIGHLIGHT_FILL))));
        }
        if let Some(Batch::Quads(quads)) = store.batch_mut(self.edge) {
            quads.clear();
            quads.extend((0..facet.sides).map(|side| [side, (side + 1) % facet.sides].map(vertex)).map(
                |[from, to]| Quad {
                    depth: from.depth.max(to.depth),
                    ..Quad::line(from.position, to.position, 2.0 * view.hairline() as f32, HIGHLIGHT_EDGE)
                },
            ));
        }
        let depth = if bias.is_some() { Depth::Test } else { Depth::Off };
        let depth_shift = (origin.y - view.origin.y + bias.unwrap_or(0.0) + 2.0 * view.hairline()) as f32;
        Some([self.fill, self.edge].map(|batch| Draw {
            soft_edges: true,
            depth,
            depth_shift,
            ..Draw::new(batch, mapping(view, origin))
        }))
    }
}
