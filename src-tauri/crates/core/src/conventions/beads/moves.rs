//! Moving an issue through `bd`. An edit of the export would be lost.

use baton_store::change::{Change, Edit};
use baton_store::process;

use crate::base::error::{Error, Result};
use crate::contract::moves::Step;
use crate::contract::usual;
use crate::ledger::item_log::{ItemLog, MoveKind};
use crate::model::item::Item;
use crate::model::text::EditableText;
use crate::workspace::saving::Draft;

const PROGRAM: &str = "bd";
const UNDER_WAY: &str = "in_progress";
const CLOSED: &str = "closed";

/// Why its cards cannot be moved.
pub(super) fn obstacle(item: &Item) -> Option<&'static str> {
    if item.location.as_ref().is_some_and(|location| location.worktree.is_none()) {
        return Some("Beads' database is not on this branch, so Baton can only show the issue.");
    }
    missing_program()
}

pub(super) fn missing_program() -> Option<&'static str> {
    (!process::is_installed(PROGRAM)).then_some(
        "Issues can only be changed with Beads' own program, bd, which is not installed on this \
         computer.",
    )
}

pub(super) fn status_after(what: MoveKind) -> Option<&'static str> {
    match what {
        MoveKind::Start | MoveKind::SendBack => Some(UNDER_WAY),
        MoveKind::Close | MoveKind::Cancel => Some(CLOSED),
        MoveKind::Restore => Some("open"),
        MoveKind::HandIn | MoveKind::SetAside | MoveKind::Unknown => None,
    }
}

pub(super) fn plan(item: &Item, step: &Step) -> Result<Draft> {
    let programs = match *step {
        Step::Start => to_status(item, UNDER_WAY, "", false)?,
        Step::SendBack { note } => to_status(item, UNDER_WAY, note, false)?,
        Step::Close { note, waiver } => {
            let reason = note.or(waiver.map(|waiver| waiver.reason.as_str()));
            to_status(
                item,
                CLOSED,
                reason.filter(|reason| !reason.trim().is_empty()).unwrap_or("Accepted in Baton"),
                waiver.is_some(),
            )?
        }
        Step::Cancel { is_cancelled: true, reason } => {
            to_status(item, CLOSED, &format!("Cancelled: {reason}"), true)?
        }
        Step::Cancel { reason, .. } => to_status(item, "open", reason, false)?,
        Step::Tick { .. } | Step::Judge { .. } => return Err(usual::unknown_step(item)),
    };
    let along_with = Vec::from_iter(programs.first().map(|_| item.file.clone()));
    Ok(Draft { programs, ..Change { along_with, ..Change::default() }.into() })
}

/// An undo takes the last move off the log, and a redo puts it back.
pub(super) fn follow_undo(item: &Item, log: &Edit, draft: &mut Draft) -> Result<()> {
    let moves = |bytes: &Option<Vec<u8>>| {
        bytes
            .as_deref()
            .and_then(|bytes| ItemLog::read(bytes).ok())
            .map(|log| log.moves)
            .unwrap_or_default()
    };
    let (now, then) = (moves(&log.before), moves(&log.after));
    let status = match then.len() < now.len() {
        true => now.last().and_then(|undone| Some(undone.before.as_ref()?.0.as_str())),
        false => then.last().and_then(|redone| status_after(redone.what)),
    };
    if let Some(status) = status {
        draft.programs = to_status(item, status, "Restored in Baton", true)?;
        draft.change.along_with.extend(draft.programs.first().map(|_| item.file.clone()));
    }
    Ok(())
}

pub(super) fn set_texts(item: &Item, texts: &[EditableText]) -> Draft {
    let flags = texts
        .iter()
        .map(|text| format!("--{}={}", text.name.trim_end_matches("_criteria"), text.text));
    let words = Vec::from_iter(std::iter::once("update".to_owned()).chain(flags));
    let programs = vec![command(item, &Vec::from_iter(words.iter().map(String::as_str)))];
    Draft { programs, ..Change { along_with: vec![item.file.clone()], ..Change::default() }.into() }
}

pub(super) fn require_program(item: &Item) -> Result<()> {
    obstacle(item).map_or(Ok(()), |why| {
        let message = format!("Baton cannot change {}. {why}", item.id);
        Err(Error::refused("read-only", message, "Change the issue where Beads is set up."))
    })
}

/// The ID comes after `--`, and each text is joined to its flag, so that neither can pass for an option.
fn command(item: &Item, words: &[&str]) -> Vec<String> {
    [&[PROGRAM], words, &["--", &item.id]].concat().into_iter().map(str::to_owned).collect()
}

fn to_status(item: &Item, status: &str, reason: &str, is_forced: bool) -> Result<Vec<Vec<String>>> {
    let was = item.status.as_deref().unwrap_or_default();
    if was == status {
        return Ok(Vec::new());
    }
    require_program(item)?;
    let line = |words: &[&str]| command(item, words);
    let reason = format!("--reason={reason}");
    if status == CLOSED {
        return Ok(vec![line(&["close", &reason, "--force"][..2 + usize::from(is_forced)])]);
    }
    let reopen = (was == CLOSED).then(|| line(&["reopen", &reason]));
    let update = (was != CLOSED || status != "open")
        .then(|| line(&["update", &format!("--status={status}")]));
    Ok(reopen.into_iter().chain(update).collect())
}
