//! What every way of closing a stage-plan has to get past: its lease, and the need for a sign-off.

use baton_formats::record::{Denial, Guard};
use baton_store::git::claims;

use super::{find_open, signed_off_by};
use crate::actions::{Denied, deny};
use crate::leases::{self, Lease};
use crate::ledger::require_claims;
use crate::saving::Draft;
use crate::snapshot::{Pass, Snapshot};
use crate::{Error, Mode, Project, Result, Saved, policy};

/// Like `Project::save`. It records a denial, and ends the lease once the pass is closed.
pub(super) fn save<T>(
    project: &Project,
    target: &str,
    fence: Option<u32>,
    mode: Mode,
    plan: impl FnOnce(&Snapshot, &Pass) -> Result<(Draft, T)>,
) -> Result<(Saved, T)> {
    let (mut denial, mut lease) = (None, None);
    // Offline, the leases last seen have to do, but no fencing number can be proven current.
    match (mode == Mode::Save).then(|| crate::sync::require_fresh_claims(project)) {
        Some(Err(error)) if fence.is_some() || !error.is_offline() => return Err(error),
        _ => {}
    }
    let saved = project.save(mode, |snapshot| {
        let pass = find_open(snapshot, target)?;
        match admit(project, snapshot, pass, fence)? {
            Ok(held) => lease = held,
            Err(Denied(policy, error)) => {
                let (key, paths) = (format!("close {}", pass.id), vec![pass.file.path.clone()]);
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
        plan(snapshot, pass)
    });
    match (&saved, denial, lease) {
        // Recording takes the lock, so it has to wait until the save has let go of it.
        (Err(_), Some(denial), _) => {
            project.append(mode, |pen| {
                pen.may_wait = true;
                deny(pen, denial.clone());
                Ok(())
            })?;
        }
        // If this fails, the lease runs out by itself.
        (Ok(_), _, Some(lease)) => drop(leases::release(project, &lease.name, lease.fence, mode)),
        _ => {}
    }
    saved
}

/// Whether the policy asks for a sign-off that this pass does not have.
pub(super) fn lacks_sign_off(project: &Project, snapshot: &Snapshot, pass: &Pass) -> Result<bool> {
    let ledger = project.ledger()?;
    Ok(policy::in_force(project, &ledger)?.needs_sign_off
        && signed_off_by(project, snapshot, &ledger, pass).is_none())
}

fn admit(
    project: &Project,
    snapshot: &Snapshot,
    pass: &Pass,
    fence: Option<u32>,
) -> Result<Result<Option<Lease>, Denied>> {
    let (repo, name, now) = (project.repo()?, pass.id.to_string(), project.environment.now());
    require_claims(&repo)?;
    let lease = leases::find(&repo, claims::tip(&repo).as_deref(), &name)?;
    let is_leased = fence.is_some() || lease.as_ref().is_some_and(|lease| lease.is_held(now));
    if let Some(Err(error)) = is_leased.then(|| leases::fenced(&name, lease.as_ref(), fence, now)) {
        return Ok(Err(Denied(Guard::Fence, error)));
    }
    if lacks_sign_off(project, snapshot, pass)? {
        let message = format!(
            "{} needs a person's sign-off, as it stands now, before it can close.",
            pass.id
        );
        let hint = "Wait with `baton sp wait`. An approver closes it in the window, or runs `baton sp sign-off`.";
        return Ok(Err(Denied(Guard::SignOff, Error::refused("sign-off-needed", message, hint))));
    }
    Ok(Ok(lease.filter(|_| is_leased)))
}
