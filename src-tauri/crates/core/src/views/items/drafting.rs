//! What every move of an item needs: the other tool's lock, a state that allows it, and its commit.

use baton_store::change::Change;
use baton_store::folder_lock::FolderLock;

use crate::base::error::{Error, ErrorKind, Result};
use crate::contract::moves::{Step, Waiver};
use crate::ledger::item_log::{self, LoggedMove, MoveKind};
use crate::ledger::recent_commits::Recent;
use crate::model::item::Item;
use crate::registry;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode};

/// The tool may have written while Baton waited for it, so the file is read again.
pub(super) fn lock_out_its_tool(
    project: &Project,
    target: &str,
    mode: Mode,
) -> Result<Vec<FolderLock>> {
    let Some(item) = super::find(project, target).ok().filter(|_| mode == Mode::Save) else {
        return Ok(Vec::new());
    };
    let locks = project.lock_out_tools(&[&item.file])?;
    if !locks.is_empty() {
        project.refresh_paths(&[&item.file]);
    }
    Ok(locks)
}

/// The convention's own edits, with what every step needs besides.
pub(super) fn draft(project: &Project, item: &Item, step: &Step) -> Result<Draft> {
    let convention = registry::of(item);
    let mut draft = convention.plan(project, item, step)?;
    if !convention.about().is_foreign {
        return Ok(draft);
    }
    let (verb, what, note, waiver) = match *step {
        Step::Start => (
            "start",
            Some(MoveKind::Start)
                .filter(|_| item.is_started_by_log() || item.exported_as.is_some()),
            None,
            None,
        ),
        Step::SendBack { note } => ("send back", Some(MoveKind::SendBack), Some(note), None),
        Step::Close { note, waiver } => ("close", Some(MoveKind::Close), note, waiver),
        Step::Tick { is_ticked, .. } => {
            (if is_ticked { "tick" } else { "untick" }, None, None, None)
        }
        Step::Cancel { is_cancelled: false, reason } => {
            ("reopen", Some(MoveKind::Restore), Some(reason), None)
        }
        Step::Cancel { reason, .. } => {
            let is_told = !draft.change.edits.is_empty() || !draft.programs.is_empty();
            let untold = format!(
                "{} has no status for this, so only Baton shows it as cancelled.",
                convention.about().title
            );
            draft.remarks.extend((!is_told).then_some(untold));
            (
                "cancel",
                Some(if is_told { MoveKind::Cancel } else { MoveKind::SetAside }),
                Some(reason),
                None,
            )
        }
        Step::Judge { .. } => return Ok(draft),
    };
    describe(project, item, &mut draft.change, verb, what, (note, waiver))?;
    Ok(draft)
}

/// Gives the change its message and, if it is a move of some kind, its entry in the item's log.
pub(super) fn describe(
    project: &Project,
    item: &Item,
    change: &mut Change,
    verb: &str,
    what: Option<MoveKind>,
    (note, waiver): (Option<&str>, Option<&Waiver>),
) -> Result<()> {
    change.subject = format!("[{}] {verb}: {}", item.id, item.title);
    change.body.extend(note.iter().flat_map(|note| note.lines()).map(|line| format!("> {line}")));
    change.body.extend(waiver.into_iter().flat_map(Waiver::lines));
    if what == Some(MoveKind::SendBack) {
        let snapshot = project.snapshot();
        change.body.push(Recent::of(&snapshot).review_mark(&snapshot, &item.key));
    }
    let logged = what.map(|what| LoggedMove {
        what,
        by: project.actor(),
        at: project.environment.now(),
        version: item.version.clone(),
        tasks: item.tasks,
        note: note.map(|note| note.trim().to_owned()),
        waived: waiver.map(|waiver| waiver.rules.clone()).unwrap_or_default(),
        reason: waiver.map(|waiver| waiver.reason.clone()),
        before: item.status.clone().zip(item.exported_as.clone()),
    });
    change.edits.extend(logged.map(|logged| item_log::append(project, item, &logged)).transpose()?);
    Ok(())
}

pub(super) fn require_readable(item: &Item) -> Result<()> {
    let refusal =
        |fault| Error { kind: ErrorKind::Refused, ..Error::unreadable(&item.file, fault) };
    item.fault.as_ref().map_or(Ok(()), |fault| Err(refusal(fault)))
}

pub(super) fn require_open(item: &Item) -> Result<()> {
    const UNREVIEWED: &str = "No one has reviewed it yet. A person can accept it or send it back. \
        On the command line, accept it with `baton item accept`.";
    require_readable(item)?;
    if item.is_closed() {
        let message = format!("{} is already closed.", item.id);
        let hint = match item.is_unreviewed {
            true => UNREVIEWED.to_owned(),
            false if !item.is_finished && registry::of(item).about().is_foreign => {
                "To continue the work, reopen it first.".to_owned()
            }
            false => {
                format!(
                    "Create a new {} for any further work.",
                    registry::of(item).about().item.one
                )
            }
        };
        return Err(Error::conflict("already-closed", message, hint));
    }
    Ok(())
}

pub(super) fn require_unchanged(project: &Project, item: &Item, seen: Option<&str>) -> Result<()> {
    seen.is_none_or(|seen| seen == registry::of(item).version(project, item))
        .then_some(())
        .ok_or_else(|| {
            let message = format!("{} changed while you were looking at it.", item.id);
            Error::conflict(
                "changed",
                message,
                "Nothing was saved. Look at what has changed, then try again.",
            )
        })
}
