//! Moving a task. Its file keeps its name and place, and only the values in question change.

use std::time::Duration;

use baton_formats::rewriting;
use baton_formats::yaml::Editor;
use baton_store::change::{Change, Edit};

use super::settings::{self, Backlog};
use super::{criteria, layout};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::contract::moves::Step;
use crate::contract::usual;
use crate::model::column::Column;
use crate::model::field::{Field, Values};
use crate::model::item::Item;
use crate::workspace::project::Project;
use crate::workspace::reader::ToolLock;
use crate::workspace::saving::Draft;
use crate::workspace::snapshot::Files;

pub(super) const CLEARED: &str =
    "Backlog.md has removed this task from its board. Create a new task for any further work.";

pub(super) fn plan(project: &Project, item: &Item, step: &Step) -> Result<Draft> {
    let backlog = backlog_of(&project.snapshot(), &item.file);
    let settings = backlog.map(|backlog| backlog.settings).unwrap_or_default();
    let stated = settings.column_of(item.status.as_deref());
    let status = match *step {
        Step::Tick { path, line, is_ticked } => return usual::tick(project, path, line, is_ticked),
        Step::Judge { .. } => return Err(usual::unknown_step(item)),
        Step::Cancel { is_cancelled: true, .. } => settings.cancelled(),
        Step::Cancel { .. } => (stated == Column::Superseded).then(|| settings.first()),
        Step::Close { .. } => (item.column != Column::Done).then(|| settings.done()),
        Step::SendBack { .. } if layout::is_completed(&item.file) => {
            return Err(Error::refused(
                "already-closed",
                format!("{} cannot be sent back.", item.id),
                CLEARED,
            ));
        }
        Step::SendBack { .. } if stated == Column::InProgress => None,
        Step::SendBack { .. } => Some(settings.under_way().unwrap_or(settings.first())),
        Step::Start => Some(settings.under_way().ok_or_else(|| {
            let message = format!(
                "{} cannot be started: this backlog has no status for work in progress.",
                item.id
            );
            Error::refused(
                "no-status",
                message,
                "Add such a status to `statuses` in Backlog.md's settings.",
            )
        })?),
    };
    let edits =
        status.map(|status| with_values(project, &item.file, &[("status", status)])).transpose()?;
    let along_with = vec![item.file.clone()];
    Ok(Change { edits: edits.into_iter().collect(), along_with, ..Change::default() }.into())
}

pub(super) fn set_fields(project: &Project, item: &Item, values: &mut Values) -> Result<Vec<Edit>> {
    let key = |field| match field {
        Field::Title => "title",
        Field::Priority => "priority",
        Field::Due => "due_date",
        Field::Owner => "assignee",
    };
    let all = std::mem::take(values);
    Ok(vec![with_values(
        project,
        &item.file,
        &Vec::from_iter(all.iter().map(|(field, value)| (key(*field), value.as_str()))),
    )?])
}

/// Backlog.md locks each task by itself while it saves it.
pub(super) fn lock_for(files: &Files, path: &str) -> Option<ToolLock> {
    let id = layout::id_in_name(path).filter(|_| layout::is_task(path))?.to_lowercase();
    let path = files
        .folder
        .real_path(&format!("{}/.locks/task-{id}", backlog_of(files, path)?.folder))
        .ok()?;
    Some(ToolLock {
        path: files.folder.root().join(path),
        stale: Duration::from_secs(10),
        content: None,
    })
}

fn backlog_of(files: &Files, path: &str) -> Option<Backlog> {
    settings::backlogs(files).into_iter().find(|backlog| paths::is_within(path, &backlog.folder))
}

/// Backlog.md reads a criterion only with its number, and only between its markers.
pub(super) fn tidy(project: &Project, path: &str, before: &[u8], edited: &[u8]) -> Result<Vec<u8>> {
    let body = |bytes| rewriting::editable(bytes).map_err(|fault| Error::unreadable(path, &fault));
    let (old, mut new) = (body(before)?, body(edited)?);
    if criteria::has_unpaired_marker(&new) && !criteria::has_unpaired_marker(&old) {
        let message = format!("This edit would remove a marker that Backlog.md needs in {path}.");
        return Err(Error::refused(
            "marker-removed",
            message,
            "Put back the line that begins with “<!--”.",
        ));
    }
    for list in [criteria::CRITERIA, criteria::DEFINITION_OF_DONE] {
        new = list.renumbered(&old, &new);
    }
    let bytes =
        rewriting::rewritten(edited, &new).map_err(|fault| Error::unreadable(path, &fault))?;
    set_values(project, path, &bytes, &[])
}

fn with_values(project: &Project, path: &str, values: &[(&str, &str)]) -> Result<Edit> {
    let before = project.read(path)?;
    let after = set_values(project, path, &before, values)?;
    Ok(Edit::new(path, Some(before), Some(after)))
}

fn set_values(
    project: &Project,
    path: &str,
    bytes: &[u8],
    values: &[(&str, &str)],
) -> Result<Vec<u8>> {
    // Backlog.md keeps its times in UTC.
    let now = project.environment.now().strftime("%Y-%m-%d %H:%M").to_string();
    let edited = Editor::open_front_matter(bytes).and_then(|mut editor| {
        for (key, value) in values {
            let (after, name) = (["status", "title", "id"], format!("@{value}"));
            match *key {
                "assignee" => {
                    editor.set_list(key, &[name.as_str()][..usize::from(!value.is_empty())], &after)
                }
                _ => editor.set(key, value, &after),
            }?;
        }
        editor.set("updated_date", &now, &["created_date", "assignee", "status"])?;
        Ok(editor.into_bytes())
    });
    edited.map_err(|fault| Error::unreadable(path, &fault))
}
