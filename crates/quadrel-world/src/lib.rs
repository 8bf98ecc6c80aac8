//! Grids and maps, with no graphics.
//!
//! A [`Map`] holds all that its file said, drawn or not. Its [`Grid`] turns cells into world positions and back,
//! and its [`Ground`] gives them heights and colours.

mod color;
mod extra;
mod grid;
mod ground;
mod image;
mod layer;
mod map;
mod object;
mod property;
mod space;
mod tile;
mod tile_grid;
mod tileset;
mod wang;
mod world;

pub use color::Color;
pub use extra::{Extra, UnknownElement};
pub use grid::{Grid, GridError, GridSpec, Orientation, Outline, RenderOrder, StaggerAxis, StaggerIndex};
pub use ground::{
    Area, Corner, CornerSpace, Edit, Face, Facet, Ground, Heightmap, History, Hit, Projection, Sculpt, Shading, Site,
    SiteRect, SiteSpace, SiteStep, Sites,
};
pub use image::{ImageRef, ImageSource};
pub use layer::{BlendMode, DataFormat, DrawOrder, ImageLayer, Layer, LayerKind, ObjectLayer, PlacedLayer, TileLayer};
pub use map::{Map, MapTileset};
pub use object::{HorizontalAlign, Object, Shape, TemplateUse, Text, VerticalAlign};
pub use property::{Properties, Property, Value};
pub use space::*;
pub use tile::Tile;
pub use tile_grid::TileGrid;
pub use tileset::{
    Alignment, AnimationFrame, FillMode, Sheet, TileData, TileImage, TileRenderSize, Tileset, Transformations,
};
pub use wang::{WangColor, WangKind, WangSet};
pub use world::{PlacedMap, World, WorldPattern};
