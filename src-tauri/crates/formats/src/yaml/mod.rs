//! YAML, as a whole file or as a Markdown file's front matter, read with lines and edited in place.

mod edit;
mod faults;
mod front_matter;
mod parse;
mod salvage;
mod spell;
mod tree;

use std::ops::Range;

pub use edit::Editor;
pub(crate) use front_matter::FrontMatter;
pub(crate) use salvage::as_written;
pub(crate) use spell::in_ascii;
pub(crate) use tree::Style;
pub use tree::{Entry, Map, Node, Value};

use crate::Diagnostic;
use crate::text::{Lines, Text, conflict_start, line_at, with_line_feeds};

/// Reading always returns. After a fault, the other keys are still read, and the key at fault holds
/// its text as written. Lines and spans are those of the whole file's `Text`.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Yaml {
    pub root: Map,
    pub diagnostics: Vec<Diagnostic>,
}

impl Yaml {
    /// A file that is all YAML.
    pub fn parse(text: &Text) -> Self {
        Self::within(&with_line_feeds(&text.content), 0..text.content.len())
    }

    /// `None` if the Markdown file has no front matter.
    pub fn front_matter(text: &Text) -> Option<Self> {
        let source = with_line_feeds(&text.content);
        let found = FrontMatter::of(&source)?;
        let mut yaml = Self::within(&source, found.yaml.clone());
        if found.end.is_none() {
            let line = line_at(&source[..found.yaml.start], found.yaml.start) - 1;
            let remedy = "Add a line containing --- after the last key.";
            yaml.diagnostics
                .insert(0, Diagnostic::new(line, "its front matter has no closing line", remedy));
        }
        Some(yaml)
    }

    /// `source` has no lone carriage returns.
    pub(crate) fn within(source: &str, span: Range<usize>) -> Self {
        let source = &source[..span.end];
        let lines = Lines::of(source);
        let mut yaml = parse::parse(source, span.clone(), &lines)
            .unwrap_or_else(|fault| salvage::key_by_key(source, span, &lines, fault));
        if let Some(start) = yaml.diagnostics.first().and_then(|_| conflict_start(source)) {
            yaml.diagnostics = vec![Diagnostic::conflict_markers(lines.number_at(start))];
        }
        yaml
    }
}
