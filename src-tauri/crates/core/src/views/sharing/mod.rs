//! Letting other people in from a browser: where the server listens, whom the owner has invited, and
//! their devices. All of it is in the user's settings, and none of it in a project.

mod devices;
mod guests;
mod invitations;
mod receipts;
mod serving;

use std::path::PathBuf;

use baton_store::Folder;
use baton_store::watch::Watch;
use serde::{Deserialize, Serialize};
use specta::Type;

pub use baton_store::private_files::new_token;
pub use baton_store::programs::run_instead;
pub use devices::{DEVICE_LASTS_SECONDS, Device, device, device_of};
pub use guests::{Guests, guests, revoke, shared_projects};
pub use invitations::{Invitation, Invited, invitation_of, invite, join};
pub use receipts::{Earlier, Receipt, forget_old_receipts};
pub use serving::{
    Endpoint, Running, Serving, address, is_served, server_program, set_window_serving,
    window_serving,
};

pub(crate) use serving::last_address;

use crate::base::environment::Environment;

/// What a person may do from a browser. Each role may do all that the ones before it may.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GuestRole {
    Client,
    Reviewer,
    Lead,
}

/// Whom the owner lets in, and to what.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Grant {
    pub name: String,
    pub role: GuestRole,
    pub projects: Vec<PathBuf>,
    /// For a client, the name of the report settings to use, if that is not their own name.
    pub client: Option<String>,
}

impl Grant {
    /// Whether a browser that has the `earlier` one keeps its projects when it accepts this one.
    pub fn adds_to(&self, earlier: &Self) -> bool {
        (&self.name, self.role) == (&earlier.name, earlier.role)
    }
}

/// Calls `on_change` when an invitation, a device or a subscription changes, in any process.
pub fn watch(environment: &Environment, on_change: impl Fn() + Send + 'static) -> Option<Watch> {
    let folder = Folder::create(&environment.folders.in_config(FOLDER).ok()?).ok()?;
    let scopes =
        || ["devices", "invitations", "subscriptions", "deliveries"].map(str::to_owned).to_vec();
    let has_begun = std::cell::Cell::new(false);
    Some(baton_store::watch::watch(folder, scopes, move |paths| {
        // The first call only says that the watch has begun.
        if has_begun.replace(true) && !paths.is_empty() {
            on_change();
        }
    }))
}

const FOLDER: &str = "sharing";

pub(crate) fn files(
    environment: &Environment,
    name: &str,
) -> baton_store::Result<baton_store::private_files::PrivateFiles> {
    environment.private_files(&format!("{FOLDER}/{name}"))
}

/// Only this is stored, so that reading the settings gives nobody a way in.
fn hash_of(token: &str) -> String {
    baton_store::Hash::of(token.as_bytes()).0
}

/// Enough of a hash to name an invitation or a device.
fn id_in(hash: &str) -> String {
    format!("{hash:.8}")
}
