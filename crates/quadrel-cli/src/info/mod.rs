//! `quadrel info`. The report is built once, as JSON, and the text is written from that.

mod text;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use quadrel::formats::{Inspection, Place, Problem};
use quadrel::world::{
    ImageRef, ImageSource, Layer, LayerKind, MapTileset, Orientation, PlacedMap, Properties, Property, Value,
};
use serde_json::{Value as Json, json};

use crate::Failure;
use crate::options::Heightmaps;

#[derive(Args)]
pub struct Info {
    /// A Tiled map, tileset or world, or a heightmap
    file: PathBuf,
    /// Prints JSON, for other programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    heightmaps: Heightmaps,
}

impl Info {
    pub fn run(self) -> Result<(), Failure> {
        let Inspection { document, errors } = self.heightmaps.loader().inspect(&self.file);
        let scene = quadrel::Scene::new(document.world, document.images);
        let (world, bounds) = (scene.world(), scene.bounds());
        let report = json!({
            "file": self.file.to_string_lossy(),
            "kind": if world.is_world_file { "world" } else { "map" },
            "picture": { "width": bounds.width() as u64, "height": bounds.height() as u64 },
            "maps": Json::from_iter(world.maps.iter().map(map)),
            "properties": properties(&world.properties),
            "problems": Json::from_iter(errors.iter().chain(&document.warnings).map(problem)),
        });
        let text = if self.json { format!("{report:#}\n") } else { text::report(&report) };
        // A reader such as `head` may stop early, which is no fault.
        match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => return Err(error.into()),
            _ => {}
        }
        document.warnings.iter().filter(|_| !self.json).for_each(|warning| eprintln!("warning: {warning}"));
        if errors.is_empty() { Ok(()) } else { Err(quadrel::formats::LoadError(errors).into()) }
    }
}

fn map(PlacedMap { map, offset, source, .. }: &PlacedMap) -> Json {
    let (spec, cells) = (map.grid.spec(), map.cells());
    let staggers = matches!(spec.orientation, Orientation::Staggered | Orientation::Hexagonal);
    json!({
        "file": source.to_string_lossy(),
        "offset": offset.to_array(),
        "orientation": spec.orientation.to_string(),
        "stagger": staggers.then(|| format!("{} {}", spec.stagger_axis, spec.stagger_index)),
        "infinite": map.infinite,
        "first_cell": cells.min.to_array(),
        "width": cells.width(),
        "height": cells.height(),
        "tile_width": spec.cell_size.width,
        "tile_height": spec.cell_size.height,
        "ground": map.ground.as_ref().map(|ground| json!({ "highest": ground.highest(), "water_level": ground.water_level })),
        "tilesets": Json::from_iter(map.tilesets.iter().map(tileset)),
        "layers": Json::from_iter(map.layers.iter().map(layer)),
        "properties": properties(&map.properties),
    })
}

fn image(image: &ImageRef) -> String {
    match &image.source {
        ImageSource::File(path) => path.to_string_lossy().into_owned(),
        ImageSource::Embedded { format, .. } => format!("embedded {format}"),
    }
}

fn tileset(MapTileset { first_gid, source, tileset }: &MapTileset) -> Json {
    json!({
        "name": tileset.name,
        "first_gid": first_gid,
        "file": source.as_ref().map(|path| path.to_string_lossy()),
        "image": tileset.sheet.as_ref().map(|sheet| image(&sheet.image)),
        "tiles": tileset.tile_count(),
        "tile_width": tileset.tile_size.width,
        "tile_height": tileset.tile_size.height,
        "animated_tiles": tileset.tiles.values().filter(|tile| !tile.animation.is_empty()).count(),
        "wang_sets": Json::from_iter(tileset.wang_sets.iter().map(|set| set.name.as_str())),
        "properties": properties(&tileset.properties),
    })
}

fn layer(layer: &Layer) -> Json {
    let (kind, key, content) = match &layer.kind {
        LayerKind::Tiles(tiles) => ("tiles", "tiles", json!(tiles.tiles.count())),
        LayerKind::Objects(objects) => ("objects", "objects", json!(objects.objects.len())),
        LayerKind::Image(picture) => ("image", "image", json!(picture.image.as_ref().map(image))),
        LayerKind::Group(children) => ("group", "layers", children.iter().map(self::layer).collect()),
    };
    json!({
        "name": layer.name,
        "kind": kind,
        key: content,
        "visible": layer.visible,
        "opacity": layer.opacity,
        "blend": layer.blend.to_string(),
        "properties": properties(&layer.properties),
    })
}

fn properties(properties: &Properties) -> Json {
    Json::Object(properties.iter().map(|property| (property.name.clone(), value(property))).collect())
}

fn value(property: &Property) -> Json {
    match &property.value {
        Value::String(text) | Value::Unparsed { text, .. } => json!(text),
        Value::Int(number) => json!(number),
        Value::Float(number) => json!(number),
        Value::Bool(truth) => json!(truth),
        Value::Color(color) => json!(color.map(|color| color.to_string())),
        Value::File(path) => json!(path.to_string_lossy()),
        Value::Object(id) => json!(id),
        Value::Class(members) => properties(members),
        Value::List(items) => items.iter().map(value).collect(),
    }
}

fn problem(problem: &Problem) -> Json {
    let Place { file, line_column } = &problem.place;
    json!({
        "severity": problem.severity.to_string(),
        "file": file.to_string_lossy(),
        "line": line_column.map(|(line, _)| line),
        "column": line_column.map(|(_, column)| column),
        "cause": problem.cause,
        "referenced_from": Json::from_iter(problem.referenced_from.iter().map(Place::to_string)),
    })
}
