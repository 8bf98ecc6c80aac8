// Quads. Which pixels one owns is decided here and not by the rasteriser, so every card gives the same answer.

struct QuadFragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
    // The texture's top left in shifted units, then the filter's sharpness.
    @location(1) @interpolate(flat, either) origin_sharpness: vec4f,
    // Texels for each unit of x, then of y.
    @location(2) @interpolate(flat, either) density: vec4f,
    @location(3) @interpolate(flat, either) block: vec4f,
    @location(4) @interpolate(flat, either) level: vec4f,
    // The page, and whether the texture is interlocking, the quad is slanted, and it is unscaled.
    @location(5) @interpolate(flat, either) flags: vec4u,
}

fn sample_point(pixel: vec2f) -> vec2f {
    return (pixel + draw.start) * draw.step;
}

// The first column and row whose sample points are at or past `edge`.
fn first_pixel(edge: vec2f) -> vec2f {
    let guess = ceil(edge * draw.scale - draw.start);
    return guess + vec2f(sample_point(guess) < edge) - vec2f(sample_point(guess - 1.0) >= edge);
}

@vertex
fn quad_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) local_origin: vec2f,
    @location(1) axes: vec4f,
    @location(2) depth: f32,
    @location(3) texture: u32,
    @location(4) color: vec4f,
) -> QuadFragment {
    let slot = find_slot(texture);
    let across = axes.xy;
    let down = axes.zw;
    let corner = vec2f(vec2u(index & 1u, index >> 1u));
    let area = across.x * down.y - across.y * down.x;
    let density = vec4f(down.y, -across.y, -down.x, across.x) * slot.block.zwzw / select(area, 1.0, area == 0.0);
    let per_x = density.xy * draw.step.x;
    let per_y = density.zw * draw.step.y;
    let slanted = !((across.y == 0.0 && down.x == 0.0) || (across.x == 0.0 && down.y == 0.0));
    let unscaled = !slanted && all(abs(abs(per_x + per_y) - 1.0) < vec2f(1e-5));

    var origin = local_origin + draw.shift;
    var pixel: vec2f;
    if slanted {
        // The fragment shader trims this margin.
        let margin = 1.5 / (pixels_per_texel(per_x, per_y) * slot.block.zw);
        let share = corner + (corner * 2.0 - 1.0) * select(margin, vec2f(0.0), area == 0.0);
        pixel = (origin + across * share.x + down * share.y) * draw.scale + draw.offset;
    } else {
        let edge = local_origin + (across * corner.x + down * corner.y) + draw.shift;
        pixel = clamp(first_pixel(edge), vec2f(0.0), draw.size);
        if unscaled {
            origin = sample_point(first_pixel(origin) - 0.5);
        }
    }

    return QuadFragment(
        to_clip(pixel, depth),
        color.bgra * draw.tint,
        vec4f(origin, find_sharpness(per_x, per_y)),
        density,
        slot.block,
        find_level(slot.block, per_x, per_y),
        vec4u(slot.page, slot.interlocking, u32(slanted), u32(unscaled)),
    );
}

@fragment
fn quad_fragment(in: QuadFragment) -> @location(0) vec4f {
    let slot = Slot(in.block, in.flags.x, in.flags.y);
    let units = sample_point(floor(in.pixel.xy)) - in.origin_sharpness.xy;
    let at = in.density.xy * units.x + in.density.zw * units.y;
    let per_x = in.density.xy * draw.step.x;
    let per_y = in.density.zw * draw.step.y;
    let centre = at + (per_x + per_y) * NUDGE;

    var color = in.color;
    if in.flags.z != 0u {
        var share = vec2f((at > vec2f(0.0)) & (at < in.block.zw));
        if draw.soft_edges != 0u {
            let stretch = pixels_per_texel(per_x, per_y);
            share = saturate(min(centre * stretch + 0.5, in.block.zw * stretch) - max(centre * stretch - 0.5, vec2f(0.0)));
        }
        if share.x * share.y <= 0.0 {
            discard;
        }
        color *= share.x * share.y;
    }
    if FILTERED && in.flags.w == 0u {
        color *= read_filtered(slot, in.level, in.origin_sharpness.zw, at, centre);
    } else {
        color *= read_nearest(slot, at);
    }
    return finish(color, in.pixel.xy);
}
