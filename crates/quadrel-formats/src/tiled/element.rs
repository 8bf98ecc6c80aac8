//! The tree that both syntaxes become. Readers take what they know out of it, and what is left is kept as `Extra`.

use std::borrow::Cow;
use std::str::FromStr;

use quadrel_world::{Color, Extra, UnknownElement};
use strum::VariantNames;

/// Numbers in a file stay within this, so that their sums and products are finite.
const LARGEST_NUMBER: f64 = 1e15;

/// What is wrong, and how many bytes into the open file.
#[derive(Debug)]
pub(super) struct Fault {
    pub offset: usize,
    pub cause: String,
}

pub(super) type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn new(offset: usize, cause: impl ToString) -> Self {
        Self { offset, cause: cause.to_string() }
    }

    /// Says what it is in, such as `layer "Ground"`.
    pub fn within(self, kind: &str, name: &str) -> Self {
        Self { cause: format!("{kind} {}: {}", quoted(name), self.cause), ..self }
    }
}

/// A file's text, made safe and short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    let short = &text[..text.floor_char_boundary(80)];
    format!("{short:?}{}", if short.len() < text.len() { "…" } else { "" })
}

/// A type that an attribute can hold.
pub(super) trait Attribute: Sized {
    const EXPECTED: &str;
    fn parse(text: &str) -> Option<Self>;
}

impl Attribute for f64 {
    const EXPECTED: &str = "a number between -1e15 and 1e15";
    fn parse(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number: &f64| number.abs() <= LARGEST_NUMBER)
    }
}

impl Attribute for i64 {
    const EXPECTED: &str = "a whole number";
    /// Some programs write `32.0`.
    fn parse(text: &str) -> Option<Self> {
        text.parse().ok().or_else(|| <f64 as Attribute>::parse(text).filter(|n| n.fract() == 0.0).map(|n| n as i64))
    }
}

impl Attribute for i32 {
    const EXPECTED: &str = "a whole number of 32 bits";
    fn parse(text: &str) -> Option<Self> {
        <i64 as Attribute>::parse(text)?.try_into().ok()
    }
}

impl Attribute for u32 {
    const EXPECTED: &str = "a whole number from 0 to 4294967295";
    fn parse(text: &str) -> Option<Self> {
        <i64 as Attribute>::parse(text)?.try_into().ok()
    }
}

impl Attribute for quadrel_world::Tile {
    const EXPECTED: &str = "a tile id";
    /// Programs without unsigned numbers write a flipped tile as a negative one.
    fn parse(text: &str) -> Option<Self> {
        <u32 as Attribute>::parse(text).or_else(|| Some(<i32 as Attribute>::parse(text)? as u32)).map(Self)
    }
}

impl Attribute for bool {
    const EXPECTED: &str = "0, 1, true or false";
    fn parse(text: &str) -> Option<Self> {
        text.to_ascii_lowercase().parse().ok().or_else(|| Some(<i64 as Attribute>::parse(text)? != 0))
    }
}

impl Attribute for Color {
    const EXPECTED: &str = "a colour, as #RRGGBB or #AARRGGBB";
    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

#[derive(Debug, Default)]
pub(super) struct Element<'a> {
    pub name: String,
    /// Where it starts in the file, in bytes.
    pub offset: usize,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element<'a>>,
    pub text: Cow<'a, str>,
    /// Where the text starts in the file, in bytes.
    pub text_offset: usize,
}

impl Element<'_> {
    pub fn new(name: &str, offset: usize) -> Self {
        Self { name: name.to_owned(), offset, text_offset: offset, ..Self::default() }
    }

    pub fn fault(&self, cause: impl ToString) -> Fault {
        Fault::new(self.offset, cause)
    }

    /// Itself, if it is the root of the kind of file wanted.
    pub fn expect(self, name: &str) -> Result<Self> {
        if self.name != name {
            return Err(self.fault(format!("expected a Tiled {name}, but the file holds {}", quoted(&self.name))));
        }
        Ok(self)
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.push((name.to_owned(), value.into()));
    }

    pub fn peek(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Takes an attribute out. An empty one counts as missing, as it does in Tiled.
    pub fn string(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(key, _)| key == name)?;
        Some(self.attributes.remove(index).1).filter(|value| !value.is_empty())
    }

    /// Takes an attribute out, as empty text if it is missing.
    pub fn label(&mut self, name: &str) -> String {
        self.string(name).unwrap_or_default()
    }

    /// Takes out the custom class, which Tiled 1.9 calls `class` and other versions call `type`.
    pub fn class(&mut self) -> Option<String> {
        let older = self.string("type");
        self.string("class").or(older)
    }

    pub fn take<T: Attribute>(&mut self, name: &str) -> Result<Option<T>> {
        let Some(text) = self.string(name) else { return Ok(None) };
        let wrong = || self.fault(format!("{name} is {}, but must be {}", quoted(&text), T::EXPECTED));
        T::parse(text.trim()).map(Some).ok_or_else(wrong)
    }

    pub fn take_or<T: Attribute>(&mut self, name: &str, default: T) -> Result<T> {
        Ok(self.take(name)?.unwrap_or(default))
    }

    /// Two attributes, such as x and y, that share a default.
    pub fn pair<T: Attribute + Copy>(&mut self, names: [&str; 2], default: T) -> Result<[T; 2]> {
        Ok([self.take_or(names[0], default)?, self.take_or(names[1], default)?])
    }

    pub fn require<T: Attribute>(&mut self, name: &str) -> Result<T> {
        self.take(name)?.ok_or_else(|| self.fault(format!("the {} has no {name}", self.name)))
    }

    /// Takes out an attribute that is one of a few words.
    pub fn keyword<T: FromStr + VariantNames + Default>(&mut self, name: &str) -> Result<T> {
        let Some(text) = self.string(name) else { return Ok(T::default()) };
        let wrong =
            |_| self.fault(format!("{name} is {}, but must be one of {}", quoted(&text), T::VARIANTS.join(", ")));
        text.trim().parse().map_err(wrong)
    }

    pub fn child(&mut self, name: &str) -> Option<Self> {
        let index = self.children.iter().position(|child| child.name == name)?;
        Some(self.children.remove(index))
    }

    /// Takes out, in order, the children that have any of these names.
    pub fn children(&mut self, names: &[&str]) -> Vec<Self> {
        self.children.extract_if(.., |child| names.contains(&child.name.as_str())).collect()
    }

    /// Reads the child of this name, if there is one. What `read` leaves in it stays, to be kept with the rest.
    pub fn read_child<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let Some(mut child) = self.child(name) else { return Ok(None) };
        let value = read(&mut child)?;
        self.keep_rest(child);
        Ok(Some(value))
    }

    /// Takes back a child that has been read, if anything is left in it.
    pub fn keep_rest(&mut self, child: Self) {
        if child.attributes.iter().any(|(_, value)| !value.is_empty()) || !child.children.is_empty() {
            self.children.push(Self { text: Cow::default(), ..child });
        }
    }

    /// Whatever has not been taken.
    pub fn into_extra(self) -> Extra {
        let elements = self.children.into_iter().map(|child| UnknownElement {
            name: child.name.clone(),
            text: if child.text.trim().is_empty() { String::new() } else { child.text.to_string() },
            content: child.into_extra(),
        });
        Extra { attributes: self.attributes, elements: elements.collect() }
    }
}
