//! Strict JSON, read with the line of its first fault and edited in place.

mod edit;
mod outline;
mod paths;

use serde_json::{Map, Value};

pub use edit::Editor;
pub use outline::{Outline, all_text};
pub use paths::{Placed, Step};

use crate::Diagnostic;
use crate::date::Time;
use crate::text::{Text, conflict_start, line_at};

const REMEDY: &str = "Correct that line, or restore the file's last good version.";

pub type Object = Map<String, Value>;

pub fn read_object(text: &Text) -> Result<Map<String, Value>, Diagnostic> {
    if let Some(start) = conflict_start(&text.content) {
        return Err(Diagnostic::conflict_markers(line_at(&text.content, start)));
    }
    match serde_json::from_str(&text.content) {
        Ok(Value::Object(object)) => Ok(object),
        Ok(_) => Err(Diagnostic::new(1, "it is not a JSON object (enclosed in { and })", REMEDY)),
        Err(error) => Err(diagnose(&error, error.line() as u32)),
    }
}

pub(crate) fn diagnose(error: &serde_json::Error, line: u32) -> Diagnostic {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    match cause {
        "recursion limit exceeded" => Diagnostic::too_deep(line),
        _ if error.is_eof() => {
            Diagnostic::new(line.max(1), "it ends before its JSON is complete", REMEDY)
        }
        _ => Diagnostic::new(line, format!("it is not valid JSON ({cause})"), REMEDY),
    }
}

/// The member whose name is `key`, in any case and with any separators.
pub(crate) fn member<'a>(object: &'a Map<String, Value>, key: &str) -> Option<&'a Value> {
    object
        .get(key)
        .or_else(|| object.iter().find(|(name, _)| is_named(name, key)).map(|(_, value)| value))
}

/// The first of these members that is text or a number, and says something.
pub(crate) fn text(object: &Object, keys: &[&str]) -> Option<String> {
    keys.iter().find_map(|key| as_text(member(object, key)?))
}

/// The first of these members that holds any text: a list's entries, or itself.
pub(crate) fn texts(object: &Object, keys: &[&str]) -> Vec<String> {
    let entry = |value: &Value| match value {
        Value::Object(_) | Value::Array(_) => Some(outline::strings_in(value).join(": ")),
        _ => as_text(value),
    };
    let entries = |value: &Value| -> Vec<_> {
        value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice)
            .iter()
            .filter_map(entry)
            .collect()
    };
    let mut found = keys.iter().filter_map(|key| member(object, key)).map(entries);
    found.find(|entries| !entries.is_empty()).unwrap_or_default()
}

pub(crate) fn time(object: &Object, keys: &[&str]) -> Option<Time> {
    keys.iter().find_map(|key| Time::read(&text(object, &[key])?))
}

/// The first of these members that is a number, with or without quotes.
pub(crate) fn number(object: &Object, keys: &[&str]) -> Option<f64> {
    let parsed = |key| text(object, &[key])?.parse().ok().filter(|number: &f64| number.is_finite());
    keys.iter().copied().find_map(parsed)
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn is_named(name: &str, key: &str) -> bool {
    crate::words::key(name) == crate::words::key(key)
}

/// The line on which `key` is first used as a name.
pub(crate) fn line_of(text: &Text, key: &str) -> u32 {
    line_at(&text.content, text.content.find(&format!("\"{key}\"")).unwrap_or(0))
}

fn escape(character: char) -> String {
    character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
}
