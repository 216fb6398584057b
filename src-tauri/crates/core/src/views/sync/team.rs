//! Connecting a project to a remote, and sharing its claims there.

use baton_formats::{Diagnostic, config};
use baton_store::change::{Change, Edit};
use baton_store::git::claims;
use baton_store::git::remote::without_secret;

pub use baton_formats::config::{ClaimsPlace, Coordination};

use crate::base::cache::locked;
use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::ledger::claims::{require_fresh_claims, require_seen};
use crate::workspace::places::CONFIG;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Saved};

pub fn coordination(project: &Project) -> Coordination {
    project.snapshot().config.coordination
}

/// Returns the address as it may be shown. Nothing is sent yet.
pub fn connect(project: &Project, address: &str, mode: Mode) -> Result<String> {
    let (repo, address) = (project.repo()?, required("address", address).map(|_| address.trim())?);
    if mode == Mode::Save {
        repo.connect(address)?;
        *locked(&project.kept.get::<std::sync::Mutex<super::Last>>()) = super::Last::default();
    }
    Ok(without_secret(address))
}

pub fn claims_place(project: &Project) -> ClaimsPlace {
    let is_on_branch = project.repo().is_ok_and(|mut repo| {
        project.apply_claims_settings(&mut repo);
        claims::is_on_branch(&repo)
    });
    if is_on_branch { ClaimsPlace::Branch } else { ClaimsPlace::Ref }
}

/// It is committed, so that it holds for every clone once they have synced.
pub fn set_coordination(project: &Project, wanted: Coordination, mode: Mode) -> Result<Saved> {
    let is_shared = wanted == Coordination::Remote;
    if is_shared {
        project.repo()?.require_remote()?;
    }
    let subject = format!("[sync] team sync: {}", if is_shared { "on" } else { "off" });
    change_config(project, subject, mode, |before| {
        let after = match (before, wanted == coordination(project)) {
            (Some(before), true) => before.to_owned(),
            (None, true) => return Ok(None),
            _ => config::with_coordination(before, wanted).map_err(unreadable)?,
        };
        // It can be turned on without a connection, and the claims are then published with the first one.
        let published = (is_shared && mode == Mode::Save).then(|| publish(project, &after).ok());
        Ok(Some(published.flatten().unwrap_or(after)))
    })
}

/// With team sync on, the claims move at once, and colleagues follow with their next claim.
pub fn set_claims_place(project: &Project, wanted: ClaimsPlace, mode: Mode) -> Result<Saved> {
    if wanted == ClaimsPlace::Ref && claims_place(project) == ClaimsPlace::Branch {
        return Err(Error::failed(
            "usage",
            "The shared list cannot be moved back from its branch, because colleagues may be using it there.",
            "Leave it on the branch, which works on every host.",
        ));
    }
    change_config(project, "[sync] claims: on a branch".to_owned(), mode, |before| {
        if wanted == ClaimsPlace::Ref {
            return Ok(None);
        }
        let after = config::with_claims_on_branch(before).map_err(unreadable)?;
        let moves = mode == Mode::Save && coordination(project) == Coordination::Remote;
        if !moves {
            return Ok(Some(after));
        }
        // Publishing from a clone that has never had the lost claims would begin a new list.
        require_fresh_claims(project)?;
        require_seen(&project.repo()?)?;
        publish(project, &after).map(Some)
    })
}

/// Puts the claims where this config says, and returns it with a commit that they have there.
fn publish(project: &Project, config: &[u8]) -> Result<Vec<u8>> {
    let (mut repo, (place, since)) = (project.repo()?, config::claims(config));
    (repo.shares_claims, repo.claims.is_on_branch) = (true, place == ClaimsPlace::Branch);
    repo.claims.since = since.clone();
    match claims::publish(&repo)?.filter(|_| since.is_none() || claims::has_never_seen(&repo)) {
        Some(commit) => config::with_claims_since(config, &commit).map_err(unreadable),
        None => Ok(config.to_owned()),
    }
}

fn change_config(
    project: &Project,
    subject: String,
    mode: Mode,
    edit: impl FnOnce(Option<&[u8]>) -> Result<Option<Vec<u8>>>,
) -> Result<Saved> {
    let writer = project.writer(mode)?;
    let before = project.read_if_present(CONFIG)?;
    let after = edit(before.as_deref())?;
    if after.is_none() || after == before {
        return Ok(Saved { dry_run: mode == Mode::DryRun, ..Saved::default() });
    }
    let change =
        Change { subject, edits: vec![Edit::new(CONFIG, before, after)], ..Change::default() };
    project.save_with(writer.as_ref(), change.into())
}

fn unreadable(fault: Diagnostic) -> Error {
    Error::unreadable(CONFIG, &fault)
}

/// For a reading that is better fresh, and still of use offline. Returns what to say in that case.
pub fn catch_up(project: &Project) -> Option<String> {
    let error = require_fresh_claims(project).err()?;
    Some(format!("{} This information is from the last time Baton could connect.", error.message))
}
