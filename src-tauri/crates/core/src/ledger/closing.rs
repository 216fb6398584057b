//! What every way of closing an item has to get past: its lease, and the need for a sign-off.

use baton_formats::record::{Denial, Guard};
use baton_store::git::claims;

use crate::base::error::{Error, Result};
use crate::ledger::actions::Denied;
use crate::ledger::claims::{require_claims, require_fresh_claims};
use crate::ledger::leases::Lease;
use crate::ledger::{item_writes, leases};
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved, too_large};

pub(crate) struct Closing {
    /// Its `Item::name`.
    pub name: String,
    pub path: String,
    /// The policy asks for a sign-off that it does not have.
    pub lacks_sign_off: bool,
    /// The command that has `wait` and `sign-off` for it.
    pub command: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub fence: Option<u32>,
    /// A reason is given for whatever stands in its way.
    pub is_forced: bool,
}

/// Like `Project::save`. It records a denial, and ends the lease once the item is closed.
pub(crate) fn save<T>(
    project: &Project,
    Request { fence, is_forced }: Request,
    mode: Mode,
    find: impl FnOnce() -> Result<Closing>,
    plan: impl FnOnce() -> Result<(Draft, T)>,
) -> Result<(Saved, T)> {
    let (mut denial, mut lease) = (None, None);
    // Offline, the leases last seen have to do, but no fencing number can be proven current.
    match (mode == Mode::Save).then(|| require_fresh_claims(project)) {
        Some(Err(error)) if fence.is_some() || !error.is_offline() => return Err(error),
        _ => {}
    }
    let saved = project.save(mode, |_| {
        let closing = find()?;
        match admit(project, &closing, fence)? {
            Ok(held) => lease = held,
            Err(Denied(policy, error)) => {
                let (key, paths) = (format!("close {}", closing.name), vec![closing.path]);
                denial = Some(Denial {
                    key,
                    policy,
                    reason: error.message.clone(),
                    proposal: None,
                    task: None,
                    paths,
                });
                return Err(error);
            }
        }
        let (draft, outcome) = plan()?;
        match too_large_in(project, &draft).into_iter().next().filter(|_| !is_forced) {
            Some(message) => Err(Error::refused(
                "file-too-large",
                message + ".",
                format!(
                    "{LARGE_FILE_REMEDY} You can also close the work anyway, with a reason. On the \
                     command line, add `--force --reason TEXT`."
                ),
            )),
            None => Ok((draft, outcome)),
        }
    });
    match (&saved, denial, lease) {
        (Err(_), Some(denial), _) => item_writes::record(project, denial, mode)?,
        // If this fails, the lease runs out by itself.
        (Ok(_), _, Some(lease)) => drop(leases::release(project, &lease.name, lease.fence, mode)),
        _ => {}
    }
    saved
}

pub(crate) const LARGE_FILE_REMEDY: &str =
    "Move the file out of the project, tell git to ignore it, or store it with Git LFS.";

/// Once such a file is committed, only rewriting the history lets the team push again.
pub(crate) fn too_large_in(project: &Project, draft: &Draft) -> Vec<String> {
    let snapshot = project.snapshot();
    let Ok(repo) = project.repo() else { return Vec::new() };
    let taken_along = draft
        .change
        .along_with
        .iter()
        .flat_map(|scope| snapshot.below(scope).iter().chain(snapshot.file(scope)));
    let large = repo.too_large_to_push(&Vec::from_iter(taken_along.map(|file| file.path.clone())));
    let new = repo
        .uncommitted(&Vec::from_iter(large.iter().map(|(path, _)| path.as_str())))
        .unwrap_or_default();
    large
        .iter()
        .filter(|(path, _)| new.contains(path))
        .map(|(path, size)| too_large(path, *size))
        .collect()
}

fn admit(
    project: &Project,
    closing: &Closing,
    fence: Option<u32>,
) -> Result<Result<Option<Lease>, Denied>> {
    let (repo, name, now) = (project.repo()?, &closing.name, project.environment.now());
    require_claims(&repo)?;
    let lease = leases::find(&repo, claims::tip(&repo).as_deref(), name)?;
    let is_leased = fence.is_some() || lease.as_ref().is_some_and(|lease| lease.is_held(now));
    if let Some(Err(error)) = is_leased.then(|| leases::fenced(name, lease.as_ref(), fence, now)) {
        return Ok(Err(Denied(Guard::Fence, error)));
    }
    if closing.lacks_sign_off {
        let message =
            format!("{name} cannot be closed until a person has signed off its current version.");
        let hint = format!(
            "An approver has to close it in Baton's window. On the command line, an approver can \
             run `baton {0} sign-off`, and an agent can wait with `baton {0} wait`.",
            closing.command
        );
        return Ok(Err(Denied(Guard::SignOff, Error::refused("sign-off-needed", message, hint))));
    }
    Ok(Ok(lease.filter(|_| is_leased)))
}
