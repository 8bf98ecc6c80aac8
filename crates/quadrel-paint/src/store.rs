use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};
use slotmap::SlotMap;

use crate::{Batch, Image, Pixel, Texture};

slotmap::new_key_type! {
    /// Names a [`Batch`] in a [`Store`]. Once the batch is removed, it names nothing.
    pub struct BatchId;
}

/// Names a row of a [`Store`]'s frame table, and through it a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct TextureId(u32);

impl TextureId {
    /// One white texel, for plain colours. Every store has it.
    pub const WHITE: Self = Self(0);
}

/// Marks one state of some data. No two are equal, even across stores, so a back end uploads only what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Debug)]
struct Retained {
    batch: Batch,
    shape: Revision,
    colors: Revision,
}

/// The textures and batches that frames refer to. Back ends keep only copies, so a lost device loses nothing.
#[derive(Debug)]
pub struct Store {
    identity: Revision,
    textures: Vec<Texture>,
    table: Vec<u32>,
    table_revision: Revision,
    batches: SlotMap<BatchId, Retained>,
}

impl Default for Store {
    fn default() -> Self {
        let (identity, table_revision) = (Revision::fresh(), Revision::fresh());
        let mut store =
            Self { identity, textures: Vec::new(), table: Vec::new(), table_revision, batches: SlotMap::default() };
        store.add_texture(Texture::new(Image::from_fn(1, 1, |_, _| Pixel::WHITE), false));
        store
    }
}

impl Store {
    /// Tells this store from every other.
    pub fn identity(&self) -> Revision {
        self.identity
    }

    /// Adds a texture.
    pub fn add_texture(&mut self, texture: Texture) -> TextureId {
        self.textures.push(texture);
        self.add_row(self.textures.len() as u32 - 1)
    }

    /// Adds a second name for what `shown` shows now, for [`Self::redirect`] to animate.
    pub fn add_alias(&mut self, shown: TextureId) -> TextureId {
        self.add_row(self.resolve(shown) as u32)
    }

    fn add_row(&mut self, texture: u32) -> TextureId {
        self.table.push(texture);
        self.table_revision = Revision::fresh();
        TextureId(self.table.len() as u32 - 1)
    }

    /// Makes everything that names `alias` show what `shown` shows now. No batch changes.
    pub fn redirect(&mut self, alias: TextureId, shown: TextureId) {
        let texture = self.resolve(shown) as u32;
        if let Some(row) = self.table.get_mut(alias.0 as usize).filter(|row| **row != texture) {
            *row = texture;
            self.table_revision = Revision::fresh();
        }
    }

    /// The index in [`Self::textures`] of what `id` shows now.
    #[inline]
    pub fn resolve(&self, id: TextureId) -> usize {
        self.table.get(id.0 as usize).map_or(0, |&texture| texture as usize)
    }

    /// Every texture, in the order in which they were added.
    pub fn textures(&self) -> &[Texture] {
        &self.textures
    }

    /// The frame table: for each [`TextureId`] in turn, an index in [`Self::textures`].
    pub fn table(&self) -> (&[u32], Revision) {
        (&self.table, self.table_revision)
    }

    /// Adds a batch.
    pub fn add_batch(&mut self, batch: Batch) -> BatchId {
        let revision = Revision::fresh();
        self.batches.insert(Retained { batch, shape: revision, colors: revision })
    }

    /// Removes a batch and hands it back.
    pub fn remove_batch(&mut self, id: BatchId) -> Option<Batch> {
        self.batches.remove(id).map(|retained| retained.batch)
    }

    /// A batch.
    #[inline]
    pub fn batch(&self, id: BatchId) -> Option<&Batch> {
        self.batches.get(id).map(|retained| &retained.batch)
    }

    /// A batch, to change. Back ends will upload it again.
    pub fn batch_mut(&mut self, id: BatchId) -> Option<&mut Batch> {
        let retained = self.batches.get_mut(id)?;
        retained.shape = Revision::fresh();
        retained.colors = retained.shape;
        Some(&mut retained.batch)
    }

    /// A mesh's colours, to change. Back ends will upload only those again.
    pub fn colors_mut(&mut self, id: BatchId) -> Option<&mut [Pixel]> {
        let Retained { batch: Batch::Mesh(mesh), colors, .. } = self.batches.get_mut(id)? else { return None };
        *colors = Revision::fresh();
        Some(&mut mesh.colors)
    }

    /// The revisions of a batch's shape and of its colours.
    pub fn revisions(&self, id: BatchId) -> Option<[Revision; 2]> {
        self.batches.get(id).map(|retained| [retained.shape, retained.colors])
    }
}
