/// What a file said about something that the engine has no field for, kept so that it can be written back.
///
/// This includes the editor's own bookkeeping, such as `tiledversion` and `editorsettings`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extra {
    /// Names and values, in the file's order. From JSON, an array or object is kept as its JSON text.
    pub attributes: Vec<(String, String)>,
    /// Child elements. One with a name that the engine knows, such as `image`, holds only what it did not know there.
    pub elements: Vec<UnknownElement>,
}

/// An element that the engine does not interpret.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnknownElement {
    /// Its tag.
    pub name: String,
    /// Its text content.
    pub text: String,
    /// Its attributes and children.
    pub content: Extra,
}

impl Extra {
    /// The value of the attribute with this name.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}
