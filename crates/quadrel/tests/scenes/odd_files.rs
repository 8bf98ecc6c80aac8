//! A map with absurd numbers is refused or drawn. It never panics, and tests are built to panic on overflow.

use fastrand::Rng;
use quadrel::formats::{Loader, MemoryFiles, PngWriter};
use quadrel::{Area, Backend, Fill, Renderer, Scene, ScreenPos, Sculpt, View};

use crate::support::{RED, plain};

const MAP: &str = r#"<map orientation="ORIENTATION" width="2" height="2" tilewidth="8" tileheight="8" hexsidelength="4" skewx="1" skewy="2"
 staggeraxis="AXIS" infinite="0" parallaxoriginx="1">
<properties><property name="HEIGHTMAP" value="h.raw"/><property name="height_scale" value="1"/><property name="water_level" value="9"/>
<property name="sun_azimuth" value="9"/><property name="sun_elevation" value="9"/><property name="cliff_texture" value="t.png"/></properties>
<tileset firstgid="1" tilewidth="8" tileheight="12" margin="0" spacing="0" tilerendersize="SIZE"><tileoffset x="0" y="2"/><image source="t.png"/>
<tile id="0"><animation><frame tileid="1" duration="9"/><frame tileid="2" duration="9"/></animation></tile></tileset>
<tileset firstgid="20" fillmode="preserve-aspect-fit"><tile id="0" x="1" y="1" width="5" height="9"><image source="t.png"/></tile></tileset>
<layer x="0" y="0" offsetx="0" offsety="0" opacity="1" parallaxx="1"><data encoding="csv"><chunk x="0" y="0" width="2" height="2">1,2,20,536870913</chunk></data></layer>
<imagelayer repeatx="1" repeaty="0" offsetx="0" offsety="0" parallaxy="1"><image source="t.png"/></imagelayer>
<objectgroup offsety="0"><object gid="20" x="1" y="1" width="4" height="4" rotation="0" opacity="1"/><object x="1" y="1" width="4" height="4" rotation="9"><ellipse/></object></objectgroup>
</map>"#;
const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.001",
    "1e-300",
    "90",
    "4096",
    "65536",
    "536870900",
    "-536870900",
    "2147483647",
    "4294967295",
    "1e15",
    "-1e15",
];

fn mutated(random: &mut Rng) -> String {
    let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
    let text = MAP
        .replace("ORIENTATION", pick(&["orthogonal", "isometric", "staggered", "hexagonal", "oblique"]))
        .replace("AXIS", pick(&["x", "y"]))
        .replace("HEIGHTMAP", pick(&["heightmap", "nothing"]))
        .replace("SIZE", pick(&["tile", "grid"]));
    let parts = text.split('"').map(|part| {
        if part.parse::<f64>().is_ok() && random.u8(..16) == 0 { NUMBERS[random.usize(..NUMBERS.len())] } else { part }
    });
    parts.collect::<Vec<_>>().join("\"")
}

#[test]
fn no_number_in_a_file_makes_the_engine_panic() {
    let (mut sheet, mut renderer, mut opened) = (Vec::new(), Renderer::new(Backend::Cpu).unwrap(), 0);
    let mut writer = PngWriter::new(&mut sheet, [24, 24]).unwrap();
    writer.write_rows(plain([24, 24], RED).pixels()).unwrap();
    writer.finish().unwrap();
    for seed in 0..2000 {
        let mut random = Rng::with_seed(seed);
        let text = mutated(&mut random);
        let files: MemoryFiles =
            [("m", text.as_bytes()), ("t.png", &sheet), ("h.raw", &[0, 9, 255, 30])].into_iter().collect();
        let mut loader = Loader::new(&files);
        loader.limits.memory_bytes = 1 << 20;
        let Ok(document) = loader.load("m") else { continue };
        let mut scene = Scene::new(document.world, document.images);
        (scene.style.turn, scene.style.grid, scene.style.shapes) = (random.u8(..4), true, true);
        scene.style.fill = [Fill::Map, Fill::Map, Fill::Wireframe, Fill::Flat][random.usize(..4)];
        let bounds = scene.bounds();
        for scale in [1.0, 0.3, 40.0 / bounds.width().max(bounds.height()).max(1.0)] {
            let view = View::new(bounds.min, scale, [40, 30].into());
            scene.highlight = scene.pick(&view, ScreenPos::new(9.0, 9.0));
            renderer.render(&mut scene, &view).unwrap();
            if let Some(pick) = scene.highlight {
                scene.sculpt(0, &Area::Cells(vec![pick.cell]), Sculpt::Raise(9.0), Some(4.0));
            }
        }
        opened += 1;
    }
    assert!(opened > 500);
}
