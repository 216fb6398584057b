//! YAML's values. A scalar is the text that was written, so `007` and `1.10` stay as they are.

use std::ops::Range;

use crate::Located;

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// In the order of the file.
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub key: String,
    /// The key's line.
    pub line: u32,
    pub node: Node,
    pub(crate) key_span: Range<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    pub value: Value,
    pub line: u32,
    /// With its quotes or brackets, and without a comment after it.
    pub span: Range<usize>,
    pub(crate) style: Style,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing, `~` or `null`.
    Null,
    Text(String),
    List(Vec<Node>),
    Map(Map),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    SingleQuoted,
    DoubleQuoted,
    /// After `|` or `>`.
    Block,
}

impl Map {
    /// Keys match exactly. Of two with one name, which is a fault, this is the first.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.node)
    }

    /// The key's scalar with the key's line, unless it is blank.
    pub fn text(&self, key: &str) -> Option<Located<&str>> {
        let entry = self.entry(key)?;
        Some(Located { value: entry.node.text()?, line: entry.line })
    }

    /// The scalars of the key's list with the key's line. One value counts as a list of one.
    pub fn texts(&self, key: &str) -> Option<Located<Vec<&str>>> {
        let entry = self.entry(key)?;
        let value = entry.node.items().iter().filter_map(Node::text).collect();
        Some(Located { value, line: entry.line })
    }
}

impl Node {
    /// `None` for a list, a map or a blank.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) if !text.trim().is_empty() => Some(text),
            _ => None,
        }
    }

    /// One value counts as a list of one, and null as an empty one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::Null => &[],
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn map(&self) -> Option<&Map> {
        match &self.value {
            Value::Map(map) => Some(map),
            _ => None,
        }
    }
}

impl Entry {
    /// From where a value on the key's line starts, or would start, to the value's end.
    pub(crate) fn value_span(&self, source: &str) -> Range<usize> {
        match self.node.line == self.line {
            true => self.node.span.clone(),
            false => {
                after_colon(source, self.key_span.end).min(self.node.span.end)..self.node.span.end
            }
        }
    }
}

/// Where a key that has no value on its line would have one. The space before a comment stays.
pub(super) fn after_colon(source: &str, key_end: usize) -> usize {
    let Some(rest) = source[key_end..].trim_start_matches([' ', '\t']).strip_prefix(':') else {
        return key_end;
    };
    let rest = rest.strip_prefix(' ').filter(|rest| !rest.starts_with('#')).unwrap_or(rest);
    source.len() - rest.len()
}

pub(super) fn is_null(plain: &str) -> bool {
    matches!(plain, "" | "~" | "null" | "Null" | "NULL")
}
