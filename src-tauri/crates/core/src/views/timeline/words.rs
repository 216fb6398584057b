//! What was said in a record, for a reader who should not have to read its JSON.

use baton_formats::json::read_object;
use baton_formats::text::Text;
use serde::Serialize;
use serde_json::Value;
use specta::Type;

use crate::base::paths::is_within;
use crate::ledger::{review_notes, test_results};
use crate::workspace::places;
use crate::workspace::project::Project;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[non_exhaustive]
pub struct RecordWords {
    pub path: String,
    /// Each label with its text.
    pub fields: Vec<(&'static str, String)>,
}

/// The keys of any kind of record that hold words, in the order of reading.
const LABELS: [(&str, &str); 16] = [
    ("path", "File"),
    ("quote", "Passage"),
    ("row", "Row"),
    ("is_right", "Found correct"),
    ("words", "About"),
    ("is_met", "Complete"),
    ("objective", "Task"),
    ("constraints", "Rules"),
    ("action", "Request"),
    ("reason", "Why"),
    ("name", "Name"),
    ("has_passed", "Passed"),
    ("outcome", "Result"),
    ("needs_approval", "Needs an approval"),
    ("text", "Text"),
    ("note", "Note"),
];

/// Of those of an event's `paths` that are records. A record never changes, so it is read as it is now.
pub fn words_in(project: &Project, paths: &[String]) -> Vec<RecordWords> {
    let records = paths.iter().filter(|path| {
        places::record_at(path).is_some()
            || is_within(path, review_notes::FOLDER)
            || is_within(path, test_results::FOLDER)
    });
    let words = records.filter_map(|path| {
        let mut record = read_object(&Text::decode(&project.read(path).ok()?).ok()?).ok()?;
        // What is signed is one string of JSON.
        let signed = record.get("payload").and_then(Value::as_str).map(Text::from);
        record.extend(signed.and_then(|text| read_object(&text).ok()).unwrap_or_default());
        let field =
            |(key, label): &(&str, &'static str)| Some((*label, spelled(record.get(*key)?)?));
        Some(RecordWords { path: path.clone(), fields: LABELS.iter().filter_map(field).collect() })
    });
    words.collect()
}

fn spelled(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Bool(holds) => if *holds { "Yes" } else { "No" }.to_owned(),
        Value::Array(values) => Vec::from_iter(values.iter().filter_map(spelled)).join(" · "),
        _ => return None,
    };
    Some(text).filter(|text| !text.is_empty())
}
