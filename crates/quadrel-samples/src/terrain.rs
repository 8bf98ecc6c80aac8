//! Ground textures. Each repeats every [`SIDE`] pixels.

use image::Rgba;

use crate::art::Ramp;
use crate::noise::{between, tiling, white};

pub const SIDE: u32 = 32;
/// The id of the corner tile whose four corners are all filled.
pub const FULL: u32 = 15;
/// Frames in the water's animation.
pub const WATER_FRAMES: u32 = 8;

/// Noise with `bumps` each way across a tile.
pub fn patches(seed: u32, x: u32, y: u32, bumps: [i32; 2]) -> f32 {
    let scaled = |pixel: u32, bumps: i32| (pixel as f32 + 0.5) * bumps as f32 / SIDE as f32;
    tiling(seed, scaled(x, bumps[0]), scaled(y, bumps[1]), bumps)
}

/// Soft patches with a few light specks, each above its shadow. Tiles with any `variant` meet without a seam.
pub fn speckled(ramp: Ramp, variant: u32, x: u32, y: u32) -> Rgba<u8> {
    let speck = |y: i32| white(variant + 40, x as i32, y) > 0.982;
    let light = 0.22 + 0.3 * patches(1, x, y, [8, 16]) + 0.26 * white(variant + 7, x as i32 / 2, y as i32);
    ramp.shade(if speck(y as i32) {
        0.9
    } else if speck(y as i32 - 1) {
        0.25
    } else {
        light
    })
}

/// Ripples that swell and fade in a loop.
pub fn water(ramp: Ramp, variant: u32, frame: u32, x: u32, y: u32) -> Rgba<u8> {
    let phase = (patches(3, x, y, [4, 4]) * 2.0 + frame as f32 / WATER_FRAMES as f32).fract();
    let swell = 1.0 - (2.0 * phase - 1.0).abs();
    let glint = white(variant + 90, (x + y * 3) as i32 / 4, y as i32) > 0.985 && swell > 0.6;
    ramp.shade(if glint { 0.9 } else { 0.2 + 0.36 * patches(4, x, y, [4, 16]) + 0.16 * swell })
}

/// How far inside the terrain a pixel of a corner tile is. The edge is at 0.
pub fn inside(corners: u32, x: u32, y: u32) -> f32 {
    let filled = [1, 2, 4, 8].map(|bit| f32::from(corners & bit != 0));
    let [across, down] = [x, y].map(|pixel| (pixel as f32 + 0.5) / SIDE as f32);
    between(filled, across, down) - 0.5
        + (patches(9, x, y, [4, 4]) - 0.5) * 0.3
        + (patches(8, x, y, [16, 16]) - 0.5) * 0.1
}

/// Which corners of a cell pass `test`, as the id of a corner tile.
pub fn corners(x: i32, y: i32, test: impl Fn(i32, i32) -> bool) -> u32 {
    (0..4).map(|corner| u32::from(test(x + corner % 2, y + corner / 2)) << corner).sum()
}
