//! Images, atlases and the frame that a back end draws.
//!
//! A [`Frame`] is plain data: an ordered list of [`Draw`]s, each of one retained [`Batch`] of quads or triangles.
//! It knows nothing of maps. The docs of [`Mapping`], [`Filter`] and [`Blend`] fix which pixels result, and every
//! back end follows them.

mod atlas;
mod frame;
mod image;
mod mapping;
mod mipmap;
mod pixel;
mod primitive;
mod store;
mod texture;

pub use atlas::{Atlas, AtlasSlot};
pub use frame::{Blend, Depth, Draw, Filter, Frame};
pub use image::{Image, Orientation};
pub use mapping::Mapping;
pub use pixel::Pixel;
pub use primitive::{Batch, Mesh, Quad, Vertex};
pub use store::{BatchId, Revision, Store, TextureId};
pub use texture::Texture;
