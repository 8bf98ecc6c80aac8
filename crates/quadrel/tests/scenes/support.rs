use std::sync::Arc;

use quadrel::scene::Images;
use quadrel::world::*;
use quadrel::{Image, Pixel, Scene, Style};

pub const RED: Pixel = Pixel(0xffff_0000);
pub const GREEN: Pixel = Pixel(0xff00_ff00);
pub const BLUE: Pixel = Pixel(0xff00_00ff);

pub fn difference(a: Pixel, b: Pixel) -> u8 {
    (0..4).map(|channel| a.channels()[channel].abs_diff(b.channels()[channel])).max().unwrap()
}

/// The share of pixels that differ by more than `levels` in some channel, alpha included.
pub fn share_off(a: &Image, b: &Image, levels: u8) -> f64 {
    assert_eq!(a.size(), b.size());
    a.pixels().iter().zip(b.pixels()).filter(|(a, b)| difference(**a, **b) > levels).count() as f64
        / a.pixels().len() as f64
}

pub fn spec(orientation: Orientation, side: u32, cell: [u32; 2]) -> GridSpec {
    GridSpec {
        orientation,
        columns: side,
        rows: side,
        cell_size: cell.into(),
        hex_side: 8,
        skew: [4, 0],
        ..GridSpec::default()
    }
}

/// One of each orientation, and of each way to stagger.
pub fn every_grid(side: u32) -> Vec<GridSpec> {
    let mut grids = [Orientation::Orthogonal, Orientation::Isometric, Orientation::Oblique]
        .map(|it| spec(it, side, [32, 16]))
        .to_vec();
    for orientation in [Orientation::Staggered, Orientation::Hexagonal] {
        for (stagger_axis, stagger_index) in [(StaggerAxis::X, StaggerIndex::Even), (StaggerAxis::Y, StaggerIndex::Odd)]
        {
            let cell = if orientation == Orientation::Hexagonal { [32, 24] } else { [32, 16] };
            grids.push(GridSpec { stagger_axis, stagger_index, ..spec(orientation, side, cell) });
        }
    }
    grids
}

/// A tile of exactly a cell's shape.
pub fn cell_tile(spec: GridSpec, color: impl Fn(u32, u32) -> Pixel) -> Image {
    let grid = Grid::new(spec).unwrap();
    let bounds = WorldRect::from_points(grid.outline(Cell::zero()).iter());
    Image::from_fn(bounds.width() as u32, bounds.height() as u32, |x, y| {
        let point = bounds.min + WorldVec::new(f64::from(x) + 0.501, f64::from(y) + 0.5003);
        if grid.cell_at(point) == Cell::zero() { color(x, y) } else { Pixel::CLEAR }
    })
}

pub struct Builder {
    pub map: Map,
    pub tileset: Tileset,
    pub images: Images,
}

impl Builder {
    /// A map with one sheet, which has `tiles` side by side.
    pub fn new(spec: GridSpec, tiles: &[Image]) -> Self {
        let [width, height] = tiles[0].size();
        let mut sheet = Image::new(width * tiles.len() as u32, height);
        (0..).zip(tiles).for_each(|(index, tile)| sheet.paste(tile, [index * width, 0]));
        let mut builder =
            Self { map: Map::new(Grid::new(spec).unwrap()), tileset: Tileset::default(), images: Images::new() };
        builder.tileset.sheet = Some(Sheet { image: builder.image(sheet), margin: 0, spacing: 0 });
        builder.tileset.tile_size = [width, height].into();
        builder
    }

    pub fn image(&mut self, image: Image) -> ImageRef {
        let source = ImageSource::File(self.images.len().to_string().into());
        let reference = ImageRef { source, color_key: None, size: image.size().into() };
        self.images.insert(reference.clone(), Arc::new(image));
        reference
    }

    pub fn layer(&mut self, mut gid: impl FnMut(i32, i32) -> u32) -> &mut Layer {
        let (mut layer, cells) = (TileLayer::default(), self.map.cells());
        cells.y_range().for_each(|y| cells.x_range().for_each(|x| layer.tiles.set(Cell::new(x, y), Tile(gid(x, y)))));
        self.map.layers.push(Layer::new("", LayerKind::Tiles(layer)));
        self.map.layers.last_mut().unwrap()
    }

    pub fn scene(mut self) -> Scene {
        self.map.tilesets.push(MapTileset { first_gid: 1, source: None, tileset: Arc::new(self.tileset) });
        let mut scene = Scene::new(self.map, self.images);
        scene.style = Style { background: None, ..Style::default() };
        scene
    }
}

pub fn plain(size: [u32; 2], color: Pixel) -> Image {
    Image::from_fn(size[0], size[1], |_, _| color)
}

pub fn noise(random: &mut fastrand::Rng) -> Pixel {
    Pixel(random.u32(..) | 0xff00_0000)
}
