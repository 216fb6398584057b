//! Joining a team: a first copy of its project.

use std::path::Path;

use baton_store::git::remote;
use serde::Serialize;

use crate::base::environment::Environment;
use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Serialize)]
pub struct Cloned {
    pub path: String,
    pub remarks: Vec<String>,
    pub dry_run: bool,
}

pub fn clone(address: &str, path: &Path, environment: Environment, mode: Mode) -> Result<Cloned> {
    let address = required("address", address).map(|_| address.trim())?;
    if path.exists() && !path.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        let message = format!("{} already exists, and is not an empty folder.", path.display());
        return Err(Error::failed(
            "not-empty",
            message,
            "Choose a new folder, or open the existing one.",
        ));
    }
    let secret = "The address contains a password, which git stores in the settings of this copy \
        of the project.";
    let has_secret = !baton_formats::secrets::find(address).is_empty();
    let mut remarks = Vec::from_iter(has_secret.then(|| secret.to_owned()));
    if mode == Mode::DryRun {
        return Ok(Cloned { path: path.display().to_string(), remarks, dry_run: true });
    }
    let project =
        crate::registry::open_folder(remote::clone(address, path, &environment.line)?, environment);
    remarks.extend(take_carried(&project).unwrap_or_else(|error| vec![error.to_string()]));
    // A clone does not bring the claims.
    remarks.extend(super::catch_up(&project));
    Ok(Cloned { path: project.root().display().to_string(), remarks, dry_run: false })
}

/// Moves a new clone on to what the carrier has. Where that needs a merge, the first sync makes it.
fn take_carried(project: &Project) -> Result<Vec<String>> {
    let repo = project.repo()?;
    let Some(remote) = repo.remote() else { return Ok(Vec::new()) };
    let tips = repo.tips(&remote);
    let Some((pending, main)) = tips.pending.as_ref().zip(tips.main.as_ref()) else {
        return Ok(Vec::new());
    };
    if !repo.leads_to(main, pending) {
        return Ok(vec![format!(
            "The team has work that is not on {} yet. Sync to receive it.",
            remote.branch
        )]);
    }
    super::carrying::require_only_state(project, &repo, &remote, &tips)?;
    repo.fast_forward(pending)?;
    project.refresh();
    Ok(Vec::new())
}

/// What git would call the clone of `address`.
pub fn folder_name(address: &str) -> String {
    let path =
        address.trim().trim_end_matches(['/', '\\']).trim_end_matches(".git").trim_end_matches('/');
    let name = path.rsplit(['/', '\\', ':', '@']).next().unwrap_or_default();
    Some(name.trim_start_matches('.'))
        .filter(|name| !name.is_empty())
        .unwrap_or("project")
        .to_owned()
}
