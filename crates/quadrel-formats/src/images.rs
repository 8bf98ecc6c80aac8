//! Decodes images.

use std::io::Cursor;

use image::{DynamicImage, ImageReader, ImageResult};
use quadrel_paint::{Image, Pixel};
use quadrel_world::{Color, ImageSize};

/// The format is told by content, because files are often misnamed. The load's own budget replaces the crate's limit.
fn reader(bytes: &[u8]) -> ImageResult<ImageReader<Cursor<&[u8]>>> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.no_limits();
    Ok(reader)
}

/// Reads only the header.
pub(crate) fn size(bytes: &[u8]) -> ImageResult<ImageSize> {
    Ok(reader(bytes)?.into_dimensions()?.into())
}

pub(crate) fn decode_any(bytes: &[u8]) -> ImageResult<DynamicImage> {
    reader(bytes)?.decode()
}

pub(crate) fn decode(bytes: &[u8], color_key: Option<Color>) -> ImageResult<Image> {
    let decoded = decode_any(bytes)?.into_rgba8();
    let key = color_key.map(|Color { r, g, b, .. }| [r, g, b, 255]);
    let mut image = Image::new(decoded.width(), decoded.height());
    for (pixel, &channels) in image.pixels_mut().iter_mut().zip(decoded.as_raw().as_chunks().0) {
        *pixel = if Some(channels) == key { Pixel::CLEAR } else { Pixel::from_straight(channels) };
    }
    Ok(image)
}

pub(crate) fn damaged(error: image::ImageError) -> String {
    match error {
        image::ImageError::Unsupported(_) => {
            format!("not a PNG, JPEG, BMP, GIF or WebP image that can be read: {error}")
        }
        _ => format!("the image is damaged: {error}"),
    }
}
