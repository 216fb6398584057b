//! The next stage-plan or plan number, taken so that no other process or worktree gets it too.

use baton_formats::id::{Id, Kind};
use baton_store::git::claims;

use crate::snapshot::Snapshot;
use crate::{Mode, Project, Result, layout};

/// A dry run only looks.
pub(crate) fn claim(project: &Project, snapshot: &Snapshot, kind: Kind, mode: Mode) -> Result<Id> {
    let (repo, folder) = (project.repo()?, folder_of(kind));
    let highest = |names: &[String]| {
        names
            .iter()
            .filter_map(|name| Id::leading(kind, name))
            .map(|(id, _)| id.number)
            .max()
            .unwrap_or(0)
    };
    // Agents also write these files by hand, and claim nothing.
    let mut elsewhere: Vec<_> = repo
        .other_worktrees()
        .iter()
        .flat_map(|worktree| worktree.folder.names_in(folder))
        .collect();
    elsewhere.extend(repo.names_on_other_branches(folder));
    let here = match kind {
        Kind::Plan => snapshot.plans.keys().next_back().copied(),
        _ => snapshot
            .passes
            .last()
            .map(|pass| pass.id)
            .max(snapshot.artifacts.keys().next_back().copied().flatten()),
    };
    let floor = highest(&elsewhere).max(here.map_or(0, |id| id.number));
    let next = |taken: &[String]| Id::new(kind, highest(taken).max(floor) + 1);
    match mode {
        Mode::DryRun => Ok(next(&claims::claimed(&repo, folder)?)),
        Mode::Save => Ok(Id::new(
            kind,
            highest(&[claims::claim(&repo, folder, |taken| next(taken).to_string())?]),
        )),
    }
}

/// If this fails, a number is skipped, which harms nothing.
pub(crate) fn release(project: &Project, ids: &[Id]) {
    for id in ids {
        let _ =
            project.repo().map(|repo| claims::release(&repo, folder_of(id.kind), &id.to_string()));
    }
}

fn folder_of(kind: Kind) -> &'static str {
    if kind == Kind::Plan { layout::PLANS } else { layout::STAGE_PLANS }
}
