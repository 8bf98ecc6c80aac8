//! Heightmaps: grey images, and RAW files, which are bare samples with no header.

use std::path::Path;

use image::DynamicImage;
use quadrel_world::{Grid, GridSpec, Heightmap, Map, Orientation, Shading};

use crate::load::Load;
use crate::{Severity, images};

/// How the two bytes of a 16-bit sample are ordered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum ByteOrder {
    /// The low byte first, as most programs write it.
    #[default]
    Little,
    /// The high byte first.
    Big,
}

/// What a heightmap's file cannot say for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeightmapOptions {
    /// A RAW file's width and height in samples. Its length then tells 8 bits from 16. A square one needs none.
    pub raw_size: Option<[u32; 2]>,
    /// For 16-bit RAW files. The default is little-endian.
    pub byte_order: Option<ByteOrder>,
    /// Pixels for each 8-bit step, in place of a map's `height_scale` or the scale chosen for a bare heightmap.
    pub height_scale: Option<f64>,
}

/// Whether a file that is opened by itself is a heightmap.
pub(crate) fn is_heightmap(path: &Path) -> bool {
    ["png", "raw", "r8", "r16"].iter().any(|extension| has_extension(path, extension))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

impl Load<'_> {
    /// Gives `None` once a failure is reported. `likely_sizes` are tried, for a RAW file, before a square.
    pub fn heightmap(
        &mut self,
        path: &Path,
        options: HeightmapOptions,
        likely_sizes: &[[u32; 2]],
    ) -> Option<Heightmap> {
        let bytes = self.read(path)?;
        let is_raw = ["raw", "r8", "r16"].iter().any(|extension| has_extension(path, extension));
        let heightmap = if is_raw { self.raw(path, &bytes, options, likely_sizes) } else { self.grey_image(&bytes) };
        heightmap.map_err(|cause| self.report(Severity::Error, Some(path), cause)).ok()
    }

    fn grey_image(&mut self, bytes: &[u8]) -> Result<Heightmap, String> {
        let size = self.admit_image(bytes)?.to_array();
        let samples = match images::decode_any(bytes).map_err(images::damaged)? {
            DynamicImage::ImageLuma16(grey) => grey.into_raw(),
            DynamicImage::ImageLuma8(grey) => grey.iter().map(|&sample| u16::from(sample) * 257).collect(),
            // Paint programs often save grey as colour.
            other => {
                let colors = other.into_rgb16();
                let greys = colors
                    .pixels()
                    .map(|&image::Rgb([r, g, b])| (r.abs_diff(g).max(b.abs_diff(g)) <= 4 * 257).then_some(g));
                greys.collect::<Option<_>>().ok_or("a heightmap must be grey, and this image has colours")?
            }
        };
        Heightmap::new(size, samples).ok_or_else(|| "the image is empty".into())
    }

    fn raw(
        &mut self,
        path: &Path,
        bytes: &[u8],
        options: HeightmapOptions,
        likely_sizes: &[[u32; 2]],
    ) -> Result<Heightmap, String> {
        let length = bytes.len() as u64;
        let widths = [1, 2].into_iter().filter(|&width| !has_extension(path, ["r16", "r8"][width as usize - 1]));
        let squares = widths.clone().map(|width| [(length / width).isqrt() as u32; 2]);
        let sizes: Vec<_> =
            options.raw_size.map_or_else(|| likely_sizes.iter().copied().chain(squares).collect(), |size| vec![size]);
        let mut layouts = sizes.into_iter().flat_map(|size| widths.clone().map(move |width| (size, width)));
        let fits = |&([columns, rows], width): &([u32; 2], u64)| {
            (u64::from(columns) * u64::from(rows)).checked_mul(width) == Some(length)
        };
        let (size, width) = layouts.find(fits).ok_or_else(|| match options.raw_size {
            Some([columns, rows]) => format!("its {length} bytes are not {columns}×{rows} samples"),
            None => format!(
                "its {length} bytes are not a square of samples: give its size with --raw-size WxH and, if it is big-endian, \
                 --byte-order big; in a map, with the properties heightmap_width, heightmap_height and heightmap_byte_order"
            ),
        })?;
        self.admit_size(size.into())?;
        let big = options.byte_order == Some(ByteOrder::Big);
        let samples: Vec<u16> = match width {
            1 => bytes.iter().map(|&sample| u16::from(sample) * 257).collect(),
            _ => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&pair| if big { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) })
                .collect(),
        };
        let roughness = |read: fn(u16) -> u16| {
            samples.windows(2).map(|pair| u64::from(read(pair[0]).abs_diff(read(pair[1])))).sum::<u64>()
        };
        if options.byte_order.is_none()
            && roughness(|it| it) / 8 > roughness(u16::swap_bytes).max(samples.len() as u64 * 1024)
        {
            let cause = "read as little-endian it is noise; it is probably big-endian, which --byte-order big or the map property \
                         heightmap_byte_order says";
            self.report(Severity::Warning, Some(path), cause.into());
        }
        Heightmap::new(size, samples).ok_or_else(|| "the file is empty".into())
    }

    /// An isometric map with no tiles, sized and lit to show a heightmap well.
    pub fn bare_heightmap(&mut self, path: &Path) -> Option<Map> {
        let options = self.loader.heightmaps;
        let mut heightmap = self.heightmap(path, options, &[])?;
        let [columns, rows] = heightmap.size().map(|samples| (samples - 1).max(1));
        // A picture of 3,000 to 8,000 pixels, until the cells can get no smaller.
        let half_width = match (columns + rows) / 2 {
            side @ ..=512 => (2048 / side).clamp(4, 32),
            side => (4096 / side).clamp(1, 4),
        };
        let cell_size = [2 * half_width, half_width].into();
        let grid = Grid::new(GridSpec {
            orientation: Orientation::Isometric,
            columns,
            rows,
            cell_size,
            ..GridSpec::default()
        });
        let mut map = Map::new(grid.map_err(|error| self.report(Severity::Error, Some(path), error.to_string())).ok()?);
        let scale = options.height_scale.unwrap_or_else(|| {
            let (lowest, highest) =
                heightmap.samples().iter().fold((u16::MAX, 0), |(low, high), &it| (low.min(it), high.max(it)));
            // The lowest point stands on a thin plinth, however high the file says that it is.
            let sunk = lowest.saturating_sub((highest - lowest) / 12);
            heightmap.samples_mut().iter_mut().for_each(|sample| *sample -= sunk);
            0.085 * map.bounds().width() * 257.0 / f64::from(highest - sunk).max(257.0)
        });
        let mut ground = heightmap.to_ground(&map, scale);
        ground.shading = Shading::sun(None, None);
        map.ground = Some(ground);
        Some(map)
    }
}
