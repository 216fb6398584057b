//! Changing values, and leaving every other byte alone.

use std::ops::Range;

use jsonc_parser::ParseOptions;
use jsonc_parser::ast::{self, ObjectProp};
use jsonc_parser::common::Ranged;
use jsonc_parser::cst::{CstInputValue, CstRootNode};
use serde_json::Value;

use super::paths::{Finder, tree_of};
use super::{Step, escape, is_named, read_object};
use crate::Diagnostic;
use crate::text::Text;

/// Edits a JSON object in place, in the layout that the file already has.
pub struct Editor {
    text: Text,
}

/// Where a path leads.
enum Place<'a, 'p> {
    Found(&'a ast::Value<'a>),
    /// The last object or null on the way, and the keys that it lacks.
    Missing(&'a ast::Value<'a>, &'p [&'p str]),
}

impl Editor {
    pub fn open(text: Text) -> Result<Self, Diagnostic> {
        // This is the strict reading, and it bounds the nesting before a recursive parser sees it.
        read_object(&text).map(|_| Self { text })
    }

    /// For a tool whose settings may have comments, which then stay.
    pub(crate) fn open_commented(text: Text) -> Result<Self, Diagnostic> {
        read_object(&Text::from(&*without_comments(&text.content))).map(|_| Self { text })
    }

    /// Sets the value at `path`. Its last step may name a new member of an object; the rest must exist.
    pub fn put(&mut self, path: &[Step], value: Value) -> Result<(), Diagnostic> {
        let (span, text) = self.splice_for(path, value).ok_or_else(|| {
            let steps = path.iter().map(|step| match step {
                Step::Key(key) => format!(".{key}"),
                Step::Index(index) => format!("[{index}]"),
            });
            let path: String = steps.collect();
            let cause = format!(
                "there is nowhere in the file to put {}",
                path.strip_prefix('.').unwrap_or(&path)
            );
            Diagnostic::new(1, cause, "Read the file again, since it may have changed.")
        })?;
        self.text.content.replace_range(span, &text);
        Ok(())
    }

    /// Here and below, a path is the keys from the top, in any spelling. Into a list, a key is a
    /// position. Nothing is set where a path runs into a value of another type, which is somebody's data.
    pub(crate) fn set(&mut self, path: &[&str], value: Option<&str>) {
        self.set_value(path, value.into());
    }

    pub(crate) fn set_value(&mut self, path: &[&str], value: Value) {
        let content = &self.text.content;
        let splice = self.at(path, |place| match place {
            Place::Found(old) if reads_as(&content[span(old)], &value) => None,
            Place::Found(old @ ast::Value::Array(list))
                if list.elements.is_empty() && value.is_array() =>
            {
                Some(self.filling(old, &value))
            }
            Place::Found(old) => Some((span(old), self.spell(&value, old.start()))),
            Place::Missing(parent, keys) => self.addition(parent, keys, value),
        });
        if let Some((span, text)) = splice.flatten() {
            self.text.content.replace_range(span, &text);
        }
    }

    /// `None` if there is nothing at `path`.
    pub(crate) fn get(&self, path: &[&str]) -> Option<Value> {
        serde_json::from_str(&without_comments(&self.text.content[self.span_of(path)?])).ok()
    }

    /// Removes the entries of a list that `keep` rejects, and appends `additions`.
    pub(crate) fn update_list(
        &mut self,
        path: &[&str],
        keep: impl Fn(&Value) -> bool,
        additions: &[&str],
    ) {
        if self.get(path).is_none_or(|list| list.is_null()) {
            return self.set_value(path, additions.into());
        }
        let Some(span) = self.span_of(path) else { return };
        let root = CstRootNode::parse(&self.text.content[span.clone()], &ParseOptions::default());
        let Some(list) = root.as_ref().ok().and_then(CstRootNode::array_value) else { return };
        for element in list.elements() {
            if element.to_serde_value().is_some_and(|value| !keep(&value)) {
                element.remove();
            }
        }
        for addition in additions {
            list.append(CstInputValue::String((*addition).to_owned()));
        }
        self.text.content.replace_range(span, &list.to_string());
    }

    /// Appends to a list, spaced like its last entry.
    pub(crate) fn push(&mut self, path: &[&str], value: Value) {
        let splice = self.at(path, |place| {
            let Place::Found(ast::Value::Array(list)) = place else { return None };
            let (content, last) = (&self.text.content, list.elements.last()?);
            let before = &content[content[..last.start()].trim_end().len()..last.start()];
            Some((last.end(), format!(",{before}{}", self.spell(&value, last.start()))))
        });
        let is_empty = |list: Value| list.is_null() || list.as_array().is_some_and(Vec::is_empty);
        match splice.flatten() {
            Some((at, text)) => self.text.content.insert_str(at, &text),
            None if self.get(path).is_none_or(is_empty) => self.set_value(path, vec![value].into()),
            None => {}
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.text.encode(&self.text.content, escape)
    }

    fn splice_for(&self, path: &[Step], value: Value) -> Option<(Range<usize>, String)> {
        let (root, (last, above)) = (tree_of(&self.text)?, path.split_last()?);
        let mut finder = Finder::default();
        let (_, parent) = finder.find(&root, above)?;
        match (finder.find(parent, &[*last]), last) {
            (Some((_, old)), _) if reads_as(&self.text.content[span(old)], &value) => {
                Some((0..0, String::new()))
            }
            (Some((_, old)), _) => Some((span(old), self.spell(&value, old.start()))),
            (None, Step::Key(key)) if parent.as_object().is_some() => {
                self.addition(parent, &[key], value)
            }
            (None, _) => None,
        }
    }

    fn span_of(&self, path: &[&str]) -> Option<Range<usize>> {
        self.at(
            path,
            |place| if let Place::Found(value) = place { Some(span(value)) } else { None },
        )?
    }

    fn at<T>(&self, path: &[&str], look: impl FnOnce(Place) -> T) -> Option<T> {
        let root = tree_of(&self.text)?;
        let mut value = &root;
        for (depth, key) in path.iter().enumerate() {
            let next = match value {
                ast::Value::Array(list) => Some(list.elements.get(key.parse::<usize>().ok()?)?),
                ast::Value::Object(object) => property(object, key).map(|found| &found.value),
                ast::Value::NullKeyword(_) => None,
                _ => return None,
            };
            let Some(next) = next else { return Some(look(Place::Missing(value, &path[depth..]))) };
            value = next;
        }
        Some(look(Place::Found(value)))
    }

    /// A new member is spaced like the last one.
    fn addition(
        &self,
        parent: &ast::Value,
        keys: &[&str],
        value: Value,
    ) -> Option<(Range<usize>, String)> {
        let nested = |keys: &[&str]| {
            keys.iter().rev().fold(value, |inner, key| serde_json::json!({ *key: inner }))
        };
        let Some(last) = parent.as_object().and_then(|object| object.properties.last()) else {
            return Some(self.filling(parent, &nested(keys)));
        };
        let (content, (key, below)) = (&self.text.content, keys.split_first()?);
        let before = &content[content[..last.start()].trim_end().len()..last.start()];
        let colon = &content[last.name.end()..last.value.start()];
        let before = if before.is_empty() && colon.ends_with(' ') { " " } else { before };
        let value = self.spell(&nested(below), last.start());
        Some((last.end()..last.end(), format!(",{before}{}{colon}{value}", Value::from(*key))))
    }

    /// Puts `value` in place of an empty one. A comment in that stays, behind the new members.
    fn filling(&self, empty: &ast::Value, value: &Value) -> (Range<usize>, String) {
        let mut text = self.spell(value, empty.start());
        if !self.text.content[span(empty)].contains('/') {
            return (span(empty), text);
        }
        text.pop();
        (empty.start()..empty.start() + 1, text.trim_end().to_owned())
    }

    /// An object is spread over lines if the file is, at the indentation of the line at `offset`.
    fn spell(&self, value: &Value, offset: usize) -> String {
        let content = &self.text.content;
        let indent_of = |line: &str| line[..line.len() - line.trim_start().len()].to_owned();
        let step = content.trim().split(['\r', '\n']).map(indent_of).find(|step| !step.is_empty());
        let own = indent_of(content[..offset].rsplit(['\r', '\n']).next().unwrap_or_default());
        layout(value, step.map(|step| (self.text.newline().to_owned() + &own, step)))
    }
}

/// `lines` is how a line starts at this depth, and one more step of indentation.
fn layout(value: &Value, lines: Option<(String, String)>) -> String {
    match value {
        Value::Array(items) => {
            format!(
                "[{}]",
                items.iter().map(|item| layout(item, None)).collect::<Vec<_>>().join(", ")
            )
        }
        Value::Object(members) if !members.is_empty() => {
            let inner = lines.clone().map(|(start, step)| (start + &step, step));
            let members = members.iter().map(|(key, member)| {
                format!("{}: {}", Value::from(key.as_str()), layout(member, inner.clone()))
            });
            let [outer, inner] =
                [&lines, &inner].map(|lines| lines.as_ref().map_or(" ", |(start, _)| start));
            format!("{{{inner}{}{outer}}}", members.collect::<Vec<_>>().join(&format!(",{inner}")))
        }
        _ => value.to_string(),
    }
}

/// Of two members with one name, readers take the last.
fn property<'a>(object: &'a ast::Object<'a>, key: &str) -> Option<&'a ObjectProp<'a>> {
    let mut names = object.properties.iter().map(|property| property.name.as_str());
    let name = names
        .clone()
        .find(|name| *name == key)
        .or_else(|| names.find(|name| is_named(name, key)))?;
    object.properties.iter().rfind(|property| property.name.as_str() == name)
}

fn reads_as(json: &str, value: &Value) -> bool {
    serde_json::from_str::<Value>(json).is_ok_and(|read| read == *value)
}

fn span(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

/// The line breaks stay, so that a fault is reported at its own line.
fn without_comments(json: &str) -> std::borrow::Cow<'_, str> {
    if !json.contains("//") && !json.contains("/*") {
        return json.into();
    }
    let parts = regex::regex!(r#"(?s)("(?:\\.|[^"\\])*")|//[^\r\n]*|/\*.*?\*/"#);
    parts.replace_all(json, |found: &regex::Captures| match found.get(1) {
        Some(string) => string.as_str().to_owned(),
        None => found[0].replace(|sign| sign != '\n', ""),
    })
}
