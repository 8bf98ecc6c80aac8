//! Writes the workloads as Tiled files.

use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine;
use bench_workloads::{self as work, ATLAS_SIDE, TILE};

use crate::Result;

/// The three-layer map, `side` cells each way.
pub fn flat(folder: &Path, side: u32) -> Result<PathBuf> {
    let grid = format!(r#"orientation="orthogonal" tilewidth="{TILE}" tileheight="{TILE}""#);
    write(&folder.join(format!("flat-{side}.tmx")), side, &grid, ["", ""], &work::layers(side))
}

/// The isometric map with heights, `side` cells each way.
pub fn hills(folder: &Path, side: u32) -> Result<PathBuf> {
    let heights: Vec<u8> = work::hills(side).iter().map(|corner| corner.height).collect();
    std::fs::write(folder.join(format!("hills-{side}.raw")), heights)?;
    let properties = [
        &format!(r#"name="heightmap" type="file" value="hills-{side}.raw""#),
        r#"name="square_textures" value="true""#,
    ];
    let [map, tileset] = properties.map(|property| format!("<properties><property {property}/></properties>"));
    let grid = r#"orientation="isometric" tilewidth="64" tileheight="32""#;
    write(&folder.join(format!("hills-{side}.tmx")), side, grid, [&map, &tileset], &work::layers(side)[..1])
}

fn write(
    path: &Path,
    side: u32,
    grid: &str,
    [in_map, in_tileset]: [&str; 2],
    layers: &[Vec<Option<u16>>],
) -> Result<PathBuf> {
    image::save_buffer(
        path.with_file_name("atlas.png"),
        &work::atlas(),
        ATLAS_SIDE,
        ATLAS_SIDE,
        image::ColorType::Rgba8,
    )?;
    let cells = format!(r#"width="{side}" height="{side}""#);
    let mut text = format!(
        r#"<map version="1.8" {grid} {cells}>{in_map}
<tileset firstgid="1" name="atlas" tilewidth="{TILE}" tileheight="{TILE}">{in_tileset}<image source="atlas.png"/></tileset>
"#
    );
    for layer in layers {
        let bytes: Vec<u8> =
            layer.iter().flat_map(|tile| tile.map_or(0, |it| u32::from(it) + 1).to_le_bytes()).collect();
        let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        zlib.write_all(&bytes)?;
        let data = base64::engine::general_purpose::STANDARD.encode(zlib.finish()?);
        text += &format!("<layer {cells}><data encoding=\"base64\" compression=\"zlib\">{data}</data></layer>\n");
    }
    std::fs::write(path, text + "</map>\n")?;
    Ok(path.to_owned())
}
