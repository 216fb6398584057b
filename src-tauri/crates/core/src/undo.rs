//! Taking back Baton's last change, with a new commit.

use baton_store::change::{Change, interrupted, last_undoable};

use crate::history::UNDONE;
use crate::{Error, Mode, Project, Result, Saved};

/// Undoes `operation`, or else the newest change made in this working tree.
pub fn undo(project: &Project, operation: Option<&str>, mode: Mode) -> Result<Saved> {
    let writer = project.writer(mode)?;
    let repo = project.repo()?;
    // After a crash, the change to take back is the half-made one, and no earlier one with it.
    let half_made =
        writer.as_ref().map_or_else(|| interrupted(&repo), |writer| writer.rolled_back.clone());
    if let (Some(subject), None) = (half_made, operation) {
        let remarks = vec![
            "It had been interrupted before its commit, so only its files are restored.".to_owned(),
        ];
        return Ok(Saved {
            subject: subject_for(&subject),
            remarks,
            dry_run: writer.is_none(),
            ..Saved::default()
        });
    }
    let undoable = last_undoable(&repo, operation).ok_or_else(|| {
        Error::refused(
            "nothing-to-undo",
            "There is nothing to undo.",
            "Baton can undo the changes that it made in this folder, on this branch.",
        )
    })?;
    if undoable.edits.is_empty() {
        let message = format!("The last change cannot be undone: {}", undoable.subject);
        return Err(Error::refused(
            "final",
            message,
            "Reviews, decisions and actions stay on record, so correct one with a new one.",
        ));
    }
    let change = Change {
        subject: subject_for(&undoable.subject),
        edits: undoable.edits,
        undoes: Some(undoable.operation),
        ..Change::default()
    };
    project.save_with(writer.as_ref(), change.into())
}

/// `[SP-003] close: title` becomes `[SP-003] undo close: title`.
fn subject_for(undone: &str) -> String {
    undone
        .split_once("] ")
        .map_or_else(|| format!("undo: {undone}"), |(tag, rest)| format!("{tag}{UNDONE}{rest}"))
}
