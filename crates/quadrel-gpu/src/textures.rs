//! The atlas pages, and the table through which shaders find a texture in them.

use quadrel_paint::{Atlas, AtlasSlot, Revision, Store};
use wgpu::{TextureFormat, TextureUsages};

use crate::{GpuError, create_texture};

/// Rows of the frame table in each row of its texture. The shader has the same number.
const TABLE_WIDTH: u32 = 1024;
const SAMPLED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

pub(crate) struct Textures {
    pub pages: wgpu::Texture,
    pub table: wgpu::Texture,
    atlas: Atlas,
    /// For each of the store's textures.
    slots: Vec<AtlasSlot>,
    uploaded: usize,
    store: Option<Revision>,
    table_revision: Option<Revision>,
}

fn create_pages(device: &wgpu::Device, count: u32) -> wgpu::Texture {
    create_texture(device, "atlas", [Atlas::PAGE_SIDE, Atlas::PAGE_SIDE, count], TextureFormat::Rgba8Unorm, SAMPLED)
}

fn create_table(device: &wgpu::Device, rows: u32) -> wgpu::Texture {
    create_texture(device, "frame table", [TABLE_WIDTH, rows, 1], TextureFormat::Rgba32Uint, SAMPLED)
}

impl Textures {
    pub fn new(device: &wgpu::Device) -> Self {
        // GL takes an array of one layer for a plain texture, and one of 6, 12 and so on for cubes. Powers of two,
        // from 2, are neither.
        let (pages, table) = (create_pages(device, 2), create_table(device, 1));
        Self {
            pages,
            table,
            atlas: Atlas::default(),
            slots: Vec::new(),
            uploaded: 0,
            store: None,
            table_revision: None,
        }
    }

    /// Uploads what is new in `store`, and returns how many bytes that was.
    pub fn sync(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, store: &Store) -> Result<usize, GpuError> {
        let (table, revision) = store.table();
        if self.table_revision == Some(revision) {
            return Ok(0);
        }
        if self.store.replace(store.identity()) != Some(store.identity()) {
            (self.atlas, self.slots, self.uploaded) = (Atlas::default(), Vec::new(), 0);
        }
        let textures = store.textures();
        self.slots.extend(textures[self.slots.len()..].iter().map(|texture| self.atlas.insert(texture)));
        let (needed, limit) = (self.atlas.page_count(), device.limits().max_texture_array_layers);
        if needed > self.pages.depth_or_array_layers() {
            if needed.next_power_of_two() > limit {
                return Err(GpuError::AtlasFull { needed, limit });
            }
            (self.pages, self.uploaded) = (create_pages(device, needed.next_power_of_two()), 0);
        }
        let mut bytes = 0;
        for (texture, slot) in textures.iter().zip(&self.slots).skip(self.uploaded) {
            let block = Atlas::block(texture);
            let origin = wgpu::Origin3d { x: slot.corner[0], y: slot.corner[1], z: slot.page };
            bytes += write(queue, &self.pages, origin, block.width(), block.pixels());
        }
        self.uploaded = textures.len();

        let mut rows: Vec<[u32; 4]> = (table.iter().map(|&index| index as usize))
            .map(|index| {
                let pack = |[low, high]: [u32; 2]| low | high << 16;
                let (slot, texture) = (self.slots[index], &textures[index]);
                [pack(slot.corner), pack(texture.image().size()), slot.page, texture.is_interlocking().into()]
            })
            .collect();
        let height = (rows.len() as u32).div_ceil(TABLE_WIDTH);
        rows.resize((height * TABLE_WIDTH) as usize, [0; 4]);
        if height > self.table.height() {
            self.table = create_table(device, height.next_power_of_two());
        }
        self.table_revision = Some(revision);
        Ok(bytes + write(queue, &self.table, wgpu::Origin3d::ZERO, TABLE_WIDTH, &rows))
    }
}

fn write<T: bytemuck::Pod>(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    origin: wgpu::Origin3d,
    width: u32,
    texels: &[T],
) -> usize {
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
        bytemuck::cast_slice(texels),
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * size_of::<T>() as u32), ..Default::default() },
        wgpu::Extent3d { width, height: texels.len() as u32 / width, depth_or_array_layers: 1 },
    );
    size_of_val(texels)
}
