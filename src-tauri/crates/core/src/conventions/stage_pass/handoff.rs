//! Keeping `HANDOFF.json` true when an operation changes what it says.

use baton_formats::handoff::{self, BlockerState, Handoff, NextSession, Update};
use baton_formats::id::{Id, Kind};
use baton_formats::status::Phase;
use baton_store::change::Edit;

use crate::base::error::{Error, Result};
use crate::conventions::stage_pass::layout::HANDOFF;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::ledger::questions;
use crate::model::role::Role;
use crate::workspace::project::Project;
use crate::workspace::saving::Draft;

/// A file that cannot be updated is left as it is, and does not hold the operation up.
pub(crate) fn update(project: &Project, draft: &mut Draft, update: Update) {
    match edit(project, &update) {
        Ok(Some(edit)) => draft.change.edits.push(edit),
        Ok(None) => draft
            .remarks
            .push(format!("{HANDOFF} belongs to another tool, so Baton has not changed it.")),
        Err(error) => {
            draft.remarks.push(format!("{} Baton has not changed the file.", error.message))
        }
    }
}

/// Like `update`, for operations that are no reason to create the file.
pub(crate) fn update_if_present(
    project: &Project,
    work: &Work,
    draft: &mut Draft,
    change: impl FnOnce(&mut Update),
) {
    if work.handoff.as_ref().is_some_and(|handoff| !handoff.is_foreign) {
        let mut derived = derived(work);
        change(&mut derived);
        update(project, draft, derived);
    }
}

/// The current plan and the blockers.
pub(crate) fn derived(work: &Work) -> Update {
    let mut update =
        Update { current_plan: work.current_plan().map(|(id, _)| id), ..Update::default() };
    questions::all(work)
        .for_each(|(file, blocker)| set_blocker(&mut update, &file.path, blocker.is_open));
    update
}

pub(crate) fn set_blocker(update: &mut Update, path: &str, is_open: bool) {
    let list = if questions::role(path) == Some(Role::Question) {
        &mut update.domain_blockers
    } else {
        &mut update.agent_inbox
    };
    list.retain(|blocker| blocker.path != path);
    list.push(BlockerState { path: path.to_owned(), is_open });
}

/// The open stage-plan that the file already names, or that follows on, or the first; else a new one.
pub(crate) fn next_after(work: &Work, ended: Option<Id>) -> NextSession {
    let named = work.handoff.as_ref().and_then(|handoff| handoff.next);
    let open = work.passes.iter().filter(|pass| {
        Some(pass.id) != ended && matches!(pass.phase(), Phase::Planned | Phase::Open)
    });
    let follows_on =
        |pass: &Pass| pass.plan().prev.as_ref().is_some_and(|prev| Some(prev.value) == ended);
    open.min_by_key(|pass| (Some(pass.id) != named, !follows_on(pass)))
        .map(|pass| session_for(work, pass))
        .unwrap_or_else(|| {
            let last = work.passes.last().map_or(0, |pass| pass.id.number);
            NextSession { id: Id::new(Kind::StagePlan, last + 1), planned: None }
        })
}

/// Another next session, if the file names one that is closed.
pub(crate) fn corrected_next(work: &Work) -> Option<NextSession> {
    let named = work.handoff.as_ref()?.next?;
    let is_over = work.passes_numbered(named).iter().any(Pass::is_closed);
    is_over.then(|| next_after(work, Some(named)))
}

pub(crate) fn session_for(work: &Work, pass: &Pass) -> NextSession {
    NextSession {
        id: pass.id,
        planned: Some((work.stage_number_of(pass), pass.plan().scope.clone())),
    }
}

fn edit(project: &Project, update: &Update) -> Result<Option<Edit>> {
    let before = project.read_if_present(HANDOFF)?;
    if before
        .as_deref()
        .is_some_and(|bytes| Handoff::read(bytes).is_ok_and(|handoff| handoff.is_foreign))
    {
        return Ok(None);
    }
    let after = handoff::edit(before.as_deref(), update)
        .map_err(|fault| Error::unreadable(HANDOFF, &fault))?;
    Ok(Some(Edit::new(HANDOFF, before, Some(after))))
}
