//! Each issue as an item. Until the export has caught up, a move that Baton made stands in for it.

use std::collections::HashMap;

use baton_formats::words::one_line;

use jiff::Timestamp;

use super::export::{Export, Issue};
use super::moves::status_after;
use crate::base::environment::{day_of, instant};
use crate::ledger::item_log::{self, ItemLog};
use crate::model::about::About;
use crate::model::column::Column;
use crate::model::item::{Item, ItemKey};
use crate::workspace::snapshot::Files;

/// The most urgent first.
pub(super) fn of(files: &Files, about: &About) -> Vec<Item> {
    let Some((file, export)) = Export::of(files) else { return Vec::new() };
    let by_id: HashMap<_, _> = export.issues.iter().map(|issue| (&issue.id, issue)).collect();
    let (key, has_logs) =
        (|id: &String| ItemKey::new(about.name, id), !files.below(item_log::FOLDER).is_empty());
    let item = |issue: &Issue| {
        let blank = Item::new(about, &issue.id, one_line(&issue.title), &file.path);
        let exported_as = format!("{} {}", issue.status, issue.updated);
        let last = has_logs.then(|| ItemLog::of(files, &blank).last()).flatten();
        let unexported =
            last.filter(|last| last.before.as_ref().is_some_and(|(_, seen)| *seen == exported_as));
        let status = unexported.and_then(|last| status_after(last.what)).unwrap_or(&issue.status);
        let until = issue
            .deferred_until
            .and_then(instant)
            .filter(|until| status == "open" && *until > Timestamp::now());
        let column = if until.is_some() { Column::Other } else { column_of(status) };
        // What holds up an issue holds up its parts.
        let family =
            std::iter::successors(Some(issue), |own| by_id.get(own.parent.as_ref()?).copied())
                .take(10);
        Item {
            column,
            status: Some(status.to_owned()),
            status_note: until.map(|until| format!("deferred until {}", day_of(until))),
            is_finished: column == Column::Done,
            is_blocked: status == "blocked",
            labels: issue.labels.clone(),
            owner: issue.assignee.clone(),
            priority: issue.priority.map(|priority| format!("P{priority}")),
            due: issue.due.and_then(instant).map(day_of),
            closed_on: issue
                .closed
                .and_then(instant)
                .map(day_of)
                .filter(|_| column == Column::Done),
            parent: issue.parent.as_ref().map(key),
            depends_on: family
                .flat_map(|own| &own.waits_for)
                .filter(|id| **id != issue.id && by_id.contains_key(id))
                .map(key)
                .collect(),
            line: issue.line,
            shares_file: true,
            version: issue.version.clone(),
            is_handed_in: column == Column::Review,
            exported_as: Some(exported_as),
            ..blank
        }
    };
    let mut issues = Vec::from_iter(&export.issues);
    issues.sort_by_key(|issue| issue.priority.unwrap_or(2));
    issues.into_iter().map(item).collect()
}

fn column_of(status: &str) -> Column {
    match status {
        "open" => Column::UpNext,
        "in_progress" | "hooked" | "blocked" => Column::InProgress,
        "closed" => Column::Done,
        own if own.contains("review") => Column::Review,
        _ => Column::Other,
    }
}
