// The blend modes that need a copy of the target. The numbers are those of `Blend`.

fn hard_light(top: vec3f, bottom: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - top) * (1.0 - bottom), 2.0 * top * bottom, top <= vec3f(0.5));
}

fn soft_light(top: vec3f, bottom: vec3f) -> vec3f {
    let curve = select(sqrt(bottom), ((16.0 * bottom - 12.0) * bottom + 4.0) * bottom, bottom <= vec3f(0.25));
    return bottom + (2.0 * top - 1.0) * select(curve - bottom, bottom * (1.0 - bottom), top <= vec3f(0.5));
}

fn blend_opaque(top: vec3f, bottom: vec3f) -> vec3f {
    switch draw.blend {
        case 2u: { return top * bottom; }
        case 4u: { return hard_light(bottom, top); }
        case 5u: { return min(top, bottom); }
        case 6u: { return max(top, bottom); }
        case 7u: { return saturate(bottom / max(1.0 - top, vec3f(1e-4))); }
        case 8u: { return 1.0 - saturate((1.0 - bottom) / max(top, vec3f(1e-4))); }
        case 9u: { return hard_light(top, bottom); }
        case 10u: { return soft_light(top, bottom); }
        case 11u: { return abs(top - bottom); }
        case 12u: { return top + bottom - 2.0 * top * bottom; }
        default: { return top; }
    }
}

fn finish(color: vec4f, pixel: vec2f) -> vec4f {
    if !BACKDROP {
        return color;
    }
    // Dodge and burn magnify the smallest difference, so the source is rounded as the CPU rounds it.
    let source = round(color * 255.0) / 255.0;
    let beneath = textureLoad(backdrop, vec2u(pixel), 0);
    if draw.blend == 1u {
        return mix(beneath, saturate(source + beneath), draw.mix);
    }
    let both = source.a * beneath.a;
    let mixed = blend_opaque(source.rgb / max(source.a, 1e-6), beneath.rgb / max(beneath.a, 1e-6));
    return source * (1.0 - beneath.a) + beneath * (1.0 - source.a) + both * vec4f(mixed, 1.0);
}
