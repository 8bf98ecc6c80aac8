//! The pieces of a TMX file that the samples use.

use std::ops::Range;

pub fn map(
    orientation: &str,
    [columns, rows]: [i32; 2],
    [width, height]: [u32; 2],
    more: &str,
    content: &[String],
) -> Vec<u8> {
    let sizes = format!(r#"width="{columns}" height="{rows}" tilewidth="{width}" tileheight="{height}""#);
    let head = format!(r#"<map version="1.10" orientation="{orientation}" {sizes} {more}>"#);
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{head}\n{}</map>\n", content.concat()).into_bytes()
}

/// A tileset whose image is the file of its name.
pub fn tileset(first_gid: u32, name: &str, [width, height]: [u32; 2], content: &str) -> String {
    let head = format!(r#"<tileset firstgid="{first_gid}" name="{name}" tilewidth="{width}" tileheight="{height}">"#);
    format!(" {head}\n  <image source=\"{name}.png\"/>\n{content} </tileset>\n")
}

/// Makes the first of `frames` play them all.
pub fn animation(frames: Range<u32>, milliseconds: u32) -> String {
    let list: String =
        frames.clone().map(|id| format!(r#"<frame tileid="{id}" duration="{milliseconds}"/>"#)).collect();
    format!("  <tile id=\"{}\"><animation>{list}</animation></tile>\n", frames.start)
}

pub fn layer(name: &str, [columns, rows]: [i32; 2], properties: &str, gid: impl Fn(i32, i32) -> u32) -> String {
    let row = |y| (0..columns).map(|x| gid(x, y).to_string()).collect::<Vec<_>>().join(",");
    let cells = (0..rows).map(row).collect::<Vec<_>>().join(",\n");
    format!(
        " <layer name=\"{name}\" width=\"{columns}\" height=\"{rows}\">\n{properties}  <data encoding=\"csv\">\n{cells}\n</data>\n </layer>\n"
    )
}

/// Each is a name, a type and a value.
pub fn properties(list: &[(&str, &str, &str)]) -> String {
    let each = list
        .iter()
        .map(|(name, kind, value)| format!("  <property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>\n"));
    format!(" <properties>\n{} </properties>\n", each.collect::<String>())
}
