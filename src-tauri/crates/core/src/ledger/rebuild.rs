//! When the claims ref has vanished or gone backwards.

use baton_store::git::{Repo, claims};

use crate::{Error, Mode, Project, Result, Saved};

/// What the finding gives as its path.
pub(crate) const CLAIMS: &str = "refs/baton/claims";

/// Puts back what git still has of the ref, and every record that the project holds.
pub(crate) fn rebuild(project: &Project, mode: Mode) -> Result<Saved> {
    let is_whole = mode == Mode::DryRun || claims::recover(&project.repo()?)?;
    let rebuilt = project.append(mode, |pen| {
        pen.subject("[record] rebuild: the claims".to_owned());
        if !is_whole {
            pen.remark("Git no longer has the old claims, so they come from the records alone. Leases have to be claimed again.");
        }
        Ok(())
    });
    rebuilt.map(|(saved, ())| saved)
}

/// With claims missing, nobody can know what is used, revoked or held.
pub(crate) fn require_claims(repo: &Repo) -> Result<()> {
    claims::is_lost(repo).then_some(()).map_or(Ok(()), |()| {
        Err(Error::refused(
            "claims-lost",
            format!("{CLAIMS}, which says what is used, revoked and held, has vanished or gone backwards."),
            format!("Rebuild it under Findings, or with `baton fix {CLAIMS}`."),
        ))
    })
}
