//! Colours and sheets.

use image::{DynamicImage, ImageFormat, ImageResult, Rgba, RgbaImage, imageops};

pub const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// The shades of one material as `0xRRGGBB`, from dark to light.
#[derive(Clone, Copy)]
pub struct Ramp(pub [u32; 5]);

pub const GRASS: Ramp = Ramp([0x3f7040, 0x55923f, 0x62a044, 0x6dac4a, 0x8cc25a]);
pub const SAND: Ramp = Ramp([0xb39a6b, 0xd6bf88, 0xe0cb94, 0xe8d6a2, 0xf4e7bd]);
pub const EARTH: Ramp = Ramp([0x74603f, 0xa08153, 0xad8d5c, 0xb89a68, 0xcdb283]);
pub const SHALLOWS: Ramp = Ramp([0x3489ad, 0x3b95b6, 0x409dbc, 0x52afc7, 0xa6e0e4]);
pub const DEEPS: Ramp = Ramp([0x276694, 0x2b709e, 0x2e77a4, 0x3886b0, 0x6db6cf]);
pub const LEAVES: Ramp = Ramp([0x1d4034, 0x2b5f3a, 0x3f8240, 0x62a847, 0x9ccb5b]);
pub const AUTUMN: Ramp = Ramp([0x5e2f2a, 0x96452a, 0xc76a2b, 0xe69a38, 0xf6cd63]);
pub const NEEDLES: Ramp = Ramp([0x13302f, 0x1c4839, 0x286344, 0x3d8250, 0x69a862]);
pub const BARK: Ramp = Ramp([0x33231f, 0x4b3225, 0x65452e, 0x7f5a39, 0x9a7348]);
pub const STONE: Ramp = Ramp([0x434756, 0x62677a, 0x83889a, 0xa6aab5, 0xcfd2d4]);
pub const SNOW: Ramp = Ramp([0x8f9fc0, 0xb4c3da, 0xd5e0ee, 0xeaf1f8, 0xffffff]);

pub fn opaque(rgb: u32) -> Rgba<u8> {
    Rgba((rgb << 8 | 255).to_be_bytes())
}

impl Ramp {
    /// `light` runs from 0 to 1.
    pub fn shade(self, light: f32) -> Rgba<u8> {
        opaque(self.0[((light * 5.0) as usize).min(4)])
    }
}

/// Lays tiles of one size out in rows, and encodes them.
pub fn sheet(tiles: &[RgbaImage], columns: u32) -> ImageResult<Vec<u8>> {
    let (width, height) = tiles[0].dimensions();
    let mut sheet = RgbaImage::new(columns * width, (tiles.len() as u32).div_ceil(columns) * height);
    for (index, tile) in (0..).zip(tiles) {
        imageops::replace(&mut sheet, tile, (index % columns * width).into(), (index / columns * height).into());
    }
    png(sheet)
}

pub fn png(image: impl Into<DynamicImage>) -> ImageResult<Vec<u8>> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}
