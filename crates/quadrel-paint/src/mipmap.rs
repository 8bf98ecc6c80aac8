//! Ever smaller copies of an image, for drawing it small without sparkle.

use crate::{Image, Pixel};

/// Premultiplied channels at full precision, so that faint pixels keep their hue from level to level.
struct Level {
    size: [usize; 2],
    texels: Vec<[f32; 4]>,
}

/// Each level of `image`, from itself down to 1×1. A level's sides are half the last one's, rounded down.
///
/// With `bleed`, the levels are opaque: faint and clear texels take the colour of what is near them.
pub(crate) fn levels(image: &Image, bleed: bool) -> Vec<Image> {
    let texels = image.pixels().iter().map(|pixel| pixel.channels().map(f32::from)).collect();
    let first = Level { size: image.size().map(|side| side as usize), texels };
    let mut levels: Vec<_> = std::iter::successors(Some(first), Level::halved).collect();
    if bleed {
        for index in (0..levels.len()).rev() {
            let (level, smaller) = levels[index..].split_at_mut(1);
            level[0].bleed(smaller.first());
        }
    }
    levels.iter().map(Level::to_image).collect()
}

impl Level {
    fn at(&self, x: usize, y: usize) -> [f32; 4] {
        self.texels[y * self.size[0] + x]
    }

    fn halved(&self) -> Option<Self> {
        let size = self.size.map(|side| (side / 2).max(1));
        let mut texels = Vec::with_capacity(size[0] * size[1]);
        for y in 0..size[1] {
            for x in 0..size[0] {
                let rows = box_taps(self.size[1], y);
                let taps = rows.flat_map(|(row, tall)| {
                    box_taps(self.size[0], x).map(move |(column, wide)| (self.at(column, row), wide * tall))
                });
                texels.push(weighted_sum(taps));
            }
        }
        (size != self.size).then_some(Self { size, texels })
    }

    /// Makes every texel opaque. `smaller` is the next level, which already is.
    fn bleed(&mut self, smaller: Option<&Self>) {
        let [width, height] = self.size;
        let around = |at: usize, side: usize| at.saturating_sub(1)..(at + 2).min(side);
        let bled = (0..width * height).map(|index| {
            let (x, y) = (index % width, index / width);
            let mut color = self.at(x, y);
            if color[3] <= 0.0 {
                let near = around(y, height).flat_map(|y| around(x, width).map(move |x| (x, y)));
                color = weighted_sum(near.map(|(x, y)| (self.at(x, y), 1.0)));
            }
            if let Some(smaller) = smaller.filter(|_| color[3] <= 0.0) {
                color = smaller.at(x * smaller.size[0] / width, y * smaller.size[1] / height);
            }
            if color[3] > 0.0 { color.map(|channel| channel * 255.0 / color[3]) } else { [0.0, 0.0, 0.0, 255.0] }
        });
        self.texels = bled.collect();
    }

    fn to_image(&self) -> Image {
        Image::from_fn(self.size[0] as u32, self.size[1] as u32, |x, y| {
            Pixel::from_channels(self.at(x as usize, y as usize).map(|channel| (channel + 0.5) as u8))
        })
    }
}

/// The texels of a side of length `side` that texel `index` of the halved side covers, and by how much.
fn box_taps(side: usize, index: usize) -> impl Iterator<Item = (usize, f32)> {
    let half = side / 2;
    let (count, weights) = match side {
        1 => (1, [1.0, 0.0, 0.0]),
        _ if side.is_multiple_of(2) => (2, [0.5, 0.5, 0.0]),
        _ => (3, [half - index, half, index + 1].map(|share| share as f32 / side as f32)),
    };
    (2 * index..).zip(weights).take(count)
}

fn weighted_sum(taps: impl Iterator<Item = ([f32; 4], f32)>) -> [f32; 4] {
    taps.fold([0.0; 4], |sum, (texel, weight)| std::array::from_fn(|channel| sum[channel] + texel[channel] * weight))
}
