use std::path::PathBuf;
use std::{fmt, io};

use quadrel_formats::LoadError;
use quadrel_gpu::GpuError;

/// Why the engine could not do something.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be opened.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The graphics card could not draw.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// There is no display to open a window on.
    #[error("there is no display to open a window on: {0}")]
    NoDisplay(String),
    /// The window system failed.
    #[error("the window failed: {0}")]
    Window(String),
    /// A picture could not be saved.
    #[error("{}: cannot be written: {cause}", path.display())]
    Write {
        /// The picture's file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A setting is out of range.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    pub(crate) fn window(cause: impl ToString) -> Self {
        Self::Window(cause.to_string())
    }
}

/// The same as `Display`, because this is what `main` prints when it returns an error.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
