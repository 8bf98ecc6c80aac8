//! SDL's renderer, named by the first argument, drawing the hills off screen with one call and no blending.

use std::ffi::CString;
use std::ptr::null;

use bench_workloads::{self as work, ATLAS_SIDE, Round, SCREEN, SCROLL_CELLS, Shares};
use sdl3_sys::everything::*;

fn main() {
    let (round, driver) =
        (Round::from_arguments(), CString::new(std::env::args().nth(1).unwrap_or_default()).expect("a name"));
    let (atlas, [tiles, ..], corners) = (work::atlas(), work::layers(SCROLL_CELLS), work::hills(SCROLL_CELLS));
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    // SAFETY: each call's success is checked, and nothing is freed.
    unsafe {
        assert!(SDL_Init(SDL_INIT_VIDEO));
        let renderer = SDL_CreateRenderer(SDL_CreateWindow(c"".as_ptr(), 64, 64, SDL_WINDOW_HIDDEN), driver.as_ptr());
        let target = SDL_CreateTexture(
            renderer,
            SDL_PIXELFORMAT_ARGB8888,
            SDL_TEXTUREACCESS_TARGET,
            SCREEN[0] as i32,
            SCREEN[1] as i32,
        );
        // The software renderer is many times slower with a static texture.
        let texture = SDL_CreateTexture(
            renderer,
            SDL_PIXELFORMAT_ARGB8888,
            SDL_TEXTUREACCESS_STREAMING,
            ATLAS_SIDE as i32,
            ATLAS_SIDE as i32,
        );
        let texels: Vec<u8> = atlas.chunks(4).flat_map(|texel| [texel[2], texel[1], texel[0], texel[3]]).collect();
        assert!(SDL_UpdateTexture(texture, null(), texels.as_ptr().cast(), ATLAS_SIDE as i32 * 4));
        assert!(
            SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE)
                && SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST)
        );
        assert!(SDL_SetRenderTarget(renderer, target));
        round.time(|frame| {
            vertices.clear();
            indices.clear();
            work::for_visible_hills(&tiles, &corners, frame, |number, corners, hub| {
                indices.extend([0, 1, 2, 0, 2, 3].map(|corner| (vertices.len() + (corner + hub) % 4) as i32));
                vertices.extend(corners.into_iter().zip(work::tile_uv(number)).map(|(([x, y], color), [u, v])| {
                    let [r, g, b] = color.map(|channel| f32::from(channel) / 255.0);
                    SDL_Vertex {
                        position: SDL_FPoint { x, y },
                        color: SDL_FColor { r, g, b, a: 1.0 },
                        tex_coord: SDL_FPoint { x: u, y: v },
                    }
                }));
            });
            assert!(SDL_RenderGeometry(
                renderer,
                texture,
                vertices.as_ptr(),
                vertices.len() as i32,
                indices.as_ptr(),
                indices.len() as i32
            ));
            // Reading a pixel waits for the frame.
            SDL_DestroySurface(SDL_RenderReadPixels(renderer, &SDL_Rect { x: 0, y: 0, w: 1, h: 1 }));
            Shares::default()
        });
        let picture = SDL_ConvertSurface(SDL_RenderReadPixels(renderer, null()), SDL_PIXELFORMAT_RGBA32)
            .as_ref()
            .expect("a picture");
        round.save(std::slice::from_raw_parts(picture.pixels.cast(), (picture.pitch * picture.h) as usize));
    }
}
