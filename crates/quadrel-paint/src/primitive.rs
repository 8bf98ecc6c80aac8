use bytemuck::{Pod, Zeroable};

use crate::{Orientation, Pixel, TextureId};

/// A parallelogram that shows a whole texture. Positions are in its batch's units.
///
/// A quad whose sides are level and upright is the fast path, however it is flipped.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Where the texture's top left goes.
    pub origin: [f32; 2],
    /// From there to the texture's top right.
    pub across: [f32; 2],
    /// From there to the texture's bottom left.
    pub down: [f32; 2],
    /// How near it is; greater is nearer.
    pub depth: f32,
    /// What it shows.
    pub texture: TextureId,
    /// Multiplies the texture.
    pub color: Pixel,
}

impl Quad {
    /// An upright rectangle with no tint.
    pub fn rect(corner: [f32; 2], [width, height]: [f32; 2], texture: TextureId) -> Self {
        Self { origin: corner, across: [width, 0.0], down: [0.0, height], depth: 0.0, texture, color: Pixel::WHITE }
    }

    /// A line of plain colour, `width` units wide, with square ends at `from` and `to`.
    pub fn line(from: [f32; 2], to: [f32; 2], width: f32, color: Pixel) -> Self {
        let across = [to[0] - from[0], to[1] - from[1]];
        let widen = width / across[0].hypot(across[1]).max(f32::MIN_POSITIVE);
        let down = [-across[1] * widen, across[0] * widen];
        let origin = [from[0] - down[0] / 2.0, from[1] - down[1] / 2.0];
        Self { origin, across, down, depth: 0.0, texture: TextureId::WHITE, color }
    }

    /// How the texture lies, if the quad's sides are level and upright.
    #[inline]
    pub fn upright(&self) -> Option<Orientation> {
        let Self { across, down, .. } = self;
        let (plain, swap) = (across[1] == 0.0 && down[0] == 0.0, across[0] == 0.0 && down[1] == 0.0);
        (plain || swap).then(|| Orientation {
            swap: !plain,
            mirror_x: across[0] + down[0] < 0.0,
            mirror_y: across[1] + down[1] < 0.0,
        })
    }

    /// The least and the greatest corner of the box around it.
    #[inline]
    pub fn bounds(&self) -> [[f32; 2]; 2] {
        let reach = |pick: fn(f32, f32) -> f32| {
            [0, 1].map(|axis| self.origin[axis] + (pick(self.across[axis], 0.0) + pick(self.down[axis], 0.0)))
        };
        [reach(|a, b| if a < b { a } else { b }), reach(|a, b| if a > b { a } else { b })]
    }
}

/// A corner of a triangle. All three corners name the same texture.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is, in its batch's units.
    pub position: [f32; 2],
    /// How near it is; greater is nearer.
    pub depth: f32,
    /// Its place in the texture, from 0 to 1.
    pub uv: [f32; 2],
    /// What the triangle shows.
    pub texture: TextureId,
}

/// Triangles. Both faces are drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// For each corner, a colour that multiplies the texture. They are apart so that they can change alone.
    pub colors: Vec<Pixel>,
    /// For each triangle, the indices of its corners. Every one must exist.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Adds a convex polygon, as a fan of triangles from its first corner.
    #[inline]
    pub fn add_fan(&mut self, corners: impl IntoIterator<Item = (Vertex, Pixel)>) {
        let first = self.vertices.len() as u32;
        for (vertex, color) in corners {
            self.vertices.push(vertex);
            self.colors.push(color);
        }
        self.triangles.extend((first + 2..self.vertices.len() as u32).map(|last| [first, last - 1, last]));
    }

    /// Removes everything, keeping the memory.
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.colors.clear();
        self.triangles.clear();
    }
}

/// Primitives that are kept from frame to frame and drawn in order.
#[derive(Clone, Debug, PartialEq)]
pub enum Batch {
    /// Parallelograms.
    Quads(Vec<Quad>),
    /// Triangles.
    Mesh(Mesh),
}

impl Batch {
    /// How many quads or triangles it holds.
    pub fn len(&self) -> usize {
        match self {
            Self::Quads(quads) => quads.len(),
            Self::Mesh(mesh) => mesh.triangles.len(),
        }
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
