//! A hexagonal map of seas, plains, forests and mountains.

use image::{ImageResult, Pixel, Rgba, RgbaImage};

use crate::art::{self, DEEPS, GRASS, LEAVES, NEEDLES, SAND, SHALLOWS};
use crate::noise::{fractal, length, white};
use crate::terrain::{self, SIDE, WATER_FRAMES};
use crate::{Files, props, tmx};

const CELLS: [i32; 2] = [48, 48];
const CELL: [u32; 2] = [64, 56];
const HEX_SIDE: u32 = 24;
/// Trees and peaks rise above the cell.
const TILE: [u32; 2] = [64, 80];
const FIRST_LAND: u32 = 2 * WATER_FRAMES;

/// A hexagon of `texture`, which meets its neighbours pixel for pixel, with a darker rim.
fn hexagon(rim: u8, texture: impl Fn(u32, u32) -> Rgba<u8>) -> RgbaImage {
    RgbaImage::from_fn(TILE[0], TILE[1], |x, y| {
        let (across, down) = ((x as f32 - 31.5).abs(), (y as f32 - 51.5).abs());
        let depth = (28.0 - down - across / 2.0).min(32.0 - across);
        let mut color = if depth > 0.0 { texture(x % SIDE, y % SIDE) } else { art::CLEAR };
        if (0.0..1.0).contains(&depth) {
            color.blend(&Rgba([10, 30, 40, rim]));
            color[3] = 255;
        }
        color
    })
}

fn land(id: u32) -> RgbaImage {
    let mut picture = hexagon(60, |x, y| terrain::speckled(if id == 0 { SAND } else { GRASS }, id, x, y));
    let places: &[[f32; 2]] = match id {
        3 => &[[24.0, 58.0]],
        4..8 => &[[32.0, 40.0], [17.0, 48.0], [47.0, 49.0], [31.0, 56.0], [19.0, 66.0], [44.0, 67.0]],
        8.. => &[[26.0, 52.0], [40.0, 60.0], [24.0, 66.0]],
        _ => &[],
    };
    for (seed, &foot) in (id * 10..).zip(places) {
        let brush = &mut props::Brush { picture: &mut picture, foot, scale: if id < 8 { 0.45 } else { 0.85 }, seed };
        match id {
            3..6 => brush.tree(LEAVES),
            6..8 => brush.pine(NEEDLES),
            _ => brush.mountain([34.0, 25.0, 17.0][(seed % 10) as usize] + (id % 2) as f32 * 3.0),
        }
    }
    picture
}

fn tile_id(x: i32, y: i32) -> u32 {
    let (across, down) = (x as f32 + (y % 2) as f32 / 2.0, y as f32);
    let from_middle = length(across / 24.0 - 1.0, down / 24.0 - 1.0);
    let height = fractal(58, across / 6.0, down / 7.0) - 0.45 * from_middle * from_middle * from_middle;
    let variant = |count: f32| (white(2, x, y) * count) as u32;
    match (height, fractal(70, across / 5.0, down / 5.0)) {
        (..0.27, _) => 0,
        (..0.37, _) => WATER_FRAMES,
        (..0.41, _) => FIRST_LAND,
        (0.66.., _) => FIRST_LAND + 8 + variant(2.0),
        (0.57.., 0.45..) => FIRST_LAND + 6 + variant(2.0),
        (_, 0.54..) => FIRST_LAND + 4 + variant(2.0),
        _ => FIRST_LAND + 1 + variant(2.4),
    }
}

pub fn generate() -> ImageResult<Files> {
    let frames = [DEEPS, SHALLOWS].into_iter().flat_map(|ramp| (0..WATER_FRAMES).map(move |frame| (ramp, frame)));
    let water = frames.map(|(ramp, frame)| hexagon(20, |x, y| terrain::water(ramp, 1, frame, x, y)));
    let tiles: Vec<_> = water.chain((0..10).map(land)).collect();
    let animations = [0, WATER_FRAMES].map(|first| tmx::animation(first..first + WATER_FRAMES, 180)).concat();
    let content =
        [tmx::tileset(1, "realm-hexes", TILE, &animations), tmx::layer("Land", CELLS, "", |x, y| 1 + tile_id(x, y))];
    let more = format!(r##"hexsidelength="{HEX_SIDE}" staggeraxis="y" staggerindex="odd" backgroundcolor="#2b709e""##);
    Ok(vec![
        ("realm.tmx".into(), tmx::map("hexagonal", CELLS, CELL, &more, &content)),
        ("realm-hexes.png".into(), art::sheet(&tiles, WATER_FRAMES)?),
    ])
}
