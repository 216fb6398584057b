//! One place for every agent's messages, the user's own, dead letters and blockers.
//! Looking at a message never marks it as read.

mod convention;
mod database;
mod home;
mod letters;
mod marking;
mod names;
mod reader;
mod reading;
mod send;
mod slot;

use std::collections::{BTreeMap, HashSet};

use baton_formats::date::Time;
use baton_formats::words::fold;
use home::Home;
use serde::{Deserialize, Serialize};
use specta::Type;

pub use database::watch_database;
pub use home::watch_home;
pub(crate) use letters::{Letter, all_letters};
pub use marking::{Marked, Selection, mark};
pub(crate) use names::doubt_about;
pub use names::{agents, explain_recipient};
pub(crate) use reader::Messages;
pub use reading::{Delivered, Opened, Thread, delivered, thread};
pub(crate) use send::letter_file;
pub use send::{NewMessage, Sent, payload_from, send, words_from};
pub(crate) use slot::Slot;
pub use slot::{State, USER};

use crate::base::page::Page;
use crate::workspace::project::Project;
use crate::workspace::text_search;

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "InboxFilter")]
pub struct Filter {
    /// The `name` of one of the mailboxes.
    pub mailbox: Option<String>,
    /// Without one, all that are not archived.
    pub state: Option<State>,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "InboxEntry")]
pub struct Entry {
    /// Names it in every operation, wherever it has been moved.
    pub key: String,
    pub id: String,
    pub kind: Kind,
    pub path: String,
    pub is_home: bool,
    pub from: Option<String>,
    /// The inbox that it is in, or was meant for.
    pub to: Option<String>,
    pub subject: String,
    pub time: Time,
    pub state: State,
    pub thread_size: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename = "InboxKind", rename_all = "kebab-case")]
pub enum Kind {
    Message,
    DeadLetter,
    Broken,
    Question,
    Note,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Mailbox {
    pub name: String,
    pub title: String,
    pub unread: u32,
    pub total: u32,
    /// One can write to it.
    pub is_agent: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Mailboxes {
    /// The person's comes first, even if it is empty.
    pub mailboxes: Vec<Mailbox>,
    /// Says that some messages are where Baton does not read.
    pub remark: Option<String>,
}

const AT_HOME: &str = ":home";

pub fn mailboxes(project: &Project) -> Mailboxes {
    let mut counts = BTreeMap::from([((0, USER), (0, 0))]);
    let letters = all_letters(project);
    for letter in letters.iter() {
        for name in mailboxes_of(letter) {
            let rank = if name == USER { 0 } else { 2 - u8::from(is_agent(name)) };
            let (unread, total) = counts.entry((rank, name)).or_default();
            *unread += u32::from(letter.slot.state == State::Unread);
            *total += 1;
        }
    }
    let mailbox = |((_, name), (unread, total)): ((u8, &str), _)| {
        let title = match name {
            USER => "For you",
            letters::QUESTIONS => "Questions",
            letters::NOTES => "Notes for the next agent",
            slot::DEAD_LETTERS => "Not delivered",
            AT_HOME => "In your home folder",
            agent => agent,
        };
        Mailbox {
            name: name.to_owned(),
            title: title.to_owned(),
            unread,
            total,
            is_agent: is_agent(name),
        }
    };
    let remark = database::Database::of(project).and_then(|database| database.remark());
    Mailboxes { mailboxes: counts.into_iter().map(mailbox).collect(), remark }
}

pub fn count(project: &Project, filter: &Filter) -> u32 {
    all_letters(project).iter().filter(filter.test(project)).count() as u32
}

/// The latest first.
pub fn entries(project: &Project, filter: &Filter, page: Page) -> Vec<Entry> {
    page.of(all_letters(project).iter().filter(filter.test(project))).map(Entry::of).collect()
}

impl Filter {
    fn test(&self, project: &Project) -> impl Fn(&&Letter) -> bool {
        let words = fold(self.text.trim());
        let mut found = HashSet::new();
        if !words.is_empty() {
            let mut add = |is_home, folder: &baton_store::Folder, files: &[_]| {
                let holding = text_search::holding(project, folder, files, &words);
                found.extend(holding.into_iter().map(|(file, _)| (is_home, file.path.clone())));
            };
            add(false, &project.folder, &project.snapshot().files);
            Home::of(project).iter().for_each(|home| add(true, &home.folder, &home.files()));
        }
        move |letter| {
            self.state
                .map_or(letter.slot.state != State::Archived, |state| letter.slot.state == state)
                && self
                    .mailbox
                    .as_ref()
                    .is_none_or(|wanted| mailboxes_of(letter).any(|name| name == wanted))
                && (words.is_empty()
                    || found.contains(&(letter.is_home, letter.file.path.clone()))
                    || letter.row.as_ref().is_some_and(|row| {
                        [&row.title, &row.payload, &row.from]
                            .iter()
                            .any(|text| fold(text).contains(&words))
                    }))
        }
    }
}

impl Entry {
    pub(crate) fn of(letter: &Letter) -> Self {
        let Letter { key, slot, header, is_home, time, thread_size, .. } = letter;
        let kind = match slot.inbox.as_str() {
            letters::QUESTIONS => Kind::Question,
            letters::NOTES => Kind::Note,
            _ if letter.file.fault().is_some() => Kind::Broken,
            slot::DEAD_LETTERS => Kind::DeadLetter,
            _ => Kind::Message,
        };
        let is_delivered = is_agent(&slot.inbox) || slot.inbox == USER;
        Self {
            key: key.clone(),
            id: slot.id.clone(),
            kind,
            path: letter.shown_path(),
            is_home: *is_home,
            from: header.from.clone(),
            to: if is_delivered { Some(slot.inbox.clone()) } else { header.to.clone() },
            subject: header.subject.clone(),
            time: *time,
            state: slot.state,
            thread_size: *thread_size,
        }
    }
}

fn mailboxes_of(letter: &Letter) -> impl Iterator<Item = &str> {
    let for_person = (letter.slot.inbox == letters::QUESTIONS).then_some(USER);
    [Some(letter.slot.inbox.as_str()), for_person, letter.is_home.then_some(AT_HOME)]
        .into_iter()
        .flatten()
}

fn is_agent(name: &str) -> bool {
    !name.starts_with(':') && ![USER, slot::DEAD_LETTERS].contains(&name)
}
