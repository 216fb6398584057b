//! The sample project: three weeks into moving a shop's help centre, as of today.

mod articles;
mod chronicle;
mod memory;
mod passes;
mod plans;
mod records;
mod sprints;
mod steps;
mod story;
mod work;

use std::path::{Path, PathBuf};
use std::time::Duration;

use baton_store::git::{self, Repo};
use baton_store::{Folder, Obstacle};

use crate::base::environment::Environment;
use crate::base::error::{Error, Result};
use crate::ledger::keys::Signer;
use crate::ledger::leases;
use crate::ledger::trust::Pin;
use crate::registry;
use crate::workspace::saving::Mode;

const REVIEWER: &str = "Sample reviewer";

/// Writes the sample into a new or empty folder, and returns that folder.
pub fn create(path: &Path, environment: &Environment, mode: Mode) -> Result<PathBuf> {
    if path.exists() && !Folder::open(path)?.names_in("").is_empty() {
        return Err(Error::failed(
            "not-empty",
            format!("{} is not empty.", path.display()),
            "Name a new or empty folder for the sample.",
        ));
    }
    if mode == Mode::DryRun {
        return Ok(path.to_owned());
    }
    // A key for this sample alone, so that trying it does not begin with asking to join.
    let key = Signer::generate()?;
    let (history, first_approver) = story::history(environment.today(), (REVIEWER, key.public()))?;
    let folder = git::create(path, &history)?;
    // Trying the sample should not begin with a form.
    if let Some(repo) =
        Repo::discover(&folder).ok().filter(|repo| repo.obstacle() == Some(Obstacle::NoIdentity))
    {
        repo.set_identity(REVIEWER, "reviewer@example.org")?;
    }
    let project = registry::open_folder(
        folder,
        Environment { actor: Some(story::AGENT.to_owned()), ..environment.clone() },
    );
    // Without a settings folder, or without git, the rest of the sample still works.
    let _ = key.keep(environment, None).and_then(|()| Pin::confirm(&project, &first_approver, &[]));
    let _ = leases::claim(&project, "SP-009", Duration::from_secs(20 * 3600), mode);
    Ok(project.root().to_owned())
}

/// Today's sample in the user's data folder, made on first use.
pub fn of_today(environment: &Environment) -> Result<PathBuf> {
    let data = environment.folders.data.as_ref().ok_or_else(|| {
        Error::failed(
            "no-data-folder",
            "This system names no folder for an application's data.",
            "Set XDG_DATA_HOME, or run `baton sample DIR`.",
        )
    })?;
    let path = data.join("samples").join(environment.today().to_string());
    if path.join(crate::conventions::stage_pass::layout::HANDOFF).exists() {
        Ok(path)
    } else {
        create(&path, environment, Mode::Save)
    }
}
