//! Keeping a clone and the team's remote in step, without ever touching uncommitted work.

mod carrying;
mod clone;
pub(crate) mod conflicts;
mod outcome;
mod receiving;
mod schedule;
mod sign_in;
mod status;
mod team;

use std::path::PathBuf;
use std::sync::Mutex;

use baton_store::git::carrier::{Parcel, Tips};
use baton_store::git::remote::{Remote, Trouble};
use baton_store::git::{Repo, claims};
use baton_store::user::Settings;

pub use baton_store::git::remote::{Attendant, Line, askpass};
pub use carrying::{Carrying, carrying};
pub use clone::{Cloned, clone, folder_name};
pub use conflicts::{Choice, Conflict, Resolution};
pub use outcome::{Request, Synced};
use receiving::{merge_in, receive};
pub use schedule::Schedule;
pub use sign_in::{Asks, Prompt};
pub(crate) use status::Last;
pub use status::{State, Status, is_automatic, set_automatic, status};
pub use team::{
    ClaimsPlace, Coordination, catch_up, claims_place, connect, coordination, set_claims_place,
    set_coordination,
};

use crate::base::cache::locked;
use crate::base::error::Result;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

const MOST_ATTEMPTS: u64 = 12;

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
        Some(repo.foreign_unsent(&repo.head().commit?, &repo.tips(&repo.remote()?)))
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
    let mut tips = repo.fetch_tips(&remote)?;
    for attempt in 1.. {
        receive(project, repo, &remote, &tips, request, &mut synced)?;
        let ours = repo.head().commit;
        synced.sent = ours.as_ref().map_or(0, |ours| repo.unsent(ours, &tips).len() as u32);
        if !synced.conflicts.is_empty() || synced.dry_run {
            return Ok(Synced { sent: if synced.dry_run { synced.sent } else { 0 }, ..synced });
        }
        let Some(ours) = ours.filter(|ours| Some(ours) != tips.main.as_ref()) else { break };
        let error = match send(project, repo, &remote, &tips, &ours, request) {
            Ok(Sent::Directly) => break,
            Ok(Sent::Nothing { held_back }) => {
                (synced.sent, synced.held_back) = (0, held_back);
                break;
            }
            Ok(Sent::Carried(parcel)) => {
                let (carrier, mut own) = (repo.carrier_of(&remote), Synced::default());
                merge_in(
                    project,
                    repo,
                    &carrier,
                    Some(&parcel.receipt),
                    &Request::default(),
                    &mut own,
                )?;
                synced.sent = parcel.changes;
                break;
            }
            Err(error) => error,
        };
        if matches!(error.trouble(), None | Some(Trouble::SignIn | Trouble::Cancelled)) {
            return Err(error.into());
        }
        std::thread::sleep(std::time::Duration::from_millis(fastrand::u64(0..50 * attempt)));
        // A failure does not prove that the push did not arrive.
        let Ok(now) = repo.fetch_tips(&remote) else { return Err(error.into()) };
        if now.main.as_ref().is_some_and(|now| repo.leads_to(&ours, now)) {
            break;
        }
        if (now == tips && error.trouble() != Some(Trouble::Overtaken)) || attempt == MOST_ATTEMPTS
        {
            return Err(error.into());
        }
        tips = now;
    }
    // The window shows this all the time.
    if project.environment.is_one_command && !request.is_unattended {
        synced.remarks.extend(carrying(project).iter().flat_map(Carrying::remarks));
    }
    share_claims(project, repo)?;
    let loss = crate::ledger::claims::require_claims(repo).err().filter(|_| !request.is_unattended);
    synced.remarks.extend(loss.map(|error| error.to_string()));
    Ok(synced)
}

enum Sent {
    Directly,
    Carried(Parcel),
    Nothing { held_back: Vec<String> },
}

/// Pushes to the branch itself where that may work, and otherwise to the carrier.
fn send(
    project: &Project,
    repo: &Repo,
    remote: &Remote,
    tips: &Tips,
    ours: &str,
    request: &Request,
) -> baton_store::Result<Sent> {
    let is_state = carrying::state_in(project, repo);
    let main = tips.main.as_deref().filter(|_| tips.pending.is_some() || repo.has_carried(ours));
    let held_back = if request.sends_any_commit { Vec::new() } else { foreign_commits(project) };
    // The carrier takes no code, so only state from such commits needs the person's consent there.
    if !held_back.is_empty()
        && (main.is_none() || repo.would_carry_foreign(ours, tips, &is_state)?)
    {
        return Ok(Sent::Nothing { held_back });
    }
    // Protection may have been lifted, but code alone is no reason to be refused every few seconds.
    let is_worth_trying = |main| {
        let changed = repo.changed_beside(ours, main)?;
        Ok(changed.iter().any(|path| !request.is_unattended || is_state(path)))
    };
    let mut refusal = None;
    if tips.pending.is_none()
        && held_back.is_empty()
        && main.map_or(Ok::<_, baton_store::Error>(true), is_worth_trying)?
    {
        match repo.push(remote, ours) {
            Err(error) if error.is_about_the_branch() => refusal = Some(error),
            other => return other.map(|()| Sent::Directly),
        }
    }
    match (carrying::carry(project, repo, remote, tips, ours), refusal) {
        (Ok(Some(parcel)), _) => Ok(Sent::Carried(parcel)),
        (Ok(None), Some(refusal)) if main.is_none() => Err(refusal),
        (Ok(None), _) => Ok(Sent::Nothing { held_back: Vec::new() }),
        (Err(error), Some(refusal)) if error.trouble() == Some(Trouble::Refused) => Err(refusal),
        // Somebody who may only read cannot keep the carrier up with the main branch, and need not.
        (Err(error), None)
            if error.trouble() == Some(Trouble::Refused) && repo.unsent(ours, tips).is_empty() =>
        {
            Ok(Sent::Nothing { held_back: Vec::new() })
        }
        (Err(error), _) => Err(error),
    }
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
