//! A backlog's settings, and what its statuses mean. `onStatusChange` is a command, and is never read.

use baton_formats::Diagnostic;
use baton_formats::text::Text;
use baton_formats::words::{key, one_line};
use baton_formats::yaml::Yaml;
use serde::{Deserialize, Serialize};

use super::layout::{ROOT_SETTINGS, SETTINGS, USUAL_FOLDERS};
use crate::model::column::Column;
use crate::workspace::file::{Facts, File};
use crate::workspace::snapshot::Files;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Settings {
    pub project_name: Option<String>,
    pub folder: Option<String>,
    /// In the order of its columns; never empty.
    statuses: Vec<String>,
    default_status: Option<String>,
}

/// A folder of tasks, with the settings that hold for it.
pub(super) struct Backlog {
    pub folder: String,
    pub settings: Settings,
}

impl Facts for Settings {
    const NAME: &'static str = "backlog-settings";
}

impl Default for Settings {
    fn default() -> Self {
        let statuses = ["To Do", "In Progress", "Done"].map(str::to_owned).into();
        Self { project_name: None, folder: None, statuses, default_status: None }
    }
}

impl Settings {
    /// With its first fault. Backlog.md reads this file line by line, so only a fault in what
    /// Baton needs of it counts.
    pub fn read(bytes: &[u8]) -> (Self, Option<Diagnostic>) {
        let yaml = match Text::decode(bytes) {
            Ok(text) => Yaml::parse(&text),
            Err(fault) => return (Self::default(), Some(fault)),
        };
        let text = |keys: [&str; 2]| {
            keys.iter().find_map(|key| yaml.root.text(key)).map(|found| one_line(found.value))
        };
        let listed = yaml.root.texts("statuses").filter(|listed| !listed.value.is_empty());
        let is_list = yaml.root.get("statuses").is_some_and(|node| node.text().is_none());
        let fault = yaml.diagnostics.first().filter(|_| !is_list).cloned();
        let settings = Self {
            project_name: text(["project_name", "projectName"]),
            folder: text(["backlog_directory", "backlogDirectory"])
                .and_then(|path| baton_store::join("", &path.replace('\\', "/")))
                .filter(|path| !path.is_empty()),
            statuses: listed.filter(|_| is_list).map_or(Self::default().statuses, |listed| {
                listed.value.into_iter().map(one_line).collect()
            }),
            default_status: text(["default_status", "defaultStatus"]),
        };
        (settings, fault)
    }

    pub fn first(&self) -> &str {
        self.statuses.first().map_or("To Do", String::as_str)
    }

    /// The last status, unless a team has put Cancelled or the like after its Done. Accepted work
    /// must not be written down as that.
    pub fn done(&self) -> &str {
        let is_no_success = |status: &&String| {
            matches!(named_column(status), Some(Column::Superseded | Column::Other))
                || is_blocked(status)
        };
        let named = self
            .statuses
            .iter()
            .rev()
            .find(|status| !is_no_success(status))
            .filter(|status| ["done", "complete", "completed"].contains(&key(status).as_str()));
        named.or(self.statuses.last()).map_or("Done", String::as_str)
    }

    pub fn is_done(&self, status: &str) -> bool {
        is_same(status, self.done())
    }

    /// The status of work under way, if the board has a column for that.
    pub fn under_way(&self) -> Option<&str> {
        self.under_way_at().map(|at| self.statuses[at].as_str())
    }

    pub fn cancelled(&self) -> Option<&str> {
        self.statuses
            .iter()
            .map(String::as_str)
            .find(|status| self.column_of(Some(status)) == Column::Superseded)
    }

    pub fn column_of(&self, status: Option<&str>) -> Column {
        let Some(status) = status else { return Column::UpNext };
        let position = self.statuses.iter().position(|known| is_same(known, status));
        match (named_column(status), position) {
            _ if self.is_done(status) => Column::Done,
            (Some(Column::Superseded), _) => Column::Superseded,
            (_, None) => Column::Other,
            (_, Some(0)) => Column::UpNext,
            (Some(column), _) => column,
            (None, Some(at)) if self.under_way_at().is_none_or(|start| at < start) => {
                Column::UpNext
            }
            (None, _) => Column::InProgress,
        }
    }

    fn under_way_at(&self) -> Option<usize> {
        let is_default = |status: &str| {
            self.default_status.as_ref().is_some_and(|default| is_same(default, status))
        };
        let middle = || {
            (1..self.statuses.len().saturating_sub(1)).map(|at| (at, self.statuses[at].as_str()))
        };
        let named = middle().find(|(_, status)| {
            named_column(status) == Some(Column::InProgress) && !is_blocked(status)
        });
        let unnamed =
            || middle().find(|(_, status)| named_column(status).is_none() && !is_default(status));
        named.or_else(unnamed).map(|(at, _)| at)
    }
}

/// The folder that the root's settings name, or else the usual ones.
pub(super) fn backlogs(files: &Files) -> Vec<Backlog> {
    let at_root = files.file(ROOT_SETTINGS).and_then(File::reading::<Settings>);
    let folders = match at_root.and_then(|settings| settings.folder.as_deref()) {
        Some(folder) => vec![folder],
        None => USUAL_FOLDERS.into(),
    };
    let backlog = |folder: &str| {
        let own =
            SETTINGS.iter().find_map(|name| files.file(&format!("{folder}/{name}"))?.reading());
        Backlog {
            folder: folder.to_owned(),
            settings: at_root.or(own).cloned().unwrap_or_default(),
        }
    };
    folders.into_iter().map(backlog).collect()
}

pub(super) fn is_blocked(status: &str) -> bool {
    key(status).starts_with("blocked")
}

/// Teams name their own statuses, mostly with these words.
fn named_column(status: &str) -> Option<Column> {
    const WORDS: [(Column, &[&str]); 5] = [
        (
            Column::Superseded,
            &["cancel", "wontdo", "wontfix", "rejected", "abandoned", "dropped", "duplicate"],
        ),
        (Column::Review, &["review", "qa", "testing", "verif", "done"]),
        (Column::InProgress, &["progress", "doing", "wip", "active", "blocked"]),
        (Column::Other, &["hold", "deferred", "parked", "icebox"]),
        (Column::UpNext, &["todo", "ready", "backlog", "planned", "next", "triage"]),
    ];
    let status = key(status);
    WORDS
        .iter()
        .find(|(_, words)| words.iter().any(|word| status.contains(word)))
        .map(|(column, _)| *column)
}

fn is_same(one: &str, other: &str) -> bool {
    let letters = |text: &'_ str| -> String {
        text.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
    };
    one.eq_ignore_ascii_case(other) || letters(one) == letters(other)
}
