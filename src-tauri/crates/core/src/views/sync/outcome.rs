//! What a sync is asked, and what it has done.

use serde::{Deserialize, Serialize};
use specta::Type;

use super::conflicts::{Conflict, Resolution};

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "SyncRequest")]
pub struct Request {
    pub resolutions: Vec<Resolution>,
    /// The person has been told that commits which Baton did not make are sent too.
    pub sends_any_commit: bool,
    /// Nobody asked for it, so nobody may be asked anything.
    #[serde(skip)]
    pub is_unattended: bool,
}

#[derive(Debug, Clone, Default, Serialize, Type)]
pub struct Synced {
    pub received: u32,
    pub sent: u32,
    /// If there are any, nothing was changed.
    pub conflicts: Vec<Conflict>,
    /// The subjects of commits that Baton did not make. If there are any, nothing was sent.
    pub held_back: Vec<String>,
    pub remarks: Vec<String>,
    pub dry_run: bool,
}
