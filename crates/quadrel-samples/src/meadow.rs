//! An orthogonal map of lakes, paths and woods, with Wang sets, animated water and oversize trees.

use image::{ImageResult, Rgba, RgbaImage};

use crate::art::{self, CLEAR, EARTH, GRASS, Ramp, SAND, SHALLOWS};
use crate::noise::{fractal, length, smooth, white};
use crate::terrain::{self, FULL, SIDE, WATER_FRAMES, corners, inside};
use crate::{Files, props, tmx};

const CELLS: [i32; 2] = [96, 64];
/// A row of the sheet: a tile for each of the 16 ways to fill the corners, then more that are full.
const ROW: u32 = 20;
const TERRAINS: [(&str, Ramp); 3] = [("Sand", SAND), ("Grass", GRASS), ("Path", EARTH)];
const FIRST_WATER: u32 = 3 * ROW;
const FIRST_DEEP: u32 = 5 * ROW;
const FIRST_PROP: u32 = 6 * ROW + 1;

fn ground_tiles() -> Vec<RgbaImage> {
    let tile = |pixel: &dyn Fn(u32, u32) -> Rgba<u8>| RgbaImage::from_fn(SIDE, SIDE, pixel);
    let mut tiles = Vec::new();
    for ((name, ramp), id) in TERRAINS.into_iter().flat_map(|terrain| (0..ROW).map(move |id| (terrain, id))) {
        tiles.push(tile(&|x, y| match (name, inside(id.min(FULL), x, y)) {
            (_, 0.07..) => terrain::speckled(ramp, id, x, y),
            (_, 0.0..) => ramp.shade(0.0),
            ("Sand", -0.07..) => Rgba([240, 250, 250, 220]),
            ("Sand", -0.25..) => Rgba([170, 228, 220, 110]),
            ("Grass", -0.08..) => Rgba([70, 50, 40, 60]),
            _ => CLEAR,
        }));
    }
    for index in 0..2 * ROW {
        tiles.push(tile(&|x, y| terrain::water(SHALLOWS, index / WATER_FRAMES, index % WATER_FRAMES, x, y)));
    }
    for id in 0..ROW {
        tiles.push(tile(&|x, y| {
            Rgba([14, 44, 110, (((inside(id.min(FULL), x, y) + 0.36) * 5.0).clamp(0.0, 3.0) as u8) * 26])
        }));
    }
    tiles
}

/// At a corner of the grid. The shore is at 0.
fn height(x: i32, y: i32) -> f32 {
    let (x, y) = (x as f32, y as f32);
    let from_middle = length(x / 48.0 - 1.0, y / 32.0 - 1.0);
    let lake = (1.0 - length((x - 56.0) / 13.0, (y - 35.0) / 9.0)).max(0.0);
    fractal(11, x / 13.0, y / 13.0) - 0.14 - 0.55 * from_middle * from_middle * from_middle - 0.85 * lake
}

fn is_path(x: i32, y: i32) -> bool {
    let (column, row) = (x as f32, y as f32);
    let across = row - 21.0 - 9.0 * smooth(21, column / 12.0, 0.0);
    let down = column - 34.0 - 10.0 * smooth(22, row / 9.0, 0.0);
    across.abs().min(down.abs()) < 1.0 && height(x, y) > 0.11
}

fn corner_layer(name: &str, first: u32, test: impl Fn(i32, i32) -> bool) -> String {
    tmx::layer(name, CELLS, "", |x, y| match corners(x, y, &test) {
        0 => 0,
        FULL => 1 + first + FULL + (white(first, x, y) * 5.0) as u32,
        id => 1 + first + id,
    })
}

fn prop(x: i32, y: i32) -> Option<u32> {
    let on_grass = corners(x, y, |x, y| height(x, y) > 0.06 && !is_path(x, y)) == FULL;
    let (woods, chance, kind) = (smooth(31, x as f32 / 7.0, y as f32 / 6.0), white(32, x, y), white(33, x, y));
    let among = |first: u32, count: f32| Some(first + (kind * count) as u32);
    match () {
        () if !on_grass => None,
        () if (x + y) % 2 == 0 && chance < (woods - 0.5) * 5.0 + 0.03 => {
            if smooth(34, x as f32 / 9.0, y as f32 / 9.0) > 0.55 { among(4, 2.0) } else { among(0, 3.5) }
        }
        () if chance > 0.955 => among(6, 3.0),
        () if chance > 0.8 && woods < 0.4 => among(9, 3.0),
        () => None,
    }
}

fn wang_set(first: u32, name: &str, ramp: Ramp) -> String {
    let tile = |id: u32| {
        let [top_left, top_right, bottom_left, bottom_right] = [0, 1, 2, 3].map(|corner| id.min(FULL) >> corner & 1);
        format!(
            "    <wangtile tileid=\"{}\" wangid=\"0,{top_right},0,{bottom_right},0,{bottom_left},0,{top_left}\"/>\n",
            first + id
        )
    };
    let color = format!(r##"<wangcolor name="{name}" color="#{:06x}" tile="-1" probability="1"/>"##, ramp.0[2]);
    format!(
        "   <wangset name=\"{name}\" type=\"corner\" tile=\"-1\">\n    {color}\n{}   </wangset>\n",
        (1..ROW).map(tile).collect::<String>()
    )
}

pub fn generate() -> ImageResult<Files> {
    let first_frames = (FIRST_WATER..FIRST_DEEP).step_by(WATER_FRAMES as usize);
    let animations: String = first_frames.map(|first| tmx::animation(first..first + WATER_FRAMES, 180)).collect();
    let wang_sets: String = (0..).zip(TERRAINS).map(|(row, (name, ramp))| wang_set(row * ROW, name, ramp)).collect();
    let content = [
        tmx::tileset(1, "meadow-ground", [SIDE; 2], &format!("{animations}  <wangsets>\n{wang_sets}  </wangsets>\n")),
        tmx::tileset(FIRST_PROP, "props", props::SIZE, "  <tileoffset x=\"-16\" y=\"4\"/>\n"),
        tmx::layer("Water", CELLS, "", |x, y| match corners(x, y, |x, y| height(x, y) > 0.0) {
            FULL => 0,
            _ => 1 + FIRST_WATER + (white(5, x, y) * 5.0) as u32 * WATER_FRAMES,
        }),
        corner_layer("Deeps", FIRST_DEEP, |x, y| height(x, y) < -0.12),
        corner_layer("Sand", 0, |x, y| height(x, y) > 0.0),
        corner_layer("Grass", ROW, |x, y| height(x, y) > 0.06),
        corner_layer("Paths", 2 * ROW, is_path),
        tmx::layer("Props", CELLS, "", |x, y| prop(x, y).map_or(0, |id| FIRST_PROP + id)),
    ];
    Ok(vec![
        ("meadow.tmx".into(), tmx::map("orthogonal", CELLS, [SIDE; 2], r##"backgroundcolor="#307aa3""##, &content)),
        ("meadow-ground.png".into(), art::sheet(&ground_tiles(), ROW)?),
        ("props.png".into(), props::sheet()?),
    ])
}
