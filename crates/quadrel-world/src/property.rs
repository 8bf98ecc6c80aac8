use std::path::PathBuf;

use crate::{Color, Extra};

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Text, or an enum saved by name.
    String(String),
    /// A whole number, or an enum saved by number.
    Int(i64),
    /// A number.
    Float(f64),
    /// True or false.
    Bool(bool),
    /// A colour, if one is set.
    Color(Option<Color>),
    /// A path, already joined to the folder of the file that named it. Empty if none is set.
    File(PathBuf),
    /// The id of an object in the same map; 0 is none.
    Object(u32),
    /// The members of a class that differ from its defaults.
    Class(Properties),
    /// A list, whose items have no names.
    List(Vec<Property>),
    /// A type that the engine does not know, or text that is not a value of its type.
    Unparsed {
        /// The type's name in the file.
        kind: String,
        /// The value as written.
        text: String,
    },
}

/// A custom property.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// Its name.
    pub name: String,
    /// Its value.
    pub value: Value,
    /// The name of its enum or class, or empty.
    pub custom_type: String,
    /// What else its file said.
    pub extra: Extra,
}

/// Custom properties, in the file's order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Vec<Property>);

impl Properties {
    /// The value with this name. If a file gave the name twice, the later one counts.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().rfind(|property| property.name == name).map(|property| &property.value)
    }

    /// The number with this name, whether it is typed as one or written as text.
    pub fn number(&self, name: &str) -> Option<f64> {
        match self.get(name)? {
            Value::Int(number) => Some(*number as f64),
            Value::Float(number) => Some(*number),
            Value::String(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    /// Whether the property with this name is true, whether it is typed as a truth, a number or text.
    pub fn is_set(&self, name: &str) -> bool {
        match self.get(name) {
            Some(Value::Bool(truth)) => *truth,
            Some(Value::String(text)) if text.trim().eq_ignore_ascii_case("true") => true,
            _ => self.number(name).is_some_and(|number| number != 0.0),
        }
    }

    /// Sets a value, keeping its place if the name exists.
    pub fn set(&mut self, name: &str, value: Value) {
        match self.0.iter_mut().rfind(|property| property.name == name) {
            Some(property) => property.value = value,
            None => self.0.push(Property {
                name: name.to_owned(),
                value,
                custom_type: String::new(),
                extra: Extra::default(),
            }),
        }
    }

    /// All properties.
    pub fn iter(&self) -> std::slice::Iter<'_, Property> {
        self.0.iter()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<Property> for Properties {
    fn from_iter<I: IntoIterator<Item = Property>>(properties: I) -> Self {
        Self(properties.into_iter().collect())
    }
}
