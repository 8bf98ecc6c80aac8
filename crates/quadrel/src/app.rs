use std::path::Path;
use std::time::Duration;

use quadrel_gpu::Gpu;
use quadrel_scene::{Camera, CameraBounds, Scene};
use quadrel_world::ScreenSize;

use crate::{Backend, Error, Input, Renderer, window};

/// The length of a step when there is no window.
const FIXED_STEP: Duration = Duration::from_nanos(16_666_667);

/// What a game reads and changes at each step.
pub struct Game {
    /// What is drawn.
    pub scene: Scene,
    /// Where it is seen from. It starts over the middle of the scene, and its centre stays within the scene.
    pub camera: Camera,
    /// The keyboard and mouse.
    pub input: Input,
    /// The time since the last step, in seconds; at most a tenth.
    pub seconds: f64,
    /// The window's title.
    pub title: String,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    pub(crate) gpu: Option<Gpu>,
    pub(crate) quitting: bool,
}

impl Game {
    /// Ends the loop after this step.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// The device that draws the window, unless the CPU does. After a driver reset it is a new one.
    pub fn gpu(&self) -> Option<&Gpu> {
        self.gpu.as_ref()
    }

    pub(crate) fn step(&mut self, elapsed: Duration, update: &mut dyn FnMut(&mut Self)) {
        self.seconds = elapsed.as_secs_f64();
        self.scene.time += elapsed;
        update(self);
        self.input.end_step();
    }
}

/// A window that shows a scene, and the loop that runs it.
pub struct App {
    /// What draws the frames.
    pub backend: Backend,
    /// The window's size when it opens, in logical pixels.
    pub size: [u32; 2],
    /// Whether frames wait for the screen's refresh.
    pub vsync: bool,
    /// The state that each step is given.
    pub game: Game,
}

impl App {
    /// A 1280×720 window on the best back end.
    pub fn new(title: impl Into<String>, scene: Scene) -> Self {
        let (size, bounds) = ([1280, 720], scene.bounds());
        let mut camera = Camera::new(bounds.center(), size.into());
        camera.set_bounds(CameraBounds::Center(bounds));
        let (input, title) = (Input::default(), title.into());
        let game = Game { scene, camera, input, seconds: 0.0, title, fullscreen: false, gpu: None, quitting: false };
        Self { backend: Backend::Auto, size, vsync: true, game }
    }

    /// Opens the window and calls `update` before each frame, until the game quits or the window closes.
    ///
    /// If `QUADREL_SCREENSHOT` names a file, it opens none: it takes a [`Self::screenshot`] after `QUADREL_FRAMES`
    /// steps, or one. A process can open a window only once.
    pub fn run(&mut self, mut update: impl FnMut(&mut Game)) -> Result<(), Error> {
        let Some(path) = std::env::var_os("QUADREL_SCREENSHOT").filter(|path| !path.is_empty()) else {
            return window::run(self, &mut update);
        };
        let steps = std::env::var("QUADREL_FRAMES").ok().filter(|steps| !steps.is_empty()).map_or(Ok(1), |steps| {
            steps
                .parse()
                .map_err(|_| Error::Invalid(format!("QUADREL_FRAMES is {steps:?}, but must be a whole number")))
        });
        self.screenshot(path, steps?, update)
    }

    /// Runs `steps` steps of a sixtieth of a second with no window, and saves the last frame as a PNG.
    pub fn screenshot(
        &mut self,
        path: impl AsRef<Path>,
        steps: u32,
        mut update: impl FnMut(&mut Game),
    ) -> Result<(), Error> {
        let (mut renderer, game) = (Renderer::new(self.backend)?, &mut self.game);
        game.camera.resize(ScreenSize::from(self.size), 1.0);
        for _ in 0..steps {
            game.step(FIXED_STEP, &mut update);
            if game.quitting {
                break;
            }
        }
        renderer.save_png(&mut game.scene, &game.camera.view(), path, |_| ())
    }
}
