use std::ops::Range;

use quadrel_world::{Grid, GridSpec, Map, MapTileset, Tile, Tileset};

use super::Reader;
use super::element::{Element, Result};

/// The tilesets that a map's tile ids refer to.
#[derive(Default)]
pub(super) struct Palette {
    pub tilesets: Vec<MapTileset>,
    /// The global ids that have a picture, rising.
    valid: Vec<Range<u32>>,
}

impl Palette {
    /// For a tileset's collision shapes, which belong to no map.
    pub fn unchecked() -> Self {
        Self { tilesets: Vec::new(), valid: std::iter::once(1..u32::MAX).collect() }
    }

    /// The run of valid global ids that holds `tile`'s, or why there is none.
    pub fn check(&self, tile: Tile) -> std::result::Result<Range<u32>, String> {
        let gid = tile.gid();
        let run = self.valid.get(self.valid.partition_point(|run| run.end <= gid));
        run.filter(|run| run.contains(&gid)).cloned().ok_or_else(|| {
            match self.tilesets.iter().rfind(|entry| entry.first_gid <= gid) {
                Some(MapTileset { first_gid, tileset, .. }) => format!(
                    "tile id {gid} is in no tileset: {:?} starts at {first_gid} and has {} tiles",
                    tileset.name,
                    tileset.tile_count()
                ),
                None => format!("tile id {gid} is in no tileset"),
            }
        })
    }

    /// The first global id of a template's tileset, which joins the map if it is not yet there.
    pub fn adopt(&mut self, wanted: &MapTileset) -> u32 {
        let same = |entry: &&MapTileset| std::sync::Arc::ptr_eq(&entry.tileset, &wanted.tileset);
        self.tilesets.iter().find(same).map(|entry| entry.first_gid).unwrap_or_else(|| {
            let after = |last: &MapTileset| last.first_gid.saturating_add(last.tileset.id_span().max(1));
            let first_gid = self.tilesets.last().map_or(1, after);
            self.tilesets.push(MapTileset { first_gid, ..wanted.clone() });
            first_gid
        })
    }
}

/// The runs of ids, within a tileset, that have a picture.
fn pictured(tileset: &Tileset) -> Vec<Range<u32>> {
    if tileset.sheet.is_some() {
        return std::iter::once(0..tileset.tile_count()).collect();
    }
    tileset.tiles.keys().map(|&id| id..id.saturating_add(1)).collect()
}

impl Reader<'_, '_> {
    pub(super) fn map(&mut self, mut element: Element<'_>) -> Result<Map> {
        if element.peek("orientation").is_none() {
            return Err(element.fault("the map has no orientation"));
        }
        let spec = GridSpec {
            orientation: element.keyword("orientation")?,
            columns: element.take_or("width", 0)?,
            rows: element.take_or("height", 0)?,
            cell_size: [element.require("tilewidth")?, element.require("tileheight")?].into(),
            render_order: element.keyword("renderorder")?,
            stagger_axis: element.keyword("staggeraxis")?,
            stagger_index: element.keyword("staggerindex")?,
            hex_side: element.take_or("hexsidelength", 0)?,
            skew: element.pair(["skewx", "skewy"], 0)?,
        };
        let (size, infinite) = (spec.cell_size, element.take_or("infinite", false)?);
        let sizes = format!("the map is {}×{} cells of {}×{} pixels", spec.columns, spec.rows, size.width, size.height);
        if !infinite && (spec.columns == 0 || spec.rows == 0) {
            return Err(element.fault(format!("{sizes}: its width and height must be at least 1")));
        }
        let grid = Grid::new(spec).map_err(|error| element.fault(format!("{sizes}: {error}")))?;
        let mut palette = self.palette(&mut element)?;
        let offset = element.children.iter().find(|child| child.name == "properties").unwrap_or(&element).offset;
        let mut map = Map {
            ground: None,
            grid,
            infinite,
            class: element.label("class"),
            background: self.color(&mut element, "backgroundcolor"),
            parallax_origin: element.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?.into(),
            properties: self.properties(&mut element),
            layers: self.layers(&mut element, &spec, &mut palette),
            tilesets: palette.tilesets,
            extra: element.into_extra(),
        };
        let ground = self.ground(&map, offset);
        map.ground = self.carry_on(ground).flatten();
        Ok(map)
    }

    /// Takes the tilesets out of a map or a template.
    pub(super) fn palette(&mut self, owner: &mut Element<'_>) -> Result<Palette> {
        let mut entries = Vec::new();
        for mut element in owner.children(&["tileset"]) {
            let first_gid: u32 = element.require("firstgid")?;
            if !(1..=Tile::MAX_GID).contains(&first_gid) {
                return Err(element.fault(format!("firstgid is {first_gid}, but must be from 1 to {}", Tile::MAX_GID)));
            }
            entries.push((first_gid, self.map_tileset(first_gid, element)));
        }
        entries.sort_by_key(|(first_gid, _)| *first_gid);
        let mut palette = Palette::default();
        for (index, (first_gid, entry)) in entries.iter().enumerate() {
            let room = entries.get(index + 1).map_or(u32::MAX, |(next, _)| *next) - first_gid;
            // A tileset that failed has been reported, and its tiles need not be.
            let runs = entry.as_ref().map_or_else(|| std::iter::once(0..room).collect(), |it| pictured(&it.tileset));
            for run in runs.into_iter().filter(|run| run.start < room) {
                let run = first_gid + run.start..first_gid + run.end.min(room);
                match palette.valid.last_mut() {
                    Some(last) if last.end == run.start => last.end = run.end,
                    _ => palette.valid.push(run),
                }
            }
        }
        palette.tilesets = entries.into_iter().filter_map(|(_, entry)| entry).collect();
        Ok(palette)
    }
}
