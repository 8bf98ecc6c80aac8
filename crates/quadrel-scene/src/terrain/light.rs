//! How slope and height colour the ground.

use quadrel_paint::Pixel;
use quadrel_world::{Color, Ground, Shading, WorldVec};

use crate::Fill;

/// What the sky gives where the sun does not reach.
const SKY: [f32; 3] = [0.40, 0.44, 0.56];
/// Colours only darken, so full light is kept for ground that leans this many degrees towards the sun.
const HEADROOM: f64 = 12.0;
/// The colours of ground with no tiles, by its share of the greatest height.
const RELIEF: [(f32, [f32; 3]); 7] = [
    (0.00, [84.0, 142.0, 84.0]),
    (0.16, [116.0, 168.0, 88.0]),
    (0.34, [170.0, 188.0, 110.0]),
    (0.50, [196.0, 176.0, 128.0]),
    (0.62, [168.0, 148.0, 130.0]),
    (0.72, [208.0, 204.0, 204.0]),
    (0.82, [244.0, 246.0, 250.0]),
];
const ROCK: [f32; 3] = [158.0, 146.0, 136.0];
const SAND: [f32; 3] = [228.0, 210.0, 160.0];

/// Red, green and blue from 0 to 1.
pub(super) type Rgb = [f32; 3];

pub(super) struct Light {
    shading: Shading,
    /// Towards the sun, lengthened by the headroom.
    sun: [f64; 3],
    highest: f64,
    shore: Option<f64>,
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let share = share.clamp(0.0, 1.0);
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

pub(super) fn times(a: Rgb, b: Rgb) -> Rgb {
    std::array::from_fn(|channel| a[channel] * b[channel])
}

/// A corner's own colour in this light.
#[inline]
pub(super) fn lit(color: Color, light: Rgb) -> Pixel {
    let channel = |own: u8, light: f32| (f32::from(own) * light + 0.5) as u8;
    Pixel::from_straight([channel(color.r, light[0]), channel(color.g, light[1]), channel(color.b, light[2]), color.a])
}

impl Light {
    pub fn new(ground: &Ground, fill: Fill) -> Self {
        let shading = match (fill, ground.shading) {
            (Fill::Textured | Fill::Wireframe, _) => Shading::None,
            (Fill::Flat | Fill::Lit, Shading::None) => Shading::sun(None, None),
            (_, own) => own,
        };
        let mut sun = [0.0; 3];
        if let Shading::Sun { azimuth, elevation: elevation @ 0.0.. } = shading {
            let ((east, north), (up, level)) = (azimuth.to_radians().sin_cos(), elevation.to_radians().sin_cos());
            sun = [east * level, -north * level, up]
                .map(|part| part / (elevation + HEADROOM).min(90.0).to_radians().sin());
        }
        Self { shading, sun, highest: ground.highest().max(f64::MIN_POSITIVE), shore: ground.water_level }
    }

    pub fn needs_normals(&self) -> bool {
        matches!(self.shading, Shading::Sun { .. })
    }

    pub fn needs_highest(&self) -> bool {
        self.shading == Shading::Height
    }

    #[inline]
    pub fn on(&self, normal: [f64; 3], height: f64) -> Rgb {
        match self.shading {
            Shading::None => [1.0; 3],
            Shading::Height => [0.5 + 0.5 * (height / self.highest) as f32; 3],
            Shading::Sun { .. } => {
                mix(SKY, [1.0; 3], (0..3).map(|axis| normal[axis] * self.sun[axis]).sum::<f64>() as f32)
            }
        }
    }

    /// On a cliff that faces `outward` along the ground, and `shown` in the picture.
    pub fn on_cliff(&self, outward: WorldVec, shown: WorldVec, height: f64) -> Rgb {
        match self.shading {
            Shading::Sun { .. } => self.on([outward.x, outward.y, 0.3], height),
            _ => self.on([0.0; 3], height).map(|channel| channel * (0.84 - 0.16 * shown.x as f32)),
        }
    }

    /// The colour of ground that has no tiles: green below, rock where it is steep, and snow on top.
    pub fn relief(&self, normal: [f64; 3], height: f64) -> Rgb {
        let shore = self.shore.unwrap_or(0.0);
        let share = ((height - shore) / (self.highest - shore).max(f64::MIN_POSITIVE)) as f32;
        let above = RELIEF.partition_point(|(from, _)| *from <= share).clamp(1, RELIEF.len() - 1);
        let ((low, lower), (high, upper)) = (RELIEF[above - 1], RELIEF[above]);
        let color =
            mix(mix(lower, upper, (share - low) / (high - low)), ROCK, ((0.72 - normal[2] as f32) * 2.5).min(0.6));
        mix(color, SAND, if self.shore.is_some() { 1.5 - share * 40.0 } else { 0.0 }).map(|channel| channel / 255.0)
    }
}
