//! The grid and the wireframe. A line is a strip with a soft texture, so that it has a depth at each end.

use quadrel_paint::{Image, Mesh, Pixel, Texture, TextureId, Vertex};

use super::survey::{Plot, Survey};
use crate::overlay::GRID_COLOR;

const WIRE_COLOR: Pixel = Pixel(0xff38_b878);

/// Clear, white, clear. Stretched over two pixels and filtered, it is a smooth line one pixel wide.
pub(super) fn texture() -> Texture {
    Texture::new(Image::from_fn(1, 3, |_, y| if y == 1 { Pixel::WHITE } else { Pixel::CLEAR }), false)
}

pub(super) struct Pen {
    pub texture: TextureId,
    pub hairline: f32,
    /// Whether it draws every edge of every triangle, and not only the cells' outlines.
    pub wireframe: bool,
}

impl Pen {
    fn line(&self, mesh: &mut Mesh, plot: &Plot, ends: [(usize, f64); 2]) {
        let [from, to] = ends.map(|(corner, height)| plot.vertex(corner, height, [0.5; 2], self.texture));
        let along = [0, 1].map(|axis| to.position[axis] - from.position[axis]);
        if along != [0.0; 2] {
            let widen = self.hairline / along[0].hypot(along[1]);
            let edge = |end: Vertex, side: f32| {
                let position = [end.position[0] - along[1] * widen * side, end.position[1] + along[0] * widen * side];
                (
                    Vertex { position, uv: [0.5, 0.5 + side / 3.0], ..end },
                    if self.wireframe { WIRE_COLOR } else { GRID_COLOR },
                )
            };
            mesh.add_fan([edge(from, -1.0), edge(to, -1.0), edge(to, 1.0), edge(from, 1.0)]);
        }
    }

    pub fn draw(&self, survey: &Survey<'_>) -> Mesh {
        let mut mesh = Mesh::default();
        for (index, plot) in survey.inner() {
            let (sides, top) = (plot.facet.sides, |corner: usize| (corner, plot.facet.heights[corner]));
            for ends @ [a, b] in (0..sides).map(|side| [top(side), top(plot.next(side))]) {
                // Two cells that are joined share a side, and one of them draws it.
                if a.0 < sides / 2 || survey.beyond(index, a.0) != Some([a.1, b.1]) {
                    self.line(&mut mesh, plot, ends);
                }
            }
            if !self.wireframe {
                continue;
            }
            plot.facet
                .triangles()
                .skip(1)
                .for_each(|[hub, corner, _]| self.line(&mut mesh, plot, [top(hub), top(corner)]));
            for [a, b] in survey.front_sides(plot) {
                let beyond = survey.beyond(index, a);
                let feet =
                    [0, 1].map(|end| ([a, b][end], beyond.map_or(0.0, |heights| heights[end]).min(top([a, b][end]).1)));
                feet.iter().for_each(|&foot| self.line(&mut mesh, plot, [top(foot.0), foot]));
                if beyond.is_none() && feet != [top(a), top(b)] {
                    self.line(&mut mesh, plot, feet);
                }
            }
        }
        mesh
    }
}
