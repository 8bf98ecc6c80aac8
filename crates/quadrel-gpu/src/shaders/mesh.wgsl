// Triangles.

const SUBPIXELS = 16.0;

struct MeshFragment {
    @builtin(position) pixel: vec4f,
    @location(0) color: vec4f,
    @location(1) texel: vec2f,
    @location(2) @interpolate(flat, either) block: vec4f,
    // The page, and whether the texture is interlocking.
    @location(3) @interpolate(flat, either) flags: vec2u,
}

@vertex
fn mesh_vertex(
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) texture: u32,
    @location(3) color: vec4f,
) -> MeshFragment {
    let slot = find_slot(texture);
    let pixel = floor(((position.xy + draw.shift) * draw.scale + draw.offset) * SUBPIXELS + 0.5) / SUBPIXELS;
    let flags = vec2u(slot.page, slot.interlocking);
    return MeshFragment(to_clip(pixel, position.z), color.bgra * draw.tint, uv * slot.block.zw, slot.block, flags);
}

@fragment
fn mesh_fragment(in: MeshFragment) -> @location(0) vec4f {
    let slot = Slot(in.block, in.flags.x, in.flags.y);
    let at = in.texel - NUDGE;
    var color = in.color;
    if FILTERED {
        let per_x = dpdx(in.texel);
        let per_y = dpdy(in.texel);
        color *= read_filtered(slot, find_level(in.block, per_x, per_y), find_sharpness(per_x, per_y), at, in.texel);
    } else {
        color *= read_nearest(slot, at);
    }
    return finish(color, in.pixel.xy);
}
