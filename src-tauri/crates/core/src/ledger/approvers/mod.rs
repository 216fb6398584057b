//! Who may approve: the first approver, and all whom an approver has let in.

mod own;

use baton_formats::record::{Approver, ApproverChange};
use baton_formats::signing::code_of;
use baton_formats::words::key;
use serde::Serialize;
use specta::Type;

pub use own::{
    Credentials, Me, ask_with_new_key, change_passphrase, own_signer, start_over_with_new_key,
};

use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::ledger::keys::Signer;
use crate::ledger::policy;
use crate::ledger::records::short;
use crate::ledger::transaction::{LedgerTransaction, Recorded};
use crate::ledger::trust::{Person, Pin, Standing, Trust};
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Roster {
    /// The ID of the first approver's record, as pinned on this computer.
    pub project: Option<String>,
    pub standing: Standing,
    /// Everybody who is named as the first approver, the latest last.
    pub firsts: Vec<Person>,
    pub approvers: Vec<Person>,
    pub requests: Vec<Person>,
    pub removed: Vec<Person>,
    pub me: Me,
}

pub fn roster(project: &Project) -> Result<Roster> {
    let trust = &project.ledger()?.trust;
    Ok(Roster {
        project: trust.project.clone(),
        standing: trust.standing.clone(),
        firsts: trust.firsts.clone(),
        approvers: trust.members.clone(),
        requests: trust.requests.clone(),
        removed: trust.removed.clone(),
        me: Me::of(project, trust),
    })
}

/// Makes `signer` the first approver if there is none, and otherwise has it sign `public_key` in.
pub fn add(
    project: &Project,
    signer: &Signer,
    name: &str,
    public_key: Option<&str>,
    mode: Mode,
) -> Result<Recorded> {
    let name = required("name", name)?;
    let own = signer.public();
    let added = project.record(mode, |transaction| {
        let (trust, key) = (&transaction.ledger.trust, public_key.unwrap_or(&own));
        if trust.firsts.is_empty() && key == own {
            if trust.standing == Standing::Changed {
                transaction.remark(
                    "This computer had a different first approver on record for this project. No \
                     approval is valid until a person accepts the change under Approvals. On the \
                     command line, use `baton approver trust`.",
                );
            }
            return found(transaction, signer, &name);
        }
        admit(transaction, signer, &name, key)
    })?;
    // Looking is what pins a first approver.
    project.ledger().map(|_| added)
}

/// `who` is the name or the code of somebody who has asked to join.
pub fn let_in(project: &Project, signer: &Signer, who: &str, mode: Mode) -> Result<Recorded> {
    project.record(mode, |transaction| {
        let person = named(transaction.ledger.trust.requests.iter(), who, "has asked to join")?;
        admit(transaction, signer, &person.name, &person.key)
    })
}

/// Removes an approver, or turns down a request to join. Either is final for that key.
pub fn remove(project: &Project, signer: &Signer, who: &str, mode: Mode) -> Result<Recorded> {
    project.record(mode, |transaction| {
        let trust = &transaction.ledger.trust;
        signer.approver(trust)?;
        let person = named(
            trust.members.iter().chain(&trust.requests),
            who,
            "is an approver or has asked to join",
        )?;
        let is_member = trust.member(&person.key).is_some();
        if is_member && trust.members.len() == 1 {
            let message = format!("{} is the last approver, and cannot be removed.", person.name);
            return Err(Error::refused("last-approver", message, "Add another approver first."));
        }
        transaction.subject(format!(
            "[approver] {}: {}",
            if is_member { "remove" } else { "decline" },
            person.name
        ));
        let removal = Approver {
            change: ApproverChange::Remove,
            name: person.name.clone(),
            key: person.key.clone(),
        };
        let id = transaction.sign(signer, trust.seen.clone(), removal)?;
        if is_member {
            policy::sign_again(project, transaction, trust.project.clone(), signer)?;
        }
        Ok(id)
    })
}

pub fn ask(project: &Project, signer: &Signer, name: &str, mode: Mode) -> Result<Recorded> {
    let (name, key) = (required("name", name)?, signer.public());
    project.record(mode, |transaction| {
        let trust = &transaction.ledger.trust;
        if trust.project.is_none() || trust.fault().is_some() {
            signer.approver(trust)?;
        }
        require_new(trust, &key)?;
        transaction.subject(format!("[approver] ask: {name}"));
        transaction.remark(format!(
            "Tell an approver your code, {}, so that they know it is you.",
            signer.code()
        ));
        let request =
            Approver { change: ApproverChange::Ask, name: name.clone(), key: key.clone() };
        let signed = transaction.signed_for(trust.project.clone(), signer, &[], request)?;
        Ok(transaction.add(Vec::new(), signed))
    })
}

/// The way back when no approver has a key left. Every earlier approval stops counting, and each
/// other computer asks a person to accept the change. Only a person may call this.
pub fn start_over(project: &Project, signer: &Signer, name: &str, mode: Mode) -> Result<Recorded> {
    become_first(project, signer, name, true, mode)
}

/// Unless it `replaces_all`, this fails if somebody has become the first approver meanwhile.
fn become_first(
    project: &Project,
    signer: &Signer,
    name: &str,
    replaces_all: bool,
    mode: Mode,
) -> Result<Recorded> {
    let name = required("name", name)?;
    let (saved, (id, firsts)) = project.append(mode, |transaction| {
        if !replaces_all && !transaction.ledger.trust.firsts.is_empty() {
            let message = "Someone has just become this project's first approver.";
            return Err(Error::conflict(
                "changed",
                message,
                "Nothing was signed. Look at the list of approvers again.",
            ));
        }
        let id = found(transaction, signer, &name)?;
        policy::sign_again(project, transaction, Some(id.clone()), signer)?;
        Ok((id, transaction.ledger.trust.firsts.clone()))
    })?;
    if mode == Mode::Save {
        Pin::confirm(project, &id, &firsts)?;
    }
    Ok(Recorded { id, saved })
}

/// Confirms one of the roster's `firsts` on this computer. Only a person may call this.
pub fn trust(project: &Project, who: &str, mode: Mode) -> Result<Person> {
    project.refresh();
    let firsts = &project.ledger()?.trust.firsts;
    let first = named(firsts.iter(), who, "is named as the first approver")?;
    if mode == Mode::Save {
        Pin::confirm(project, &first.id, firsts)?;
    }
    Ok(first.clone())
}

fn found(transaction: &mut LedgerTransaction, signer: &Signer, name: &str) -> Result<String> {
    let earlier: Vec<_> =
        transaction.ledger.trust.firsts.iter().map(|first| first.id.clone()).collect();
    transaction.subject(format!(
        "[approver] {}: {name}",
        if earlier.is_empty() { "add" } else { "start over" }
    ));
    let first =
        Approver { change: ApproverChange::First, name: name.to_owned(), key: signer.public() };
    let signed = transaction.signed_for(None, signer, &earlier, first)?;
    Ok(transaction.add(earlier, signed))
}

fn admit(
    transaction: &mut LedgerTransaction,
    signer: &Signer,
    name: &str,
    key: &str,
) -> Result<String> {
    let trust = &transaction.ledger.trust;
    signer.approver(trust)?;
    if !trust.requests.iter().any(|request| request.key == key) {
        require_new(trust, key)?;
    }
    transaction.subject(format!("[approver] add: {name}"));
    let addition =
        Approver { change: ApproverChange::Add, name: name.to_owned(), key: key.to_owned() };
    transaction.sign(signer, trust.seen.clone(), addition)
}

fn require_new(trust: &Trust, key: &str) -> Result<()> {
    let among = |people: &[Person]| {
        people.iter().find(|person| person.key == key).map(|person| person.name.clone())
    };
    let (what, hint) = match (among(&trust.members), among(&trust.requests)) {
        (Some(name), _) => (
            format!("belongs to {name}, who is already an approver"),
            "To add someone else, give their public key.",
        ),
        (_, Some(name)) => (
            format!("belongs to {name}, who has already asked to join"),
            "An approver has to let them in.",
        ),
        _ if trust.barred.iter().any(|barred| barred == key) => {
            ("was removed or declined, and cannot be used again".to_owned(), "Use a new key.")
        }
        _ => return Ok(()),
    };
    Err(Error::conflict("key-known", format!("The key {} {what}.", code_of(key)), hint))
}

/// By code, record ID or name.
fn named<'a>(
    people: impl Iterator<Item = &'a Person>,
    who: &str,
    role: &str,
) -> Result<&'a Person> {
    let fits = |person: &&Person| {
        let is_it = |word: &str| word == who || (!key(who).is_empty() && key(word) == key(who));
        [&person.code, &person.id, short(&person.id), &person.name].into_iter().any(is_it)
    };
    match people.filter(fits).collect::<Vec<_>>()[..] {
        [person] => Ok(person),
        [] => Err(Error::failed(
            "not-found",
            format!("No one called {who} {role}."),
            "`baton approver list` lists the approvers and who has asked to join.",
        )),
        _ => Err(Error::failed(
            "ambiguous",
            format!("More than one person called {who} {role}."),
            "Give the code or the ID that `baton approver list` shows.",
        )),
    }
}
