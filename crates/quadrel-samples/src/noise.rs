//! Seeded noise. It uses only arithmetic that is exact on every platform, so the samples are the same everywhere.

/// From 0 to 1, with no relation between neighbours.
pub fn white(seed: u32, x: i32, y: i32) -> f32 {
    let mut bits =
        (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77) ^ seed.wrapping_mul(0xc2b2_ae3d);
    for factor in [0x7feb_352d, 0x846c_a68b] {
        bits = (bits ^ bits >> 15).wrapping_mul(factor);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

pub fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Blends the values at a square's top left, top right, bottom left and bottom right.
pub fn between(corners: [f32; 4], x: f32, y: f32) -> f32 {
    lerp(lerp(corners[0], corners[1], ease(x)), lerp(corners[2], corners[3], ease(x)), ease(y))
}

/// From 0 to 1, with a bump every unit, and the same again every `period` units.
pub fn tiling(seed: u32, x: f32, y: f32, period: [i32; 2]) -> f32 {
    let (column, row) = (x.floor(), y.floor());
    let corner = |(dx, dy): (i32, i32)| {
        white(seed, (column as i32 + dx).rem_euclid(period[0]), (row as i32 + dy).rem_euclid(period[1]))
    };
    between([(0, 0), (1, 0), (0, 1), (1, 1)].map(corner), x - column, y - row)
}

pub fn smooth(seed: u32, x: f32, y: f32) -> f32 {
    tiling(seed, x, y, [1 << 20; 2])
}

/// Four sizes of bump together, from 0 to 1.
pub fn fractal(seed: u32, x: f32, y: f32) -> f32 {
    let octaves = [(1.0, 8.0), (2.0, 4.0), (4.0, 2.0), (8.0, 1.0)].into_iter().zip(seed..);
    octaves.map(|((scale, weight), seed)| smooth(seed, x * scale, y * scale) * weight).sum::<f32>() / 15.0
}

pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}
