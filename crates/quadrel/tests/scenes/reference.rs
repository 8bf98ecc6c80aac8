//! The contract of `quadrel-paint`, one pixel at a time in `f64`, with no cleverness.

use quadrel::paint::*;

type Rgba = [f64; 4];
type Point = [f64; 2];

fn unit(pixel: Pixel) -> Rgba {
    pixel.channels().map(|channel| f64::from(channel) / 255.0)
}

fn each<const N: usize>(value: impl Fn(usize) -> f64) -> [f64; N] {
    std::array::from_fn(value)
}

fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

/// What a primitive is at a point, whether or not it covers it.
struct Sample {
    uv: Point,
    color: Rgba,
    depth: f64,
    coverage: f64,
}

fn quad_at(quad: &Quad, mapping: &Mapping, point: Point) -> Sample {
    let from = each(|a| {
        (point[a] - f64::from(mapping.offset[a])) / f64::from(mapping.scale[a])
            - f64::from(mapping.shift[a] + quad.origin[a])
    });
    let (across, down) = (quad.across.map(f64::from), quad.down.map(f64::from));
    let uv = [cross(from, down) / cross(across, down), cross(across, from) / cross(across, down)];
    Sample {
        uv,
        color: unit(quad.color),
        depth: quad.depth.into(),
        coverage: uv.iter().all(|it| (0.0..1.0).contains(it)).into(),
    }
}

fn triangle_at(mesh: &Mesh, corners: [u32; 3], mapping: &Mapping, point: Point) -> Sample {
    let vertices = corners.map(|corner| mesh.vertices[corner as usize]);
    let snap = |at: f32, a: usize| {
        f64::from((((at + mapping.shift[a]) * mapping.scale[a] + mapping.offset[a]) * 16.0 + 0.5).floor()) / 16.0
    };
    let weights_at = |point: Point| {
        let to = vertices.map(|vertex| each(|a| snap(vertex.position[a], a) - point[a]));
        let areas: [f64; 3] = each(|corner| cross(to[(corner + 1) % 3], to[(corner + 2) % 3]));
        areas.map(|area| area / areas.iter().sum::<f64>())
    };
    let weights = weights_at(point);
    let mixed = |value: &dyn Fn(usize) -> f64| (0..3).map(|corner| weights[corner] * value(corner)).sum::<f64>();
    Sample {
        uv: each(|a| mixed(&|corner| vertices[corner].uv[a].into())),
        color: each(|c| mixed(&|corner| unit(mesh.colors[corners[corner] as usize])[c])),
        depth: mixed(&|corner| vertices[corner].depth.into()),
        // A hair right and a lesser hair down is the top-left rule.
        coverage: weights_at([point[0] + 1e-5, point[1] + 1e-9]).iter().all(|&weight| weight > 0.0).into(),
    }
}

fn texel(image: &Image, at: Point) -> Rgba {
    unit(image.get((at[0] as u32).min(image.width() - 1), (at[1] as u32).min(image.height() - 1)))
}

fn filtered(texture: &Texture, crisp: bool, uv: Point, nearest: Rgba, [per_x, per_y]: [Point; 2]) -> Rgba {
    let level = (cross(per_x, per_y).abs() * 1.44).log(4.0) as usize;
    let level = &texture.levels()[level.min(texture.levels().len() - 1)];
    let at: Point = each(|a| (uv[a] * f64::from(level.size()[a]) - 0.5).max(0.0));
    let sharpness: Point = each(|a| if crisp { per_x[a].hypot(per_y[a]).recip().max(1.0) } else { 1.0 });
    let weight: Point = each(|a| ((at[a].fract() - 0.5) * sharpness[a] + 0.5).clamp(0.0, 1.0));
    let tap = |x: f64, y: f64, c: usize| {
        texel(level, [at[0] + x, at[1] + y])[c] * (1.0 - x - weight[0]).abs() * (1.0 - y - weight[1]).abs()
    };
    each(|c| {
        (tap(0.0, 0.0, c) + tap(1.0, 0.0, c) + tap(0.0, 1.0, c) + tap(1.0, 1.0, c))
            * if texture.is_interlocking() { nearest[3] } else { 1.0 }
    })
}

fn blend_channel(blend: Blend, top: f64, bottom: f64) -> f64 {
    match blend {
        Blend::Normal | Blend::Add => top,
        Blend::Multiply => top * bottom,
        Blend::Screen => 1.0 - (1.0 - top) * (1.0 - bottom),
        Blend::Overlay => blend_channel(Blend::HardLight, bottom, top),
        Blend::Darken => top.min(bottom),
        Blend::Lighten => top.max(bottom),
        Blend::ColorDodge if bottom == 0.0 => 0.0,
        Blend::ColorDodge => (bottom / (1.0 - top)).min(1.0),
        Blend::ColorBurn if bottom == 1.0 => 1.0,
        Blend::ColorBurn => 1.0 - ((1.0 - bottom) / top).min(1.0),
        Blend::HardLight if top <= 0.5 => 2.0 * top * bottom,
        Blend::HardLight => blend_channel(Blend::Screen, 2.0 * top - 1.0, bottom),
        Blend::SoftLight if top <= 0.5 => bottom - (1.0 - 2.0 * top) * bottom * (1.0 - bottom),
        Blend::SoftLight if bottom <= 0.25 => {
            bottom + (2.0 * top - 1.0) * (((16.0 * bottom - 12.0) * bottom + 4.0) * bottom - bottom)
        }
        Blend::SoftLight => bottom + (2.0 * top - 1.0) * (bottom.sqrt() - bottom),
        Blend::Difference => (top - bottom).abs(),
        Blend::Exclusion => top + bottom - 2.0 * top * bottom,
    }
}

fn blended(draw: &Draw, source: Rgba, beneath: Rgba) -> Pixel {
    let both = source[3] * beneath[3];
    let full: Rgba = each(|c| match draw.blend {
        Blend::Add => (source[c] + beneath[c]).min(1.0),
        _ if both == 0.0 => source[c] + beneath[c],
        blend => {
            let mixed = if c == 3 { 1.0 } else { blend_channel(blend, source[c] / source[3], beneath[c] / beneath[3]) };
            source[c] * (1.0 - beneath[3]) + beneath[c] * (1.0 - source[3]) + both * mixed
        }
    });
    Pixel::from_channels(
        each(|c| beneath[c] + (full[c] - beneath[c]) * f64::from(draw.tint_and_mix().1))
            .map(|it| (it * 255.0).round() as u8),
    )
}

/// A primitive's colour and depth in the pixel whose centre is `point`.
fn shade(frame: &Frame<'_>, draw: &Draw, batch: &Batch, index: usize, point: Point) -> Option<(Rgba, f64)> {
    let (quad, id) = match batch {
        Batch::Quads(quads) => (Some(&quads[index]), quads[index].texture),
        Batch::Mesh(mesh) => (None, mesh.vertices[mesh.triangles[index][0] as usize].texture),
    };
    let at = |dx: f64, dy: f64| match batch {
        Batch::Quads(quads) => quad_at(&quads[index], &draw.mapping, [point[0] + dx, point[1] + dy]),
        Batch::Mesh(mesh) => triangle_at(mesh, mesh.triangles[index], &draw.mapping, [point[0] + dx, point[1] + dy]),
    };
    let nudge = -f64::from(Mapping::NUDGE);
    let sample = if quad.is_some() { at(nudge, nudge) } else { at(0.0, 0.0) };
    let soft = draw.soft_edges && quad.is_some_and(|quad| quad.upright().is_none());
    if sample.coverage == 0.0 && !soft {
        return None;
    }
    let (texture, centre) = (&frame.store.textures()[frame.store.resolve(id)], at(0.0, 0.0));
    let size = texture.image().size().map(f64::from);
    let rates = [at(1.0, 0.0), at(0.0, 1.0)].map(|next| each(|a| (next.uv[a] - centre.uv[a]) * size[a]));
    let share = |a: usize| {
        let length = size[a] / rates[0][a].hypot(rates[1][a]);
        ((centre.uv[a] * length + 0.5).min(length) - (centre.uv[a] * length - 0.5).max(0.0)).clamp(0.0, 1.0)
    };
    let coverage = if soft { share(0) * share(1) } else { 1.0 };
    let nearest = texel(texture.image(), each(|a| sample.uv[a] * size[a] + if quad.is_some() { 0.0 } else { nudge }));
    let unscaled = quad.is_some_and(|quad| quad.upright().is_some())
        && (0..2).all(|a| ((rates[0][a] + rates[1][a]).abs() - 1.0).abs() < 1e-5);
    let color = if draw.filter == Filter::Nearest || unscaled {
        nearest
    } else {
        filtered(texture, draw.filter == Filter::Crisp, centre.uv, nearest, rates)
    };
    (coverage > 0.0).then(|| {
        (
            each(|c| (color[c] * centre.color[c] * unit(draw.tint_and_mix().0)[c] * coverage * 255.0).round() / 255.0),
            centre.depth + f64::from(draw.depth_shift),
        )
    })
}

pub fn render(frame: &Frame<'_>) -> Image {
    Image::from_fn(frame.size[0], frame.size[1], |x, y| {
        let (mut pixel, mut nearest) = (frame.clear, f64::NEG_INFINITY);
        for draw in frame.draws {
            let batch = frame.store.batch(draw.batch).unwrap();
            for (color, depth) in (0..batch.len())
                .filter_map(|index| shade(frame, draw, batch, index, [x, y].map(|it| f64::from(it) + 0.5)))
            {
                if draw.depth == Depth::Off || depth >= nearest {
                    pixel = blended(draw, color, unit(pixel));
                    nearest = if draw.depth_for(batch) == Depth::Write { depth } else { nearest };
                }
            }
        }
        pixel
    })
}
