//! Everybody who has been let in or invited, and taking that back.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Serialize;
use specta::Type;

use super::devices::{self, Device};
use super::invitations::{self, Invitation};
use super::{Grant, files};
use crate::base::environment::Environment;
use crate::base::error::{Error, Result};
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Default, Serialize, Type)]
#[non_exhaustive]
pub struct Guests {
    pub devices: Vec<Device>,
    pub invitations: Vec<Invitation>,
}

pub fn guests(environment: &Environment) -> Result<Guests> {
    let invitations = invitations::open(environment)?.into_iter().map(|(_, one)| one).collect();
    Ok(Guests { devices: devices::all(environment)?, invitations })
}

/// The folders of all the projects that somebody has been invited to.
pub fn shared_projects(environment: &Environment) -> Result<BTreeSet<PathBuf>> {
    Ok(guests(environment)?.into_grants().flat_map(|grant| grant.projects).collect())
}

impl Guests {
    pub(crate) fn into_grants(self) -> impl Iterator<Item = Grant> {
        let invited = self.invitations.into_iter().map(|invitation| invitation.grant);
        self.devices.into_iter().map(|device| device.grant).chain(invited)
    }
}

/// `who` is the ID of a device or of an invitation, or a name, which stands for all of that person's.
pub fn revoke(environment: &Environment, who: &str, mode: Mode) -> Result<Guests> {
    let is_meant = |id: &str, grant: &Grant| {
        id == who || grant.name.to_lowercase() == who.trim().to_lowercase()
    };
    let mut revoked = Guests::default();
    // Invitations go first, so that none becomes a device in between.
    for (hash, invitation) in invitations::open(environment)? {
        if is_meant(&invitation.id, &invitation.grant) {
            if mode == Mode::Save {
                files(environment, invitations::FOLDER)?.remove(&hash)?;
            }
            revoked.invitations.push(invitation);
        }
    }
    revoked.devices = devices::all(environment)?;
    revoked.devices.retain(|device| is_meant(&device.id, &device.grant));
    if revoked.devices.is_empty() && revoked.invitations.is_empty() {
        return Err(Error::failed(
            "not-found",
            format!("There is no device or invitation for {who}."),
            "It may have been revoked already. `baton device list` shows them all.",
        ));
    }
    if mode == Mode::Save {
        revoked.devices.iter().try_for_each(|device| devices::remove(environment, device))?;
    }
    Ok(revoked)
}
