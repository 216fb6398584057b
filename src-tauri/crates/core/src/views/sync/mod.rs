//! Keeping a clone and the team's remote in step, without ever touching uncommitted work.

mod carrying;
mod clone;
pub(crate) mod conflicts;
mod outcome;
mod receiving;
mod schedule;
mod sending;
mod sign_in;
mod status;
mod team;

use std::sync::Mutex;

use baton_store::git::remote::Trouble;
use baton_store::git::{Repo, claims};

pub use baton_store::git::remote::{Attendant, Line, askpass};
pub use carrying::{Carrying, carrying};
pub use clone::{Cloned, clone, folder_name};
pub use conflicts::{Choice, Conflict, Resolution};
pub use outcome::{Request, Synced};
use receiving::{merge_in, receive};
pub use schedule::Schedule;
pub use sending::foreign_commits;
use sending::{Sent, send};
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
const UNGUARDED: &str = "A new copy of this project could not tell if the host had lost the team's shared list, \
    and might then do an action twice. To guard against that, run `baton config set coordination remote` once.";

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

fn run(project: &Project, repo: &Repo, request: &Request, mode: Mode) -> Result<Synced> {
    let remote = repo.require_remote()?;
    // Commits the records that are waiting, and fails early in the middle of a merge or the like.
    drop(project.writer(mode)?);
    if request.sends_any_commit && mode == Mode::Save && !foreign_commits(project).is_empty() {
        sending::note_that_the_person_was_told(project);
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
    share_claims(project, repo)?;
    let loss = crate::ledger::claims::require_claims(repo).err().filter(|_| !request.is_unattended);
    synced.remarks.extend(loss.map(|error| error.to_string()));
    let is_typed = project.environment.is_one_command && !request.is_unattended;
    if is_typed && project.repo().is_ok_and(|now| now.shares_claims && now.claims.since.is_none()) {
        synced.remarks.push(UNGUARDED.to_owned());
    }
    Ok(synced)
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
