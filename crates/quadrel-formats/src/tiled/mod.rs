//! Tiled's formats. XML and JSON both become one tree of [`Element`]s with TMX's names, which is then read once.

mod cells;
mod element;
mod ground;
mod json;
mod layer;
mod map;
mod object;
mod property;
mod tileset;
mod wang;
mod world;
mod xml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use quadrel_world::{Tileset, World};

use crate::load::{Cursor, Load};
use crate::{Severity, files};
use element::{Element, Fault, Result};

/// Elements may nest this deep, which allows some 40 groups within groups.
const MOST_DEPTH: usize = 128;

/// Reads a world, a map or a tileset. Gives `None` once a failure is reported.
pub(crate) fn read_world(load: &mut Load<'_>, path: &Path) -> Option<World> {
    let mut reader = Reader { load, tilesets: HashMap::new(), templates: HashMap::new() };
    reader.open(path, None, |reader, root| {
        let map = match root.name.as_str() {
            "world" => return reader.world(root),
            "tileset" => tileset::showcase(reader.tileset(root)?, path)?,
            _ => reader.map(root.expect("map")?)?,
        };
        Ok(map.into())
    })
}

struct Reader<'a, 'b> {
    load: &'a mut Load<'b>,
    /// By file. `None` is one that has already been reported.
    tilesets: HashMap<PathBuf, Option<Arc<Tileset>>>,
    templates: HashMap<PathBuf, Option<Arc<object::Template>>>,
}

impl Reader<'_, '_> {
    /// Parses a file and hands its root to `read`. Gives `None` once a failure is reported.
    ///
    /// `expected` names the root of a JSON file that does not say what it is.
    fn open<T>(
        &mut self,
        path: &Path,
        expected: Option<&str>,
        read: impl FnOnce(&mut Self, Element<'_>) -> Result<T>,
    ) -> Option<T> {
        if self.load.chain.iter().any(|open| *open.file == *path) || self.load.chain.len() > 16 {
            self.load.report(Severity::Error, Some(path), "the references go round in a circle".into());
            return None;
        }
        let bytes = self.load.read(path)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = Arc::new(text.into_owned());
        drop(bytes);
        self.load.chain.push(Cursor { file: path.into(), text: text.clone(), offset: 0 });
        let root = match text.trim_start().chars().next() {
            Some('<' | '{') if malformed => {
                Err(Fault::new(text.find('\u{fffd}').unwrap_or(0), "this is not UTF-8 text; save the file as UTF-8"))
            }
            Some('<') => xml::parse(&text),
            Some('{') => json::parse(&text, expected),
            Some(_) => Err(Fault::new(0, "this is not one of Tiled's files, which are XML or JSON")),
            None => Err(Fault::new(0, "the file is empty")),
        };
        let result = root.and_then(|root| read(self, root));
        let result = self.carry_on(result);
        self.load.chain.pop();
        result
    }

    /// Moves the reader's place in the open file, for problems and references to name.
    fn seek(&mut self, offset: usize) {
        if let Some(cursor) = self.load.chain.last_mut() {
            cursor.offset = offset;
        }
    }

    fn report(&mut self, severity: Severity, fault: Fault) {
        self.seek(fault.offset);
        self.load.report(severity, None, fault.cause);
    }

    /// Reports a failure, so that reading can go on to find more.
    fn carry_on<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.report(Severity::Error, fault)).ok()
    }

    /// The file that `reference` names from within the open one.
    fn resolve(&self, reference: &str) -> PathBuf {
        files::resolve(self.load.chain.last().map_or(Path::new(""), |open| &open.file), reference)
    }
}
