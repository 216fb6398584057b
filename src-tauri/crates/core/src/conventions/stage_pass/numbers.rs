//! The next stage-plan or plan number, taken so that no other process or worktree gets it too.

use baton_formats::id::{Id, Kind};
use baton_store::git::{Repo, claims};

use crate::base::error::{Error, Result};
use crate::conventions::stage_pass::layout;
use crate::conventions::stage_pass::work::Work;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode};

const PROVISIONAL: &str = "provisional-numbers";

/// A dry run only looks.
pub(crate) fn claim(project: &Project, work: &Work, kind: Kind, mode: Mode) -> Result<Id> {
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
        Kind::Plan => work.plans.keys().next_back().copied(),
        _ => work
            .passes
            .last()
            .map(|pass| pass.id)
            .max(work.artifacts.keys().next_back().copied().flatten()),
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

/// Ties a claimed number to a change, so that it is given back if the change fails.
pub(crate) fn hold(project: &Project, draft: &mut Draft, id: Id) {
    // A provisional number may be somebody else's by then.
    match project.repo().is_ok_and(|repo| provisional(&repo).contains(&id)) {
        true => draft.remarks.push(format!(
            "The team's repository cannot be reached, so the number {id} is provisional and may \
             change at the next sync."
        )),
        false => draft.claims.push((folder_of(id.kind), id.to_string())),
    }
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

fn folder_of(kind: Kind) -> &'static str {
    if kind == Kind::Plan { layout::PLANS } else { layout::STAGE_PLANS }
}
