//! SDL's surface blits: one surface for each tile, an XRGB8888 target, and no blending for opaque tiles.

use std::ptr::null;

use bench_workloads::{self as work, ATLAS_SIDE, OPAQUE_TILES, Round, SCREEN, SCROLL_CELLS, Shares, TILE};
use sdl3_sys::everything::*;

fn main() {
    let round = Round::from_arguments();
    let (mut atlas, layers) = (work::atlas(), work::layers(SCROLL_CELLS));
    // SAFETY: every surface is checked to exist, and none is freed or outlives its pixels.
    unsafe {
        let target = SDL_CreateSurface(SCREEN[0] as i32, SCREEN[1] as i32, SDL_PIXELFORMAT_XRGB8888);
        let tiles: Vec<_> = (0..256)
            .map(|number| {
                let ([left, top], side, opaque) = (work::tile_corner(number), TILE as i32, number < OPAQUE_TILES);
                let pixels = atlas.as_mut_ptr().add(((top * ATLAS_SIDE + left) * 4) as usize).cast();
                let source = SDL_CreateSurfaceFrom(side, side, SDL_PIXELFORMAT_RGBA32, pixels, ATLAS_SIDE as i32 * 4);
                let tile = SDL_ConvertSurface(
                    source,
                    if opaque { SDL_PIXELFORMAT_XRGB8888 } else { SDL_PIXELFORMAT_ARGB8888 },
                );
                assert!(SDL_SetSurfaceBlendMode(tile, if opaque { SDL_BLENDMODE_NONE } else { SDL_BLENDMODE_BLEND }));
                tile
            })
            .collect();
        round.time(|frame| {
            for layer in &layers {
                work::for_visible_tiles(layer, frame, |number, [x, y]| {
                    SDL_BlitSurface(tiles[usize::from(number)], null(), target, &SDL_Rect { x, y, w: 0, h: 0 });
                });
            }
            Shares::default()
        });
        let picture = SDL_ConvertSurface(target, SDL_PIXELFORMAT_RGBA32).as_ref().expect("a target");
        round.save(std::slice::from_raw_parts(picture.pixels.cast(), (picture.pitch * picture.h) as usize));
    }
}
