//! A link that lets one browser in, once.

use std::path::PathBuf;

use baton_formats::words::{one_line, visible};
use baton_store::private_files::new_token;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::devices::{self, Device};
use super::{Grant, GuestRole, address, files, hash_of, id_in};
use crate::base::environment::{Environment, after};
use crate::base::error::{Error, Result};
use crate::views::{access, sync};
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

pub(super) const FOLDER: &str = "invitations";
const LONGEST_SECONDS: u64 = 30 * 86_400;

#[derive(Debug, Clone, Serialize, Deserialize, Type)]
#[non_exhaustive]
pub struct Invitation {
    pub id: String,
    #[serde(flatten)]
    pub grant: Grant,
    #[specta(type = String)]
    pub expires: Timestamp,
}

/// The link is in no file, so this is the only time that it can be shown.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct Invited {
    #[serde(flatten)]
    pub invitation: Invitation,
    pub link: String,
    /// The link's QR code, row by row. `#` is a dark square.
    pub qr_code: Vec<String>,
    pub remarks: Vec<String>,
}

/// It also turns automatic sync on in those projects, since a visitor cannot sync.
pub fn invite(
    environment: &Environment,
    wanted: &Grant,
    seconds: u64,
    mode: Mode,
) -> Result<Invited> {
    if !(1..=LONGEST_SECONDS).contains(&seconds) {
        return Err(Error::failed(
            "usage",
            "An invitation has to last between one second and 30 days.",
            "Choose a time within that.",
        ));
    }
    let name = checked_name(&wanted.name)?;
    let projects = wanted.projects.iter().map(|folder| {
        Project::open(folder, environment.clone())
            .and_then(|project| project.require_state().map(|()| project))
    });
    let projects = projects.collect::<Result<Vec<_>>>()?;
    let mut roots: Vec<PathBuf> =
        projects.iter().map(|project| project.root().to_owned()).collect();
    roots.sort();
    roots.dedup();
    if roots.is_empty() {
        return Err(Error::failed(
            "usage",
            "The invitation names no project.",
            "Choose at least one project.",
        ));
    }
    let client = wanted.client.as_deref().map(one_line).filter(|client| !client.is_empty());
    if client.is_some() && wanted.role != GuestRole::Client {
        return Err(Error::failed(
            "usage",
            "Only a client's invitation can name a client's report settings.",
            "Leave the client out, or invite them as a client.",
        ));
    }
    let (token, grant) = (new_token()?, Grant { name, role: wanted.role, projects: roots, client });
    let hash = hash_of(&token);
    let invitation =
        Invitation { id: id_in(&hash), grant, expires: after(environment.now(), seconds) };
    let mut remarks = Vec::new();
    for project in &projects {
        remarks.extend(prepare(project, mode)?);
    }
    if mode == Mode::Save {
        files(environment, FOLDER)?.put(&hash, &invitation)?;
    }
    // A browser sends nothing after the `#`, so no proxy logs the token and no preview uses it up.
    let link = format!("{}/join#{token}", address(environment));
    Ok(Invited { invitation, qr_code: qr_code(&link), link, remarks })
}

pub fn invitation_of(environment: &Environment, token: &str) -> Result<Invitation> {
    let found = files(environment, FOLDER)?.get::<Invitation>(&hash_of(token))?;
    found.filter(|invitation| invitation.expires > environment.now()).ok_or_else(spent)
}

/// Uses an invitation up, and gives the new device's token. `earlier` is the device that this
/// browser was until now.
pub fn join(
    environment: &Environment,
    token: &str,
    label: &str,
    earlier: Option<&Device>,
) -> Result<String> {
    let mut grant = invitation_of(environment, token)?.grant;
    if !files(environment, FOLDER)?.remove(&hash_of(token))? {
        return Err(spent());
    }
    if let Some(earlier) = earlier {
        if grant.adds_to(&earlier.grant) {
            let kept = earlier.grant.projects.iter().filter(|root| !grant.projects.contains(root));
            grant.projects.extend(Vec::from_iter(kept.cloned()));
        }
        devices::remove(environment, earlier)?;
    }
    devices::add(environment, grant, label)
}

/// Those that can still be used. The others are deleted.
pub(super) fn open(environment: &Environment) -> Result<Vec<(String, Invitation)>> {
    let (files, mut open) = (files(environment, FOLDER)?, Vec::new());
    for hash in files.names() {
        match files.get::<Invitation>(&hash)? {
            Some(invitation) if invitation.expires > environment.now() => {
                open.push((hash, invitation))
            }
            _ => drop(files.remove(&hash)),
        }
    }
    open.sort_by_key(|(_, invitation)| invitation.expires);
    Ok(open)
}

fn spent() -> Error {
    Error::refused(
        "bad-invitation",
        "This invitation has been used, has expired or has been withdrawn.",
        "Ask the person who invited you for a new link.",
    )
}

/// It becomes the author of commits, and git would drop some characters.
fn checked_name(typed: &str) -> Result<String> {
    let name = one_line(typed);
    let is_usable = name.contains(char::is_alphanumeric)
        && name.chars().count() <= 100
        && !name.contains(['<', '>'])
        && visible(&name) == name;
    is_usable.then_some(name).ok_or_else(|| {
        Error::failed(
            "bad-name",
            "That cannot be used as a person's name.",
            "Give a name of up to 100 characters, without < or >. Their changes are saved under it.",
        )
    })
}

/// Returns what the owner should know about sharing this project.
fn prepare(project: &Project, mode: Mode) -> Result<Vec<String>> {
    let (name, mut remarks) = (crate::views::overview::name_of(project), Vec::new());
    let has_remote = sync::status(project).address.is_some();
    if has_remote && !sync::is_automatic(project) {
        if mode == Mode::Save {
            sync::set_automatic(project, true)?;
        }
        remarks.push(format!(
            "{name} now syncs automatically, so that changes from a browser reach the team."
        ));
    }
    if has_remote && sync::coordination(project) != sync::Coordination::Remote {
        remarks.push(format!(
            "{name} has team sync turned off, so an agent that waits on another computer hears an answer only when it syncs."
        ));
    }
    remarks.extend(access::why_visitors_cannot_save(project).map(|why| format!("{name}: {why}")));
    Ok(remarks)
}

fn qr_code(link: &str) -> Vec<String> {
    let drawn = qrcode::QrCode::new(link).map(|code| code.to_debug_str('#', ' '));
    drawn.unwrap_or_default().lines().map(str::to_owned).collect()
}
