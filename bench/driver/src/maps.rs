//! Writes the workloads as Tiled files.

use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine;
use bench_workloads::{self as work, ATLAS_SIDE, TILE};

use crate::Result;

/// The three-layer map, `side` cells each way.
pub fn flat(folder: &Path, side: u32) -> Result<PathBuf> {
    image::save_buffer(folder.join("atlas.png"), &work::atlas(), ATLAS_SIDE, ATLAS_SIDE, image::ColorType::Rgba8)?;
    let (cells, tile) =
        (format!(r#"width="{side}" height="{side}""#), format!(r#"tilewidth="{TILE}" tileheight="{TILE}""#));
    let mut text = format!(
        r#"<map version="1.8" orientation="orthogonal" {cells} {tile}>
<tileset firstgid="1" name="atlas" {tile}><image source="atlas.png"/></tileset>
"#
    );
    for layer in work::layers(side) {
        let bytes: Vec<u8> =
            layer.iter().flat_map(|tile| tile.map_or(0, |it| u32::from(it) + 1).to_le_bytes()).collect();
        let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
        zlib.write_all(&bytes)?;
        let data = base64::engine::general_purpose::STANDARD.encode(zlib.finish()?);
        text += &format!("<layer {cells}><data encoding=\"base64\" compression=\"zlib\">{data}</data></layer>\n");
    }
    let path = folder.join(format!("flat-{side}.tmx"));
    std::fs::write(&path, text + "</map>\n")?;
    Ok(path)
}
