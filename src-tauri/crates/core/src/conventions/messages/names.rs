//! Which inbox a typed name means. A slip would make a new one that nobody reads.

use std::collections::BTreeSet;

use baton_formats::words::key;

use super::letters::letters;
use super::slot::{DEAD_LETTERS, USER, name_of};
use crate::base::error::Result;
use crate::ledger::leases;
use crate::workspace::project::Project;

/// The name as it is known already, where the typed one differs only in its case or punctuation.
pub(super) fn inbox_for(project: &Project, typed: &str) -> Result<String> {
    let (name, known) = (name_of(typed)?, inboxes(project));
    let alike = known.iter().find(|other| key(other) == key(&name));
    Ok(alike.filter(|_| !known.contains(&name)).cloned().unwrap_or(name))
}

/// Like `inbox_for`, but AILANG's database may have an inbox whose name no folder could.
pub(super) fn any_inbox_for(project: &Project, typed: &str) -> Result<String> {
    let is_stored = letters(project).iter().any(|letter| {
        letter.row.is_some()
            && (letter.slot.inbox == typed || letter.header.from.as_deref() == Some(typed))
    });
    if is_stored { Ok(typed.to_owned()) } else { inbox_for(project, typed) }
}

/// What to tell the sender, if nobody of that name has been seen here.
pub(crate) fn doubt_about(project: &Project, typed: &str) -> Option<String> {
    const MOST_NAMED: usize = 6;
    let (name, known) = (inbox_for(project, typed).ok()?, names_seen(project));
    if known.contains(&name) {
        return (name != typed.trim())
            .then(|| format!("The message was sent to the inbox of {name}."));
    }
    let shared = |other: &&str| {
        key(other).chars().zip(key(&name).chars()).take_while(|(one, own)| one == own).count()
    };
    let mut agents: Vec<_> =
        known.iter().map(String::as_str).filter(|other| *other != USER).collect();
    agents.sort_by_key(|other| std::cmp::Reverse(shared(other)));
    agents.truncate(MOST_NAMED);
    let others = if agents.is_empty() {
        String::new()
    } else {
        format!(" The other names in this project are {}.", agents.join(", "))
    };
    Some(format!(
        "No one called {name} has been seen in this project, so this message may never be read. To \
         reach the person who uses Baton's window, send it to {USER}.{others}"
    ))
}

/// Whom a message can be sent to: those with an inbox, and those who have written or reserved work.
pub fn agents(project: &Project) -> Vec<String> {
    names_seen(project).into_iter().filter(|name| name != USER && name_of(name).is_ok()).collect()
}

/// What to tell a person who has typed this name and not sent anything yet. It is empty for a known name.
pub fn explain_recipient(project: &Project, typed: &str) -> Result<String> {
    let name = inbox_for(project, typed)?;
    Ok(match names_seen(project).contains(&name) {
        true if name == typed.trim() => String::new(),
        true => format!("The message will be sent to the inbox of {name}."),
        false => format!(
            "No one called {name} has been seen in this project, so this message may never be read."
        ),
    })
}

fn names_seen(project: &Project) -> BTreeSet<String> {
    let letters = letters(project);
    let senders = letters.iter().filter_map(|letter| letter.header.from.clone());
    let holders = leases::list(project).into_iter().flatten().map(|lease| lease.holder);
    inboxes(project).into_iter().chain(senders).chain(holders).collect()
}

fn inboxes(project: &Project) -> BTreeSet<String> {
    let letters = letters(project);
    let own =
        letters.iter().filter(|letter| !letter.is_blocker() && letter.slot.inbox != DEAD_LETTERS);
    own.map(|letter| letter.slot.inbox.clone()).chain([USER.to_owned()]).collect()
}
