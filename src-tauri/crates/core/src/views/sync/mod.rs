//! Keeping a clone and the team's remote in step, without ever touching uncommitted work.

mod clone;
pub(crate) mod conflicts;
mod schedule;
mod sign_in;
mod status;
mod team;

use std::path::PathBuf;
use std::sync::Mutex;

use baton_store::git::remote::{Remote, Trouble};
use baton_store::git::{Repo, claims};
use baton_store::user::Settings;
use serde::{Deserialize, Serialize};
use specta::Type;

pub use baton_store::git::remote::{Attendant, Line, askpass};
pub use clone::{Cloned, clone, folder_name};
pub use conflicts::{Choice, Conflict, Resolution};
pub use schedule::Schedule;
pub use sign_in::{Asks, Prompt};
pub(crate) use status::Last;
pub use status::{State, Status, is_automatic, set_automatic, status};
pub use team::{Coordination, catch_up, connect, coordination, set_coordination};

use crate::base::cache::locked;
use crate::base::error::{Error, Result};
use crate::contract::convention::Convention;
use crate::contract::merging::require_clear;
use crate::registry;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

const MOST_ATTEMPTS: u64 = 12;

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "SyncRequest")]
pub struct Request {
    pub resolutions: Vec<Resolution>,
    /// The person has been told that commits which Baton did not make are sent too.
    pub sends_any_commit: bool,
    /// Nobody asked for it, so nobody may be asked anything.
    #[serde(skip)]
    pub is_unattended: bool,
}

#[derive(Debug, Clone, Default, Serialize, Type)]
pub struct Synced {
    pub received: u32,
    pub sent: u32,
    /// If there are any, nothing was changed.
    pub conflicts: Vec<Conflict>,
    /// The subjects of commits that Baton did not make. If there are any, nothing was sent.
    pub held_back: Vec<String>,
    pub remarks: Vec<String>,
    pub dry_run: bool,
}

#[derive(Default)]
struct Syncing(Mutex<()>);

/// A dry run fetches, and says what would be received, sent and in conflict.
pub fn sync(project: &Project, request: &Request, mode: Mode) -> Result<Synced> {
    let syncing = project.kept.get::<Syncing>();
    let _one_at_a_time = locked(&syncing.0);
    let mut repo = project.repo()?;
    repo.line.is_unattended |= request.is_unattended;
    (repo.may_fetch, repo.subject_prefix) = (true, project.commit_prefix());
    let outcome = run(project, &repo, request, mode);
    if mode == Mode::Save {
        locked(&project.kept.get::<std::sync::Mutex<Last>>()).note(
            project.environment.now(),
            request,
            &outcome,
        );
    }
    project.refresh();
    outcome
}

/// The subjects of the commits that a sync would send although Baton did not make them, unless the
/// person has been told of such commits before.
pub fn foreign_commits(project: &Project) -> Vec<String> {
    let mut settings = Settings::load(&project.environment.folders);
    let is_told = told_in(&mut settings, project).iter().any(|path| path == project.root());
    let repo = project.repo().ok().filter(|_| !is_told);
    let subjects = repo.and_then(|repo| {
        let theirs = repo.commit_at(&repo.remote()?.tracking_ref());
        Some(repo.foreign_beyond(repo.head().commit.as_deref(), theirs.as_deref()))
    });
    subjects.unwrap_or_default()
}

/// A command may be an agent's, which must not stand in for the person's consent in the window.
fn told_in<'a>(settings: &'a mut Settings, project: &Project) -> &'a mut Vec<PathBuf> {
    match project.environment.is_one_command {
        true => &mut settings.told_of_any_commit,
        false => &mut settings.sending_any_commit,
    }
}

fn run(project: &Project, repo: &Repo, request: &Request, mode: Mode) -> Result<Synced> {
    let remote = repo.require_remote()?;
    // Commits the records that are waiting, and fails early in the middle of a merge or the like.
    drop(project.writer(mode)?);
    if request.sends_any_commit && mode == Mode::Save && !foreign_commits(project).is_empty() {
        let root = project.root().to_owned();
        // At worst, the person is told once more.
        let _ =
            Settings::update(&project.environment.folders, |all| told_in(all, project).push(root));
    }
    let mut synced = Synced { dry_run: mode == Mode::DryRun, ..Synced::default() };
    let mut theirs = repo.fetch(&remote)?;
    for attempt in 1.. {
        receive(project, repo, &remote, theirs.as_deref(), request, &mut synced)?;
        let ours = repo.head().commit;
        synced.sent = repo.count_beyond(ours.as_deref(), theirs.as_deref());
        if !synced.conflicts.is_empty() || synced.dry_run {
            return Ok(Synced { sent: if synced.dry_run { synced.sent } else { 0 }, ..synced });
        }
        let Some(ours) = ours.filter(|ours| Some(ours) != theirs.as_ref()) else { break };
        synced.held_back =
            if request.sends_any_commit { Vec::new() } else { foreign_commits(project) };
        if !synced.held_back.is_empty() {
            synced.sent = 0;
            break;
        }
        let Err(error) = repo.push(&remote, &ours) else { break };
        if matches!(error.trouble(), Some(Trouble::SignIn | Trouble::Cancelled)) {
            return Err(error.into());
        }
        std::thread::sleep(std::time::Duration::from_millis(fastrand::u64(0..50 * attempt)));
        // A failure does not prove that the push did not arrive.
        let Ok(now) = repo.fetch(&remote) else { return Err(error.into()) };
        if now.as_ref().is_some_and(|now| repo.leads_to(&ours, now)) {
            break;
        }
        if (now == theirs && error.trouble() != Some(Trouble::Overtaken))
            || attempt == MOST_ATTEMPTS
        {
            return Err(error.into());
        }
        theirs = now;
    }
    share_claims(project, repo)?;
    let loss = crate::ledger::claims::require_claims(repo).err().filter(|_| !request.is_unattended);
    synced.remarks.extend(loss.map(|error| error.to_string()));
    Ok(synced)
}

/// Brings `theirs` into the branch, unless there are conflicts or this is a dry run.
fn receive(
    project: &Project,
    repo: &Repo,
    remote: &Remote,
    theirs: Option<&str>,
    request: &Request,
    synced: &mut Synced,
) -> Result<()> {
    let writer = project.writer(if synced.dry_run { Mode::DryRun } else { Mode::Save })?;
    let ours = repo.head().commit;
    let incoming = repo.count_beyond(theirs, ours.as_deref());
    let base = ours
        .as_deref()
        .zip(theirs)
        .map(|(ours, theirs)| repo.merge_base(ours, theirs).ok_or_else(unrelated))
        .transpose()?;
    let reconcile = |convention: &&dyn Convention| {
        convention.reconcile(repo, base.as_deref(), theirs, writer.is_some()).transpose()
    };
    let duties = registry::ALL.iter().filter_map(reconcile).collect::<Result<Vec<_>>>()?;
    let diverged = ours
        .as_deref()
        .zip(theirs)
        .filter(|(ours, theirs)| ![*ours, *theirs].contains(&base.as_deref().unwrap_or_default()));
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
        synced.received += if synced.dry_run { incoming } else { 0 };
        return Ok(());
    };
    for duty in &duties {
        synced.remarks.extend(duty.before_merge(project, repo, &writer)?);
    }
    let Some(theirs) = theirs.filter(|theirs| Some(*theirs) != base.as_deref()) else {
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

/// Gives the remote the records that were made offline, and takes in the others' claims.
fn share_claims(project: &Project, attended: &Repo) -> Result<()> {
    let mut repo = project.repo()?;
    repo.line = attended.line.clone();
    if repo.shares_claims {
        crate::ledger::append::claim_unclaimed(project, &repo)?;
        claims::exchange_if_ahead(&repo)?;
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
