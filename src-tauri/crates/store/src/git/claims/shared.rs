//! Claims that all clones share. The remote's ref decides, and a push is the compare-and-swap.
//!
//! The clone's own ref only ever holds what the remote has accepted, or what was claimed here
//! before the team shared its claims.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{CLAIMS, Swap, TIMEOUT, advance, kept, lost, mark, tip};
use crate::change::Lock;
use crate::git::Repo;
use crate::git::remote::{Remote, Trouble};
use crate::{Error, Result};

/// The remote's `refs/baton/`, as last fetched.
const FETCHED: &str = "refs/baton-remote";
const THEIRS: &str = "refs/baton-remote/claims";
const CANDIDATE: &str = "refs/baton-pending/claims";

/// Brings the clone's ref up to date with the remote's.
pub fn catch_up(repo: &Repo) -> Result<()> {
    let _lock = lock_claims(repo)?;
    fetch(repo, &repo.require_remote()?).map(drop)
}

/// Gives the remote what was claimed here before the team shared its claims. A ref that has gone
/// backwards there is left for a person to see.
pub fn exchange_if_ahead(repo: &Repo) -> Result<()> {
    let is_ahead = tip(repo) != repo.commit_at(THEIRS) && !has_gone_back(repo);
    if is_ahead { exchange(repo) } else { Ok(()) }
}

fn exchange(repo: &Repo) -> Result<()> {
    swap_pushing(repo, true, |_| Ok((Swap::default(), ())))
}

pub(super) fn swap<T, E: From<Error>>(
    repo: &Repo,
    plan: impl FnMut(Option<&str>) -> Result<(Swap, T), E>,
) -> Result<T, E> {
    swap_pushing(repo, false, plan)
}

fn swap_pushing<T, E: From<Error>>(
    repo: &Repo,
    pushes_backlog: bool,
    mut plan: impl FnMut(Option<&str>) -> Result<(Swap, T), E>,
) -> Result<T, E> {
    let (remote, _lock) = (repo.require_remote()?, lock_claims(repo)?);
    let mut theirs = fetch(repo, &remote)?;
    let start = Instant::now();
    for attempt in 1.. {
        let old = tip(repo);
        let (swap, outcome) = plan(old.as_deref())?;
        let new = match &old {
            _ if !swap.files.is_empty() => {
                build(repo, &Vec::from_iter(old.as_deref()), &swap.subject, swap.steps(repo))?
            }
            Some(own) if pushes_backlog && old != theirs => own.clone(),
            _ => return Ok(outcome),
        };
        let args = [
            "push",
            "--no-verify",
            "--no-follow-tags",
            "--no-signed",
            "--recurse-submodules=no",
            &remote.name,
        ];
        let push = repo.git(&args).arg(format!("{new}:{CLAIMS}")).supervised(&repo.line);
        let Err(error) = push.run_remote() else {
            repo.git(&["update-ref", THEIRS, &new]).run()?;
            adopt(repo, &new)?;
            return Ok(outcome);
        };
        let error = if error.trouble() == Some(Trouble::Refused) {
            error.as_trouble(Trouble::ClaimsRefused)
        } else {
            error
        };
        let trouble = error.trouble();
        if matches!(trouble, Some(Trouble::SignIn | Trouble::UnknownHost)) {
            return Err(error.into());
        }
        if trouble == Some(Trouble::Overtaken) {
            std::thread::sleep(Duration::from_millis(fastrand::u64(0..30 * attempt.min(10))));
        }
        // A failure does not prove that the push did not arrive. Its nonce makes the commit ours alone.
        let now = fetch(repo, &remote).map_err(|_| match trouble {
            Some(trouble @ (Trouble::ClaimsRefused | Trouble::Overtaken)) => {
                error.as_trouble(trouble)
            }
            _ => error.as_trouble(Trouble::Unconfirmed),
        })?;
        if now.as_ref().is_some_and(|now| repo.leads_to(&new, now)) {
            return Ok(outcome);
        }
        let has_lost_a_race = now != theirs || trouble == Some(Trouble::Overtaken);
        if !has_lost_a_race || start.elapsed() > TIMEOUT {
            return Err(error.into());
        }
        theirs = now;
    }
    Err(Error::Busy.into())
}

/// Whether the remote's ref was seen to vanish or go backwards, and has not been rebuilt since.
pub(super) fn has_gone_back(repo: &Repo) -> bool {
    loss_path(repo).exists()
}

/// The clone's own ref still has all that it ever saw there.
pub(super) fn recover(repo: &Repo) -> Result<()> {
    if repo.shares_claims && has_gone_back(repo) {
        exchange(repo)?;
    }
    let _ = fs::remove_file(loss_path(repo));
    Ok(())
}

/// Another remote has another past, which is no loss.
pub(in crate::git) fn forget_remote(repo: &Repo) -> Result<()> {
    let _ = fs::remove_file(loss_path(repo));
    repo.git(&["update-ref", "-d", THEIRS]).run().map(drop)
}

/// Whether this clone has ever shared claims.
pub fn were_shared(repo: &Repo) -> bool {
    repo.commit_at(THEIRS).is_some()
}

/// Returns the remote's commit.
fn fetch(repo: &Repo, remote: &Remote) -> Result<Option<String>> {
    let before = repo.commit_at(THEIRS);
    // A pattern may match nothing, where a name would be an error.
    repo.fetching(remote).arg("--prune").arg(format!("+refs/baton/*:{FETCHED}/*")).run_remote()?;
    let theirs = repo.commit_at(THEIRS);
    if let Some(theirs) = theirs.as_ref().filter(|_| repo.is_partial()) {
        // A clone without trees learns only in the first round which files it lacks.
        if fetch_contents(repo, remote, theirs)? {
            fetch_contents(repo, remote, theirs)?;
        }
    }
    let holds =
        |old: &String| theirs.as_ref().is_some_and(|new| new == old || repo.leads_to(old, new));
    // The loss is over once the remote has that commit again, whoever has put it back.
    match fs::read_to_string(loss_path(repo)).ok().or(before).filter(|seen| !holds(seen)) {
        Some(missing) => fs::write(loss_path(repo), missing)
            .map_err(Error::io("write", loss_path(repo).display()))?,
        None => drop(fs::remove_file(loss_path(repo))),
    }
    match (tip(repo), &theirs) {
        (_, None) => {}
        (Some(own), Some(theirs)) if own == *theirs || repo.leads_to(theirs, &own) => {}
        (Some(own), Some(theirs)) if !holds(&own) => {
            // Both claimed by themselves for a while. Where they differ, the team's claim stands.
            let known: std::collections::HashMap<_, _> =
                repo.tree(theirs, "")?.into_iter().collect();
            let mut only_own = repo.tree(&own, "")?;
            only_own.retain(|(path, _)| !known.contains_key(path));
            adopt(repo, &build(repo, &[theirs, &own], "join", kept(&only_own))?)?;
        }
        (_, Some(theirs)) => adopt(repo, theirs)?,
    }
    Ok(theirs)
}

/// A partial clone gets commits without their files, and reading a claim must never need the network.
/// Returns whether anything was missing.
fn fetch_contents(repo: &Repo, remote: &Remote, commit: &str) -> Result<bool> {
    let listed =
        repo.git(&["rev-list", "--objects", "--no-walk", "--missing=print", commit]).run()?;
    let missing: Vec<_> = listed.lines().filter_map(|line| line.strip_prefix('?')).collect();
    if missing.is_empty() {
        return Ok(false);
    }
    let args = [
        "-c",
        "fetch.negotiationAlgorithm=noop",
        "fetch",
        "--no-tags",
        "--no-write-fetch-head",
        "--recurse-submodules=no",
        "--filter=blob:none",
        "--stdin",
        &remote.name,
    ];
    repo.git(&args)
        .input(missing.join("\n") + "\n")
        .supervised(&repo.line)
        .run_remote()
        .map(|()| true)
}

/// A commit that no claim counts by yet.
fn build(repo: &Repo, parents: &[&str], subject: &str, steps: Vec<u8>) -> Result<String> {
    repo.git(&["update-ref", "-d", CANDIDATE]).run()?;
    advance(repo, CANDIDATE, parents, subject, steps)?;
    Ok(repo.git(&["rev-parse", CANDIDATE]).run()?.trim().to_owned())
}

fn adopt(repo: &Repo, commit: &str) -> Result<()> {
    let was_whole = lost(repo).is_none();
    repo.git(&["update-ref", CLAIMS, commit]).run()?;
    if was_whole {
        mark(repo);
    }
    Ok(())
}

/// The processes of one clone queue here, rather than race each other over the network.
fn lock_claims(repo: &Repo) -> Result<Lock> {
    Lock::at(&repo.common_dir.join("baton/claims-lock"), TIMEOUT * 3)
}

fn loss_path(repo: &Repo) -> PathBuf {
    repo.common_dir.join("baton/claims-lost-remotely")
}
