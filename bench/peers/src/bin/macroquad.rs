//! macroquad, off screen: 16,000 quads a draw call, and a material with no blending for opaque tiles.

use std::time::Instant;

use bench_workloads::{self as work, ATLAS_SIDE, Round, SCREEN, SCROLL_CELLS, Shares, TILE};
use macroquad::prelude::*;

const VERTEX: &str = "#version 100
attribute vec3 position; attribute vec2 texcoord; attribute vec4 color0;
varying highp vec2 uv; varying lowp vec4 color;
uniform mat4 Model; uniform mat4 Projection;
void main() { gl_Position = Projection * Model * vec4(position, 1); uv = texcoord; color = color0 / 255.0; }";
const FRAGMENT: &str = "#version 100
varying highp vec2 uv; varying lowp vec4 color; uniform sampler2D Texture;
void main() { gl_FragColor = color * texture2D(Texture, uv); }";

fn configuration() -> macroquad::conf::Conf {
    macroquad::conf::Conf { draw_call_vertex_capacity: 64_000, draw_call_index_capacity: 96_000, ..Default::default() }
}

fn scroll(atlas: &Texture2D, layers: &[Vec<Option<u16>>], frame: u32) {
    for layer in layers {
        work::for_visible_tiles(layer, frame, |number, [x, y]| {
            let [left, top] = work::tile_corner(number).map(|pixels| pixels as f32);
            let source = Some(Rect::new(left, top, TILE as f32, TILE as f32));
            draw_texture_ex(atlas, x as f32, y as f32, WHITE, DrawTextureParams { source, ..Default::default() });
        });
        gl_use_default_material();
    }
}

#[macroquad::main(configuration)]
async fn main() {
    let round = Round::from_arguments();
    let atlas = Texture2D::from_rgba8(ATLAS_SIDE as u16, ATLAS_SIDE as u16, &work::atlas());
    atlas.set_filter(FilterMode::Nearest);
    let target = render_target_ex(SCREEN[0], SCREEN[1], RenderTargetParams { sample_count: 0, depth: false });
    let size = vec2(SCREEN[0] as f32, SCREEN[1] as f32);
    let camera =
        Camera2D { zoom: 2.0 / size, target: size / 2.0, render_target: Some(target.clone()), ..Default::default() };
    let shader = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
    let unblended = load_material(shader, MaterialParams::default()).expect("a valid shader");
    let layers = work::layers(SCROLL_CELLS);

    let hills = work::hills(SCROLL_CELLS);
    let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(atlas.clone()) };

    round.time(|frame| {
        let start = Instant::now();
        set_camera(&camera);
        gl_use_material(&unblended);
        if round.workload == "hills" {
            mesh.vertices.clear();
            mesh.indices.clear();
            work::for_visible_hills(&layers[0], &hills, frame, |number, corners, hub| {
                mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| (mesh.vertices.len() + (corner + hub) % 4) as u16));
                mesh.vertices.extend(corners.into_iter().zip(work::tile_uv(number)).map(
                    |(([x, y], [r, g, b]), uv)| Vertex {
                        position: vec3(x, y, 0.0),
                        uv: uv.into(),
                        color: [r, g, b, 255],
                        normal: Vec4::ZERO,
                    },
                ));
            });
            draw_mesh(&mesh);
        } else {
            scroll(&atlas, &layers, frame);
        }
        let own = start.elapsed();
        // SAFETY: this is the thread of the GL context, and nothing else holds it.
        unsafe { get_internal_gl().flush() };
        let api = start.elapsed() - own;
        // SAFETY: as above.
        unsafe { miniquad::gl::glFinish() };
        Shares { own, api }
    });
    round.save(&target.texture.get_texture_data().bytes);
}
