//! XML to [`Element`]s. Entities that a file declares are not expanded, and nothing outside it is fetched.

use std::borrow::Cow;

use quadrel_world::Tile;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{XmlVersion, escape};

use super::MOST_DEPTH;
use super::element::{Element, Fault, Result};

pub(super) fn parse(text: &str) -> Result<Element<'_>> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open = vec![Element::default()];
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| malformed(reader.error_position() as usize, error))?;
        let depth = open.len();
        let Some(current) = open.last_mut() else { return Err(malformed(offset, "a closing tag has no opening")) };
        match event {
            Event::Start(_) if depth > MOST_DEPTH => {
                return Err(Fault::new(offset, format!("elements nest more than the limit of {MOST_DEPTH} deep")));
            }
            Event::Start(tag) => open.push(start(&tag, offset)?),
            Event::End(_) => {
                if let (Some(child), Some(parent)) = (open.pop(), open.last_mut()) {
                    adopt(parent, child)?;
                }
            }
            Event::Text(content) => append(current, content.xml10_content(), offset),
            Event::CData(content) => append(current, content.xml10_content(), offset),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                let resolved = escape::unescape(&reference).map_err(|error| malformed(offset, error))?;
                append(current, resolved.into_owned().into(), offset);
            }
            Event::Eof if depth > 1 => {
                return Err(Fault::new(offset, format!("the file is cut short: <{}> is never closed", current.name)));
            }
            Event::Eof => {
                return match current.children.get(1) {
                    Some(second) => Err(malformed(second.offset, "there is more after the root element")),
                    None => current.children.pop().ok_or_else(|| malformed(offset, "there is no element")),
                };
            }
            Event::Empty(_) | Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
        }
    }
}

fn malformed(offset: usize, cause: impl std::fmt::Display) -> Fault {
    Fault::new(offset, format!("the XML is malformed: {cause}"))
}

fn start<'a>(tag: &BytesStart<'_>, offset: usize) -> Result<Element<'a>> {
    let mut element = Element::new(tag.name().0, offset);
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| malformed(offset, error))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| malformed(offset, error))?;
        element.set(attribute.key.0, value);
    }
    Ok(element)
}

fn append<'a>(element: &mut Element<'a>, text: Cow<'a, str>, offset: usize) {
    if element.text.is_empty() {
        (element.text, element.text_offset) = (text, offset);
    } else if element.children.is_empty() || !text.trim().is_empty() {
        element.text.to_mut().push_str(&text);
    }
}

fn adopt<'a>(parent: &mut Element<'a>, mut child: Element<'a>) -> Result<()> {
    // One element for each cell would take fifty times the memory of the map, so these become a list of numbers.
    if child.name == "tile" && matches!(parent.name.as_str(), "data" | "chunk") {
        let Tile(gid) = child.take_or("gid", Tile::EMPTY)?;
        parent.text.to_mut().extend([gid.to_string().as_str(), ","]);
    } else {
        parent.children.push(child);
    }
    Ok(())
}
