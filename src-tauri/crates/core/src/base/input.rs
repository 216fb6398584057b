//! Checking what a person or an agent has typed, or named to be read.

use baton_formats::markdown::Document;
use baton_formats::words::one_line;

use crate::base::error::{Error, Result};

/// A person's words on one line, which must say something.
pub(crate) fn required(what: &str, text: &str) -> Result<String> {
    let words = one_line(text);
    let missing = || {
        Error::failed(
            "text-needed",
            format!("The {what} is empty."),
            "Write a few words, then try again.",
        )
    };
    if words.is_empty() { Err(missing()) } else { Ok(words) }
}

pub(crate) fn optional(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !one_line(text).is_empty())
}

/// The document, unless some of it would be a guess.
pub(crate) fn readable(name: &str, bytes: &[u8]) -> Result<Document> {
    let document = Document::read(bytes);
    match document.diagnostics.first() {
        Some(fault) => Err(Error::unreadable(name, fault)),
        None => Ok(document),
    }
}
