//! Writes a PNG of any size a strip at a time, compressing on every core.
//!
//! Each piece of a strip is a run of deflate blocks that ends on a whole byte, so pieces can simply be joined.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use quadrel_paint::{Image, Pixel};
use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

/// On noisy art, level 6 takes two and a half times as long for a twelfth less. On other art they are alike.
const LEVEL: i32 = 5;
const TRIAL_LEVEL: i32 = 2;
const TRIAL_PIXELS: usize = 8192;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
/// An empty final block.
const DEFLATE_END: [u8; 2] = [0x03, 0x00];

/// Writes a PNG from its top row to its bottom, holding only the rows that it was last given.
pub struct PngWriter<W: Write> {
    writer: png::Writer<W>,
    width: usize,
    rows_left: usize,
    checksum: u32,
    /// The last row written, which the next may be predicted from.
    above: Vec<Pixel>,
}

/// Compressed rows, with the checksum and length of what went in.
struct Piece {
    bytes: Vec<u8>,
    checksum: u32,
    length: u64,
}

impl<W: Write> PngWriter<W> {
    /// Starts a picture of `size` pixels.
    pub fn new(output: W, [width, height]: [u32; 2]) -> io::Result<Self> {
        let mut encoder = png::Encoder::new(output, width, height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_chunk(png::chunk::IDAT, &ZLIB_HEADER)?;
        let (width, rows_left) = (width as usize, height as usize);
        Ok(Self { writer, width, rows_left, checksum: 1, above: vec![Pixel::CLEAR; width] })
    }

    /// Adds whole rows. A few megabytes at a time keep every core busy.
    pub fn write_rows(&mut self, pixels: &[Pixel]) -> io::Result<()> {
        let (width, rows) = (self.width, pixels.len() / self.width);
        if rows * width != pixels.len() || rows > self.rows_left {
            return Err(io::Error::other("the pixels are not whole rows of the picture"));
        }
        self.rows_left -= rows;
        // Pieces of a megabyte lose little by starting with an empty window. Smaller ones share out a small picture.
        let piece_pixels = (pixels.len() / (2 * rayon::current_num_threads())).clamp(1 << 16, 1 << 18);
        let step = piece_pixels.div_ceil(width) * width;
        let pieces = pixels.par_chunks(step).enumerate().with_max_len(1).map(|(index, piece)| {
            compress(piece, if index == 0 { &self.above } else { &pixels[index * step - width..index * step] })
        });
        for piece in pieces.collect::<io::Result<Vec<_>>>()? {
            self.checksum = adler32_combine(self.checksum, piece.checksum, piece.length);
            self.writer.write_chunk(png::chunk::IDAT, &piece.bytes)?;
        }
        if let Some(last) = pixels.rchunks_exact(width).next() {
            self.above.copy_from_slice(last);
        }
        Ok(())
    }

    /// Ends the file. Every row must have been written.
    pub fn finish(mut self) -> io::Result<()> {
        if self.rows_left > 0 {
            return Err(io::Error::other(format!("the picture is {} rows short", self.rows_left)));
        }
        self.writer.write_chunk(png::chunk::IDAT, &[&DEFLATE_END[..], &self.checksum.to_be_bytes()].concat())?;
        Ok(self.writer.finish()?)
    }
}

/// Saves `image`. If that fails, a file already at `path` is left as it was.
pub fn save_png(image: &Image, path: impl AsRef<Path>) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    let mut writer = PngWriter::new(&mut file, image.size())?;
    writer.write_rows(image.pixels())?;
    writer.finish()?;
    file.commit()
}

/// How a row is predicted. The numbers are PNG's.
#[derive(Clone, Copy)]
enum Predictor {
    None = 0,
    Left = 1,
    Above = 2,
    Paeth = 4,
}

fn compress(pixels: &[Pixel], above: &[Pixel]) -> io::Result<Piece> {
    let lines = scanlines(pixels.chunks(above.len()), above, best_predictor(pixels, above)?);
    Ok(Piece { bytes: deflate(&lines, LEVEL)?, checksum: adler32(1, &lines), length: lines.len() as u64 })
}

/// Tries each on the middle of the piece. The usual guess, by the size of the differences, cannot see that whole tiles
/// repeat along a row, and often does worse than no prediction.
fn best_predictor(pixels: &[Pixel], above: &[Pixel]) -> io::Result<Predictor> {
    let (width, trial_width) = (above.len(), above.len().min(TRIAL_PIXELS / 2));
    let columns = (width - trial_width) / 2..(width + trial_width) / 2;
    let count = (TRIAL_PIXELS.min(pixels.len() / 16) / trial_width).max(1);
    let rows = std::iter::once(above).chain(pixels.chunks(width)).skip(pixels.len() / width / 2);
    let mut rows = rows.map(|row| &row[columns.clone()]);
    let above = rows.next().unwrap_or(&above[columns.clone()]);
    let mut best = (usize::MAX, Predictor::None);
    for predictor in [Predictor::None, Predictor::Above, Predictor::Left, Predictor::Paeth] {
        let length = deflate(&scanlines(rows.clone().take(count), above, predictor), TRIAL_LEVEL)?.len();
        best = if length < best.0 { (length, predictor) } else { best };
    }
    Ok(best.1)
}

fn scanlines<'a>(rows: impl Iterator<Item = &'a [Pixel]>, above: &[Pixel], predictor: Predictor) -> Vec<u8> {
    // Each buffer starts with the clear pixel that PNG imagines left of the row.
    let [mut upper, mut current] = [(); 2].map(|()| vec![0; 4 + above.len() * 4]);
    let mut lines = Vec::with_capacity(rows.size_hint().0 * (1 + above.len() * 4));
    straighten(above, &mut upper[4..]);
    for row in rows {
        straighten(row, &mut current[4..]);
        lines.push(predictor as u8);
        let bytes = current[4..].iter().zip(&current).zip(upper[4..].iter().zip(&upper));
        match predictor {
            Predictor::None => lines.extend_from_slice(&current[4..]),
            Predictor::Left => lines.extend(bytes.map(|((own, left), _)| own.wrapping_sub(*left))),
            Predictor::Above => lines.extend(bytes.map(|((own, _), (above, _))| own.wrapping_sub(*above))),
            Predictor::Paeth => lines
                .extend(bytes.map(|((own, left), (above, corner))| own.wrapping_sub(paeth(*left, *above, *corner)))),
        }
        std::mem::swap(&mut upper, &mut current);
    }
    lines
}

/// Whichever neighbour is nearest to `left + above - corner`.
fn paeth(left: u8, above: u8, corner: u8) -> u8 {
    let (across, down) = (i16::from(above) - i16::from(corner), i16::from(left) - i16::from(corner));
    let (to_left, to_above, to_corner) = (across.abs(), down.abs(), (across + down).abs());
    let nearer = if to_above <= to_corner { above } else { corner };
    if to_left <= to_above.min(to_corner) { left } else { nearer }
}

/// Writes pixels as a PNG holds them: red, green, blue and straight alpha.
fn straighten(pixels: &[Pixel], bytes: &mut [u8]) {
    for (run, target) in pixels.chunks(32).zip(bytes.as_chunks_mut().0.chunks_mut(32)) {
        // Runs with nothing half transparent, which are most, need no division and are vectorised.
        let plain = run.iter().fold(true, |plain, pixel| plain & (pixel.alpha() == 0 || pixel.alpha() == 255));
        let pairs = target.iter_mut().zip(run);
        if plain {
            pairs.for_each(|(bytes, pixel)| {
                *bytes = (pixel.0 & 0xff00_ff00 | (pixel.0 & 0x00ff_00ff).rotate_left(16)).to_le_bytes()
            });
        } else {
            pairs.for_each(|(bytes, pixel)| *bytes = pixel.to_straight());
        }
    }
}

fn deflate(input: &[u8], level: i32) -> io::Result<Vec<u8>> {
    let mut deflate = Deflate::new(level, false, 15);
    let mut output = vec![0; zlib_rs::compress_bound(input.len()) + 16];
    deflate.compress(input, &mut output, DeflateFlush::SyncFlush).map_err(|error| io::Error::other(error.as_str()))?;
    output.truncate(deflate.total_out() as usize);
    output.shrink_to_fit();
    Ok(output)
}
