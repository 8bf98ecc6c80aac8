//! JSON to [`Element`]s with TMX's names.
//!
//! Values stay as slices of the file until they are needed, so each knows its place and a layer's array of cells is
//! read in one go, as CSV.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::MOST_DEPTH;
use super::element::{Element, Fault, Result, quoted};

/// `expected` names the root if the file does not.
pub(super) fn parse<'a>(text: &'a str, expected: Option<&str>) -> Result<Element<'a>> {
    let root: &RawValue = decode(text, text)?;
    let root = Json { file: text, text: root.get(), depth: 0 };
    let mut members = root.members()?;
    let stated = members.take("type").map(Json::scalar).transpose()?;
    let guessed = match () {
        () if members.has("layers") => "map",
        () if members.has("maps") || members.has("patterns") => "world",
        () if members.has("tilewidth") && !members.has("orientation") => "tileset",
        () => expected.unwrap_or("other JSON"),
    };
    convert(stated.as_deref().unwrap_or(guessed), root, members)
}

/// Parses `part`, which is a slice of `file`.
fn decode<'a, T: Deserialize<'a>>(file: &str, part: &'a str) -> Result<T> {
    serde_json::from_str(part).map_err(|error| {
        let line_start: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let kind = if error.is_eof() { "the file is cut short" } else { "the JSON is malformed" };
        Fault::new(offset_in(file, part) + line_start + error.column().saturating_sub(1), format!("{kind}: {cause}"))
    })
}

fn offset_in(file: &str, part: &str) -> usize {
    part.as_ptr() as usize - file.as_ptr() as usize
}

/// A value that has been checked but not parsed.
#[derive(Clone, Copy)]
struct Json<'a> {
    file: &'a str,
    text: &'a str,
    depth: usize,
}

/// An object's members in the file's order, without those that are null.
#[derive(Default)]
struct Members<'a>(Vec<(String, Json<'a>)>);

impl<'a> Members<'a> {
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(key, _)| key == name)
    }

    fn take(&mut self, name: &str) -> Option<Json<'a>> {
        let index = self.0.iter().position(|(key, _)| key == name)?;
        Some(self.0.remove(index).1)
    }

    fn take_members(&mut self, name: &str) -> Result<Members<'a>> {
        self.take(name).filter(|json| json.is_object()).map_or(Ok(Self::default()), Json::members)
    }
}

struct InOrder<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for InOrder<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(InOrder(Vec::new()))
    }
}

impl<'a> Visitor<'a> for InOrder<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

impl<'a> Json<'a> {
    fn offset(self) -> usize {
        offset_in(self.file, self.text)
    }

    fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    fn inner(self, value: &'a RawValue) -> Result<Self> {
        if self.depth >= MOST_DEPTH {
            return Err(Fault::new(self.offset(), format!("values nest more than the limit of {MOST_DEPTH} deep")));
        }
        Ok(Self { text: value.get(), depth: self.depth + 1, ..self })
    }

    fn members(self) -> Result<Members<'a>> {
        let InOrder(members) = decode(self.file, self.text)?;
        let present = members.into_iter().filter(|(_, value)| value.get() != "null");
        present.map(|(key, value)| Ok((key, self.inner(value)?))).collect::<Result<_>>().map(Members)
    }

    fn items(self) -> Result<Vec<Self>> {
        decode::<Vec<&RawValue>>(self.file, self.text)?.into_iter().map(|item| self.inner(item)).collect()
    }

    /// A string's content, or any other value as it is written.
    fn scalar(self) -> Result<Cow<'a, str>> {
        match self.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(content) if content.contains('\\') => decode::<String>(self.file, self.text).map(Cow::Owned),
            content => Ok(content.unwrap_or(self.text).into()),
        }
    }

    /// A string's content, or what is between an array's brackets.
    fn list(self) -> Result<Cow<'a, str>> {
        if self.is_array() { Ok(self.text[1..self.text.len() - 1].into()) } else { self.scalar() }
    }

    fn element(self, name: &str) -> Result<Element<'a>> {
        convert(name, self, self.members()?)
    }

    fn elements(self, name: &str) -> Result<Vec<Element<'a>>> {
        self.items()?.into_iter().map(|item| item.element(name)).collect()
    }

    /// An element that only holds others.
    fn wrap(self, name: &str, children: Vec<Element<'a>>) -> Element<'a> {
        Element { children, ..Element::new(name, self.offset()) }
    }
}

fn convert<'a>(name: &str, json: Json<'a>, mut members: Members<'a>) -> Result<Element<'a>> {
    let mut element = Element::new(name, json.offset());
    let old_types = members.take_members("propertytypes")?;
    if let Some(list) = members.take("properties") {
        element.children.push(properties(list, old_types)?);
    }
    match name {
        "tileset" | "tile" | "imagelayer" => element.children.extend(image(&mut members)?),
        "layer" => element.children.push(layer_data(json, &mut members)?),
        _ => {}
    }
    let (old_properties, mut old_types) =
        (members.take_members("tileproperties")?, members.take_members("tilepropertytypes")?);
    for (id, list) in old_properties.0 {
        let mut tile = list.wrap("tile", vec![properties(list, old_types.take_members(&id)?)?]);
        tile.set("id", id);
        element.children.push(tile);
    }
    for (key, value) in members.0 {
        add_member(&mut element, key, value)?;
    }
    Ok(element)
}

fn add_member<'a>(element: &mut Element<'a>, key: String, value: Json<'a>) -> Result<()> {
    let children = &mut element.children;
    match (element.name.as_str(), key.as_str()) {
        ("map" | "group", "layers") => {
            children.extend(value.items()?.into_iter().map(layer).collect::<Result<Vec<_>>>()?)
        }
        ("map", "tilesets") => children.extend(value.elements("tileset")?),
        ("objectgroup", "objects") => children.extend(value.elements("object")?),
        ("world", "maps") => children.extend(value.elements("entry")?),
        ("world", "patterns") => children.extend(value.elements("pattern")?),
        ("wangset", "colors") => children.extend(value.elements("wangcolor")?),
        ("wangset", "edgecolors") => children.extend(value.elements("wangedgecolor")?),
        ("wangset", "cornercolors") => children.extend(value.elements("wangcornercolor")?),
        ("wangset", "wangtiles") => children.extend(value.elements("wangtile")?),
        ("tileset", "wangsets") => children.push(value.wrap("wangsets", value.elements("wangset")?)),
        ("tileset", "terrains") => children.push(value.wrap("terraintypes", value.elements("terrain")?)),
        ("tile", "animation") => children.push(value.wrap("animation", value.elements("frame")?)),
        ("tileset", "tiles") if value.is_array() => children.extend(value.elements("tile")?),
        // Until Tiled 1.2, tiles were members named by their ids.
        ("tileset", "tiles") => {
            for (id, tile) in value.members()?.0 {
                let mut tile = tile.element("tile")?;
                tile.set("id", id);
                children.push(tile);
            }
        }
        ("tile", "objectgroup") => {
            let mut members = value.members()?;
            members.take("type");
            children.push(convert("objectgroup", value, members)?);
        }
        ("tileset", "tileoffset" | "grid" | "transformations")
        | ("map" | "tileset", "editorsettings")
        | ("editorsettings", "chunksize" | "export")
        | ("template", "object" | "tileset")
        | ("object", "text") => children.push(value.element(&key)?),
        ("object", "ellipse" | "point" | "capsule") => {
            children.extend((value.text == "true").then(|| value.wrap(&key, Vec::new())))
        }
        ("object", "polygon" | "polyline") => children.push(points(&key, value)?),
        ("text", "text") => element.text = value.scalar()?,
        ("chunk", "data") => (element.text, element.text_offset) = (value.list()?, value.offset() + 1),
        ("tile", "terrain") | ("wangtile", "wangid") => element.set(&key, value.list()?),
        _ => element.attributes.push((key, value.scalar()?.into_owned())),
    }
    Ok(())
}

fn layer(json: Json<'_>) -> Result<Element<'_>> {
    let mut members = json.members()?;
    match members.take("type").map(Json::scalar).transpose()?.as_deref().unwrap_or_default() {
        "tilelayer" => convert("layer", json, members),
        name @ ("objectgroup" | "imagelayer" | "group") => convert(name, json, members),
        other => Err(Fault::new(
            json.offset(),
            format!(
                "a layer's type is {}, but must be one of tilelayer, objectgroup, imagelayer, group",
                quoted(other)
            ),
        )),
    }
}

fn layer_data<'a>(layer: Json<'a>, members: &mut Members<'a>) -> Result<Element<'a>> {
    let mut data = Element::new("data", layer.offset());
    let encoding = members.take("encoding").map(Json::scalar).transpose()?.filter(|name| !name.is_empty());
    data.set("encoding", encoding.unwrap_or("csv".into()));
    for name in ["compression", "startx", "starty"] {
        data.set(name, members.take(name).map(Json::scalar).transpose()?.unwrap_or_default());
    }
    if let Some(cells) = members.take("data") {
        (data.text, data.offset, data.text_offset) = (cells.list()?, cells.offset(), cells.offset() + 1);
    }
    data.children = members.take("chunks").map_or(Ok(Vec::new()), |chunks| chunks.elements("chunk"))?;
    Ok(data)
}

fn image<'a>(members: &mut Members<'a>) -> Result<Option<Element<'a>>> {
    let Some(source) = members.take("image") else { return Ok(None) };
    let mut image = Element::new("image", source.offset());
    image.set("source", source.scalar()?);
    for (key, name) in [("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")] {
        image.set(name, members.take(key).map(Json::scalar).transpose()?.unwrap_or_default());
    }
    Ok(Some(image))
}

fn points<'a>(name: &str, list: Json<'a>) -> Result<Element<'a>> {
    let each =
        list.elements("point")?.into_iter().map(|mut point| format!("{},{}", point.label("x"), point.label("y")));
    let mut element = Element::new(name, list.offset());
    element.set("points", each.collect::<Vec<_>>().join(" "));
    Ok(element)
}

/// An array of properties that state their types, or an object of bare values: a class, or a file before Tiled 1.2.
fn properties<'a>(list: Json<'a>, mut types: Members<'a>) -> Result<Element<'a>> {
    let children: Result<_> = if list.is_array() {
        list.items()?.into_iter().map(|item| typed_property("property", item)).collect()
    } else {
        let each = list.members()?.0.into_iter().map(|(name, value)| {
            let mut element = property("property", value, types.take(&name))?;
            element.set("name", name);
            Ok(element)
        });
        each.collect()
    };
    Ok(list.wrap("properties", children?))
}

fn typed_property<'a>(name: &str, json: Json<'a>) -> Result<Element<'a>> {
    let mut members = json.members()?;
    let value = members.take("value").unwrap_or(Json { text: &json.text[..0], ..json });
    let mut element = property(name, value, members.take("type"))?;
    members.0.into_iter().try_for_each(|(key, value)| add_member(&mut element, key, value))?;
    Ok(element)
}

fn property<'a>(name: &str, value: Json<'a>, stated_type: Option<Json<'a>>) -> Result<Element<'a>> {
    let mut element = Element::new(name, value.offset());
    let evident_type = match value.text.bytes().next() {
        Some(b'{') => "class",
        Some(b'[') => "list",
        Some(b't' | b'f') => "bool",
        Some(b'"' | b'n') | None => "string",
        _ if value.text.parse::<i64>().is_ok() => "int",
        _ => "float",
    };
    element.set("type", stated_type.map_or(Ok(evident_type.into()), Json::scalar)?);
    if value.is_object() {
        element.children.push(properties(value, Members::default())?);
    } else if value.is_array() {
        for item in value.items()? {
            let typed = item.is_object() && item.members().is_ok_and(|it| it.has("type") && it.has("value"));
            element.children.push(if typed { typed_property("item", item)? } else { property("item", item, None)? });
        }
    } else {
        element.set("value", value.scalar()?);
    }
    Ok(element)
}
