//! A text that a person can rewrite.

use serde::Serialize;
use specta::Type;

/// A Markdown file's text, or one value of an item that lives in a data file.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct EditableText {
    pub name: String,
    pub label: String,
    /// Its lines end in line feeds.
    pub text: String,
    pub is_one_line: bool,
}

impl EditableText {
    pub(crate) fn new(name: impl Into<String>, label: impl Into<String>, text: &str) -> Self {
        let text = baton_formats::rewriting::in_line_feeds(text);
        Self { name: name.into(), label: label.into(), text, is_one_line: false }
    }

    pub(crate) fn in_one_line(self) -> Self {
        Self { is_one_line: true, ..self }
    }
}
