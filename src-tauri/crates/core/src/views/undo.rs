//! Taking back Baton's last change, with a new commit.

use std::sync::Arc;

use baton_store::change::{
    Change, Undoable, interrupted, last_redoable_by, last_undoable, last_undoable_by,
};
use baton_store::git::Repo;
use serde::Serialize;
use specta::Type;

use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::ledger::elsewhere::Elsewhere;
use crate::ledger::item_log;
use crate::ledger::item_writes::held_by_another;
use crate::ledger::items::Items;
use crate::registry;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved, SavedFile, describe};

/// What an undo would take back.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct LastChange {
    pub operation: String,
    pub subject: String,
    /// The files that it would restore or delete; none if the change is final.
    pub files: Vec<SavedFile>,
}

/// The newest change of whoever acts, in this working tree.
pub fn last_change(project: &Project) -> Option<LastChange> {
    let own = chosen(project, &project.repo().ok()?, None)?;
    let Undoable { operation, subject, edits } =
        made_elsewhere(project, &own).map_or(own, |(_, real)| real);
    let files = describe(Change { edits, ..Change::default() }, Vec::new(), Vec::new()).files;
    Some(LastChange { operation, subject, files })
}

/// Makes again what the newest undo of whoever acts took back.
pub fn redo(project: &Project, mode: Mode) -> Result<Saved> {
    let undone = last_redoable_by(&project.repo()?, &project.author()).ok_or_else(|| {
        Error::refused(
            "nothing-to-redo",
            "There is nothing to redo.",
            "Baton can redo what you undid in this folder, on this branch.",
        )
    })?;
    undo(project, Some(&undone.operation), mode)
}

/// Undoes `operation`, or else the newest change of whoever acts, in this working tree.
pub fn undo(project: &Project, operation: Option<&str>, mode: Mode) -> Result<Saved> {
    let repo = project.repo();
    let noted = repo.as_ref().ok().and_then(|repo| chosen(project, repo, operation));
    if let Some((there, real)) = noted.and_then(|noted| made_elsewhere(project, &noted)) {
        return undo(&there, Some(&real.operation), mode).inspect(|_| project.refresh_git());
    }
    // Other tools' locks are always taken before Baton's own.
    let foreseen = repo
        .as_ref()
        .ok()
        .and_then(|repo| chosen(project, repo, operation))
        .filter(|_| mode == Mode::Save);
    let paths: Vec<_> =
        foreseen.iter().flat_map(|change| &change.edits).map(|edit| edit.path.as_str()).collect();
    let _locks = project.lock_out_tools(&paths)?;
    let (writer, repo) = (project.writer(mode)?, repo?);
    // After a crash, the change to take back is the half-made one, and no earlier one with it.
    let half_made =
        writer.as_ref().map_or_else(|| interrupted(&repo), |writer| writer.rolled_back.clone());
    if let (Some(subject), None) = (half_made, operation) {
        let remarks = vec![
            "That change was interrupted before it was committed, so only its files have been \
             restored."
                .to_owned(),
        ];
        return Ok(Saved {
            subject: subject_for(&subject),
            remarks,
            dry_run: writer.is_none(),
            ..Saved::default()
        });
    }
    let undoable = chosen(project, &repo, operation).ok_or_else(|| {
        Error::refused(
            "nothing-to-undo",
            "There is nothing to undo.",
            "Baton can undo the changes that you made with it in this folder, on this branch.",
        )
    })?;
    if undoable.edits.is_empty() {
        let message = format!("The last change cannot be undone: {}", undoable.subject);
        return Err(Error::refused(
            "final",
            message,
            "Reviews, decisions, actions and merges stay on record. To correct one of them, make a \
             new one.",
        ));
    }
    let items = Items::of(project);
    for item in undoable.edits.iter().filter_map(|edit| items.at(&edit.path)) {
        held_by_another(project, &item.name)?.map_or(Ok(()), Err)?;
    }
    let change = Change {
        subject: subject_for(&undoable.subject),
        edits: undoable.edits.clone(),
        undoes: Some(undoable.operation),
        ..Change::default()
    };
    let mut draft = Draft::from(change);
    for log in undoable.edits.iter().filter(|edit| paths::is_within(&edit.path, item_log::FOLDER)) {
        if let Some(item) = items.all.iter().find(|item| item_log::path_of(&item.key) == log.path) {
            registry::of(item).follow_undo(project, item, log, &mut draft)?;
        }
    }
    project.save_with(writer.as_ref(), draft)
}

/// The change itself and its project, where this journal only notes that it was made.
fn made_elsewhere(project: &Project, noted: &Undoable) -> Option<(Arc<Project>, Undoable)> {
    let elsewhere = noted.edits.is_empty().then(|| Elsewhere::of(project))?;
    let mut places = elsewhere.places();
    places.find_map(|place| {
        let real =
            last_undoable(&Repo::discover(&place.folder(project)?).ok()?, Some(&noted.operation))?;
        (!real.edits.is_empty()).then_some((place.open(project).ok()?, real))
    })
}

/// A visitor takes back only their own last change.
fn chosen(project: &Project, repo: &Repo, operation: Option<&str>) -> Option<Undoable> {
    if crate::base::visitor::name().is_some() && operation.is_some() {
        let author = project.author();
        let own = [last_undoable_by(repo, &author), last_redoable_by(repo, &author)];
        own.into_iter().flatten().find(|change| Some(change.operation.as_str()) == operation)
    } else if operation.is_some() {
        last_undoable(repo, operation)
    } else {
        last_undoable_by(repo, &project.author())
    }
}

/// `[SP-003] close: title` becomes `[SP-003] undo close: title`, and that `[SP-003] redo close: title`.
fn subject_for(undone: &str) -> String {
    let Some((tag, rest)) = undone.split_once("] ") else { return format!("undo: {undone}") };
    match rest.strip_prefix("undo ") {
        Some(rest) => format!("{tag}] redo {rest}"),
        None => format!("{tag}] undo {}", rest.strip_prefix("redo ").unwrap_or(rest)),
    }
}
