//! Reading Tiled's files.

use std::io::Write;

use base64::Engine;
use quadrel_formats::{Document, Limits, LoadError, Loader, MemoryFiles};
use quadrel_world::*;

const RICH_XML: &str = include_str!("files/rich.tmx");
const RICH_JSON: &str = include_str!("files/rich.tmj");
const SHEET: &str =
    r#"<tileset firstgid="1" name="s" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>"#;

fn files(others: &[(&str, &[u8])]) -> MemoryFiles {
    let mut sheet = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(32, 32, [255, 0, 255, 255].into())
        .write_to(&mut sheet, image::ImageFormat::Png)
        .unwrap();
    [("maps/sheet.png", &sheet.get_ref()[..])].iter().chain(others).copied().collect()
}

fn load_with(text: &str, others: &[(&str, &[u8])]) -> Result<Document, LoadError> {
    Loader::new(&files(&[&[("maps/m", text.as_bytes())], others].concat())).load("maps/m")
}

fn map(text: &str) -> Map {
    load_with(text, &[]).unwrap().world.maps.remove(0).map
}

fn error(text: &str) -> String {
    load_with(text, &[]).unwrap_err().to_string()
}

fn two_by_two(content: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" width=\"2\" height=\"2\" tilewidth=\"8\" tileheight=\"8\">\n{SHEET}\n{content}\n</map>"
    )
}

fn with_data(data: &str) -> String {
    two_by_two(&format!(r#"<layer name="Ground">{data}</layer>"#))
}

fn tiles(layer: &Layer) -> &TileGrid {
    let LayerKind::Tiles(layer) = &layer.kind else { panic!("not a tile layer") };
    &layer.tiles
}

fn objects(layer: &Layer) -> &[Object] {
    let LayerKind::Objects(layer) = &layer.kind else { panic!("not an object layer") };
    &layer.objects
}

fn base64_data(compression: &str, bytes: &[u8]) -> String {
    format!(
        "<data encoding=\"base64\" compression=\"{compression}\">\n {}\n</data>",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    )
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn all_that_a_file_says_is_kept() {
    let map = map(RICH_XML);
    let spec = map.grid.spec();
    assert_eq!((spec.hex_side, spec.stagger_axis, spec.render_order), (4, StaggerAxis::X, RenderOrder::LeftUp));
    assert_eq!(map.background, Some(Color { r: 0x10, g: 0x20, b: 0x30, a: 0x80 }));
    assert_eq!(map.extra.attribute("mystery"), Some("kept"));
    assert_eq!(map.extra.elements[0].content.elements[0].content.attribute("target"), Some("out.lua"));
    assert_eq!(map.properties.get("poem"), Some(&Value::String("a & b\n é".into())));
    assert_eq!(map.properties.get("song"), Some(&Value::File("music/a.ogg".into())));
    assert!(
        matches!(map.properties.get("stats"), Some(Value::Class(members)) if members.get("hp") == Some(&Value::Int(9)))
    );
    assert!(
        matches!(map.properties.get("list"), Some(Value::List(items)) if matches!(&items[1].value, Value::List(inner) if inner.len() == 1))
    );

    let sheet = &map.tilesets[0].tileset;
    assert_eq!((sheet.tile_count(), sheet.image(4).unwrap().region.min.to_array()), (9, [11, 11]));
    assert_eq!(sheet.animation(1)[1], AnimationFrame { tile: 2, duration: 50 });
    assert_eq!(objects(sheet.tiles[&1].collision.as_ref().unwrap())[0].size.to_array(), [3.0, 4.0]);
    assert_eq!(sheet.wang_sets[0].tiles[&3], [0, 1, 0, 1, 0, 0, 0, 0]);

    let ground = &map.all_layers()[1];
    assert_eq!(
        (ground.opacity(), ground.parallax(), ground.visible(), ground.layer.blend),
        (0.5, [1.0, 0.25], false, BlendMode::SoftLight)
    );
    assert_eq!(tiles(ground.layer).get(Cell::new(0, 1)), Tile(2 | Tile::FLIP_X | Tile::FLIP_DIAGONAL));
    let things = objects(&map.layers[2]);
    assert!(
        matches!(&things[3].shape, Shape::Text(text) if text.text == "a<b" && text.horizontal == HorizontalAlign::Right)
    );
    assert_eq!(things[4].size.to_array(), [5.0, 6.0]);
}

#[test]
fn unknown_attributes_of_known_elements_are_kept() {
    let tags = [
        "<image ",
        "<data ",
        "<tileoffset ",
        "<grid ",
        "<polygon ",
        "<property ",
        "<layer ",
        "<object ",
        "<tile ",
        "<wangset ",
    ];
    for tag in tags {
        let marked = map(&RICH_XML.replacen(tag, &format!("{tag}odd=\"precious\" "), 1));
        assert!(format!("{marked:?}").contains("precious"), "{tag}");
    }
}

#[test]
fn json_and_xml_give_the_same_map() {
    assert_eq!(map(RICH_JSON), map(RICH_XML));
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    for text in [RICH_XML, RICH_JSON] {
        assert_eq!(map(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), map(text));
    }
}

#[test]
fn numbers_written_as_text_or_with_a_point_are_the_same_numbers() {
    assert_eq!(
        map(&RICH_JSON.replace("[1, 0, 2684", r#"["1", 0.0, 2684"#).replace("[0, 1, 0, 1,", "[0.0, 1.0, 0, 1,")),
        map(RICH_JSON)
    );
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let gids = [1, 0, 16 | Tile::FLIP_X | Tile::TURN_120, 3];
    let raw = gids.map(u32::to_le_bytes).concat();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&raw).unwrap();
    for data in [
        format!("<data encoding=\"csv\">\n1,0,\n{}, 3\n</data>", gids[2]),
        format!("<data encoding=\"csv\">1,0,{},3.0,</data>", gids[2] as i32),
        format!("<data>\n<tile gid=\"1\"/>\n<tile/><tile gid=\"{}\"/><tile gid=\"3\"></tile></data>", gids[2]),
        format!(
            r#"<data encoding="csv"><chunk x="0" y="1" width="2" height="1">{},3</chunk><chunk width="1" height="1">1</chunk></data>"#,
            gids[2]
        ),
        base64_data("", &raw),
        base64_data("zlib", &zlib(&raw)),
        base64_data("gzip", &gzip.finish().unwrap()),
        base64_data("zstd", &ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest)),
    ] {
        let map = map(&with_data(&data));
        assert_eq!(
            [0, 1, 2, 3].map(|index| tiles(&map.layers[0]).get(Cell::new(index % 2, index / 2)).0),
            gids,
            "{data}"
        );
    }
}

#[test]
fn a_template_fills_in_what_an_object_leaves_out_and_brings_its_tileset() {
    let template = br#"{"type":"template","tileset":{"firstgid":5,"source":"..\\t.tsx"},"object":{"name":"chest","gid":7,"width":9,"height":9,
        "rotation":45,"properties":[{"name":"gold","type":"int","value":1},{"name":"art","type":"file","value":"a.png"}]}}"#;
    let text = two_by_two(
        r#"<objectgroup><object template="sub/chest.tj" x="4" rotation="0"><properties><property name="gold" type="int" value="50"/></properties></object></objectgroup>"#,
    );
    let map = load_with(&text, &[("maps/sub/chest.tj", template), ("maps/t.tsx", SHEET.as_bytes())])
        .unwrap()
        .world
        .maps
        .remove(0)
        .map;
    let chest = &objects(&map.layers[0])[0];
    assert_eq!((chest.name.as_str(), chest.rotation, chest.size.width), ("chest", 0.0, 9.0));
    assert_eq!((map.tilesets[1].first_gid, &chest.shape), (17, &Shape::Tile(Tile(19))));
    assert_eq!(chest.properties.get("gold"), Some(&Value::Int(50)));
    assert_eq!(chest.properties.get("art"), Some(&Value::File("maps/sub/a.png".into())));
    assert_eq!(chest.template.as_ref().unwrap().own_properties, ["gold"]);
}

#[test]
fn old_terrains_and_old_json_become_todays_model() {
    let map = map(r#"{"orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[],
        "properties":{"n":"5"},"propertytypes":{"n":"int"},"tilesets":[{"firstgid":1,"tilewidth":8,"tileheight":8,"image":"sheet.png",
        "terrains":[{"name":"a","tile":0},{"name":"b","tile":-1}],"tiles":{"2":{"terrain":[0,1,-1,1]}},"tileproperties":{"2":{"solid":true}}}]}"#);
    let tileset = &map.tilesets[0].tileset;
    assert_eq!(map.properties.get("n"), Some(&Value::Int(5)));
    assert_eq!(tileset.wang_sets[0].tiles[&2], [0, 2, 0, 2, 0, 0, 0, 1]);
    assert_eq!(
        (tileset.tiles[&2].properties.get("solid"), &tileset.tile_order[..]),
        (Some(&Value::Bool(true)), &[2][..])
    );
}

#[test]
fn a_world_places_listed_and_matching_maps() {
    let part = two_by_two("");
    let world = r#"{"maps":[{"fileName":"home.tmx","x":-16,"y":0}],"patterns":[{"regexp":"p(\\d+)_(-?\\d+)\\.tmx","multiplierX":16,"multiplierY":20,"offsetX":1}]}"#;
    let parts = ["maps/home.tmx", "maps/p2_-1.tmx", "maps/other.tmx"].map(|name| (name, part.as_bytes()));
    let world = load_with(world, &parts).unwrap().world;
    assert_eq!(world.maps.iter().map(|map| map.offset.to_array()).collect::<Vec<_>>(), [[-16.0, 0.0], [33.0, -20.0]]);
    assert_eq!(world.bounds(), WorldRect::new(WorldPos::new(-16.0, -20.0), WorldPos::new(49.0, 16.0)));
}

#[test]
fn a_colour_that_tiled_ignores_is_ignored_with_a_warning() {
    let document = load_with(&two_by_two(r#"<layer tintcolor="123456"/>"#), &[]).unwrap();
    let layer = &document.world.maps[0].map.layers[0];
    assert_eq!((layer.tint, layer.extra.attribute("tintcolor"), document.warnings.len()), (None, Some("123456"), 1));
}

#[test]
fn a_broken_file_is_refused_with_its_place_and_cause() {
    let csv = |cells: &str| with_data(&format!(r#"<data encoding="csv">{cells}</data>"#));
    for (text, expected) in [
        (csv("1,2,3"), "maps/m:3:22: layer \"Ground\": 2×2 cells need 4 tiles, but the data has only 3"),
        (csv("1,2,3,4,5"), "but the data has more"),
        (csv("1,2,\n<<<<<<< HEAD\n3,4"), "maps/m:"),
        (csv("1,2,\n3,x4"), "maps/m:4:3: layer \"Ground\": \"x4\" is not a tile id"),
        (csv("1,2,17,4"), "at cell (0, 1), tile id 17 is in no tileset"),
        (with_data(&base64_data("zlib", b"nonsense")), "the zlib data is damaged"),
        (with_data(&base64_data("zlib", &zlib(&vec![0; 1 << 24]))), "but the data has more"),
        (with_data(&base64_data("lzma", b"")), "must be one of gzip, zlib, zstd"),
        (two_by_two(r#"<layer opacity="NaN"/>"#), "opacity is \"NaN\""),
        (two_by_two("").replace("width=\"2\"", "width=\"0\""), "must be at least 1"),
        (two_by_two("").replace("orthogonal", "round"), "must be one of orthogonal, isometric"),
        (two_by_two("").replace("sheet.png", "gone.png"), "maps/gone.png: cannot be read"),
        (two_by_two("").replace("sheet.png", "m"), "not a PNG"),
        (two_by_two(r#"<objectgroup><object template="m"/></objectgroup>"#), "circle"),
        (two_by_two(&"<group>".repeat(9999)), "nest more than"),
        (
            format!(
                "{{\"layers\":{}{}}}",
                "[{\"type\":\"group\",\"layers\":".repeat(999),
                "[]".to_owned() + &"}]".repeat(999)
            ),
            "nest more than",
        ),
        (
            RICH_JSON.replace("\"opacity\":0.5,\"offsetx\"", "\"opacity\":\"x\",\"offsetx\""),
            "maps/m:5:3: layer \"All\": opacity is \"x\"",
        ),
        (RICH_JSON[..300].to_owned(), "maps/m:3:"),
        (String::new(), "the file is empty"),
    ] {
        let message = error(&text);
        assert!(message.contains(expected), "{message}\nshould hold: {expected}");
    }
}

#[test]
fn a_message_gives_the_chain_of_references_and_every_problem() {
    let text = two_by_two("<tileset firstgid=\"99\" source=\"t.tsx\"/>\n<layer name=\"B\" visible=\"maybe\"/>");
    let LoadError(problems) =
        load_with(&text, &[("maps/t.tsx", SHEET.replace("sheet", "gone").as_bytes())]).unwrap_err();
    assert_eq!(
        problems[0].referenced_from.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["maps/t.tsx:1:61", "maps/m:3:1"]
    );
    assert!(problems[1].cause.starts_with("layer \"B\""));
}

#[test]
fn each_limit_refuses_what_is_past_it() {
    let files = files(&[("maps/m", with_data(r#"<data encoding="csv">1,2,3,4</data>"#).as_bytes())]);
    let base = Limits::default();
    for limits in [
        Limits { file_bytes: 99, ..base },
        Limits { cells: 3, ..base },
        Limits { image_pixels: 999, ..base },
        Limits { memory_bytes: 5000, ..base },
    ] {
        assert!(Loader { limits, ..Loader::new(&files) }.load("maps/m").unwrap_err().to_string().contains("limit"));
    }
}

#[test]
fn no_truncated_file_opens() {
    for text in [RICH_XML.trim_end(), RICH_JSON.trim_end()] {
        for length in (0..text.len()).step_by(7).filter(|&length| text.is_char_boundary(length)) {
            assert!(load_with(&text[..length], &[]).is_err(), "{length}");
        }
    }
}
