//! A message's content: for a person, with its thread; for an agent, as it was sent.

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::date::Time;
use baton_formats::json::{Object, Outline};
use baton_formats::message::{Content, Message};
use serde::Serialize;
use specta::Type;

use super::letters::{Letter, all_letters, find, letters};
use super::names::any_inbox_for;
use super::slot::{DEAD_LETTERS, USER};
use super::{Entry, State};
use crate::base::error::{Error, Result};
use crate::workspace::links::Named;
use crate::workspace::project::Project;

/// Of a longer thread, this many around the chosen message.
const MOST_IN_THREAD: usize = 30;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Thread {
    /// The key of the one that was asked for.
    pub chosen: String,
    /// The earliest first.
    pub messages: Vec<Opened>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "OpenedMessage")]
pub struct Opened {
    #[serde(flatten)]
    pub entry: Entry,
    /// Why it cannot be read.
    pub fault: Option<Error>,
    /// Why it was not delivered.
    pub failure: Option<String>,
    pub text: Option<String>,
    pub author: Option<String>,
    pub sprint: Option<Named>,
    pub plan: Option<Named>,
    pub milestones: Vec<String>,
    pub resume_at: Option<String>,
    pub fields: Vec<(String, Outline)>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Delivered {
    pub id: String,
    pub key: String,
    pub from: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub read: bool,
    pub subject: String,
    pub timestamp: Time,
    pub correlation_id: Option<String>,
    pub parent_message_id: Option<String>,
    pub path: String,
    pub payload: Object,
}

pub fn thread(project: &Project, target: &str) -> Result<Thread> {
    let letters = letters(project);
    let chosen = find(&letters, target, |_| true)?;
    let all =
        in_order(letters.iter().rev().filter(|letter| letter.thread == chosen.thread).collect());
    let at = all.iter().position(|letter| letter.key == chosen.key).unwrap_or(0);
    let from = at.saturating_sub(MOST_IN_THREAD / 2).min(all.len().saturating_sub(MOST_IN_THREAD));
    let messages =
        all.into_iter().skip(from).take(MOST_IN_THREAD).map(|letter| Opened::of(project, letter));
    Ok(Thread { chosen: chosen.key.clone(), messages: messages.collect() })
}

/// An inbox's messages, the earliest first, and why any others in it cannot be read.
pub fn delivered(
    project: &Project,
    inbox: &str,
    state: Option<State>,
) -> Result<(Vec<Delivered>, Vec<Error>)> {
    let inbox =
        if inbox == DEAD_LETTERS { inbox.to_owned() } else { any_inbox_for(project, inbox)? };
    let (letters, mut messages, mut faults) = (
        if inbox == USER { all_letters(project) } else { letters(project) },
        Vec::new(),
        Vec::new(),
    );
    let is_wanted = |letter: &&Letter| {
        letter.slot.inbox == inbox
            && state
                .map_or(letter.slot.state != State::Archived, |state| letter.slot.state == state)
    };
    for letter in letters.iter().rev().filter(is_wanted) {
        match read(project, letter) {
            Err(fault) => faults.push(fault),
            Ok(Message { header, payload, .. }) => messages.push(Delivered {
                id: letter.slot.id.clone(),
                key: letter.key.clone(),
                from: header.from,
                kind: header.kind,
                read: letter.slot.state != State::Unread,
                subject: header.subject,
                timestamp: letter.time,
                correlation_id: header.correlation,
                parent_message_id: header.parent,
                path: letter.shown_path(),
                payload,
            }),
        }
    }
    Ok((messages, faults))
}

pub(super) fn bytes_of(project: &Project, letter: &Letter) -> Result<Vec<u8>> {
    if let Some(row) = &letter.row {
        return Ok(super::database::as_file(row));
    }
    let path = &letter.file.path;
    let bytes = letter.folder(project).read(path, MAX_PARSED_BYTES + 1)?;
    bytes.ok_or_else(|| baton_store::Error::Changed { path: letter.shown_path() }.into())
}

pub(super) fn read(project: &Project, letter: &Letter) -> Result<Message> {
    Message::read(&bytes_of(project, letter)?)
        .map_err(|fault| Error::unreadable(&letter.shown_path(), &fault))
}

/// An answer comes after its question, also within one second or under a wrong clock.
fn in_order(mut letters: Vec<&Letter>) -> Vec<&Letter> {
    const LONGEST_REORDERED: usize = 500;
    let mut ordered = Vec::new();
    while !letters.is_empty() && letters.len() <= LONGEST_REORDERED {
        let waits = |letter: &Letter| {
            letters.iter().any(|other| letter.header.parent.as_ref() == Some(&other.slot.id))
        };
        ordered.push(letters.remove(letters.iter().position(|letter| !waits(letter)).unwrap_or(0)));
    }
    [ordered, letters].concat()
}

impl Opened {
    fn of(project: &Project, letter: &Letter) -> Self {
        let read = (!letter.is_blocker()).then(|| read(project, letter)).transpose();
        let message = read.clone().ok().flatten();
        let Content {
            text,
            author,
            sprint,
            sprint_path,
            plan_path,
            milestones,
            resume_at,
            other_fields,
        } = message.as_ref().map(Message::content).unwrap_or_default();
        let snapshot = project.snapshot();
        let names = [sprint, sprint_path].into_iter().flatten().collect::<Vec<_>>();
        let found = names.iter().find_map(|name| {
            project.readers.iter().find_map(|reader| reader.file_named(&snapshot, name))
        });
        Self {
            entry: Entry::of(letter),
            fault: read.err(),
            failure: message.and_then(|message| message.failure),
            sprint: names.first().map(|name| Named { name: name.clone(), path: found }),
            plan: plan_path.map(|path| Named::file(project, &path)),
            fields: other_fields,
            text,
            author,
            milestones,
            resume_at,
        }
    }
}
