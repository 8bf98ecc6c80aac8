//! The report as text. Names are printed quoted, so that control characters in a file cannot reach the terminal.

use serde_json::Value as Json;

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn word(value: &Json) -> String {
    value.as_str().unwrap_or_default().replace(char::is_control, "\u{fffd}")
}

pub fn report(report: &Json) -> String {
    let mut lines = Vec::new();
    if report["kind"] == "world" {
        lines.push(format!("{}: world of {} maps", word(&report["file"]), items(&report["maps"]).count()));
        properties(report, "  ", &mut lines);
    }
    items(&report["maps"]).for_each(|it| map(it, &mut lines));
    if !lines.is_empty() {
        lines.push(format!("picture: {}×{} pixels", report["picture"]["width"], report["picture"]["height"]));
    }
    if items(&report["problems"]).next().is_none() {
        lines.push("no problems".into());
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn map(map: &Json, lines: &mut Vec<String>) {
    let infinite = if map["infinite"] == true { "infinite " } else { "" };
    let stagger = if map["stagger"].is_null() { String::new() } else { format!(" ({})", word(&map["stagger"])) };
    let [width, height, tile_width, tile_height] =
        ["width", "height", "tile_width", "tile_height"].map(|key| &map[key]);
    let (file, orientation) = (word(&map["file"]), word(&map["orientation"]));
    lines.push(format!(
        "{file}: {infinite}{orientation}{stagger} map, {width}×{height} cells of {tile_width}×{tile_height} pixels"
    ));
    lines.extend(map["ground"]["highest"].as_f64().map(|highest| format!("  ground up to {highest:.1} pixels high")));
    properties(map, "  ", lines);
    for tileset in items(&map["tilesets"]) {
        let [name, tiles, width, height] = ["name", "tiles", "tile_width", "tile_height"].map(|key| &tileset[key]);
        let source = if tileset["image"].is_null() { "separate images".into() } else { word(&tileset["image"]) };
        let counts = [
            (tileset["animated_tiles"].as_u64().unwrap_or(0), "animated"),
            (items(&tileset["wang_sets"]).count() as u64, "Wang sets"),
        ];
        let more: String =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {what}: {count}")).collect();
        lines.push(format!("  tileset {name}: {tiles} tiles of {width}×{height} from {source}{more}"));
        properties(tileset, "    ", lines);
    }
    items(&map["layers"]).for_each(|it| layer(it, "  ", lines));
}

fn layer(layer: &Json, indent: &str, lines: &mut Vec<String>) {
    let mut facts = vec![match word(&layer["kind"]).as_str() {
        "image" => format!("image {}", word(&layer["image"])),
        "group" => "group".into(),
        counted => format!("{} {counted}", layer[counted]),
    }];
    facts.extend((layer["visible"] == false).then(|| "hidden".into()));
    facts.extend((layer["opacity"] != 1.0).then(|| format!("opacity {}", layer["opacity"])));
    facts.extend((layer["blend"] != "normal").then(|| word(&layer["blend"])));
    lines.push(format!("{indent}layer {}: {}", layer["name"], facts.join(", ")));
    let indent = format!("{indent}  ");
    properties(layer, &indent, lines);
    items(&layer["layers"]).for_each(|child| self::layer(child, &indent, lines));
}

fn properties(owner: &Json, indent: &str, lines: &mut Vec<String>) {
    let each = owner["properties"].as_object().into_iter().flatten();
    lines.extend(each.map(|(name, value)| format!("{indent}property {name:?} = {value}")));
}
