//! What every write to an open item has to get past: its lease and, for new content, the policy.
//! A review is no such write, since whoever holds the item is waiting for one.

use baton_formats::record::{Denial, Ground, Guard, Resource};
use baton_store::git::claims;

use crate::base::error::{Error, Result};
use crate::ledger::actions::{Denied, deny, unguarded};
use crate::ledger::claims::require_fresh_claims;
use crate::ledger::{demands, leases, resources};
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved};
use crate::workspace::snapshot::Snapshot;

/// Each with the item's `Item::name`.
pub(crate) enum ItemWrite {
    /// Its status, a tick or the like, which an approval does not cover either.
    Progress(String),
    Content(String),
}

/// Like `Project::save`. A denial is put on record.
pub(crate) fn save<T>(
    project: &Project,
    mode: Mode,
    plan: impl FnOnce(&Snapshot) -> Result<(Draft, ItemWrite, T)>,
) -> Result<(Saved, T)> {
    // Offline, the leases last seen have to do.
    if let Some(Err(error)) = (mode == Mode::Save).then(|| require_fresh_claims(project))
        && !error.is_offline()
    {
        return Err(error);
    }
    let mut denial = None;
    let saved = project.save(mode, |snapshot| {
        let (draft, write, outcome) = plan(snapshot)?;
        let paths: Vec<_> = draft.change.edits.iter().map(|edit| edit.path.clone()).collect();
        let Some(Denied(policy, error)) = obstacle(project, &write, &paths)? else {
            return Ok((draft, outcome));
        };
        let (ItemWrite::Progress(name) | ItemWrite::Content(name)) = write;
        let (key, reason) = (format!("write {name}"), error.message.clone());
        denial = Some(Denial { key, policy, reason, proposal: None, task: None, paths });
        Err(error)
    });
    denial.map_or(Ok(()), |denial| record(project, denial, mode))?;
    saved
}

/// Recording takes the lock, so this has to wait until a save has let go of it.
pub(crate) fn record(project: &Project, denial: Denial, mode: Mode) -> Result<()> {
    let recorded = project.append(mode, |transaction| {
        transaction.may_wait = true;
        deny(transaction, denial.clone());
        Ok(())
    });
    recorded.map(drop)
}

/// The refusal, if somebody else holds the item with this name.
pub(crate) fn held_by_another(project: &Project, name: &str) -> Result<Option<Error>> {
    let repo = project.repo()?;
    let lease = leases::find(&repo, claims::tip(&repo).as_deref(), name)?;
    let hint = "Leave the work to them, or comment on it. A person can also take the work over.";
    Ok(lease
        .filter(|lease| lease.is_held(project.environment.now()) && lease.holder != project.actor())
        .map(|lease| Error::conflict("lease-held", lease.held_by(), hint)))
}

fn obstacle(project: &Project, write: &ItemWrite, paths: &[String]) -> Result<Option<Denied>> {
    let (ItemWrite::Progress(name) | ItemWrite::Content(name)) = write;
    if let Some(error) = held_by_another(project, name)? {
        return Ok(Some(Denied(Guard::Fence, error)));
    }
    if matches!(write, ItemWrite::Progress(_)) {
        return Ok(None);
    }
    let ledger = project.ledger()?;
    let under_way = ledger.begins.values().flatten().filter(|begin| {
        !ledger.ends.contains_key(&begin.id)
            && matches!(begin.body.allowed_by, Ground::Approval { .. })
            && begin.by == project.actor()
    });
    let approved: Vec<_> = under_way.flat_map(|begin| &begin.body.resources).collect();
    let others = paths
        .iter()
        .filter(|path| !approved.iter().any(|one| resources::is_within(path, &one.name)));
    let others: Vec<_> =
        others.map(|path| Resource { name: path.clone(), version: None }).collect();
    if others.is_empty() {
        return Ok(None);
    }
    Ok(unguarded(project, demands::in_force(project, &ledger)?, &others)
        .err()
        .map(|denied| *denied))
}
