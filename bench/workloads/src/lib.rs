//! The scenes and the timing protocol that every contender shares.
//!
//! A contender is a program that is given a [`Round`] on its command line, draws that many frames, prints the times
//! of each on a line and saves its last frame.

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The size of every frame, in pixels.
pub const SCREEN: [u32; 2] = [1920, 1080];
/// The side of a tile, in pixels.
pub const TILE: u32 = 32;
/// The side of the atlas, in pixels. It holds 256 tiles.
pub const ATLAS_SIDE: u32 = 16 * TILE;
/// Tiles below this number are opaque, and the rest are discs with soft edges.
pub const OPAQUE_TILES: u16 = 128;
/// The side of the scrolled map, in cells.
pub const SCROLL_CELLS: u32 = 1024;
const WARM_UP_FRAMES: u32 = 10;

/// The atlas, as straight RGBA bytes.
pub fn atlas() -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut bytes = vec![0; (ATLAS_SIDE * ATLAS_SIDE * 4) as usize];
    for number in 0..256 {
        let opaque = number < OPAQUE_TILES;
        let base = [70, 140, 60].map(|mean| if opaque { mean + random.i32(-30..30) } else { random.i32(60..200) });
        let (radius, [left, top]) = (12.0 + 4.0 * random.f32(), tile_corner(number));
        for (x, y) in (0..TILE).flat_map(|y| (0..TILE).map(move |x| (x, y))) {
            let mark = 50 * i32::from(x.abs_diff(16) < 2 && (7..16).contains(&y)) - 35 * i32::from(x == 0 || y == 0);
            let shade = mark + random.i32(-14..14);
            let disc = ((radius - (x as f32 - 15.5).hypot(y as f32 - 15.5)) / 2.0).clamp(0.0, 1.0);
            let [r, g, b] = base.map(|channel| (channel + shade).clamp(0, 255) as u8);
            let at = (((top + y) * ATLAS_SIDE + left + x) * 4) as usize;
            bytes[at..at + 4].copy_from_slice(&[r, g, b, if opaque { 255 } else { (disc * 255.0) as u8 }]);
        }
    }
    bytes
}

/// Where a tile starts in the atlas, in pixels.
pub fn tile_corner(number: u16) -> [u32; 2] {
    [u32::from(number % 16) * TILE, u32::from(number / 16) * TILE]
}

/// Three layers of `side` × `side` tile numbers, row by row: one opaque and full, and two a quarter filled with discs.
pub fn layers(side: u32) -> [Vec<Option<u16>>; 3] {
    let mut random = fastrand::Rng::with_seed(2);
    [true, false, false].map(|ground| {
        let tile = |_| match ground {
            true => Some(random.u16(..OPAQUE_TILES)),
            false => (random.u8(..4) == 0).then(|| random.u16(OPAQUE_TILES..256)),
        };
        (0..side * side).map(tile).collect()
    })
}

/// The map pixel at the top left of a frame.
pub fn camera(frame: u32) -> [u32; 2] {
    [4000 + 3 * frame, 5000 + 2 * frame]
}

/// Calls `draw` with the number and screen position of each tile of `layer` that a frame shows.
#[inline]
pub fn for_visible_tiles(layer: &[Option<u16>], frame: u32, mut draw: impl FnMut(u16, [i32; 2])) {
    let [left, top] = camera(frame);
    for row in top / TILE..(top + SCREEN[1]).div_ceil(TILE) {
        for column in left / TILE..(left + SCREEN[0]).div_ceil(TILE) {
            if let Some(number) = layer[(row * SCROLL_CELLS + column) as usize] {
                draw(number, [(column * TILE) as i32 - left as i32, (row * TILE) as i32 - top as i32]);
            }
        }
    }
}

/// A corner of the hills.
#[derive(Clone, Copy)]
pub struct HillCorner {
    /// Red, green and blue.
    pub color: [u8; 3],
    /// In pixels.
    pub height: u8,
}

/// The corners of an isometric map of `side` × `side` cells of 64×32, row by row.
pub fn hills(side: u32) -> Vec<HillCorner> {
    let mut random = fastrand::Rng::with_seed(3);
    let corner = |index: u32| {
        let (x, y) = ((index % (side + 1)) as f32, (index / (side + 1)) as f32);
        let height =
            22.0 + 12.0 * (x * 0.5).sin() * (y * 0.4).cos() + 9.0 * ((x + y) * 0.17).sin() + 4.0 * random.f32();
        HillCorner {
            color: [(); 3].map(|()| (120.0 + height * 2.6 + f32::from(random.i8(-20..20))) as u8),
            height: height as u8,
        }
    };
    (0..(side + 1) * (side + 1)).map(corner).collect()
}

/// The map pixel at the top left of a frame of the hills.
pub fn hills_camera(frame: u32) -> [u32; 2] {
    let [x, y] = camera(frame);
    [x + 27_000, y + 10_000]
}

/// Calls `draw`, from back to front, with the tile and the corners of each cell of the hills that a frame shows.
///
/// The corners go clockwise from the top, each with its screen position. The last argument is the corner from which
/// the cell's two triangles fan out.
#[inline]
pub fn for_visible_hills(
    tiles: &[Option<u16>],
    corners: &[HillCorner],
    frame: u32,
    mut draw: impl FnMut(u16, [([f32; 2], [u8; 3]); 4], usize),
) {
    let ([left, top], side) = (hills_camera(frame).map(|pixels| pixels as i32), SCROLL_CELLS as i32);
    let left = left - side * 32;
    for row in top / 16 - 1..=(top + SCREEN[1] as i32 + 47) / 16 {
        let first = left.div_euclid(32);
        for column in (first + ((first + row) & 1)..=(left + SCREEN[0] as i32).div_euclid(32) + 1).step_by(2) {
            let (x, y) = ((row + column) / 2, (row - column) / 2);
            let at = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
                .map(|(x, y)| (x, y, corners[(y * (side + 1) + x) as usize]));
            let shown = at.map(|(x, y, corner)| {
                ([((x - y) * 32 - left) as f32, ((x + y) * 16 - top - i32::from(corner.height)) as f32], corner.color)
            });
            let hub = usize::from(at[0].2.height.abs_diff(at[2].2.height) > at[1].2.height.abs_diff(at[3].2.height));
            draw(tiles[(y * side + x) as usize].unwrap_or(0), shown, hub);
        }
    }
}

/// Where a tile's corners are in the atlas, clockwise from the top left, as shares of its side.
#[inline]
pub fn tile_uv(number: u16) -> [[f32; 2]; 4] {
    let [left, top] = tile_corner(number);
    [[0, 0], [TILE, 0], [TILE, TILE], [0, TILE]]
        .map(|[x, y]| [left + x, top + y].map(|pixels| pixels as f32 / ATLAS_SIDE as f32))
}

/// The parts of a frame's time that a contender on a graphics API can tell apart.
#[derive(Clone, Copy, Default)]
pub struct Shares {
    /// From the start of the frame until it is ready for the graphics API.
    pub own: Duration,
    /// Recording and submitting it.
    pub api: Duration,
}

/// What a contender is asked to do.
pub struct Round {
    /// Which workload.
    pub workload: String,
    /// How many frames to time.
    pub frames: u32,
    /// Where to save the last frame, as RGBA bytes.
    pub picture: PathBuf,
}

impl Round {
    /// Reads the last three arguments of the command line.
    pub fn from_arguments() -> Self {
        let arguments: Vec<String> = std::env::args().collect();
        let [.., workload, frames, picture] = &arguments[..] else { panic!("expected WORKLOAD FRAMES PICTURE") };
        Self {
            workload: workload.clone(),
            frames: frames.parse().expect("a number of frames"),
            picture: picture.into(),
        }
    }

    /// Times `draw`, which must not return until its frame is finished. Prints milliseconds: whole, own and API.
    pub fn time(&self, mut draw: impl FnMut(u32) -> Shares) {
        let timed = (0..WARM_UP_FRAMES + self.frames).map(|frame| {
            let start = Instant::now();
            let Shares { own, api } = draw(frame);
            [start.elapsed(), own, api].map(|time| time.as_secs_f64() * 1e3)
        });
        for [whole, own, api] in &timed.collect::<Vec<_>>()[WARM_UP_FRAMES as usize..] {
            println!("{whole} {own} {api}");
        }
    }

    /// The number of the frame that [`Self::time`] drew last.
    pub fn last_frame(&self) -> u32 {
        WARM_UP_FRAMES + self.frames - 1
    }

    /// Saves the last frame.
    pub fn save(&self, rgba: &[u8]) {
        std::fs::write(&self.picture, rgba).expect("a writable scratch folder");
    }
}
