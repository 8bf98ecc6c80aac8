use std::path::PathBuf;

use quadrel_world::{Color, Properties, Property, Value};

use super::Reader;
use super::element::{Attribute, Element, quoted};
use crate::Severity;

impl Reader<'_, '_> {
    /// Takes the custom properties out of `owner`.
    pub(super) fn properties(&mut self, owner: &mut Element<'_>) -> Properties {
        let lists = owner.children(&["properties"]).into_iter();
        lists.flat_map(|mut list| list.children(&["property"])).map(|property| self.property(property)).collect()
    }

    /// Takes a colour out of `owner`. One that Tiled would ignore is left there, with a warning.
    pub(super) fn color(&mut self, owner: &mut Element<'_>, name: &str) -> Option<Color> {
        let text = owner.string(name)?;
        let color = text.starts_with('#').then(|| text.parse().ok()).flatten();
        if color.is_none() {
            let cause = format!("{name} {} is ignored: a colour is written #RRGGBB or #AARRGGBB", quoted(&text));
            self.report(Severity::Warning, owner.fault(cause));
            owner.set(name, text);
        }
        color
    }

    fn property(&mut self, mut element: Element<'_>) -> Property {
        let (name, kind, custom_type) = (element.label("name"), element.label("type"), element.label("propertytype"));
        // Text of several lines is the element's content.
        let content = Some(&element.text).filter(|text| !text.trim().is_empty()).map(|text| text.to_string());
        let text = element.string("value").or(content).unwrap_or_default();
        let bare = text.trim();
        let value = match kind.as_str() {
            "" | "string" => Some(Value::String(text.clone())),
            "int" => <i64 as Attribute>::parse(bare).map(Value::Int),
            "float" => bare.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float),
            "bool" => <bool as Attribute>::parse(bare).map(Value::Bool),
            "color" if bare.is_empty() => Some(Value::Color(None)),
            "color" => bare.parse().ok().map(|color| Value::Color(Some(color))),
            "file" if bare.is_empty() => Some(Value::File(PathBuf::new())),
            "file" if bare.contains("://") => Some(Value::File(bare.into())),
            "file" => Some(Value::File(self.resolve(&text))),
            "object" => <u32 as Attribute>::parse(bare).map(Value::Object),
            "class" => Some(Value::Class(self.properties(&mut element))),
            "list" => Some(Value::List(element.children(&["item"]).into_iter().map(|it| self.property(it)).collect())),
            _ => None,
        };
        let value = value.unwrap_or_else(|| {
            let cause = format!("{} cannot be read as type {}, and is kept as text", quoted(&text), quoted(&kind));
            self.report(Severity::Warning, element.fault(cause).within("property", &name));
            Value::Unparsed { kind, text }
        });
        Property { name, value, custom_type, extra: element.into_extra() }
    }
}
