//! A tile layer's cells, in every encoding. They are streamed into the grid, so nothing is ever inflated whole.

use std::io::{self, Read};
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use quadrel_world::{CELL_LIMIT, Cell, CellRect, DataFormat, GridSpec, Tile, TileGrid, TileLayer};

use super::Reader;
use super::element::{Attribute, Element, Fault, Result, quoted};
use super::map::Palette;
use crate::load::Load;

/// Cells decoded at a time.
const RUN: usize = 4096;

impl Reader<'_, '_> {
    pub(super) fn tile_layer(
        &mut self,
        layer: &mut Element<'_>,
        grid: &GridSpec,
        palette: &Palette,
    ) -> Result<TileLayer> {
        let size = [layer.take_or("width", grid.columns)?, layer.take_or("height", grid.rows)?];
        let position = layer.pair(["x", "y"], 0)?;
        let extent = area(layer, position, [0, 0], size)?;
        let mut result = TileLayer { extent, ..TileLayer::default() };
        let Some(mut data) = layer.child("data") else { return Ok(result) };
        result.format = format(&mut data)?;
        let start = data.pair(["startx", "starty"], 0)?;
        let mut parts = vec![];
        for mut chunk in data.children(&["chunk"]) {
            let (corner, size) = (chunk.pair(["x", "y"], 0)?, [chunk.require("width")?, chunk.require("height")?]);
            parts.push((area(&chunk, position, corner, size)?, chunk));
        }
        // A layer with no data at all is empty, which is how an infinite map saves one.
        if !data.text.trim().is_empty() {
            parts.push((
                area(&data, position, start, size)?,
                Element {
                    text: std::mem::take(&mut data.text),
                    text_offset: data.text_offset,
                    ..Element::new("data", data.offset)
                },
            ));
        }
        layer.keep_rest(data);
        for (area, element) in parts {
            let expected = area.width() as u64 * area.height() as u64;
            self.load.spend_cells(expected).map_err(|cause| element.fault(cause))?;
            let mut sink =
                Sink { grid: &mut result.tiles, load: self.load, palette, area, expected, count: 0, valid: 0..0 };
            match result.format {
                DataFormat::Csv | DataFormat::Xml => read_numbers(&element, &mut sink)?,
                format => read_binary(&element.text, format, &mut sink).map_err(|cause| element.fault(cause))?,
            }
            if sink.count < expected {
                return Err(element.fault(sink.wrong_count(&format!("only {}", sink.count))));
            }
        }
        Ok(result)
    }
}

/// The cells that start at `corner` within a layer at `position`.
fn area(element: &Element<'_>, position: [i32; 2], corner: [i32; 2], size: [u32; 2]) -> Result<CellRect> {
    let min = [0, 1].map(|axis| i64::from(position[axis]) + i64::from(corner[axis]));
    let max = [0, 1].map(|axis| min[axis] + i64::from(size[axis]));
    if min.iter().chain(&max).any(|edge| edge.abs() > CELL_LIMIT.into()) {
        return Err(element.fault(format!("its cells reach past the limit of {CELL_LIMIT} from the origin")));
    }
    Ok(CellRect::new(min.map(|edge| edge as i32).into(), max.map(|edge| edge as i32).into()))
}

fn format(data: &mut Element<'_>) -> Result<DataFormat> {
    match (data.label("encoding").as_str(), data.label("compression").as_str()) {
        ("", _) => Ok(DataFormat::Xml),
        ("csv", _) => Ok(DataFormat::Csv),
        ("base64", "") => Ok(DataFormat::Base64),
        ("base64", "gzip") => Ok(DataFormat::Gzip),
        ("base64", "zlib") => Ok(DataFormat::Zlib),
        ("base64", "zstd") => Ok(DataFormat::Zstd),
        ("base64", other) => {
            Err(data.fault(format!("compression is {}, but must be one of gzip, zlib, zstd", quoted(other))))
        }
        (other, _) => Err(data.fault(format!("encoding is {}, but must be csv or base64", quoted(other)))),
    }
}

/// Checks tiles and lays them in rows across an area.
struct Sink<'a, 'b> {
    grid: &'a mut TileGrid,
    load: &'a mut Load<'b>,
    palette: &'a Palette,
    area: CellRect,
    expected: u64,
    count: u64,
    /// The run of ids that the last tile checked was in.
    valid: Range<u32>,
}

impl Sink<'_, '_> {
    fn wrong_count(&self, found: &str) -> String {
        format!(
            "{}×{} cells need {} tiles, but the data has {found}",
            self.area.width(),
            self.area.height(),
            self.expected
        )
    }

    fn cell(&self, index: u64) -> Cell {
        let width = self.area.width() as u64;
        Cell::new(self.area.min.x + (index % width) as i32, self.area.min.y + (index / width) as i32)
    }

    fn push(&mut self, mut tiles: &[Tile]) -> std::result::Result<(), String> {
        if self.count + tiles.len() as u64 > self.expected {
            return Err(self.wrong_count("more"));
        }
        let is_doubtful = |valid: &Range<u32>, tile: &Tile| !tile.is_empty() & !valid.contains(&tile.gid());
        if tiles.iter().fold(false, |any, tile| any | is_doubtful(&self.valid, tile)) {
            for (index, tile) in (self.count..).zip(tiles) {
                if is_doubtful(&self.valid, tile) {
                    let at_cell = |cause| format!("at cell {:?}, {cause}", self.cell(index).to_tuple());
                    self.valid = self.palette.check(*tile).map_err(at_cell)?;
                }
            }
        }
        let before = self.grid.bytes();
        while !tiles.is_empty() {
            let cell = self.cell(self.count);
            let (row, rest) = tiles.split_at(tiles.len().min((self.area.max.x - cell.x) as usize));
            self.grid.set_row(cell, row);
            (self.count, tiles) = (self.count + row.len() as u64, rest);
        }
        self.load.spend_memory((self.grid.bytes() - before) as u64)
    }
}

fn read_numbers(element: &Element<'_>, sink: &mut Sink<'_, '_>) -> Result<()> {
    let (text, mut run) = (element.text.as_bytes(), Vec::with_capacity(RUN));
    let separates = |byte: u8| byte == b',' || byte == b'"' || byte.is_ascii_whitespace();
    let mut at = 0;
    while at < text.len() {
        if separates(text[at]) {
            at += 1;
            continue;
        }
        let (start, mut number) = (at, 0u32);
        while at < text.len().min(start + 9) && text[at].is_ascii_digit() {
            (number, at) = (number * 10 + u32::from(text[at] - b'0'), at + 1);
        }
        if text.get(at).is_some_and(|&byte| !separates(byte)) {
            at += text[at..].iter().take_while(|&&byte| !separates(byte)).count();
            let word = &element.text[start..at];
            let wrong = || Fault::new(element.text_offset + start, format!("{} is not a tile id", quoted(word)));
            number = Tile::parse(word).ok_or_else(wrong)?.0;
        }
        run.push(Tile(number));
        if run.len() == RUN {
            sink.push(&run).map_err(|cause| element.fault(cause))?;
            run.clear();
        }
    }
    sink.push(&run).map_err(|cause| element.fault(cause))
}

pub(super) fn decode_base64(text: &str) -> std::result::Result<Vec<u8>, String> {
    let compact: String = text.split_ascii_whitespace().collect();
    STANDARD_PAD_INDIFFERENT.decode(compact).map_err(|error| format!("the base64 is damaged: {error}"))
}

fn read_binary(text: &str, format: DataFormat, sink: &mut Sink<'_, '_>) -> std::result::Result<(), String> {
    let bytes = decode_base64(text)?;
    let damaged = |error: &dyn std::fmt::Display| format!("the {format} data is damaged: {error}");
    let mut input: Box<dyn Read> = match format {
        // Tiled takes either header under either name.
        DataFormat::Gzip | DataFormat::Zlib if bytes.starts_with(&[0x1f, 0x8b]) => {
            Box::new(flate2::bufread::GzDecoder::new(&*bytes))
        }
        DataFormat::Gzip | DataFormat::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(&*bytes)),
        DataFormat::Zstd => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&*bytes).map_err(|error| damaged(&error))?)
        }
        _ => Box::new(&*bytes),
    };
    let (mut raw, mut run) = (Vec::new(), Vec::new());
    loop {
        raw.clear();
        input.by_ref().take(RUN as u64 * 4).read_to_end(&mut raw).map_err(|error: io::Error| damaged(&error))?;
        let (words, rest) = raw.as_chunks();
        run.clear();
        run.extend(words.iter().map(|word| Tile(u32::from_le_bytes(*word))));
        sink.push(&run)?;
        if !rest.is_empty() {
            return Err(sink.wrong_count(&format!("{} and part of another", sink.count)));
        }
        if words.len() < RUN {
            return Ok(());
        }
    }
}
