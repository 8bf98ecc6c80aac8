use image::{Rgba, RgbaImage};

use crate::support::{Folder, asset};

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
const GREEN: Rgba<u8> = Rgba([0, 255, 0, 255]);
const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);
const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// Three cells of 10×5. The first flashes red and green, the second has a hidden blue tile, and the third an object.
fn folder() -> Folder {
    let folder = Folder::new();
    RgbaImage::from_fn(30, 5, |x, _| [RED, GREEN, BLUE][x as usize / 10]).save(folder.path("tiles.png")).unwrap();
    folder.write(
        "map.tmx",
        r##"<map orientation="orthogonal" width="3" height="1" tilewidth="10" tileheight="5" backgroundcolor="#123456">
<properties><property name="motto" value="&quot;a&quot;&#10;b"/></properties>
<tileset firstgid="1" name="t" tilewidth="10" tileheight="5"><image source="tiles.png"/>
<tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile></tileset>
<group name="Land"><layer name="Ground"><data encoding="csv">1,0,0</data></layer></group>
<layer name="Secret" visible="0"><data encoding="csv">0,3,0</data></layer>
<objectgroup name="Things"><object name="Chest" gid="2" x="20" y="5"/><object x="12" y="1" width="6" height="3"/></objectgroup>
</map>"##,
    );
    folder
}

#[test]
fn options_choose_the_layers_objects_and_frame() {
    let folder = folder();
    for (options, expected) in [
        ("", [RED, CLEAR, GREEN]),
        ("--ignore-visibility", [RED, BLUE, GREEN]),
        ("--hide-layer land", [CLEAR, CLEAR, GREEN]),
        ("--show-layer LAND --show-layer Secret", [RED, CLEAR, CLEAR]),
        ("--hide-tile-layers", [CLEAR, CLEAR, GREEN]),
        ("--hide-object-layers", [RED, CLEAR, CLEAR]),
        ("--hide-object chest", [RED, CLEAR, CLEAR]),
        ("--show-object other", [RED, CLEAR, CLEAR]),
        ("--advance-animations 101", [GREEN, CLEAR, GREEN]),
        ("--view -10,0,30,5", [CLEAR, RED, CLEAR]),
        ("--view 7.25,0.5,30,5 --scale 2", [RED, CLEAR, CLEAR]),
    ] {
        let picture = folder.render(&format!("{options} map.tmx"));
        assert_eq!([4, 15, 24].map(|x| picture[(x, 2)]), expected, "{options}");
    }
    assert_ne!(folder.render("--shapes map.tmx")[(15, 1)], CLEAR);
}

#[test]
fn options_set_the_size_in_tileds_order_of_precedence() {
    let folder = folder();
    for (options, size) in
        [("-s 1.5", (45, 7)), ("-s 9 -t 20", (60, 20)), ("-t 20 --size 12", (12, 2)), ("--size 999", (30, 5))]
    {
        assert_eq!(folder.render(&format!("{options} map.tmx")).dimensions(), size, "{options}");
    }
}

#[test]
fn frames_are_numbered_from_zero() {
    let folder = folder();
    assert!(folder.run("render --frames 3 --frame-duration 60 map.tmx f.png").status.success());
    assert_eq!(["f0.png", "f1.png", "f2.png"].map(|name| folder.picture(name)[(0, 0)]), [RED, RED, GREEN]);
}

#[test]
fn a_picture_of_many_strips_and_blocks_has_every_pixel_in_place() {
    let picture = folder().render("--no-smoothing --scale 300 map.tmx");
    assert!(picture.enumerate_pixels().all(|(x, _, pixel)| *pixel == [RED, CLEAR, GREEN][x as usize / 3000]));
}

#[test]
fn a_failure_names_the_cause_and_leaves_the_folder_as_it_was() {
    let folder = folder();
    folder.write("out.png", "precious");
    folder.write("cut.tmx", &std::fs::read(folder.path("map.tmx")).unwrap()[..300]);
    let (names, tiles) = (folder.names(), std::fs::read(folder.path("tiles.png")).unwrap());
    for (arguments, status, cause) in [
        ("render gone.tmx out.png", 1, "gone.tmx: cannot be read"),
        ("render cut.tmx out.png", 1, "cut.tmx:"),
        ("render --view 0,0,999999,999999 map.tmx out.png", 1, "the picture would be 999999×999999"),
        ("render map.tmx nowhere/out.png", 1, "nowhere/out.png: cannot be written"),
        ("render map.tmx tiles.png", 1, "not overwritten"),
        ("render out.png map.tmx", 2, "must end in .png"),
        ("render --scale 0 map.tmx out.png", 2, "above 0"),
        ("render --view 1,2,3 map.tmx out.png", 2, "X,Y,W,H"),
        ("info cut.tmx", 1, "cut.tmx:"),
        ("demo nothing", 2, "meadow"),
    ] {
        let output = folder.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!((folder.names(), std::fs::read(folder.path("tiles.png")).unwrap()), (names, tiles));
    assert_eq!(std::fs::read(folder.path("out.png")).unwrap(), b"precious");
}

#[test]
fn info_gives_the_content_as_text_and_as_json() {
    let folder = folder();
    let text = String::from_utf8(folder.run("info map.tmx").stdout).unwrap();
    assert!(
        text.contains("orthogonal map, 3×1 cells of 10×5 pixels") && text.contains("layer \"Secret\": 1 tiles, hidden"),
        "{text}"
    );
    let report: serde_json::Value = serde_json::from_slice(&folder.run("info --json map.tmx").stdout).unwrap();
    assert_eq!(report["maps"][0]["properties"]["motto"], "\"a\"\nb");
    assert_eq!(report["maps"][0]["layers"][0]["layers"][0]["name"], "Ground");

    std::fs::remove_file(folder.path("tiles.png")).unwrap();
    let report: serde_json::Value = serde_json::from_slice(&folder.run("info --json map.tmx").stdout).unwrap();
    assert_eq!(report["problems"][0]["file"], "tiles.png");
}

#[test]
fn a_screenshot_runs_fixed_steps_with_no_window() {
    let folder = folder();
    for (steps, expected) in [("1", RED), ("7", GREEN)] {
        let mut command = folder.command("view map.tmx");
        assert!(command.env("QUADREL_SCREENSHOT", "shot.png").env("QUADREL_FRAMES", steps).status().unwrap().success());
        let picture = folder.picture("shot.png");
        assert_eq!((picture[(630, 360)], picture[(0, 0)]), (expected, Rgba([0x12, 0x34, 0x56, 255])));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_demo_says_so_and_writes_a_picture() {
    let folder = Folder::new();
    let output = folder.command("demo meadow").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("no display"));
    // The files in assets/ are the same world.
    assert!(
        folder
            .command("view")
            .arg(asset("meadow.tmx"))
            .env("QUADREL_SCREENSHOT", "file.png")
            .status()
            .unwrap()
            .success()
    );
    assert!(folder.picture("demo.png") == folder.picture("file.png"));
}

#[test]
fn the_readme_shows_the_example_as_it_is() {
    let [readme, example] = ["../README.md", "../examples/scroll.rs"]
        .map(|name| std::fs::read_to_string(asset(name)).unwrap().replace('\r', ""));
    assert!(readme.contains(example.split_once("\n\n").unwrap().1));
}

#[test]
fn the_picture_of_a_map_with_height_grows_and_its_view_stays_the_flat_maps() {
    let folder = folder();
    folder.write("heights.raw", [20; 8]);
    let map = std::fs::read_to_string(folder.path("map.tmx")).unwrap();
    folder.write(
        "hill.tmx",
        map.replace("<properties>", r#"<properties><property name="heightmap" type="file" value="heights.raw"/>"#),
    );
    let picture = folder.render("hill.tmx");
    assert_eq!(
        (picture.dimensions(), picture[(5, 2)], picture[(25, 2)], picture[(5, 24)][3]),
        ((30, 25), RED, GREEN, 255)
    );
    assert_eq!(folder.render("--view 0,-20,30,25 hill.tmx"), picture);
    assert_eq!(folder.render("--height-scale 2 hill.tmx").dimensions(), (30, 45));
    assert_eq!(folder.render("--turn 2 --hide-object-layers hill.tmx")[(25, 2)], RED);
    assert_eq!(folder.render("--wireframe hill.tmx")[(7, 1)], CLEAR);
}

#[test]
fn a_bare_heightmap_is_green_below_and_white_on_top() {
    let folder = Folder::new();
    folder.write("ramp.raw", (0..33 * 65).map(|index| (index % 65 * 3) as u8).collect::<Vec<_>>());
    let output = folder.run("render ramp.raw out.png");
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("--raw-size"));
    let picture = folder.render("--raw-size 65x33 --size 400 ramp.raw");
    let count = |test: fn([u8; 4]) -> bool| picture.pixels().filter(|pixel| test(pixel.0)).count();
    assert!(
        count(|[r, g, b, _]| g > r.max(b).saturating_add(30)) > 3000
            && count(|[r, g, b, _]| r.min(g).min(b) > 200) > 3000
    );
}
