//! Water is a level sheet whose texture is a ramp from shore to deep, looked up by the depth under each pixel.
//!
//! The ramp is clear above the waterline, so the shore is exact and no triangle need be cut along it.

use quadrel_paint::{Image, Pixel, Texture, TextureId};

use super::mesher::Built;
use super::survey::Survey;

const RAMP_TEXELS: u32 = 256;
/// Straight colours, by the share of the depth at which water is darkest.
const COLORS: [(f32, [f32; 4]); 6] = [
    (0.00, [245.0, 252.0, 252.0, 215.0]),
    (0.03, [225.0, 246.0, 246.0, 170.0]),
    (0.06, [110.0, 210.0, 205.0, 95.0]),
    (0.30, [52.0, 168.0, 194.0, 175.0]),
    (0.65, [38.0, 124.0, 176.0, 228.0]),
    (1.00, [34.0, 96.0, 152.0, 255.0]),
];

pub(super) fn ramp() -> Texture {
    let texel = |x: u32| {
        let share = (x - 1) as f32 / (RAMP_TEXELS - 2) as f32;
        let next = COLORS.partition_point(|(from, _)| *from <= share).min(COLORS.len() - 1);
        let ((low, shallower), (high, deeper)) = (COLORS[next - 1], COLORS[next]);
        Pixel::from_straight(std::array::from_fn(|c| {
            (shallower[c] + (deeper[c] - shallower[c]) * (share - low) / (high - low) + 0.5) as u8
        }))
    };
    Texture::new(Image::from_fn(RAMP_TEXELS, 1, |x, _| if x == 0 { Pixel::CLEAR } else { texel(x) }), false)
}

pub(super) fn build(survey: &Survey<'_>, level: f64, ramp: TextureId) -> Built {
    let mut built = Built::default();
    let darkest = level.clamp(1.0, 64.0);
    let uv =
        |bed: f64| [((1.0 + (level - bed) / darkest * f64::from(RAMP_TEXELS)) / f64::from(RAMP_TEXELS)) as f32, 0.5];
    for (index, plot) in survey.inner().filter(|(_, plot)| plot.solid) {
        let beds = &plot.facet.heights[..plot.facet.sides];
        if beds.iter().all(|&bed| bed >= level) {
            continue;
        }
        let vertex =
            |corner: usize, height: f64| (corner, plot.vertex(corner, height, uv(beds[corner]), ramp), Pixel::WHITE);
        built.add(index, plot, plot.fan().map(|corner| vertex(corner, level)));
        // Where the ground ends, the water is closed too.
        for [a, b] in survey.front_sides(plot).filter(|&[side, _]| survey.beyond(index, side).is_none()) {
            let side =
                [vertex(b, level), vertex(a, level), vertex(a, beds[a].min(level)), vertex(b, beds[b].min(level))];
            built.add(index, plot, side.map(|(corner, vertex, _)| (corner, vertex, Pixel(0xffc8_c8d0))));
        }
    }
    built
}
