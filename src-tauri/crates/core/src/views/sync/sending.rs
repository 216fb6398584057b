//! Sending this clone's commits, as far as the person and the host allow it.

use std::path::PathBuf;

use baton_store::git::Repo;
use baton_store::git::carrier::{Parcel, Tips};
use baton_store::git::remote::{Remote, Trouble};
use baton_store::user::Settings;

use super::carrying::{carry, state_in};
use super::outcome::Request;
use crate::workspace::project::Project;

pub(super) enum Sent {
    Directly,
    Carried(Parcel),
    Nothing { held_back: Vec<String> },
}

/// Pushes to the branch itself where that may work, and otherwise to the carrier.
pub(super) fn send(
    project: &Project,
    repo: &Repo,
    remote: &Remote,
    tips: &Tips,
    ours: &str,
    request: &Request,
) -> baton_store::Result<Sent> {
    let is_state = state_in(project, repo);
    let main = repo.carried_to(tips, ours);
    let held_back = if request.sends_any_commit { Vec::new() } else { foreign_commits(project) };
    // The carrier takes no code, so only state from such commits needs the person's consent there.
    if !held_back.is_empty()
        && (main.is_none() || repo.would_carry_foreign(ours, tips, &is_state)?)
    {
        return Ok(Sent::Nothing { held_back });
    }
    // Protection may have been lifted. Code that Baton has said it keeps back goes only with a person's own sync.
    let is_worth_trying = |main| {
        let changed = repo.changed_beside(ours, main)?;
        Ok(!changed.is_empty()
            && (!request.is_unattended || changed.iter().all(|path| is_state(path))))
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
    match (carry(project, repo, remote, tips, ours), refusal) {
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

pub(super) fn note_that_the_person_was_told(project: &Project) {
    let root = project.root().to_owned();
    // At worst, they are told once more.
    let _ = Settings::update(&project.environment.folders, |all| told_in(all, project).push(root));
}
