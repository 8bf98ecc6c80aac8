use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use quadrel::formats::Document;
use quadrel::{
    App, Area, CameraBounds, Fill, Game, Input, Key, MouseButton, Scene, ScreenPos, Sculpt, Style, WorldPos, WorldRect,
};

use crate::Failure;
use crate::options::{Heightmaps, Look};

pub const KEYS: &str = "\
In the window:
  Arrows, WASD, drag   Scroll; Shift is faster
  Wheel, + and -       Zoom; 1 returns to 1:1, and 0 fits the whole map
  Home                 Return to the middle
  G, O                 Show the grid; outline shape objects
  Q, E                 Turn by a quarter
  V                    Change how the ground is filled in
  Page Up, Page Down   Raise or lower the corner under the pointer; with Shift, its cell. Z undoes
  F, F11               Fill the screen
  Esc                  Quit";

/// Logical pixels a second.
const SCROLL_SPEED: f64 = 720.0;
/// Notches of the wheel that double the zoom.
const NOTCHES_PER_DOUBLING: f64 = 4.0;
/// Zooming out stops before a layer would show more cells than this.
const MOST_CELLS_SHOWN: f64 = 2e6;

#[derive(Args)]
pub struct ViewFile {
    /// A Tiled map, tileset or world, or a heightmap
    file: PathBuf,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    heightmaps: Heightmaps,
}

#[derive(Args)]
pub struct Options {
    /// Starts filling the screen
    #[arg(long)]
    fullscreen: bool,
    /// Draws frames as fast as it can
    #[arg(long)]
    no_vsync: bool,
    #[command(flatten)]
    look: Look,
}

impl ViewFile {
    pub fn run(self) -> Result<(), Failure> {
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let (mut app, mut viewer) = self.options.app(&name, crate::open(&self.file, &self.heightmaps)?)?;
        app.run(|game| viewer.step(game)).map_err(|error| match error {
            quadrel::Error::NoDisplay(_) => format!("{error}\n`quadrel render` draws a map with no display").into(),
            other => other.into(),
        })
    }
}

impl Options {
    pub fn app(&self, name: &str, document: Document) -> Result<(App, Viewer), Failure> {
        let mut app = App::new(format!("{name} - Quadrel"), self.look.scene(document, Style::default())?);
        (app.backend, app.vsync, app.game.fullscreen) = (self.look.backend, !self.no_vsync, self.fullscreen);
        let (bounds, camera) = (app.game.scene.bounds(), &mut app.game.camera);
        let maps = &app.game.scene.world().maps;
        // A bare heightmap has no art to be seen at 1:1, so it starts whole.
        let is_bare = maps.iter().all(|placed| placed.map.layers.is_empty() && placed.map.ground.is_some());
        let whole = (f64::from(app.size[0]) / bounds.width()).min(f64::from(app.size[1]) / bounds.height());
        camera.set_zoom(self.look.scale * if is_bare && self.look.view.is_none() { whole } else { 1.0 });
        if let Some(part) = self.look.view {
            let center = app.game.scene.world().bounds().min
                + part.corner.to_vector()
                + part.size.to_f64().cast_unit() / (2.0 * camera.zoom());
            app.size = part.size.to_array().map(|side| side.min(16_384));
            camera.set_bounds(CameraBounds::Center(WorldRect::from_points([bounds.min, bounds.max, center])));
            camera.look_at(center);
        }
        let grids = maps
            .iter()
            .filter(|_| !is_bare)
            .map(|placed| (placed.map.cells().to_f64().area(), placed.map.grid.cell_size()));
        let (cells, cell_area) =
            grids.fold((0.0, f64::MAX), |(all, least), (cells, size)| (all + cells, least.min(size.x * size.y)));
        let crowded_cell_area = (cells > MOST_CELLS_SHOWN).then_some(cell_area);
        let (name, home) = (name.to_owned(), app.game.camera.center());
        Ok((app, Viewer { name, bounds, home, crowded_cell_area, rate: FrameRate::default() }))
    }
}

/// The controls of the window.
pub struct Viewer {
    name: String,
    bounds: WorldRect,
    home: WorldPos,
    /// The area of a cell in world pixels, if there are too many cells to show at once.
    crowded_cell_area: Option<f64>,
    rate: FrameRate,
}

impl Viewer {
    pub fn step(&mut self, game: &mut Game) {
        self.zoom(game);
        let Game { scene, camera, input, .. } = game;
        let hurry = if shifted(input) { 3.0 } else { 1.0 };
        camera.scroll(input.arrows() * SCROLL_SPEED * hurry * camera.view().pixel_ratio * game.seconds);
        camera.scroll(-input.drag(MouseButton::Left) - input.drag(MouseButton::Middle));
        if input.pressed(Key::Home) {
            camera.look_at(self.home);
        }
        scene.style.grid ^= input.pressed(Key::KeyG);
        scene.style.shapes ^= input.pressed(Key::KeyO);
        if input.pressed(Key::KeyV) {
            let fills = <Fill as strum::VariantArray>::VARIANTS;
            scene.style.fill = fills[(scene.style.fill as usize + 1) % fills.len()];
        }
        let quarters = input.presses(Key::KeyE) as i32 - input.presses(Key::KeyQ) as i32;
        if quarters != 0 {
            scene.turn(camera, quarters);
            self.bounds = scene.bounds();
            self.home = self.bounds.center();
        }
        scene.highlight = input.pointer().and_then(|pointer| scene.pick(&camera.view(), pointer));
        sculpt(scene, input);
        game.fullscreen ^= input.pressed(Key::KeyF) || input.pressed(Key::F11);
        if input.pressed(Key::Escape) {
            game.quit();
        }
        self.retitle(game);
    }

    fn zoom(&self, Game { camera, input, .. }: &mut Game) {
        let view = camera.view();
        let size = view.size.to_f64() / view.pixel_ratio;
        let fit = (size.width / self.bounds.width()).min(size.height / self.bounds.height());
        let least = self.crowded_cell_area.map_or(0.0, |cell| (size.area() / (cell * MOST_CELLS_SHOWN)).sqrt());
        // Resizing the window never changes the zoom.
        camera.set_zoom_range((fit / 2.0).min(0.25).max(least).min(camera.zoom())..=64.0);

        let pressed = |keys: [Key; 2]| (input.presses(keys[0]) + input.presses(keys[1])) as f64;
        let notches =
            input.wheel() + pressed([Key::Equal, Key::NumpadAdd]) - pressed([Key::Minus, Key::NumpadSubtract]);
        let factor = (notches / NOTCHES_PER_DOUBLING).exp2() * input.pinch();
        if factor != 1.0 {
            let doublings = (camera.zoom() * factor).log2();
            // Rounding errors would otherwise keep it from ever coming back to exactly 1:1.
            let doublings = if (doublings - doublings.round()).abs() < 1e-6 { doublings.round() } else { doublings };
            let middle = ScreenPos::from(view.size.to_f64().to_array()) / 2.0;
            camera.zoom_about(input.pointer().unwrap_or(middle), doublings.exp2());
        }
        if input.pressed(Key::Digit1) {
            camera.set_zoom(1.0);
        }
        if input.pressed(Key::Digit0) {
            camera.set_zoom(fit);
            camera.look_at(self.bounds.center());
        }
    }

    fn retitle(&mut self, game: &mut Game) {
        let cell = game.scene.highlight.map_or(String::new(), |pick| {
            let height = if game.scene.ground(pick.map).is_some() {
                format!(", height {:.0}", pick.height)
            } else {
                String::new()
            };
            format!(" - cell {}, {}{height}", pick.cell.x, pick.cell.y)
        });
        let (zoom, backend) = (game.camera.zoom() * 100.0, if game.gpu().is_some() { "GPU" } else { "CPU" });
        game.title =
            format!("{}{cell} - {zoom:.0}% - {:.0} fps on the {backend} - Quadrel", self.name, self.rate.count_frame());
    }
}

/// Lets one try the ground's edits. Nothing is saved.
fn sculpt(scene: &mut Scene, input: &Input) {
    if input.pressed(Key::KeyZ) {
        scene.undo();
    }
    let steps = input.presses(Key::PageUp) as f64 - input.presses(Key::PageDown) as f64;
    if let Some(pick) = scene.highlight.filter(|_| steps != 0.0) {
        let step = scene.world().maps[pick.map].map.grid.cell_size().y / 4.0;
        let (area, limit) = if shifted(input) {
            (Area::Cells(vec![pick.cell]), None)
        } else {
            (Area::Corners(vec![pick.corner]), Some(2.0 * step))
        };
        scene.sculpt(pick.map, &area, Sculpt::Raise(steps * step), limit);
    }
}

fn shifted(input: &Input) -> bool {
    input.held(Key::ShiftLeft) || input.held(Key::ShiftRight)
}

#[derive(Default)]
struct FrameRate {
    since: Option<Instant>,
    frames: u32,
    rate: f64,
}

impl FrameRate {
    /// Frames a second, over the last half second.
    fn count_frame(&mut self) -> f64 {
        let seconds = self.since.get_or_insert_with(Instant::now).elapsed().as_secs_f64();
        if seconds >= 0.5 {
            *self = Self { since: Some(Instant::now()), frames: 0, rate: f64::from(self.frames) / seconds };
        }
        self.frames += 1;
        self.rate
    }
}
