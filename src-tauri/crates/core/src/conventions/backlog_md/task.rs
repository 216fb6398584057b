//! What a task's file says.

use baton_formats::date::When;
use baton_formats::text::Text;
use baton_formats::words::one_line;
use baton_formats::yaml::{Map, Yaml};
use baton_formats::{Diagnostic, Located, markdown, version};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::criteria::CRITERIA;

use crate::model::item::Tally;
use crate::workspace::file::Facts;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Task {
    pub id: Option<String>,
    pub title: Option<String>,
    pub status: Option<Located<String>>,
    pub assignee: Option<String>,
    pub labels: Vec<String>,
    pub milestone: Option<String>,
    pub priority: Option<String>,
    /// Its place in its column.
    pub ordinal: Option<f64>,
    pub due: Option<Date>,
    /// Backlog.md does not say when a task was closed, and this comes nearest.
    pub last_changed: Option<Date>,
    pub parent: Option<String>,
    pub dependencies: Vec<Located<String>>,
    pub criteria: Tally,
    /// Of its body, which neither a move nor a person's edit of its fields changes.
    pub version: String,
}

impl Facts for Task {
    const NAME: &'static str = "backlog-task";
}

impl Task {
    /// As far as it can be read, with its first fault.
    pub fn read(bytes: &[u8]) -> (Self, Option<Diagnostic>) {
        let text = match Text::decode(bytes) {
            Ok(text) => text,
            Err(fault) => return (Self::default(), Some(fault)),
        };
        let yaml = Yaml::front_matter(&text);
        let fault = match &yaml {
            Some(yaml) => yaml.diagnostics.first().cloned(),
            None => Some(Diagnostic::new(
                1,
                "it has no front matter",
                "Start the file with the task's id, title and status, between two lines of ---.",
            )),
        };
        let keys = yaml.map(|yaml| yaml.root).unwrap_or_default();
        let (word, words) = (|key| word(&keys, key), |key| words(&keys, key));
        let day = |key| day_in(keys.text(key)?.value);
        let line_of = |key| keys.entry(key).map_or(1, |entry| entry.line);
        let located = |key, value| Located { value, line: line_of(key) };
        let title = word("title");
        let task = Self {
            id: word("id").map(|id| id.to_uppercase()),
            status: word("status").map(|status| located("status", status)),
            assignee: words("assignee").first().map(|name| name.trim_start_matches('@').to_owned()),
            labels: words("labels"),
            milestone: word("milestone"),
            priority: word("priority").map(|priority| priority.to_lowercase()),
            ordinal: word("ordinal").and_then(|ordinal| ordinal.parse().ok()),
            due: day("due_date"),
            last_changed: ["completed_date", "updated_date", "created_date"]
                .into_iter()
                .find_map(day),
            parent: word("parent_task_id"),
            dependencies: words("dependencies")
                .into_iter()
                .map(|id| located("dependencies", id))
                .collect(),
            criteria: CRITERIA.tally(&text),
            version: version::digest(body_of(&text).as_bytes()),
            title,
        };
        (task, markdown::unfinished_merge(&text).or(fault))
    }
}

/// Of a milestone, a document or a decision.
pub(super) fn title_in(bytes: &[u8]) -> Option<String> {
    word(&Yaml::front_matter(&Text::decode(bytes).ok()?)?.root, "title")
}

fn word(keys: &Map, key: &str) -> Option<String> {
    Some(one_line(keys.text(key)?.value))
}

fn words(keys: &Map, key: &str) -> Vec<String> {
    keys.texts(key).into_iter().flat_map(|found| found.value).map(one_line).collect()
}

/// Old files have the day first, and only two digits for the year.
fn day_in(text: &str) -> Option<Date> {
    match When::find(text, None)? {
        When::Day(day) => Some(day),
        When::Ambiguous(old) => Date::strptime("%d-%m-%y", old.replace(['/', '.'], "-")).ok(),
    }
}

/// Without blank lines, which Backlog.md adds and removes when it saves.
fn body_of(text: &Text) -> String {
    let lines = text.lines().into_iter().map(str::trim_end).filter(|line| !line.is_empty());
    lines.skip(1).skip_while(|line| *line != "---").collect::<Vec<_>>().join("\n")
}
