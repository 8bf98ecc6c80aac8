use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Where a [`Loader`](crate::Loader) finds files.
pub trait Files {
    /// The content of a file. One longer than `most_bytes` is an error.
    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>>;

    /// The names of the files in a folder, for a world's patterns.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;
}

/// The file system. Only ordinary files are read, never a device or a pipe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

/// Files held in memory, by path.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(pub BTreeMap<PathBuf, Vec<u8>>);

fn check_length(length: u64, most_bytes: u64) -> io::Result<()> {
    if length > most_bytes {
        return Err(io::Error::other(format!("it has {length} bytes, and the limit is {most_bytes}")));
    }
    Ok(())
}

impl Files for Disk {
    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        let metadata = std::fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other(if metadata.is_dir() {
                "it is a folder"
            } else {
                "it is not an ordinary file"
            }));
        }
        check_length(metadata.len(), most_bytes)?;
        std::fs::read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let entries = std::fs::read_dir(Path::new(".").join(folder))?.collect::<io::Result<Vec<_>>>()?;
        let files = entries.iter().filter(|entry| entry.path().is_file());
        Ok(files.filter_map(|entry| entry.file_name().into_string().ok()).collect())
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        let bytes = self.0.get(path).ok_or(io::ErrorKind::NotFound)?;
        check_length(bytes.len() as u64, most_bytes)?;
        Ok(bytes.clone())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let inside = self.0.keys().filter(|path| path.parent() == Some(folder));
        Ok(inside.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect())
    }
}

impl<P: Into<PathBuf>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect())
    }
}

/// The path that `reference` names from within `file`. As in Tiled, `..` is resolved by name and not through links.
pub(crate) fn resolve(file: &Path, reference: &str) -> PathBuf {
    let joined = file.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"));
    let mut clean = PathBuf::new();
    for component in joined.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if clean.file_name().is_some() => _ = clean.pop(),
            other => clean.push(other),
        }
    }
    clean
}
