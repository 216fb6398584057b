//! What the specs said when the person last looked. It is kept outside the project.

use std::collections::BTreeMap;

use baton_store::Hash;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::workspace::project::Project;

#[derive(Serialize, Deserialize)]
pub(super) struct Seen {
    pub at: Timestamp,
    pub commit: Option<String>,
    /// The text at each path where the disk differed from that commit, or `None` for no file.
    pub uncommitted: BTreeMap<String, Option<String>>,
}

impl Seen {
    pub fn load(project: &Project) -> Option<Self> {
        serde_json::from_slice(
            &project.environment.personal_folders().read(&file_of(project)).ok()??,
        )
        .ok()
    }

    pub fn save(&self, project: &Project) -> Result<()> {
        let json = serde_json::to_vec(self).unwrap_or_default();
        Ok(project.environment.personal_folders().write(&file_of(project), &json)?)
    }
}

fn file_of(project: &Project) -> String {
    format!("seen-specs/{}.json", Hash::of(project.root().as_os_str().as_encoded_bytes()).0)
}
