//! Connecting a project to a remote, and sharing its claims there.

use baton_formats::config;
use baton_store::change::{Change, Edit};
use baton_store::git::remote::without_secret;

pub use baton_formats::config::Coordination;

use crate::base::cache::locked;
use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::ledger::claims::require_fresh_claims;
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

/// It is committed, so that it holds for every clone once they have synced.
pub fn set_coordination(project: &Project, wanted: Coordination, mode: Mode) -> Result<Saved> {
    if wanted == Coordination::Remote {
        project.repo()?.require_remote()?;
    }
    let writer = project.writer(mode)?;
    let before = project.read_if_present(CONFIG)?;
    let after = config::with_coordination(before.as_deref(), wanted)
        .map_err(|fault| Error::unreadable(CONFIG, &fault))?;
    if wanted == coordination(project) {
        return Ok(Saved { dry_run: mode == Mode::DryRun, ..Saved::default() });
    }
    let subject =
        format!("[sync] team sync: {}", if wanted == Coordination::Remote { "on" } else { "off" });
    let change = Change {
        subject,
        edits: vec![Edit::new(CONFIG, before, Some(after))],
        ..Change::default()
    };
    project.save_with(writer.as_ref(), change.into())
}

/// For a reading that is better fresh, and still of use offline. Returns what to say in that case.
pub fn catch_up(project: &Project) -> Option<String> {
    let error = require_fresh_claims(project).err()?;
    Some(format!("{} This information is from the last time Baton could connect.", error.message))
}
