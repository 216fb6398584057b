//! The export, with one issue on each line.

use baton_formats::date::Time;
use baton_formats::text::Text;
use baton_formats::version::digest;
use baton_formats::{Diagnostic, json};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::workspace::file::{Facts, File};
use crate::workspace::snapshot::Files;

pub(super) const FOLDER: &str = ".beads";
pub(super) const USUAL: [&str; 2] = [".beads/issues.jsonl", ".beads/beads.jsonl"];
/// It may name another file.
pub(super) const METADATA: &str = ".beads/metadata.json";
/// Each with its title.
pub(super) const TEXTS: [(&str, &str); 5] = [
    ("description", ""),
    ("design", "Design"),
    ("acceptance_criteria", "Acceptance criteria"),
    ("notes", "Notes"),
    ("close_reason", "Why it was closed"),
];

#[derive(Serialize, Deserialize)]
pub(super) struct Export {
    pub issues: Vec<Issue>,
    /// One for each line that cannot be read.
    pub faults: Vec<Diagnostic>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Issue {
    pub id: String,
    pub line: u32,
    pub title: String,
    pub status: String,
    pub priority: Option<u64>,
    pub assignee: Option<String>,
    /// Its type comes first.
    pub labels: Vec<String>,
    pub updated: String,
    pub closed: Option<Time>,
    pub due: Option<Time>,
    pub deferred_until: Option<Time>,
    pub parent: Option<String>,
    pub waits_for: Vec<String>,
    /// Of what its author wrote.
    pub version: String,
}

impl Facts for Export {
    const NAME: &'static str = "beads-export";
}

impl Export {
    /// The one that the metadata names goes before the usual ones.
    pub fn of(files: &Files) -> Option<(&File, &Self)> {
        let mut all = Vec::from_iter(
            files.below(FOLDER).iter().filter_map(|file| Some((file, file.reading()?))),
        );
        all.sort_by_key(|(file, _)| USUAL.iter().position(|usual| *usual == file.path));
        all.into_iter().next()
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        const REMEDY: &str = "Ask an agent to export the file again with `bd export -o FILE`.";
        let (text, mut export) =
            (Text::decode(bytes)?, Self { issues: Vec::new(), faults: Vec::new() });
        for (line, value) in lines(&text) {
            let value = value.unwrap_or_default();
            let is_other = value["status"] == "tombstone"
                || value["_type"].as_str().is_some_and(|kind| kind != "issue")
                || value.get("_schema").is_some();
            match Issue::of(line, &value) {
                _ if is_other => {}
                Some(issue) => export.issues.push(issue),
                None => export.faults.push(Diagnostic::new(
                    line,
                    "this line is not an issue in JSON format, so it is left out",
                    REMEDY,
                )),
            }
        }
        Ok(export)
    }
}

/// The file that the metadata names.
pub(super) fn named_in(metadata: &[u8]) -> Option<String> {
    let object = json::read_object(&Text::decode(metadata).ok()?).ok()?;
    Some(format!(
        "{FOLDER}/{}",
        object.get("jsonl_export")?.as_str().filter(|name| !name.contains('/'))?
    ))
}

/// Each that is not blank, with its number.
pub(super) fn lines(text: &Text) -> impl Iterator<Item = (u32, Option<Value>)> {
    let filled = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    filled.map(|(number, line)| (number, serde_json::from_str(line).ok()))
}

impl Issue {
    fn of(line: u32, value: &Value) -> Option<Self> {
        let text =
            |key: &str| value[key].as_str().filter(|text| !text.is_empty()).map(str::to_owned);
        let list = |key: &str| value[key].as_array().into_iter().flatten();
        let linked = |kinds: &'static [&str]| {
            let own =
                list("dependencies").filter(|link| kinds.iter().any(|kind| link["type"] == *kind));
            own.filter_map(|link| link["depends_on_id"].as_str().map(str::to_owned))
        };
        let written = TEXTS[..4].iter().map(|(key, _)| *key).chain(["title"]).filter_map(text);
        Some(Self {
            id: text("id")?,
            line,
            title: text("title").unwrap_or_default(),
            status: text("status").unwrap_or_else(|| "open".to_owned()),
            priority: value["priority"].as_u64(),
            assignee: text("assignee"),
            labels: text("issue_type")
                .into_iter()
                .chain(list("labels").filter_map(|label| Some(label.as_str()?.to_owned())))
                .collect(),
            updated: text("updated_at").unwrap_or_default(),
            closed: text("closed_at").and_then(|time| Time::read(&time)),
            due: text("due_at").and_then(|time| Time::read(&time)),
            deferred_until: text("defer_until").and_then(|time| Time::read(&time)),
            parent: linked(&["parent-child"]).next(),
            waits_for: linked(&["blocks", "conditional-blocks", "waits-for"]).collect(),
            version: digest(Vec::from_iter(written).join("\0").as_bytes()),
        })
    }
}
