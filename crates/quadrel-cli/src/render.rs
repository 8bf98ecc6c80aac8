use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use quadrel::{Renderer, Scene, ScreenSize, Style, View};

use crate::Failure;
use crate::options::{Heightmaps, Look};

#[derive(Args)]
pub struct Render {
    /// A Tiled map, tileset or world, or a heightmap
    file: PathBuf,
    /// The picture to write
    #[arg(value_name = "OUT.png", value_parser = parse_output)]
    output: PathBuf,
    /// Scales a cell to this many pixels each way; overrides --scale
    #[arg(short, long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..=10_000))]
    tilesize: Option<u32>,
    /// Reduces the picture to fit a square of this side; overrides --scale and --tilesize
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..))]
    size: Option<u32>,
    /// Writes this many frames of the animations, as OUT0.png, OUT1.png and so on
    #[arg(long, value_name = "COUNT", default_value_t = 0, hide_default_value = true)]
    frames: u32,
    /// The time from one frame to the next
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 100)]
    frame_duration: u32,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    heightmaps: Heightmaps,
}

/// Insisting on the extension also saves a map from being overwritten when the two names are swapped.
fn parse_output(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = Path::new(text).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    is_png.then(|| text.into()).ok_or("the picture is a PNG, so its name must end in .png")
}

impl Render {
    pub fn run(self) -> Result<(), Failure> {
        let document = crate::open(&self.file, &self.heightmaps)?;
        let inputs: Vec<_> = document.files.iter().filter_map(|file| file.canonicalize().ok()).collect();
        let outputs = (0..self.frames.max(1)).map(|frame| self.output_of(frame));
        if let Some(clash) = outputs.clone().find(|output| output.canonicalize().is_ok_and(|it| inputs.contains(&it))) {
            return Err(format!(
                "{}: {} reads this file, so it is not overwritten",
                clash.display(),
                self.file.display()
            )
            .into());
        }
        let mut scene = self.look.scene(document, Style::export())?;
        let view = self.view(&scene);
        let mut renderer = Renderer::new(self.look.backend)?;
        let height = u64::from(view.size.height);
        let mut progress = Progress::new(height * u64::from(self.frames.max(1)));
        for (frame, output) in (0..).zip(outputs) {
            let saved =
                renderer.save_png(&mut scene, &view, output, |rows| progress.reach(frame * height + u64::from(rows)));
            saved.map_err(|error| match error {
                quadrel::Error::Invalid(cause) => {
                    format!("{}: {cause}; choose a part with --view, or a --size", self.file.display())
                }
                other => other.to_string(),
            })?;
            scene.time += Duration::from_millis(self.frame_duration.into());
        }
        Ok(())
    }

    fn output_of(&self, frame: u32) -> PathBuf {
        if self.frames == 0 {
            return self.output.clone();
        }
        let [stem, extension] =
            [self.output.file_stem(), self.output.extension()].map(|it| it.unwrap_or_default().display());
        self.output.with_file_name(format!("{stem}{frame}.{extension}"))
    }

    fn view(&self, scene: &Scene) -> View {
        let bounds = scene.bounds();
        let cell = scene.world().maps.first().map(|placed| placed.map.grid.cell_size());
        let scale = match (self.size, self.tilesize.zip(cell)) {
            (Some(side), _) => [(f64::from(side) / bounds.width().max(bounds.height())).min(1.0); 2],
            (_, Some((side, cell))) => cell.to_array().map(|pixels| f64::from(side) / pixels),
            _ => [self.look.scale; 2],
        };
        // Rounding down is Tiled's rule. The allowance keeps 100 × 0.29 from becoming 28.
        let pixels = |length: f64, scale: f64| ((length * scale + 1e-9) as u32).max(1);
        let whole = ScreenSize::new(pixels(bounds.width(), scale[0]), pixels(bounds.height(), scale[1]));
        let (origin, size) = self
            .look
            .view
            .map_or((bounds.min, whole), |part| (scene.world().bounds().min + part.corner.to_vector(), part.size));
        View { scale, ..View::new(origin, 1.0, size) }
    }
}

/// Silent for a short job. For a long one, a bar on a terminal and an occasional line in a log.
struct Progress {
    bar: ProgressBar,
    total: u64,
    next_report: Instant,
}

impl Progress {
    fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("rendering {wide_bar} {percent}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar, total, next_report: Instant::now() + Duration::from_secs(2) }
    }

    fn reach(&mut self, done: u64) {
        self.bar.set_position(done);
        if self.bar.is_hidden() && done < self.total && Instant::now() >= self.next_report {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.next_report = Instant::now() + Duration::from_secs(5);
            if self.bar.is_hidden() {
                eprintln!("rendering: {}%", done * 100 / self.total);
            }
        }
    }
}
