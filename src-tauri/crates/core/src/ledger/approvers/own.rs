//! The window's user, whose key Baton makes and keeps so that they never have to name one.

use baton_store::named_files::Existing;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{Person, Signer, Trust, ask, become_first, start_over};
use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::base::visitor;
use crate::ledger::keys::own_keys;
use crate::ledger::transaction::Recorded;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Serialize, Type)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Me {
    /// Nobody approves yet, so their first signature makes them the first approver.
    First {
        name: String,
    },
    Approver {
        name: String,
        code: String,
        has_passphrase: bool,
        key_file: String,
    },
    Asked {
        code: String,
    },
    Outsider {
        name: String,
    },
}

/// What the person types in order to sign.
#[derive(Clone, Default, Deserialize, Type)]
pub struct Credentials {
    /// For a new key.
    pub name: String,
    /// Empty for none.
    pub passphrase: String,
}

impl Me {
    pub(super) fn of(project: &Project, trust: &Trust) -> Self {
        let keys = own_keys(&project.environment);
        // The latest, since an earlier key may be one whose passphrase is forgotten.
        let among = |people: &[Person]| {
            let own = |person: &Person| {
                Some((person.clone(), keys.iter().find(|key| key.public == person.key)?))
            };
            people.iter().filter_map(own).max_by_key(|(person, _)| person.since)
        };
        let name = || project.known_actor().unwrap_or_default();
        match (among(&trust.members), among(&trust.requests)) {
            (Some((Person { name, code, .. }, key)), _) => Self::Approver {
                name,
                code,
                has_passphrase: key.has_passphrase,
                key_file: key.path.display().to_string(),
            },
            (_, Some((Person { code, .. }, _))) => Self::Asked { code },
            // Whoever can reach the server must not be able to found the list of approvers.
            _ if trust.firsts.is_empty() && visitor::name().is_none() => {
                Self::First { name: name() }
            }
            _ => Self::Outsider { name: name() },
        }
    }
}

/// Unlocks the user's key. If the project has no approver yet, this sets one up for them.
pub fn own_signer(project: &Project, credentials: &Credentials) -> Result<Signer> {
    project.refresh();
    match Me::of(project, &project.ledger()?.trust) {
        Me::Approver { key_file, .. } => match visitor::current() {
            Some(visitor) => Signer::of_visitor(visitor),
            None => Signer::read(key_file.as_ref(), Some(&credentials.passphrase)),
        },
        Me::First { .. } => {
            let signer = new_key(project, credentials)?;
            become_first(project, &signer, &credentials.name, false, Mode::Save).map(|_| signer)
        }
        Me::Asked { .. } | Me::Outsider { .. } => Err(no_approver()),
    }
}

/// An empty passphrase is none. The key itself stays, and so does all that it has signed.
pub fn change_passphrase(project: &Project, old: &str, wanted: &str) -> Result<()> {
    let Me::Approver { key_file, .. } = Me::of(project, &project.ledger()?.trust) else {
        return Err(no_approver());
    };
    Signer::read(key_file.as_ref(), Some(old))?.save(
        key_file.as_ref(),
        Some(wanted),
        Existing::Replace,
    )
}

pub fn ask_with_new_key(project: &Project, credentials: &Credentials) -> Result<Recorded> {
    match visitor::current() {
        Some(visitor) => {
            ask(project, &Signer::of_visitor(visitor.clone())?, &visitor.name, Mode::Save)
        }
        None => ask(project, &new_key(project, credentials)?, &credentials.name, Mode::Save),
    }
}

pub fn start_over_with_new_key(project: &Project, credentials: &Credentials) -> Result<Recorded> {
    start_over(project, &new_key(project, credentials)?, &credentials.name, Mode::Save)
}

/// It is saved before any record names it, so that no approver is ever without their key.
fn new_key(project: &Project, credentials: &Credentials) -> Result<Signer> {
    required("name", &credentials.name)?;
    let signer = Signer::generate()?;
    signer.keep(&project.environment, Some(&credentials.passphrase)).map(|()| signer)
}

fn no_approver() -> Error {
    Error::refused(
        "not-an-approver",
        "You are not one of this project's approvers on this device.",
        "Go to Approvals and ask to join.",
    )
}
