//! Whether the claims ref can be relied on: it must be whole, and with a team it must be fresh.

use baton_store::git::{Repo, claims};

use crate::base::error::{Error, Result};
use crate::workspace::project::Project;

/// What the finding gives as its path.
pub(crate) const CLAIMS: &str = "refs/baton/claims";

/// With claims missing, nobody can know what is used, revoked or held.
pub(crate) fn require_claims(repo: &Repo) -> Result<()> {
    require_seen(repo)?;
    claims::is_lost(repo).then_some(()).map_or(Ok(()), |()| {
        Err(Error::refused(
            "claims-lost",
            format!(
                "Baton's list of used approvals, revoked approvals and reservations ({CLAIMS}) is \
                 missing or has been reset to an older version."
            ),
            format!(
                "Rebuild the list under Problems and warnings. On the command line, run `baton fix \
                 {CLAIMS}`."
            ),
        ))
    })
}

/// A clone that was made while the claims were lost has nothing to rebuild them from.
pub(crate) fn require_seen(repo: &Repo) -> Result<()> {
    claims::has_never_seen(repo).then_some(()).map_or(Ok(()), |()| {
        Err(Error::refused(
            "claims-lost",
            "The team's repository has lost Baton's list of used approvals, revoked approvals and \
             reservations, and this copy of the project has never had it.",
            "Ask a colleague with an older copy to sync, and to rebuild the list under Problems and \
             warnings. If no such copy is left, start a new list, knowing that an action which nobody \
             had synced could run again. To do that, run `baton config set coordination remote`.",
        ))
    })
}

/// With shared claims, only the remote knows what is used, revoked or held.
pub(crate) fn require_fresh_claims(project: &Project) -> Result<()> {
    let Some(repo) = project.repo().ok().filter(|repo| repo.shares_claims) else { return Ok(()) };
    let before = claims::tip(&repo);
    let outcome = claims::catch_up(&repo);
    if claims::tip(&repo) != before || claims::is_lost(&repo) {
        project.refresh_git();
    }
    Ok(outcome?)
}
