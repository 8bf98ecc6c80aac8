//! Heightmaps, by themselves and named by a map.

use image::{DynamicImage, ImageBuffer, Luma};
use quadrel_formats::{ByteOrder, Document, HeightmapOptions, Loader, MemoryFiles};
use quadrel_world::{Cell, Ground, Shading};

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn open(name: &str, bytes: &[u8], options: HeightmapOptions) -> Result<Document, String> {
    let files: MemoryFiles = [(name, bytes)].into_iter().collect();
    let heightmaps = HeightmapOptions { height_scale: Some(257.0), ..options };
    Loader { heightmaps, ..Loader::new(&files) }.load(name).map_err(|error| error.to_string())
}

fn ground(document: &Document) -> &Ground {
    document.world.maps[0].map.ground.as_ref().unwrap()
}

#[test]
fn every_format_gives_the_same_heights() {
    let bytes = [1u8, 2, 3, 4, 5, 6, 7, 8, 255];
    let grey = DynamicImage::from(image::GrayImage::from_raw(3, 3, bytes.to_vec()).unwrap());
    let words: Vec<u8> = bytes.iter().flat_map(|&byte| [byte, byte]).collect();
    for (name, content) in [
        ("a.png", png(grey.clone())),
        ("a.PNG", png(grey.to_luma16())),
        ("a.png", png(grey.to_rgba8())),
        ("a.raw", bytes.to_vec()),
        ("a.RAW", words.clone()),
        ("a.r16", words),
    ] {
        let document = open(name, &content, HeightmapOptions::default()).unwrap();
        assert_eq!(
            ground(&document).heights(Cell::new(1, 1)),
            Some([5.0, 6.0, 255.0, 8.0].map(|it| it * 257.0)),
            "{name}"
        );
    }
    let fine = png(ImageBuffer::from_pixel(2, 2, Luma([1001u16])));
    assert_eq!(ground(&open("a.png", &fine, HeightmapOptions::default()).unwrap()).highest(), 1001.0);
}

#[test]
fn a_raw_file_that_is_not_square_needs_its_size_and_the_error_says_how() {
    let bytes: Vec<u8> = (1..=6u16).flat_map(u16::to_be_bytes).collect();
    let message = open("a.raw", &bytes, HeightmapOptions::default()).unwrap_err();
    assert!(["a.raw", "12 bytes", "--raw-size", "--byte-order"].iter().all(|part| message.contains(part)), "{message}");
    let options = HeightmapOptions { raw_size: Some([3, 2]), byte_order: Some(ByteOrder::Big), height_scale: None };
    assert_eq!(ground(&open("a.raw", &bytes, options).unwrap()).heights(Cell::new(1, 0)), Some([2.0, 3.0, 6.0, 5.0]));
    assert!(
        open("a.raw", &bytes, HeightmapOptions { raw_size: Some([5, 2]), ..options }).unwrap_err().contains("not 5×2")
    );
}

#[test]
fn a_big_endian_file_read_as_little_endian_gets_a_warning() {
    let samples = (0..64 * 64u16).map(|index| index % 64 * 77);
    let [big, little] =
        [u16::to_be_bytes, u16::to_le_bytes].map(|order| samples.clone().flat_map(order).collect::<Vec<_>>());
    assert_eq!(
        [big, little].map(|bytes| open("a.r16", &bytes, HeightmapOptions::default()).unwrap().warnings.len()),
        [1, 0]
    );
}

#[test]
fn empty_and_coloured_files_are_refused() {
    assert!(open("a.raw", &[], HeightmapOptions::default()).unwrap_err().contains("empty"));
    let red = png(image::RgbImage::from_pixel(2, 2, [200, 0, 0].into()));
    assert!(open("a.png", &red, HeightmapOptions::default()).unwrap_err().contains("must be grey"));
}

#[test]
fn a_maps_properties_give_it_ground() {
    let load = |properties: &str| {
        let map = format!(
            r#"<map orientation="isometric" width="2" height="1" tilewidth="8" tileheight="4"><properties>{properties}</properties></map>"#
        );
        let files: MemoryFiles =
            [("m/a.tmx", map.as_bytes()), ("m/h.raw", &[10, 20, 30, 40, 50, 60])].into_iter().collect();
        Loader::new(&files).load("m/a.tmx").map_err(|error| error.to_string())
    };
    let heightmap = r#"<property name="heightmap" value="h.raw"/>"#;
    let more = r#"<property name="height_scale" type="float" value="0.5"/><property name="water_level" value="7"/><property name="sun_azimuth" type="int" value="90"/>"#;
    let document = load(&format!("{heightmap}{more}")).unwrap();
    let ground = ground(&document);
    assert!(
        ground
            .heights(Cell::new(1, 0))
            .unwrap()
            .iter()
            .zip([10.0, 15.0, 30.0, 25.0])
            .all(|(a, b)| (a - b).abs() < 1e-9)
    );
    assert_eq!((ground.water_level, ground.shading), (Some(7.0), Shading::Sun { azimuth: 90.0, elevation: 45.0 }));
    assert!(load(more).unwrap().world.maps[0].map.ground.is_none());
    assert!(load(&heightmap.replace("h.raw", "gone.png")).unwrap_err().contains("m/gone.png: cannot be read"));
    assert!(
        load(&format!(r#"{heightmap}<property name="height_scale" value="tall"/>"#))
            .unwrap_err()
            .contains("height_scale must be a number")
    );
}
