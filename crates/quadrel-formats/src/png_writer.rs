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

fn knob(name: &str, default: i32) -> i32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

fn compress(pixels: &[Pixel], above: &[Pixel]) -> io::Result<Piece> {
    let lines = scanlines(pixels, above, knob("FILTER", 0) as u8);
    let bytes = deflate(&lines, knob("LEVEL", 6))?;
    Ok(Piece { bytes, checksum: adler32(1, &lines), length: lines.len() as u64 })
}

fn scanlines(pixels: &[Pixel], above: &[Pixel], filter: u8) -> Vec<u8> {
    let width = above.len();
    let mut lines = vec![filter; pixels.len() * 4 + pixels.len() / width];
    let mut prev = vec![0u8; width * 4];
    let mut cur = vec![0u8; width * 4];
    straighten(above, &mut prev);
    for (row, line) in pixels.chunks(width).zip(lines.chunks_mut(width * 4 + 1)) {
        let line = &mut line[1..];
        straighten(row, line);
        if filter == 0 {
            continue;
        }
        cur.copy_from_slice(line);
        match filter {
            1 => {
                for (o, l) in line[4..].iter_mut().zip(&cur) {
                    *o = o.wrapping_sub(*l)
                }
            }
            2 => {
                for (o, l) in line.iter_mut().zip(&prev) {
                    *o = o.wrapping_sub(*l)
                }
            }
            _ => {
                for i in 0..4 {
                    line[i] = line[i].wrapping_sub(prev[i]);
                }
                for (((o, a), b), c) in line[4..].iter_mut().zip(&cur).zip(&prev[4..]).zip(&prev) {
                    let (a, b, c) = (*a as i16, *b as i16, *c as i16);
                    let (pa, pb, pc) = ((b - c).abs(), (a - c).abs(), (a + b - 2 * c).abs());
                    *o = o.wrapping_sub(if pa <= pb && pa <= pc {
                        a
                    } else if pb <= pc {
                        b
                    } else {
                        c
                    } as u8);
                }
            }
        }
        std::mem::swap(&mut prev, &mut cur);
    }
    lines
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
