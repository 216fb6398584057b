//! Bringing the team's commits into the branch.

use baton_store::git::Repo;
use baton_store::git::carrier::Tips;
use baton_store::git::remote::Remote;

use super::outcome::{Request, Synced};
use super::{carrying, conflicts};
use crate::base::error::{Error, Result};
use crate::contract::convention::Convention;
use crate::contract::merging::require_clear;
use crate::registry;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

/// The carrier comes first, since it usually contains the main branch.
pub(super) fn receive(
    project: &Project,
    repo: &Repo,
    remote: &Remote,
    tips: &Tips,
    request: &Request,
    synced: &mut Synced,
) -> Result<()> {
    let before = repo.head().commit;
    if let Some(pending) = &tips.pending {
        carrying::require_only_state(project, repo, remote, tips)?;
        merge_in(project, repo, &repo.carrier_of(remote), Some(pending), request, synced)?;
    }
    if synced.conflicts.is_empty() {
        // The choices were about the first merge, if there was one.
        let none = Request::default();
        let request = if repo.head().commit == before { request } else { &none };
        merge_in(project, repo, remote, tips.main.as_deref(), request, synced)?;
    }
    if synced.dry_run {
        synced.received = repo.count_to_receive(&tips.current(), before.as_deref());
    }
    Ok(())
}

/// Brings `theirs` into the branch, unless there are conflicts or this is a dry run.
pub(super) fn merge_in(
    project: &Project,
    repo: &Repo,
    remote: &Remote,
    theirs: Option<&str>,
    request: &Request,
    synced: &mut Synced,
) -> Result<()> {
    let writer = project.writer(if synced.dry_run { Mode::DryRun } else { Mode::Save })?;
    let ours = repo.head().commit;
    let incoming = repo.count_to_receive(theirs.as_slice(), ours.as_deref());
    let base = ours
        .as_deref()
        .zip(theirs)
        .map(|(ours, theirs)| repo.merge_base(ours, theirs).ok_or_else(unrelated))
        .transpose()?;
    let diverged = ours
        .as_deref()
        .zip(theirs)
        .filter(|(ours, theirs)| ![*ours, *theirs].contains(&base.as_deref().unwrap_or_default()));
    let is_contained = theirs == base.as_deref();
    let base = diverged.map_or(Ok(base), |(ours, theirs)| repo.last_in_common(ours, theirs))?;
    let reconcile = |convention: &&dyn Convention| {
        convention.reconcile(repo, base.as_deref(), theirs, writer.is_some()).transpose()
    };
    let duties = registry::ALL.iter().filter_map(reconcile).collect::<Result<Vec<_>>>()?;
    if let Some((ours, theirs)) = diverged {
        let merge = repo.plan_merge(ours, theirs)?;
        conflicts::require_fitting(repo, &merge, &request.resolutions)?;
        synced.conflicts = conflicts::settle(project, repo, &merge, &request.resolutions)?
            .err()
            .unwrap_or_default();
        synced
            .conflicts
            .retain(|conflict| !duties.iter().any(|duty| duty.moves(repo, &conflict.path)));
    }
    let Some(writer) = writer.filter(|_| synced.conflicts.is_empty()) else {
        return Ok(());
    };
    for duty in &duties {
        synced.remarks.extend(duty.before_merge(project, repo, &writer)?);
    }
    let Some(theirs) = theirs.filter(|_| !is_contained) else {
        return Ok(());
    };
    let target = match repo.head().commit.filter(|ours| !repo.leads_to(ours, theirs)) {
        None => theirs.to_owned(),
        Some(ours) => {
            let merge = repo.plan_merge(&ours, theirs)?;
            let subject = format!("[sync] merge: {}/{}", remote.name, remote.branch);
            match conflicts::settle(project, repo, &merge, &request.resolutions)? {
                Ok(settled) => repo.commit_merge(&merge, settled, &subject)?,
                Err(conflicts) => {
                    synced.conflicts = conflicts;
                    return Ok(());
                }
            }
        }
    };
    require_clear(&repo.in_the_way(&target)?, "the team has also changed")?;
    let crossings = || {
        Vec::from_iter(
            registry::ALL
                .iter()
                .flat_map(|one| one.crossings(project))
                .map(|one| format!("{}. {}", one.message, one.remedy)),
        )
    };
    let known = crossings();
    repo.fast_forward(&target)?;
    synced.received += incoming;
    project.refresh();
    synced.remarks.extend(crossings().into_iter().filter(|one| !known.contains(one)));
    if target != theirs {
        project.note_own_commit(target);
        let sides =
            [ours.as_deref(), Some(theirs)].map(|tip| repo.subjects_beyond(tip, base.as_deref()));
        synced.remarks.extend(
            duties.iter().flat_map(|duty| duty.after_merge(project, repo, &writer, &sides)),
        );
    }
    Ok(())
}

fn unrelated() -> Error {
    Error::failed(
        "unrelated-remote",
        "That repository contains a different project, with no history in common with this one.",
        "Connect this project to an empty repository, or get a separate copy of the other project.",
    )
}
