//! Things that stand on the ground, lit from the top left.

use image::{ImageResult, Rgba, RgbaImage};

use crate::art::{self, AUTUMN, BARK, LEAVES, NEEDLES, Ramp, SNOW, STONE};
use crate::noise::{length, smooth, white};

/// The size of each tile of [`sheet`].
pub const SIZE: [u32; 2] = [64, 88];

/// Draws on a picture, with the foot of what is drawn at `foot`, and `scale` pixels for each unit.
pub struct Brush<'a> {
    pub picture: &'a mut RgbaImage,
    pub foot: [f32; 2],
    pub scale: f32,
    pub seed: u32,
}

impl Brush<'_> {
    /// `color` is given each pixel's place right of and above the foot, and a little noise.
    fn paint(&mut self, color: impl Fn(f32, f32, f32) -> Option<Rgba<u8>>) {
        for (x, y, pixel) in self.picture.enumerate_pixels_mut() {
            let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
            let grain = smooth(self.seed, x / 2.2, y / 1.7) - 0.5;
            if let Some(color) = color((x - self.foot[0]) / self.scale, (self.foot[1] - y) / self.scale, grain) {
                image::Pixel::blend(pixel, &color);
            }
        }
    }

    fn shadow(&mut self, radius: f32) {
        self.paint(|x, up, grain| {
            (length(x - radius * 0.2, up * 2.3) < radius + grain * 3.0).then_some(Rgba([12, 28, 40, 84]))
        });
    }

    fn trunk(&mut self, radius: f32, height: f32) {
        self.paint(|x, up, grain| {
            let radius = radius + (3.0 - up).max(0.0) * 0.6;
            (x.abs() < radius && (-1.0..height).contains(&up))
                .then(|| BARK.shade(0.5 - 0.4 * x / radius + grain * 0.4 - up / 50.0))
        });
    }

    fn ball(&mut self, ramp: Ramp, [middle, height, radius]: [f32; 3], brightness: f32, roughness: f32) {
        self.paint(|x, up, grain| {
            let (x, up) = ((x - middle) / radius, (up - height) / radius);
            let light = brightness + 0.3 * up - 0.2 * x - 0.16 * length(x, up) + grain * roughness;
            (length(x, up) < 1.0 + grain * roughness).then(|| ramp.shade(light))
        });
    }

    /// A crown of leaves around a point `height` above the foot.
    fn foliage(&mut self, ramp: Ramp, height: f32, radius: f32) {
        self.ball(ramp, [0.0, height, radius * 0.95], 0.2, 0.25);
        for index in 0..13 {
            let [across, rise] = [0, 1].map(|axis| white(self.seed, index, axis) * 2.0 - 1.0);
            let up = 0.62 - index as f32 * 0.085 + rise * 0.1;
            let across = (across * 0.35 + [-0.5, 0.5, 0.0][index as usize % 3]) * (1.0 - up * up);
            self.ball(
                ramp,
                [across * radius, height + up * radius, radius * 0.42],
                0.62 + up * 0.24 - across * 0.16,
                0.4,
            );
        }
    }

    pub fn tree(&mut self, leaves: Ramp) {
        self.shadow(21.0);
        self.trunk(3.5, 30.0);
        self.foliage(leaves, 40.0, 24.0);
    }

    pub fn bush(&mut self, leaves: Ramp) {
        self.shadow(11.0);
        self.foliage(leaves, 8.0, 10.0);
    }

    pub fn pine(&mut self, needles: Ramp) {
        self.shadow(17.0);
        self.trunk(2.5, 16.0);
        for (base, radius) in [(8.0, 20.0), (21.0, 16.5), (34.0, 13.0), (47.0, 9.0)] {
            self.paint(|x, up, grain| {
                let share = (up - base) / 25.0;
                let hem = x * x / (radius * 5.0) + grain * 5.0;
                (up - base > hem && x.abs() < radius * (1.0 - share) + grain * 2.0)
                    .then(|| needles.shade(0.66 - share * 0.55 - 0.42 * x / radius + grain * 0.35 + base / 300.0))
            });
        }
    }

    pub fn rock(&mut self) {
        self.shadow(11.0);
        for ball in [[-2.0, 6.0, 8.0], [6.0, 3.0, 5.0], [-7.0, 1.0, 3.5]] {
            self.ball(STONE, ball, 0.62, 0.16);
        }
    }

    pub fn mountain(&mut self, height: f32) {
        self.paint(|x, up, grain| {
            let inside = up > x * x / 90.0 - 7.0 && up < height - x.abs() * 1.35 + grain * 4.0;
            let light = if x + grain * 7.0 < (height - up) * 0.12 { 0.68 } else { 0.26 } + grain * 0.3;
            inside.then(|| if up + grain * 12.0 > 21.0 { SNOW } else { STONE }.shade(light))
        });
    }

    pub fn flowers(&mut self, petal: Rgba<u8>) {
        for index in 0..5 {
            let [across, along] = [0, 1].map(|axis| (white(self.seed, index, axis) * 22.0).floor() - 10.5);
            self.paint(|x, up, _| match ((x - across).abs() + (up - along - 8.0).abs(), x == across) {
                (0.0, _) => Some(Rgba([250, 214, 92, 255])),
                (1.0, _) => Some(petal),
                (2.0..=3.0, true) if up < along + 8.0 => Some(Rgba([55, 106, 58, 255])),
                _ => None,
            });
        }
    }
}

/// A clear picture of `size`, with whatever `draw` stands at `foot`.
fn picture(size: [u32; 2], foot: [f32; 2], seed: u32, draw: impl FnOnce(&mut Brush<'_>)) -> RgbaImage {
    let mut picture = RgbaImage::new(size[0], size[1]);
    draw(&mut Brush { picture: &mut picture, foot, scale: 1.0, seed });
    picture
}

/// Four trees, two pines, two bushes, a rock and three beds of flowers.
pub fn sheet() -> ImageResult<Vec<u8>> {
    let prop = |seed: u32| {
        picture(SIZE, [32.0, 75.0], seed, |brush| match seed {
            0..3 => brush.tree(LEAVES),
            3 => brush.tree(AUTUMN),
            4..6 => brush.pine(NEEDLES),
            6..8 => brush.bush(LEAVES),
            8 => brush.rock(),
            _ => brush.flowers(art::opaque([0xffffff, 0xf08fb0, 0x9fb4ff][seed as usize % 3])),
        })
    };
    art::sheet(&(0..12).map(prop).collect::<Vec<_>>(), 6)
}
