//! Drives a real window with real key and mouse events, and compares what it shows with `render`.

use std::process::{Child, Command};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use image::{Rgba, RgbaImage};

use crate::support::{Folder, share_off};

/// There is one keyboard and one pointer.
static DISPLAY: Mutex<()> = Mutex::new(());

fn xdotool(arguments: &str) -> String {
    let output = Command::new("xdotool").args(arguments.split(' ')).output().expect("xdotool");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !done() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

struct Viewer {
    folder: Folder,
    program: Child,
    id: String,
}

impl Drop for Viewer {
    fn drop(&mut self) {
        _ = self.program.kill();
        _ = self.program.wait();
    }
}

impl Viewer {
    /// A map of 3200×3200 pixels, in a 640×480 window that starts at 1280, 1360.
    fn open(backend: &str, pixel_ratio: &str) -> Self {
        let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
        RgbaImage::from_fn(256, 32, |_, _| Rgba([random.u8(..), random.u8(..), random.u8(..), 255]))
            .save(folder.path("tiles.png"))
            .unwrap();
        let gids: Vec<_> = (0..100 * 100).map(|_| random.u8(1..9).to_string()).collect();
        let tile = r#"tilewidth="32" tileheight="32""#;
        folder.write("driven.tmx", format!(
            r#"<map orientation="orthogonal" width="100" height="100" {tile}><tileset firstgid="1" {tile}><image source="tiles.png"/></tileset>
            <layer><data encoding="csv">{}</data></layer></map>"#,
            gids.join(",")
        ));
        xdotool("mousemove 0 0");
        let mut command = folder.command(&format!("view driven.tmx --view 1280,1360,640,480 --backend {backend}"));
        let mut viewer = Self {
            program: command.env("WINIT_X11_SCALE_FACTOR", pixel_ratio).spawn().unwrap(),
            folder,
            id: String::new(),
        };
        wait_until("the window opens", || {
            viewer.id = xdotool("search --onlyvisible --name driven.tmx.*fps");
            !viewer.id.is_empty()
        });
        viewer.send("windowactivate --sync ID");
        viewer
    }

    fn send(&self, arguments: &str) -> String {
        xdotool(&arguments.replace("ID", &self.id))
    }

    fn wait_for_title(&self, part: &str) {
        wait_until(&format!("the title holds {part}"), || self.send("getwindowname ID").contains(part));
    }

    fn screenshot(&self) -> Option<RgbaImage> {
        let output = Command::new("import").args(["-window", &self.id, "bmp3:-"]).output().expect("ImageMagick");
        Some(image::load_from_memory(&output.stdout).ok()?.into_rgba8())
    }

    /// Waits until it shows what `render` draws with these options, but for a share of pixels in `off`.
    fn wait_for_picture(&self, options: &str, off: std::ops::RangeInclusive<f64>) {
        let expected = self.folder.render(&format!("--no-smoothing {options} driven.tmx"));
        let shows =
            |shot: RgbaImage| shot.dimensions() == expected.dimensions() && off.contains(&share_off(&shot, &expected));
        wait_until(&format!("it shows {options}"), || self.screenshot().is_some_and(shows));
    }

    fn wait_for_view(&self, options: &str) {
        self.wait_for_picture(options, 0.0..=0.0);
    }
}

fn drive(backend: &str, named: &str) {
    let _display = DISPLAY.lock();
    let mut viewer = Viewer::open(backend, "1");
    viewer.wait_for_title(named);
    viewer.wait_for_view("--view 1280,1360,640,480");

    viewer.send("mousemove --window ID 100 100");
    viewer.wait_for_title("cell 43, 45");
    viewer.wait_for_picture("--view 1280,1360,640,480", 0.002..=0.004);
    // The window manager holds the pointer for a moment after a press, and moves made meanwhile are lost.
    viewer.send("mousedown 1 sleep 0.5 mousemove --window ID 137 80");
    viewer.wait_for_picture("--view 1243,1380,640,480", 0.002..=0.004);
    viewer.send("mouseup 1 sleep 0.2 mousemove 0 0");
    viewer.wait_for_view("--view 1243,1380,640,480");

    // Zooming about 200, 100 keeps the map's 1443, 1480 there.
    viewer.send("mousemove --window ID 200 100");
    viewer.wait_for_title("cell 45, 46");
    viewer.send("key equal equal equal equal");
    viewer.wait_for_title("200%");
    viewer.send("mousemove 0 0");
    viewer.wait_for_view("--view 1343,1430,640,480 --scale 2");
    viewer.send("mousemove --window ID 200 100 sleep 0.2 click 5");
    wait_until("the wheel zooms out", || !viewer.send("getwindowname ID").contains("200%"));
    viewer.wait_for_title("cell 45, 46");

    // The centre stops at the map's edge. The right half of the window is then background.
    viewer.send("mousemove 0 0 key 1 Home keydown Right");
    viewer.wait_for_picture("--view 2880,1360,640,480", 0.5..=0.5);
    viewer.send("keyup Right key Home g");
    viewer.wait_for_view("--view 1280,1360,640,480 --grid");
    viewer.send("key g e e");
    viewer.wait_for_view("--view 1280,1360,640,480 --turn 2");
    viewer.send("mousemove --window ID 100 100");
    viewer.wait_for_title("cell 56, 54");
    viewer.send("key Prior");
    viewer.wait_for_title("cell 56, 54, height");
    viewer.send("key z q q mousemove 0 0");

    for upset in
        [["windowsize ID 1 1", "windowsize ID 640 480"], ["windowminimize --sync ID", "windowactivate --sync ID"]]
    {
        for step in upset {
            viewer.send(step);
            std::thread::sleep(Duration::from_millis(300));
        }
        viewer.wait_for_view("--view 1280,1360,640,480");
    }
    viewer.send("key F11");
    let screen = xdotool("getdisplaygeometry");
    wait_until("it fills the screen", || {
        viewer.screenshot().is_some_and(|shot| format!("{} {}", shot.width(), shot.height()) == screen)
    });
    viewer.send("key F11");
    viewer.wait_for_view("--view 1280,1360,640,480");

    viewer.send("key Escape");
    wait_until("it quits", || viewer.program.try_wait().unwrap().is_some());
    assert!(viewer.program.wait().unwrap().success());
    Viewer::open(backend, "2").wait_for_view("--view 1280,1360,1280,960 --scale 2");
}

#[test]
#[ignore = "needs a display with a window manager, xdotool and ImageMagick"]
fn keys_and_mouse_drive_a_window_on_the_cpu() {
    drive("cpu", "CPU");
}

#[test]
#[ignore = "needs a graphics adapter, a display with a window manager, xdotool and ImageMagick"]
fn keys_and_mouse_drive_a_window_on_the_gpu() {
    drive("gpu", "GPU");
}
