//! The next stage-plan or plan number, taken so that no other process or worktree gets it too.

use baton_formats::id::{Id, Kind};
use baton_store::git::{Repo, claims};

use crate::snapshot::Snapshot;
use crate::{Error, Mode, Project, Result, layout};

const PROVISIONAL: &str = "provisional-numbers";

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
    if mode == Mode::DryRun {
        return Ok(next(&claims::claimed(&repo, folder)?));
    }
    match claims::claim(&repo, folder, |taken| next(taken).to_string()).map_err(Error::from) {
        Err(error) if error.is_offline() && kind == Kind::StagePlan => {
            let id = next(&claims::claimed(&repo, folder)?);
            repo.set_note(PROVISIONAL, &format!("{}{id}\n", repo.note(PROVISIONAL)))?;
            Ok(id)
        }
        claimed => Ok(Id::new(kind, highest(&[claimed?]))),
    }
}

/// The numbers that were taken offline, which somebody else may have too.
pub(crate) fn provisional(repo: &Repo) -> Vec<Id> {
    repo.note(PROVISIONAL).lines().filter_map(|line| Id::named_by(Kind::StagePlan, line)).collect()
}

/// What to say about those of `ids` that are provisional.
pub(crate) fn remarks(project: &Project, ids: &[Id]) -> Vec<String> {
    let offline = provisional_if_any(project, ids);
    let remark = |id| {
        format!(
            "The team's repository is out of reach, so {id} is provisional: a sync may renumber it."
        )
    };
    ids.iter().filter(|id| offline.contains(id)).map(remark).collect()
}

/// Claims the provisional numbers that are `in_use`, and returns those that others were first to claim.
pub(crate) fn confirm(repo: &Repo, in_use: impl Fn(Id) -> bool) -> Result<Vec<Id>> {
    let (mut waiting, mut lost) = (provisional(repo), Vec::new());
    while let Some(id) = waiting.pop() {
        if in_use(id) && !claims::claim_exactly(repo, folder_of(id.kind), &id.to_string())? {
            lost.push(id);
        }
        // One that is lost stays on the list until it is renumbered.
        let left = waiting.iter().chain(&lost).map(|id| format!("{id}\n"));
        repo.set_note(PROVISIONAL, &left.collect::<String>())?;
    }
    Ok(lost)
}

/// If this fails, a number is skipped, which harms nothing.
pub(crate) fn release(project: &Project, ids: &[Id]) {
    // A provisional number may be somebody else's by now.
    let offline = provisional_if_any(project, ids);
    for id in ids.iter().filter(|id| !offline.contains(id)) {
        let _ =
            project.repo().map(|repo| claims::release(&repo, folder_of(id.kind), &id.to_string()));
    }
}

/// Most changes claim no number, and need not open the repository for this.
fn provisional_if_any(project: &Project, ids: &[Id]) -> Vec<Id> {
    let repo = ids.first().and_then(|_| project.repo().ok());
    repo.map(|repo| provisional(&repo)).unwrap_or_default()
}

fn folder_of(kind: Kind) -> &'static str {
    if kind == Kind::Plan { layout::PLANS } else { layout::STAGE_PLANS }
}
