//! Draws a map that has height, is turned, or stretches or blends its tiles, as chunks of triangles over a depth buffer.
//!
//! Depth is distance down the turned flat map, so the nearest surface wins whatever order chunks are drawn in.

mod chunk;
mod drape;
mod land;
mod light;
mod lines;
mod mesher;
mod standing;
mod survey;
mod water;

use foldhash::HashMap;
use quadrel_paint::{Depth, Draw, Filter, Pixel, Store, TextureId};
use quadrel_world::{
    Cell, Corner, ImageRect, LayerKind, Map, Site, SiteStep, TileGrid, TileImage, WorldRect, WorldVec,
};

use crate::layer::Appearance;
use crate::patch::mapping;
use crate::pictures::Cut;
use crate::{Fill, Style, View, overlay};
use chunk::Chunk;
pub(crate) use drape::Workshop;
use drape::{Drapes, Lying};
pub(crate) use land::Land;
use light::Light;
use mesher::{Built, Mesher};
use survey::{SIDE, Survey};

/// A facet smaller than this many square pixels is merged with its neighbours, so that cost follows the screen.
const SMALLEST_FACET: f64 = 12.0;
/// The same under [`Style::fine_ground`].
const FINEST_FACET: f64 = 1.0;
/// A layer that is shifted against the ground stays on top of slopes that recede this much for each pixel of shift.
const SHIFTED_CLEARANCE: f64 = 4.0;
/// Chunks that are out of view are kept until they have this many vertices, which is some 40 MB.
const SPARE_VERTICES: usize = 1 << 20;

/// A tile layer that lies on the ground.
pub(crate) struct Draped {
    pub path: Vec<usize>,
    pub appearance: Appearance,
    /// Whether its kinds of ground fade into each other.
    pub blends: bool,
}

impl Draped {
    fn tiles<'a>(&self, map: &'a Map) -> Option<&'a TileGrid> {
        match &map.layer_at(&self.path)?.kind {
            LayerKind::Tiles(layer) => Some(&layer.tiles),
            _ => None,
        }
    }
}

/// What one of a chunk's meshes shows.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Layer(usize),
    /// The soft edges between that layer's kinds of ground.
    Blend(usize),
    Untextured,
    /// Only hides the wires that are behind it.
    Occluder,
    Water,
}

/// A chunk's first site, and how many sites each way a facet stands for.
type Key = (Site, i32);

pub(crate) struct Terrain {
    layers: Vec<Draped>,
    passes: Vec<Pass>,
    fill: Fill,
    /// Where the ground is; see [`crate::stage::Stage::offset`].
    pub offset: WorldVec,
    /// Whether the map has no tile layers.
    bare: bool,
    drapes: Drapes,
    chunks: HashMap<Key, Chunk>,
    /// The box around each chunk that has been built, kept after the chunk is freed.
    extents: HashMap<Key, WorldRect>,
    /// The chunks of the last view.
    shown: Vec<Key>,
    frame: u64,
    /// A bit for each stride that has been shown.
    strides: i32,
    /// The height that colours were last worked out against.
    highest: f64,
}

impl Terrain {
    pub fn new(map: &Map, land: Land<'_>, layers: Vec<Draped>, fill: Fill, offset: WorldVec) -> Self {
        let bare = !map.all_layers().iter().any(|placed| matches!(placed.layer.kind, LayerKind::Tiles(_)));
        let mut passes = match fill {
            Fill::Wireframe => vec![Pass::Occluder],
            _ if bare || fill == Fill::Flat => vec![Pass::Untextured],
            _ => {
                let each = layers
                    .iter()
                    .enumerate()
                    .flat_map(|(index, layer)| [Some(Pass::Layer(index)), layer.blends.then_some(Pass::Blend(index))]);
                each.flatten().collect()
            }
        };
        passes.extend((land.ground.water_level.is_some() && fill != Fill::Wireframe).then_some(Pass::Water));
        let (drapes, chunks, highest) = (Drapes::default(), HashMap::default(), land.ground.highest());
        Self {
            layers,
            passes,
            fill,
            offset,
            bare,
            drapes,
            chunks,
            extents: HashMap::default(),
            shown: Vec::new(),
            frame: 0,
            strides: 0,
            highest,
        }
    }

    fn is_all_solid(&self) -> bool {
        self.bare || self.fill == Fill::Wireframe
    }

    fn lying(&mut self, shop: &mut Workshop<'_>, land: Land<'_>, tiles: &TileGrid, cell: Cell) -> Option<Lying> {
        let tile = Some(tiles.get(cell)).filter(|tile| !tile.is_empty())?;
        self.drapes.get(shop, land.ground.sites(), tile, false).lying.clone()
    }

    /// Whether `cell` is drawn as ground.
    pub fn is_solid(&mut self, shop: &mut Workshop<'_>, land: Land<'_>, cell: Cell) -> bool {
        self.is_all_solid()
            || (0..self.layers.len()).any(|layer| {
                let tiles = self.layers[layer].tiles(shop.map);
                tiles.and_then(|tiles| self.lying(shop, land, tiles, cell)).is_some_and(|lying| lying.covers)
            })
    }

    fn survey<'a>(&mut self, shop: &mut Workshop<'_>, land: Land<'a>, (first, stride): Key) -> Survey<'a> {
        let mut survey = Survey::new(land, first, stride);
        if self.is_all_solid() {
            return survey;
        }
        for layer in 0..self.layers.len() {
            let tiles = self.layers[layer].tiles(shop.map);
            let lying =
                |plot: &survey::Plot| self.lying(shop, land, tiles.filter(|_| plot.facet.sides > 0)?, plot.facet.cell);
            survey.layers.push(survey.plots.iter().map(lying).collect());
        }
        for (index, plot) in survey.plots.iter_mut().enumerate() {
            plot.solid = survey.layers.iter().any(|layer| layer[index].as_ref().is_some_and(|lying| lying.covers));
        }
        survey
    }

    fn build(&mut self, shop: &mut Workshop<'_>, land: Land<'_>, key: Key) -> Chunk {
        let (survey, light) = (self.survey(shop, land, key), Light::new(land.ground, self.fill));
        let cliff = land.ground.cliff_texture.as_ref().filter(|_| self.fill != Fill::Flat).and_then(|image| {
            let whole = shop.pictures.still(
                shop.store,
                TileImage { image, region: ImageRect::from_size(image.size) },
                Cut::Whole,
            )?;
            Some((whole.texture()?, f64::from(image.size.height) / f64::from(image.size.width)))
        });
        let mesher = Mesher::new(&survey, &light, cliff, self.bare);
        let meshes = self.passes.iter().map(|pass| match *pass {
            Pass::Layer(index) => mesher.layer(index),
            Pass::Blend(index) => mesher.blends(index),
            Pass::Untextured | Pass::Occluder => mesher.untextured(self.fill == Fill::Flat),
            Pass::Water => {
                water::build(&survey, land.ground.water_level.unwrap_or(0.0), builtin(shop, "water", water::ramp))
            }
        });
        let mut meshes: Vec<Built> = meshes.collect();
        meshes.iter_mut().for_each(|built| built.drop_hidden(&survey));
        Chunk::new(&survey, meshes, shop.store)
    }

    /// Builds the chunks that `view` shows, lists them in `shown`, and frees those that have long been out of view.
    fn show(&mut self, shop: &mut Workshop<'_>, land: Land<'_>, view: &View, style: &Style) {
        let smallest = if style.fine_ground && !self.is_all_solid() { FINEST_FACET } else { SMALLEST_FACET };
        let cell = land.ground.sites().cell_area().abs() * view.scale[0] * view.scale[1];
        let stride = 1 << ((smallest / cell).log(4.0).ceil() as u32).min(20);
        let offsets =
            self.layers.iter().map(|layer| layer.appearance.offset.abs()).fold(self.offset.abs(), WorldVec::max);
        let area = view.area().inflate(offsets.x + 2.0 * view.hairline(), offsets.y + 2.0 * view.hairline());
        let mut shown = std::mem::take(&mut self.shown);
        shown.clear();
        land.search(
            (SIDE * stride, stride),
            &mut shown,
            |_, reach| reach.intersects(&area),
            |shown, first| shown.push((first, stride)),
        );
        (self.frame, self.strides) = (self.frame + 1, self.strides | stride);
        let mut built = false;
        shown.retain(|&key| {
            // The search must allow for cliffs down to 0, so on high ground most of what it finds is above the view.
            if self.extents.get(&key).is_some_and(|extent| !extent.intersects(&area)) {
                return false;
            }
            if !self.chunks.contains_key(&key) {
                let chunk = self.build(shop, land, key);
                self.extents.insert(key, chunk.bounds);
                self.chunks.insert(key, chunk);
                built = true;
            }
            self.chunks.entry(key).and_modify(|chunk| chunk.seen = self.frame);
            self.extents[&key].intersects(&area)
        });
        self.shown = shown;
        if built {
            self.trim(shop.store);
        }
    }

    fn trim(&mut self, store: &mut Store) {
        let mut spare: Vec<_> = self
            .chunks
            .iter()
            .filter(|(_, chunk)| chunk.seen < self.frame)
            .map(|(key, chunk)| (chunk.seen, chunk.vertices, *key))
            .collect();
        spare.sort_unstable_by_key(|(seen, ..)| std::cmp::Reverse(*seen));
        let mut vertices = 0;
        for (_, own, key) in spare {
            // Even an empty chunk takes some memory.
            vertices += own + 64;
            if vertices > SPARE_VERTICES {
                self.chunks.remove(&key).into_iter().for_each(|chunk| chunk.release(store));
            }
        }
    }

    /// No depth that a draw for `view` uses is further from 0 than this.
    pub fn depth_reach(land: Land<'_>, view: &View) -> f64 {
        let cell = land.ground.sites().grid().cell_size();
        let chunk = f64::from(2 * SIDE) * (cell.x + cell.y).max(32.0 * view.hairline());
        2.0 * (view.area().height() + land.ground.highest().max(land.ground.water_level.unwrap_or(0.0)) + chunk)
    }

    /// How much nearer each pass is than the last, so that it passes the depth test over the same triangles.
    pub fn bias(&self, land: Land<'_>, view: &View, pass: usize) -> f64 {
        (Self::depth_reach(land, view) * 1e-6).max(1.0 / 128.0) * pass.min(self.passes.len()) as f64
    }

    pub fn draw(&mut self, shop: &mut Workshop<'_>, land: Land<'_>, view: &View, style: &Style, draws: &mut Vec<Draw>) {
        self.show(shop, land, view, style);
        let base = self.layers.iter().position(|layer| layer.appearance.offset == self.offset).unwrap_or(0);
        let plain = Appearance { offset: self.offset, ..Appearance::default() };
        for (index, pass) in self.passes.iter().enumerate() {
            let (appearance, mut clearance) = match *pass {
                Pass::Layer(layer) | Pass::Blend(layer) => {
                    let (appearance, over) = (self.layers[layer].appearance, f64::from(layer > base));
                    let shift = appearance.offset - self.offset;
                    (appearance, over * SHIFTED_CLEARANCE * (shift.x.abs() + shift.y.max(0.0)))
                }
                Pass::Occluder => (Appearance { tint: Pixel::CLEAR, ..plain }, 0.0),
                Pass::Untextured | Pass::Water => (plain, 0.0),
            };
            if matches!(pass, Pass::Blend(_)) {
                // Its triangles are not all those of the ground, so their depths round differently.
                clearance += view.hairline();
            }
            let filter = if *pass == Pass::Water { Filter::Nearest } else { style.filter };
            let depth = if *pass == Pass::Water || clearance > 0.0 { Depth::Test } else { Depth::Write };
            // A layer that is shifted down would otherwise sink under the ground.
            let nearer = self.bias(land, view, index) + appearance.offset.y.max(self.offset.y) + clearance;
            for chunk in self.shown.iter().map(|key| &self.chunks[key]) {
                let Some(batch) = chunk.batch(index) else { continue };
                let draw = Draw::new(batch, mapping(&view.relative_to(appearance.offset), chunk.origin));
                draws.push(Draw {
                    filter,
                    depth,
                    depth_shift: (chunk.origin.y - view.origin.y + nearer) as f32,
                    ..appearance.dress(draw)
                });
            }
        }
        let wireframe = self.fill == Fill::Wireframe;
        let opacity = if wireframe { 1.0 } else { overlay::grid_opacity(land.ground.sites().grid(), view) };
        if wireframe || (style.grid && opacity > 0.0) {
            self.draw_lines(shop, land, &view.relative_to(self.offset), opacity, draws);
        }
    }

    fn draw_lines(
        &mut self,
        shop: &mut Workshop<'_>,
        land: Land<'_>,
        view: &View,
        opacity: f32,
        draws: &mut Vec<Draw>,
    ) {
        let (hairline, texture) = (view.hairline(), builtin(shop, "line", lines::texture));
        let pen = lines::Pen { texture, hairline: hairline as f32, wireframe: self.fill == Fill::Wireframe };
        let nearer = self.bias(land, view, usize::MAX) + 2.0 * hairline;
        for key in &self.shown {
            let Some(chunk) = self.chunks.get_mut(key) else { continue };
            if chunk.lines.is_none_or(|(_, width)| width != hairline) {
                chunk.set_lines(shop.store, Some((pen.draw(&Survey::new(land, key.0, key.1)), hairline)));
            }
            let depth_shift = (chunk.origin.y - view.origin.y + nearer) as f32;
            let draw = chunk.lines.map(|(batch, _)| Draw::new(batch, mapping(view, chunk.origin)));
            draws.extend(draw.map(|draw| Draw {
                opacity,
                filter: Filter::Smooth,
                depth: Depth::Test,
                depth_shift,
                ..draw
            }));
        }
    }

    /// Multiplies the colour of each corner that `view` shows, in place of any earlier such tint.
    pub fn recolor(
        &mut self,
        shop: &mut Workshop<'_>,
        land: Land<'_>,
        view: &View,
        style: &Style,
        mut tint: impl FnMut(Corner) -> Pixel,
    ) {
        self.show(shop, land, view, style);
        let (sites, cells) = (land.ground.sites(), land.ground.cells());
        for key @ &(first, stride) in &self.shown {
            // A coarse facet at the edge may reach past the ground.
            let allowed = if stride > 1 { cells } else { cells.inflate(2, 2) };
            let corner = |column, row| {
                sites.cell(first + SiteStep::new(column, row) * stride).clamp(allowed.min, allowed.max).cast_unit()
            };
            self.chunks.entry(*key).and_modify(|chunk| chunk.recolor(shop.store, corner, &mut tint));
        }
    }

    /// Frees the chunks that show `cells`, or are shaded or closed by them.
    pub fn forget(&mut self, store: &mut Store, land: Land<'_>, cells: impl Iterator<Item = Cell>) {
        let by_height = self.bare || Light::new(land.ground, self.fill).needs_highest();
        if std::mem::replace(&mut self.highest, land.ground.highest()) != self.highest && by_height {
            return self.release(store);
        }
        let strides = self.strides;
        for site in cells.map(|cell| land.ground.sites().site(cell)) {
            for stride in (0..=20).map(|power| 1 << power).filter(|stride| strides & stride != 0) {
                for (x, y) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                    let first = (site + SiteStep::new(x, y) * stride).map(|at| at - at.rem_euclid(SIDE * stride));
                    self.extents.remove(&(first, stride));
                    self.chunks.remove(&(first, stride)).into_iter().for_each(|chunk| chunk.release(store));
                }
            }
        }
    }

    pub fn release(&mut self, store: &mut Store) {
        self.chunks.drain().for_each(|(_, chunk)| chunk.release(store));
        self.extents.clear();
        self.drapes = Drapes::default();
    }
}

fn builtin(shop: &mut Workshop<'_>, name: &'static str, make: fn() -> quadrel_paint::Texture) -> TextureId {
    *shop.pictures.builtins.entry(name).or_insert_with(|| shop.store.add_texture(make()))
}
