//! Copies of batches on the graphics card, kept until the batch changes or goes.

use foldhash::HashMap;
use quadrel_paint::{Batch, BatchId, Quad, Revision, Store};
use wgpu::BufferUsages;

/// A buffer that grows to hold what is written to it.
#[derive(Default)]
pub(crate) struct Growing(Option<wgpu::Buffer>);

impl Growing {
    pub fn write(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, usage: BufferUsages, bytes: &[u8]) -> usize {
        let length = bytes.len() as u64;
        self.0.take_if(|buffer| buffer.size() < length);
        let buffer = self.0.get_or_insert_with(|| {
            // The slack saves a new buffer each time that scrolling brings a few more tiles.
            let size = (length + length / 4).next_multiple_of(256).max(256);
            let usage = usage | BufferUsages::COPY_DST;
            device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
        });
        queue.write_buffer(buffer, 0, bytes);
        bytes.len()
    }

    pub fn get(&self) -> Option<&wgpu::Buffer> {
        self.0.as_ref()
    }
}

#[derive(Default)]
pub(crate) struct Copy {
    /// Quads, or a mesh's vertices.
    pub shape: Growing,
    pub colors: Growing,
    pub indices: Growing,
    revisions: Option<[Revision; 2]>,
}

/// A batch, and whether its quads are regrouped into waves.
pub(crate) type CopyKey = (BatchId, bool);

#[derive(Default)]
pub(crate) struct Buffers {
    copies: HashMap<CopyKey, Copy>,
}

impl Buffers {
    pub fn drop_removed(&mut self, store: &Store) {
        self.copies.retain(|(id, _), _| store.batch(*id).is_some());
    }

    /// Brings a copy up to date, and returns the bytes uploaded. `regrouped` stands in for the batch's quads.
    pub fn sync(
        &mut self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        store: &Store,
        id: BatchId,
        regrouped: Option<&[Quad]>,
    ) -> usize {
        let (Some(batch), Some(revisions)) = (store.batch(id), store.revisions(id)) else { return 0 };
        let copy = self.copies.entry((id, regrouped.is_some())).or_default();
        let before = copy.revisions.replace(revisions);
        let [reshaped, recolored] = [0, 1].map(|part| before.is_none_or(|before| before[part] != revisions[part]));
        let write = |wanted: bool, buffer: &mut Growing, usage, bytes: &[u8]| {
            if wanted { buffer.write(device, queue, usage, bytes) } else { 0 }
        };
        match batch {
            Batch::Quads(quads) => {
                write(reshaped, &mut copy.shape, BufferUsages::VERTEX, bytemuck::cast_slice(regrouped.unwrap_or(quads)))
            }
            Batch::Mesh(mesh) => {
                write(reshaped, &mut copy.shape, BufferUsages::VERTEX, bytemuck::cast_slice(&mesh.vertices))
                    + write(reshaped, &mut copy.indices, BufferUsages::INDEX, bytemuck::cast_slice(&mesh.triangles))
                    + write(recolored, &mut copy.colors, BufferUsages::VERTEX, bytemuck::cast_slice(&mesh.colors))
            }
        }
    }

    pub fn get(&self, key: CopyKey) -> Option<&Copy> {
        self.copies.get(&key)
    }
}
