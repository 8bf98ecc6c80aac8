// What quads and triangles share: the bindings, and reading a texture. quadrel-paint's docs specify the results.

// Whether the draw's filter is other than nearest.
override FILTERED: bool;
// Whether the shader blends, with a copy of the target.
override BACKDROP: bool;

const NUDGE = 1.0 / 256.0;
const PAGE_SIDE = 2048.0;
const TABLE_WIDTH = 1024u;

struct Draw {
    tint: vec4f,
    shift: vec2f,
    scale: vec2f,
    offset: vec2f,
    start: vec2f,
    step: vec2f,
    size: vec2f,
    depth_shift: f32,
    depth_scale: f32,
    mix: f32,
    blend: u32,
    crisp: u32,
    soft_edges: u32,
}

@group(0) @binding(0) var<uniform> draw: Draw;
@group(0) @binding(1) var table: texture_2d<u32>;
@group(0) @binding(2) var pages: texture_2d_array<f32>;
@group(0) @binding(3) var bilinear: sampler;
@group(0) @binding(4) var backdrop: texture_2d<f32>;

// Where a texture is in the atlas.
struct Slot {
    // The corner, then the size, in texels.
    block: vec4f,
    page: u32,
    interlocking: u32,
}

fn find_slot(texture: u32) -> Slot {
    let row = textureLoad(table, vec2u(texture % TABLE_WIDTH, texture / TABLE_WIDTH), 0);
    return Slot(vec4f(vec4u(row.x & 0xffffu, row.x >> 16u, row.y & 0xffffu, row.y >> 16u)), row.z, row.w);
}

fn to_clip(pixel: vec2f, depth: f32) -> vec4f {
    let z = saturate(0.5 + (depth + draw.depth_shift) * draw.depth_scale);
    return vec4f((pixel / draw.size * 2.0 - 1.0) * vec2f(1.0, -1.0), z, 1.0);
}

// The corner and size of the level to read, given how many texels pass in a pixel along x and along y.
fn find_level(block: vec4f, per_x: vec2f, per_y: vec2f) -> vec4f {
    let area = abs(per_x.x * per_y.y - per_x.y * per_y.x);
    let size = vec2u(block.zw);
    let last = (bitcast<u32>(max(block.z, block.w)) >> 23u) - 127u;
    let level = min(((bitcast<u32>(max(area * 1.44, 1.0)) >> 23u) - 127u) / 2u, last);
    if level == 0u {
        return block;
    }
    let corner = vec2u(size.x, size.y - (size.y >> (level - 1u)) + level - 1u);
    return vec4f(block.xy + vec2f(corner), vec2f(max(size >> vec2u(level), vec2u(1u))));
}

fn pixels_per_texel(per_x: vec2f, per_y: vec2f) -> vec2f {
    return inverseSqrt(max(per_x * per_x + per_y * per_y, vec2f(1e-20)));
}

fn find_sharpness(per_x: vec2f, per_y: vec2f) -> vec2f {
    return select(vec2f(1.0), clamp(pixels_per_texel(per_x, per_y), vec2f(1.0), vec2f(1e4)), draw.crisp != 0u);
}

// Pixels are uploaded as little-endian 0xAARRGGBB, hence the swizzles.
fn load_texel(slot: Slot, at: vec2f) -> vec4f {
    let texel = slot.block.xy + clamp(floor(at), vec2f(0.0), slot.block.zw - 1.0);
    return textureLoad(pages, vec2u(texel), slot.page, 0).bgra;
}

fn read_nearest(slot: Slot, at: vec2f) -> vec4f {
    let texel = load_texel(slot, at);
    return select(texel, vec4f(texel.rgb * texel.a, texel.a), slot.interlocking != 0u);
}

// `at` is the sample point and `centre` the pixel's centre, both in texels of the full size.
fn read_filtered(slot: Slot, level: vec4f, sharpness: vec2f, at: vec2f, centre: vec2f) -> vec4f {
    let position = clamp(centre * level.zw / slot.block.zw - 0.5, vec2f(0.0), level.zw - 1.0);
    let first = floor(position);
    let weight = saturate((position - first - 0.5) * sharpness + 0.5);
    let uv = (level.xy + first + weight + 0.5) / PAGE_SIDE;
    let color = textureSampleLevel(pages, bilinear, uv, slot.page, 0.0).bgra;
    if slot.interlocking != 0u {
        return vec4f(color.rgb, 1.0) * load_texel(slot, at).a;
    }
    return color;
}
