use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use image::RgbaImage;

pub fn asset(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets").join(name)
}

/// A scratch folder to run the program in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.0.path().read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The program, with `arguments` split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quadrel"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    pub fn picture(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// Renders to a scratch picture and reads it.
    pub fn render(&self, arguments: &str) -> RgbaImage {
        let output = self.run(&format!("render {arguments} out.png"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        self.picture("out.png")
    }
}

/// The share of pixels that differ by more than three levels in a premultiplied channel.
pub fn share_off(a: &RgbaImage, b: &RgbaImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let premultiplied = |pixel: &image::Rgba<u8>| quadrel::Pixel::from_straight(pixel.0).channels();
    let off = a
        .pixels()
        .zip(b.pixels())
        .filter(|(a, b)| premultiplied(a).iter().zip(premultiplied(b)).any(|(a, b)| a.abs_diff(b) > 3));
    off.count() as f64 / f64::from(a.width() * a.height())
}
