//! JSON of no known shape, for people who do not read JSON.

use serde::Serialize;
use serde_json::Value;
use specta::Type;

use super::Object;
use crate::text::{Text, is_too_dense};
use crate::words::{count, label};

const MOST_ENTRIES: usize = 100;
const LONGEST_TEXT: usize = 20_000;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", content = "of", rename_all = "kebab-case")]
pub enum Outline {
    Text(String),
    List(Vec<Outline>),
    Fields(Vec<(String, Outline)>),
}

impl Outline {
    pub fn in_one_line(&self) -> String {
        let parts: Vec<_> = match self {
            Self::Text(text) => return text.clone(),
            Self::List(items) => items.iter().map(Self::in_one_line).collect(),
            Self::Fields(fields) => fields
                .iter()
                .map(|(label, value)| format!("{label}: {}", value.in_one_line()))
                .collect(),
        };
        format!("({})", parts.join("; "))
    }

    /// An object's members, apart from those that `is_shown` elsewhere.
    pub fn fields(object: &Object, is_shown: impl Fn(&str) -> bool) -> Vec<(String, Self)> {
        let members: Vec<_> = object.iter().filter(|(key, _)| !is_shown(key)).collect();
        let fields =
            members.iter().take(MOST_ENTRIES).map(|(key, value)| (label(key), Self::of(value)));
        fields.chain(rest(members.len()).map(|rest| ("And".to_owned(), rest))).collect()
    }

    fn of(value: &Value) -> Self {
        match value {
            Value::Array(items) if !items.is_empty() => Self::List(
                items.iter().take(MOST_ENTRIES).map(Self::of).chain(rest(items.len())).collect(),
            ),
            Value::Object(members) if !members.is_empty() => {
                Self::Fields(Self::fields(members, |_| false))
            }
            Value::String(text) if text.len() > LONGEST_TEXT => {
                Self::Text(format!("{}…", &text[..text.floor_char_boundary(LONGEST_TEXT)]))
            }
            Value::String(text) => Self::Text(text.clone()),
            Value::Bool(is_so) => Self::Text(if *is_so { "Yes" } else { "No" }.to_owned()),
            Value::Number(number) => Self::Text(number.to_string()),
            _ => Self::Text("None".to_owned()),
        }
    }
}

fn rest(total: usize) -> Option<Outline> {
    let more = total.checked_sub(MOST_ENTRIES).filter(|more| *more > 0)?;
    Some(Outline::Text(format!("Open the file to see {}", count(more, "more value"))))
}

/// A file's texts and numbers, one to a line and without escapes; all of it if it is broken.
pub fn all_text(bytes: &[u8]) -> String {
    let text = Text::preview(bytes);
    let value = (!is_too_dense(&text)).then(|| serde_json::from_str(&text).ok()).flatten();
    value.map_or(text, |value| strings_in(&value).join("\n"))
}

pub(super) fn strings_in(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(strings_in).collect(),
        Value::Object(members) => members.values().flat_map(strings_in).collect(),
        _ => Vec::from_iter(super::as_text(value)),
    }
}
