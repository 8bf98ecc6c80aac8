//! An isometric island with hills, cliffs, a shore and blended square textures.

use image::{ImageBuffer, ImageResult, Luma, Rgba, RgbaImage};
use quadrel_world::{Area, Cell, Color, Ground, Sculpt};

use crate::art::{self, CLEAR, EARTH, GRASS, Ramp, SAND, SNOW, STONE};
use crate::noise::{ease, fractal, length, smooth, white};
use crate::terrain::{self, FULL, SIDE, corners};
use crate::{Files, props, tmx};

const CELLS: i32 = 56;
/// Pixels for each 8-bit step of the heightmap.
const SCALE: f32 = 1.5;
const WATER: f32 = 44.0;
const MOSS: Ramp = Ramp([0x35603c, 0x42793c, 0x4b853f, 0x559142, 0x6fa84e]);
const HEATH: Ramp = Ramp([0x6c8c44, 0x86ab4c, 0x93b852, 0xa0c35a, 0xc9dc7c]);
const SCREE: Ramp = Ramp([0x6f6862, 0x9c938a, 0xaba296, 0xb9b0a2, 0xd6cebe]);
/// Each spreads over the edges of those before it.
const GROUNDS: [(&str, Ramp); 6] =
    [("Sand", SAND), ("Grass", GRASS), ("Moss", MOSS), ("Scree", SCREE), ("Snow", SNOW), ("Heath", HEATH)];
const VARIANTS: u32 = 4;
const FIRST_ROAD: u32 = GROUNDS.len() as u32 * VARIANTS;
const FIRST_PROP: u32 = FIRST_ROAD + 17;

fn hill(x: f32, y: f32, [middle_x, middle_y, radius]: [f32; 3]) -> f32 {
    ease(1.0 - length(x - middle_x, y - middle_y) / radius)
}

/// In pixels, before the headland is raised.
fn height(x: i32, y: i32) -> f32 {
    let (x, y) = (x as f32, y as f32);
    let coast = length(x - 27.5, y - 27.5) / 23.5
        + (fractal(3, x / 8.0, y / 8.0) - 0.5) * 0.5
        + 0.8 * hill(x, y, [38.0, 37.0, 11.0]);
    let inland = 1.0 - coast;
    let ridges = |seed: u32, size: f32| 1.0 - (2.0 * smooth(seed, x / size, y / size) - 1.0).abs();
    let crags = 0.55 * ridges(8, 5.0) + 0.3 * ridges(9, 2.7) + 0.15 * ridges(10, 1.4);
    let cone = |[middle_x, middle_y, radius]: [f32; 3]| (1.0 - length(x - middle_x, y - middle_y) / radius).max(0.0);
    let peaks = (1.2 * cone([22.0, 23.0, 8.5])).max(0.9 * cone([27.0, 16.0, 7.0])).max(0.75 * cone([16.0, 29.0, 7.0]));
    let downs = 52.0 * smooth(5, x / 3.2, y / 3.2) + 12.0 * smooth(6, x / 1.6, y / 1.6);
    let shelf = (WATER + inland * 110.0 - 8.0).clamp(10.0, WATER + 16.0);
    shelf + ease(inland * 3.0 - 0.45) * downs + peaks * (60.0 + 190.0 * crags)
}

/// How many steps of cliff a cell stands on.
fn tier(x: i32, y: i32) -> u8 {
    let (column, row) = (x as f32, y as f32);
    let within = |[middle_x, middle_y, across, down]: [f32; 4]| {
        let (across, down) = ((column - middle_x) / across, (row - middle_y) / down);
        u8::from(length(across * across, down * down) + (smooth(14, column / 2.5, row / 2.5) - 0.5) * 0.7 < 1.0)
    };
    within([36.5, 26.0, 6.0, 4.6]) + within([35.0, 24.5, 2.6, 1.9])
}

fn is_road(x: i32, y: i32) -> bool {
    let bend = 22.0 + 3.0 * smooth(2, y as f32 / 5.0, 0.0) + 5.0 * ease((42.0 - y as f32) / 14.0);
    (x as f32 - bend).abs() < 0.85 && y > 25 && tier(x, y) == 0 && height(x, y) > WATER + 6.0
}

/// An index in `GROUNDS`.
fn ground(x: i32, y: i32) -> u32 {
    let level = (height(x, y) + height(x + 1, y + 1)) / 2.0;
    match level + (white(6, x, y) - 0.5) * (level - WATER) * 0.14 {
        _ if tier(x, y) > 0 => 5,
        level if level < WATER + 12.0 => 0,
        228.0.. => 4,
        150.0.. => 3,
        level if level > 118.0 || woods(x, y) > 0.55 => 2,
        _ => 1,
    }
}

fn woods(x: i32, y: i32) -> f32 {
    smooth(41, x as f32 / 4.5, y as f32 / 4.5)
}

fn prop(x: i32, y: i32) -> Option<u32> {
    let by_cliff = (0..4).any(|around| tier(x + around % 2, y + around / 2) != tier(x, y));
    let (chance, kind) = (white(42, x, y), white(43, x, y));
    let among = |first: u32, count: f32| Some(first + (kind * count) as u32);
    match ground(x, y) {
        _ if by_cliff || corners(x, y, is_road) != 0 => None,
        2 if height(x, y) > 105.0 && chance < 0.3 => among(4, 2.0),
        2 if height(x, y) <= 105.0 && chance < 0.5 => among(0, 3.5),
        5 if chance < 0.1 => among(3, 1.0),
        5 if chance < 0.3 => among(8, 4.0),
        1 if chance < 0.03 => among(0, 4.0),
        1 if chance < 0.08 => among(6, 3.0),
        3 if chance < 0.08 => Some(8),
        0 if chance < 0.025 && height(x, y) > WATER + 4.0 => Some(8),
        _ => None,
    }
}

fn ground_tiles() -> Vec<RgbaImage> {
    let plain = (0..FIRST_ROAD).map(|id| {
        RgbaImage::from_fn(SIDE, SIDE, |x, y| terrain::speckled(GROUNDS[(id / VARIANTS) as usize].1, id, x, y))
    });
    let roads = (0..=FULL).map(|id| {
        RgbaImage::from_fn(SIDE, SIDE, |x, y| match terrain::inside(id, x, y) {
            0.06.. => terrain::speckled(EARTH, id, x, y),
            -0.04.. => Rgba([116, 96, 63, 150]),
            _ => CLEAR,
        })
    });
    plain.chain(roads).collect()
}

/// Courses of rough stone.
fn cliff() -> RgbaImage {
    const WARM: Ramp = Ramp([0x5a4a44, 0x8c7462, 0xaa9076, 0xc2a98a, 0xdcc8a6]);
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let course = (y as f32 + terrain::patches(17, x, 0, [4, 1]) * 5.0) / 8.0;
        let block = (x as f32 + white(18, course as i32 % 4, 0) * 16.0) / 16.0;
        let face = 0.85 - 0.42 * course.fract() - 0.22 * white(19, block as i32 % 2, course as i32 % 4)
            + 0.2 * (terrain::patches(20, x, y, [16, 8]) - 0.5);
        if course.fract() > 0.87 || block.fract() < 0.06 {
            WARM.shade(0.1)
        } else if white(21, x as i32, y as i32) > 0.98 {
            STONE.shade(0.5)
        } else {
            WARM.shade(face)
        }
    })
}

/// What a TMX file has no way to say: the cliffs, and the corner colours.
pub fn sculpt(ground: &mut Ground) {
    let cells = (0..CELLS * CELLS).map(|index| Cell::new(index % CELLS, index / CELLS));
    for (least, height) in [(1, 128.0), (2, 164.0)] {
        let area = Area::Cells(cells.clone().filter(|cell| tier(cell.x, cell.y) >= least).collect());
        ground.apply(&ground.sculpt(&area, Sculpt::Flatten(height), None));
    }
    ground.paint_all(|corner| {
        let [dry, dark] = [51, 52].map(|seed| smooth(seed, corner.x as f32 / 3.0, corner.y as f32 / 3.0));
        Color::rgb((255.0 - 22.0 * dry) as u8, (255.0 - 8.0 * dark) as u8, (255.0 - 16.0 * dark) as u8)
    });
}

pub fn generate() -> ImageResult<Files> {
    let heights = ImageBuffer::from_fn(CELLS as u32 + 1, CELLS as u32 + 1, |x, y| {
        Luma([(height(x as i32, y as i32) / SCALE * 257.0) as u16])
    });
    let classes: String = (0..FIRST_ROAD)
        .map(|id| format!("  <tile id=\"{id}\" type=\"{}\"/>\n", GROUNDS[(id / VARIANTS) as usize].0))
        .collect();
    let (scale, water) = (SCALE.to_string(), WATER.to_string());
    let content = [
        tmx::properties(&[
            ("heightmap", "file", "island-heights.png"),
            ("height_scale", "float", &scale),
            ("water_level", "float", &water),
            ("cliff_texture", "file", "island-cliff.png"),
            ("sun_azimuth", "float", "265"),
            ("sun_elevation", "float", "48"),
        ]),
        tmx::tileset(
            1,
            "island-ground",
            [SIDE; 2],
            &(tmx::properties(&[("square_textures", "bool", "true")]) + &classes),
        ),
        tmx::tileset(FIRST_PROP, "props", props::SIZE, "  <tileoffset x=\"0\" y=\"-3\"/>\n"),
        tmx::layer("Ground", [CELLS; 2], &tmx::properties(&[("blend_tiles", "bool", "true")]), |x, y| {
            1 + ground(x, y) * VARIANTS + (white(7, x, y) * VARIANTS as f32) as u32
        }),
        tmx::layer("Roads", [CELLS; 2], "", |x, y| {
            Some(corners(x, y, is_road)).filter(|&id| id != 0).map_or(0, |id| 1 + FIRST_ROAD + id)
        }),
        tmx::layer("Props", [CELLS; 2], &tmx::properties(&[("upright", "bool", "true")]), |x, y| {
            prop(x, y).map_or(0, |id| FIRST_PROP + id)
        }),
    ];
    Ok(vec![
        ("island.tmx".into(), tmx::map("isometric", [CELLS; 2], [64, 32], r##"backgroundcolor="#141b29""##, &content)),
        ("island-heights.png".into(), art::png(heights)?),
        ("island-ground.png".into(), art::sheet(&ground_tiles(), VARIANTS)?),
        ("island-cliff.png".into(), art::png(cliff())?),
        ("props.png".into(), props::sheet()?),
    ])
}
