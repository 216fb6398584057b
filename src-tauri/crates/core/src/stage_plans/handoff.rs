//! Bringing `HANDOFF.json` up to date when a pass ends.

use baton_formats::handoff::{self, BlockerState, Handoff, LastSession, NextSession, Update};
use baton_formats::id::{Id, Kind};
use baton_formats::status::Phase;
use baton_store::change::{Change, Edit};

use crate::layout::{self, HANDOFF, Role};
use crate::saving::Draft;
use crate::snapshot::{Pass, Snapshot};
use crate::{Error, Project, Result};

pub(super) fn after_close(
    project: &Project,
    snapshot: &Snapshot,
    pass: &Pass,
    change: Change,
) -> Draft {
    let last = LastSession {
        id: pass.id,
        closed_at: project.environment.today().to_string(),
        scope: pass.plan.scope.clone(),
    };
    with_update(
        project,
        change,
        Update { last: Some(last), next: Some(next_after(snapshot, pass)), ..derived(snapshot) },
    )
}

/// Changes the file only if it would now send the next agent to a superseded stage-plan.
pub(super) fn after_supersede(
    project: &Project,
    snapshot: &Snapshot,
    pass: &Pass,
    successor: &Pass,
    change: Change,
) -> Draft {
    if snapshot.handoff.as_ref().is_none_or(|handoff| handoff.next != Some(pass.id)) {
        return Draft { change, remarks: Vec::new() };
    }
    let next =
        if successor.is_closed() { next_after(snapshot, pass) } else { session_for(successor) };
    with_update(project, change, Update { next: Some(next), ..derived(snapshot) })
}

/// A file that cannot be updated is left as it is, and does not hold the pass up.
fn with_update(project: &Project, mut change: Change, update: Update) -> Draft {
    let remark = match edit(project, &update) {
        Ok(Some(edit)) => {
            change.edits.push(edit);
            None
        }
        Ok(None) => Some(format!("{HANDOFF} belongs to another tool, so it is left alone.")),
        Err(error) => Some(format!("{} It is left as it is.", error.message)),
    };
    Draft { change, remarks: remark.into_iter().collect() }
}

fn edit(project: &Project, update: &Update) -> Result<Option<Edit>> {
    let before = project.folder.read(HANDOFF, baton_formats::MAX_PARSED_BYTES + 1)?;
    if before
        .as_deref()
        .is_some_and(|bytes| Handoff::read(bytes).is_ok_and(|handoff| handoff.is_foreign))
    {
        return Ok(None);
    }
    let after = handoff::edit(before.as_deref(), update)
        .map_err(|fault| Error::unreadable(HANDOFF, &fault))?;
    Ok(Some(Edit { path: HANDOFF.to_owned(), before, after: Some(after) }))
}

fn derived(snapshot: &Snapshot) -> Update {
    let blockers = |role: Role| {
        let files = snapshot
            .files
            .iter()
            .filter_map(|file| Some((file, file.blocker()?)))
            .filter(|(file, _)| layout::role(&file.path) == role);
        files
            .map(|(file, blocker)| BlockerState {
                path: file.path.clone(),
                is_open: blocker.is_open,
            })
            .collect()
    };
    Update {
        current_plan: snapshot.current_plan().map(|(id, _)| id),
        domain_blockers: blockers(Role::Question),
        agent_inbox: blockers(Role::AgentNote),
        ..Update::default()
    }
}

/// The open stage-plan that the file already names, or that follows on, or the first; else a new one.
fn next_after(snapshot: &Snapshot, ended: &Pass) -> NextSession {
    let named = snapshot.handoff.as_ref().and_then(|handoff| handoff.next);
    let open = snapshot
        .passes
        .iter()
        .filter(|pass| pass.id != ended.id && matches!(pass.phase(), Phase::Planned | Phase::Open));
    let follows_on =
        |pass: &Pass| pass.plan.prev.as_ref().is_some_and(|prev| prev.value == ended.id);
    open.min_by_key(|pass| (Some(pass.id) != named, !follows_on(pass)))
        .map(session_for)
        .unwrap_or_else(|| {
            let last = snapshot.passes.last().map_or(0, |pass| pass.id.number);
            NextSession { id: Id::new(Kind::StagePlan, last + 1), planned: None }
        })
}

fn session_for(pass: &Pass) -> NextSession {
    NextSession {
        id: pass.id,
        planned: Some((pass.plan.stage.as_ref().map(|stage| stage.value), pass.plan.scope.clone())),
    }
}
