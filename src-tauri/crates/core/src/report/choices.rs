//! What a lead has decided about one client's report. It is kept on their computer, not in the project.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_formats::version::digest;
use baton_store::named_files::read_named;
use baton_store::user::Folders;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::error::{Error, Result};
use crate::base::visitor;
use crate::workspace::content::image_type;
use crate::workspace::project::Project;

const MOST_LOGO_BYTES: u64 = 2 << 20;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(default)]
pub struct ReportChoices {
    /// It is empty for a report that names no client.
    pub client: String,
    pub author: String,
    /// A `data:` address.
    pub logo: Option<String>,
    pub status: Option<ReportStatus>,
    pub summary: String,
    /// The day on which the summary or the status was last changed.
    pub summarised_on: Option<String>,
    /// As `Request::since`.
    pub since: Option<String>,
    /// By its key, each section or line that was ticked in or out.
    pub shown: BTreeMap<String, bool>,
    /// By a cell's key.
    pub wording: BTreeMap<String, Rewording>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReportStatus {
    OnTrack,
    AtRisk,
    OffTrack,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Rewording {
    /// The cell's `version`. Once the facts change, words about the old ones no longer apply.
    pub version: String,
    pub text: String,
}

/// The last one that was used comes first.
pub fn clients(project: &Project) -> Result<Vec<ReportChoices>> {
    clients_in(&project.environment.personal_folders(), project)
}

/// What the computer's owner has chosen for the client who is visiting, or else the usual choices.
pub fn for_visiting_client(project: &Project) -> Result<ReportChoices> {
    let client = visitor::current()
        .map(|visitor| visitor.client.unwrap_or(visitor.name))
        .unwrap_or_default();
    let all = clients_in(&project.environment.folders, project)?;
    Ok(all.into_iter().find(|choices| choices.is_for(&client)).unwrap_or_default())
}

fn clients_in(folders: &Folders, project: &Project) -> Result<Vec<ReportChoices>> {
    let file = file_of(project);
    let Some(bytes) = folders.read(&file)? else { return Ok(Vec::new()) };
    serde_json::from_slice(&bytes).map_err(|cause| {
        let path = folders.in_config(&file).unwrap_or_default();
        Error::failed(
            "unreadable",
            format!("The report settings in {} cannot be read: {cause}.", path.display()),
            "Restore that file, or delete it to start again.",
        )
    })
}

/// Replaces the settings of the client that was called `earlier_name`, and of any with the new name.
pub fn keep_client(project: &Project, earlier_name: &str, choices: &ReportChoices) -> Result<()> {
    let mut all = clients(project)?;
    all.retain(|other| !other.is_for(earlier_name) && !other.is_for(&choices.client));
    all.insert(0, choices.clone());
    store(project, &all)
}

pub fn forget_client(project: &Project, name: &str) -> Result<()> {
    let mut all = clients(project)?;
    all.retain(|other| !other.is_for(name));
    store(project, &all)
}

/// A picture on this computer, as `ReportChoices::logo` holds it.
pub fn read_logo(path: &std::path::Path) -> Result<String> {
    let refused = |why: &str| {
        let message = format!("{} cannot be the logo: {why}.", path.display());
        Error::failed(
            "bad-logo",
            message,
            "Choose a PNG, JPEG, GIF, WebP or SVG file of up to 2 MiB.",
        )
    };
    let kind = image_type(&path.to_string_lossy()).ok_or_else(|| refused("it is not a picture"))?;
    let bytes = read_named(path, MOST_LOGO_BYTES + 1)?;
    if bytes.len() as u64 > MOST_LOGO_BYTES {
        return Err(refused("it is too large"));
    }
    Ok(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes)))
}

impl ReportChoices {
    pub fn is_for(&self, client: &str) -> bool {
        self.client.trim().to_lowercase() == client.trim().to_lowercase()
    }
}

fn store(project: &Project, all: &[ReportChoices]) -> Result<()> {
    let text = format!("{:#}\n", serde_json::json!(all));
    Ok(project.environment.personal_folders().write(&file_of(project), text.as_bytes())?)
}

fn file_of(project: &Project) -> String {
    format!("reports/{:.16}.json", digest(project.home().root().to_string_lossy().as_bytes()))
}
