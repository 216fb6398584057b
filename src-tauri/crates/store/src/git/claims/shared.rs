//! Claims that all clones share. The remote's ref decides, and a push is the compare-and-swap.
//!
//! The clone's own ref only ever holds what the remote has accepted, or what was claimed here
//! before the team shared its claims.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::place::Seen;
use super::{CLAIMS, Swap, TIMEOUT, advance, kept, lost, mark, tip};
use crate::change::Lock;
use crate::git::Repo;
use crate::git::remote::{Remote, Trouble};
use crate::{Error, Result};

const CANDIDATE: &str = "refs/baton-pending/claims";

/// Brings the clone's ref up to date with the remote's.
pub fn catch_up(repo: &Repo) -> Result<()> {
    let _lock = lock_claims(repo)?;
    fetch(repo, &repo.require_remote()?).map(drop)
}

/// Gives the remote what was claimed here before the team shared its claims. A ref that has gone
/// backwards there is left for a person to see.
pub fn exchange_if_ahead(repo: &Repo) -> Result<()> {
    let is_ahead = tip(repo) != shared_tip(repo) && !has_gone_back(repo) && !has_never_seen(repo);
    if is_ahead { exchange(repo) } else { Ok(()) }
}

/// Has the remote keep the claims where the settings say, even if there are none yet. Returns its commit.
pub fn publish(repo: &Repo) -> Result<Option<String>> {
    if tip(repo).is_none() {
        let _lock = lock_claims(repo)?;
        if fetch(repo, &repo.require_remote()?)?.tip().is_none() {
            adopt(repo, &build(repo, &[], "begin", Vec::new())?)?;
        }
    }
    // A loss is left for a person to see.
    swap_pushing(repo, !has_gone_back(repo), |_| Ok::<_, Error>((Swap::default(), ())))?;
    Ok(shared_tip(repo))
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
    let mut seen = fetch(repo, &remote)?;
    let start = Instant::now();
    for attempt in 1.. {
        seen = finish_moving(repo, &remote, seen)?;
        let old = tip(repo);
        let (swap, outcome) = plan(old.as_deref())?;
        let mut new = match &old {
            _ if !swap.files.is_empty() => {
                build(repo, &Vec::from_iter(old.as_deref()), &swap.subject, swap.steps(repo))?
            }
            Some(own) if pushes_backlog && old.as_deref() != seen.tip() => own.clone(),
            _ => return Ok(outcome),
        };
        let Err(error) = push(repo, &remote, &seen, &mut new) else { return Ok(outcome) };
        let trouble = error.trouble();
        if matches!(trouble, None | Some(Trouble::SignIn | Trouble::UnknownHost)) {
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
        if now.tip().is_some_and(|now| repo.leads_to(&new, now)) {
            return Ok(outcome);
        }
        let has_lost_a_race = now != seen || trouble == Some(Trouble::Overtaken);
        if !has_lost_a_race || start.elapsed() > TIMEOUT {
            return Err(error.into());
        }
        seen = now;
    }
    Err(Error::Busy.into())
}

fn push(repo: &Repo, remote: &Remote, seen: &Seen, commit: &mut String) -> Result<()> {
    let lost = fs::read_to_string(loss_path(repo)).ok();
    seen.push(repo, remote, commit, lost.as_deref()).map_err(|error| match error.trouble() {
        Some(Trouble::Refused) => error.as_trouble(Trouble::ClaimsRefused),
        _ => error,
    })?;
    adopt(repo, commit)
}

/// Nothing is claimed on the branch while anybody could still win the same thing in the ref.
fn finish_moving(repo: &Repo, remote: &Remote, mut seen: Seen) -> Result<Seen> {
    let start = Instant::now();
    while seen.must_leave_ref(repo) || seen.needs_fence(repo) {
        let mut own = tip(repo).map_or_else(|| build(repo, &[], "fence", Vec::new()), Ok)?;
        let step = match seen.must_leave_ref(repo) {
            true => push(repo, remote, &seen, &mut own),
            false => Seen::put_up_fence(repo, remote, &own),
        };
        let now = fetch(repo, remote)?;
        if now == seen {
            step?;
        }
        if start.elapsed() > TIMEOUT {
            return Err(Error::Busy);
        }
        seen = now;
    }
    Ok(seen)
}

/// Whether the last fetch showed that the team once had claims which this clone has never got.
pub fn has_never_seen(repo: &Repo) -> bool {
    let since = repo.claims.since.as_ref();
    since.is_some_and(|since| {
        fs::read_to_string(unseen_path(repo)).is_ok_and(|missing| missing == *since)
    })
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
    Seen::forget(repo)
}

/// Whether this clone has ever shared claims.
pub fn were_shared(repo: &Repo) -> bool {
    shared_tip(repo).is_some()
}

/// The remote's commit, as last seen.
pub fn shared_tip(repo: &Repo) -> Option<String> {
    Seen::of(repo).tip().map(str::to_owned)
}

fn fetch(repo: &Repo, remote: &Remote) -> Result<Seen> {
    let before = shared_tip(repo);
    let seen = Seen::fetch(repo, remote)?;
    // There are two only in the middle of a move, and then the branch's claims stand.
    for theirs in seen.in_ref.iter().chain(&seen.on_branch) {
        // A clone without trees learns only in the first round which files it lacks.
        if repo.is_partial() && fetch_contents(repo, remote, theirs)? {
            fetch_contents(repo, remote, theirs)?;
        }
    }
    let holds = |old: &String, new: &str| new == old || repo.leads_to(old, new);
    // The loss is over once the remote has that commit again, whoever has put it back.
    let earlier = fs::read_to_string(loss_path(repo)).ok().or(before);
    note(&loss_path(repo), earlier.filter(|old| !seen.tip().is_some_and(|new| holds(old, new))))?;
    seen.in_ref.iter().chain(&seen.on_branch).try_for_each(|theirs| take_in(repo, theirs))?;
    let since = repo.claims.since.clone();
    note(
        &unseen_path(repo),
        since.filter(|since| !tip(repo).is_some_and(|own| holds(since, &own))),
    )?;
    Ok(seen)
}

fn take_in(repo: &Repo, theirs: &str) -> Result<()> {
    match tip(repo) {
        Some(own) if own == theirs || repo.leads_to(theirs, &own) => Ok(()),
        Some(own) if !repo.leads_to(&own, theirs) => {
            // Both claimed by themselves for a while. Where they differ, the team's claim stands.
            let known: std::collections::HashMap<_, _> =
                repo.tree(theirs, "")?.into_iter().collect();
            let mut only_own = repo.tree(&own, "")?;
            only_own.retain(|(path, _)| !known.contains_key(path));
            adopt(repo, &build(repo, &[theirs, &own], "join", kept(&only_own))?)
        }
        _ => adopt(repo, theirs),
    }
}

/// Keeps a commit that is missing in a file, or removes the file.
fn note(path: &Path, missing: Option<String>) -> Result<()> {
    if missing.is_none() {
        let _ = fs::remove_file(path);
    }
    missing.map_or(Ok(()), |commit| {
        fs::write(path, commit).map_err(Error::io("write", path.display()))
    })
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

fn unseen_path(repo: &Repo) -> PathBuf {
    let project = crate::Hash::of(repo.prefix.as_bytes()).0;
    repo.common_dir.join(format!("baton/claims-never-seen-{project:.8}"))
}
