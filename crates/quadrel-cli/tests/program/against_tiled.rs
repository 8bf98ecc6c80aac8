//! Random maps, drawn by us and by tmxrasterizer. They keep to what every Tiled since 1.8 draws alike.

use std::process::Command;

use fastrand::Rng;
use image::{Rgba, RgbaImage};

use crate::support::{Folder, share_off};

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn write_map(folder: &Folder, random: &mut Rng) {
    let orientation = pick(random, &["orthogonal", "isometric", "staggered", "hexagonal"]);
    // Odd sizes are rounded differently from version to version, but for rectangles.
    let step = if orientation == "orthogonal" { 1 } else { 2 };
    let ([columns, rows], cell) =
        ([random.u32(2..9), random.u32(2..9)], [(); 2].map(|()| random.u32(8..30) / step * step));
    let (order, axis) = (pick(random, &["right-down", "right-up", "left-down", "left-up"]), pick(random, &["x", "y"]));
    let (index, side, infinite) = (pick(random, &["odd", "even"]), 2 * random.u32(1..4), random.u8(..4) == 0);
    // Tiled 1.8 frames an infinite isometric map differently.
    let infinite = infinite && orientation != "isometric";
    let mut text = format!(
        r#"<map orientation="{orientation}" renderorder="{order}" width="{columns}" height="{rows}" tilewidth="{}" tileheight="{}"
         staggeraxis="{axis}" staggerindex="{index}" hexsidelength="{side}" infinite="{}">"#,
        cell[0],
        cell[1],
        u8::from(infinite)
    );
    for first_gid in [1, 5] {
        let ([width, height], [margin, spacing]) =
            ([random.u32(4..40), random.u32(4..40)], [random.u32(..3), random.u32(..3)]);
        let sheet = RgbaImage::from_fn(2 * (width + margin) + spacing, 2 * (height + margin) + spacing, |_, _| {
            Rgba([random.u8(..), random.u8(..), random.u8(..), pick(random, &[0, 128, 255, 255])])
        });
        sheet.save(folder.path(&format!("{first_gid}.png"))).unwrap();
        text += &format!(
            r#"<tileset firstgid="{first_gid}" tilewidth="{width}" tileheight="{height}" margin="{margin}" spacing="{spacing}">
            <tileoffset x="{}" y="{}"/><image source="{first_gid}.png"/></tileset>"#,
            random.i32(-9..9),
            random.i32(-9..9)
        );
    }
    for _ in 0..2 {
        // On hexagons the third flag turns by 60°, which two rasterisers may round differently.
        let flips = if orientation == "hexagonal" { 0xc000_0000 } else { 0xe000_0000 };
        let gids: Vec<_> =
            (0..columns * rows).map(|_| (random.u32(1..9) | random.u32(..) & flips).to_string()).collect();
        let (size, mut data) = (format!(r#"width="{columns}" height="{rows}""#), gids.join(","));
        if infinite {
            data = format!(r#"<chunk x="{}" y="{}" {size}>{data}</chunk>"#, random.i32(-20..9), random.i32(-20..9));
        }
        let (x, y, opacity) = (random.i32(-9..9), random.i32(-9..9), pick(random, &[1.0, 0.7]));
        text += &format!(
            r#"<layer {size} offsetx="{x}" offsety="{y}" opacity="{opacity}"><data encoding="csv">{data}</data></layer>"#
        );
    }
    folder.write("map.tmx", text + "</map>");
}

fn compare(backend: &str, maps: u64) {
    let (folder, mut wrong) = (Folder::new(), Vec::new());
    for seed in 0..maps {
        let mut random = Rng::with_seed(seed);
        write_map(&folder, &mut random);
        let scale = pick(&mut random, &["1", "1", "2", "3"]);
        let mut tiled = Command::new("tmxrasterizer");
        tiled.args(["--no-smoothing", "--scale", scale]).args(["map.tmx", "tiled.png"].map(|name| folder.path(name)));
        assert!(tiled.env("QT_QPA_PLATFORM", "offscreen").output().expect("tmxrasterizer").status.success());
        let share = share_off(
            &folder.render(&format!("--backend {backend} --no-smoothing --scale {scale} map.tmx")),
            &folder.picture("tiled.png"),
        );
        wrong.extend((share > 0.001).then_some((seed, share)));
    }
    assert_eq!(wrong, []);
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn random_maps_look_as_tiled_draws_them_on_the_cpu() {
    compare("cpu", 150);
}

#[test]
#[ignore = "needs tmxrasterizer and a graphics adapter"]
fn random_maps_look_as_tiled_draws_them_on_the_gpu() {
    compare("gpu", 30);
}
