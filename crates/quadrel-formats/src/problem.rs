use std::fmt;
use std::path::PathBuf;

/// A file, and where in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file.
    pub file: PathBuf,
    /// The line and column, each from 1, in a text file.
    pub line_column: Option<(usize, usize)>,
}

/// Whether a problem stops a file from opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// The file opens, but may not be what its author meant.
    Warning,
    /// The file does not open.
    Error,
}

/// Something wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Whether it stops the file from opening.
    pub severity: Severity,
    /// Where it is.
    pub place: Place,
    /// What is wrong.
    pub cause: String,
    /// The references that led to the file, nearest first.
    pub referenced_from: Vec<Place>,
}

/// The errors that stopped a file from opening. There is at least one.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError(pub Vec<Problem>);

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.file.display())?;
        self.line_column.map_or(Ok(()), |(line, column)| write!(out, ":{line}:{column}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.place, self.cause)?;
        self.referenced_from.iter().try_for_each(|place| write!(out, "\n  referenced from {place}"))
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// The same as `Display`, because this is what `main` prints when it returns an error.
impl fmt::Debug for LoadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for LoadError {}
