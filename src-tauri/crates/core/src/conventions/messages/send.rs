use baton_formats::json::{self, Object};
use baton_formats::message::{self, Message};
use baton_formats::text::Text;

use baton_store::change::{Change, Edit};
use serde::Serialize;
use specta::Type;

use super::database::{self, Database};
use super::letters::{find, letters};
use super::marking::{moves, save_at_home};
use super::names::{any_inbox_for, doubt_about, inbox_for};
use super::reading::read;
use super::slot::{Slot, State, USER, name_of};
use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Saved};

#[derive(Debug, Clone, Default)]
pub struct NewMessage {
    pub to: String,
    /// Without one, it is whoever acts.
    pub from: Option<String>,
    pub payload: Object,
    /// The key or ID of the message that it answers. The answer goes where that one is.
    pub reply_to: Option<String>,
    pub is_home: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Sent {
    pub id: String,
    pub key: String,
    #[serde(flatten)]
    pub saved: Saved,
}

/// The person's answer to an unread message of theirs also marks that as read.
pub fn send(project: &Project, new: &NewMessage, mode: Mode) -> Result<Sent> {
    let (to, doubt) = (any_inbox_for(project, &new.to)?, doubt_about(project, &new.to));
    let known = new.reply_to.as_ref().map(|_| letters(project)).unwrap_or_default();
    let parent = new.reply_to.as_ref().map(|target| find(&known, target, |_| true)).transpose()?;
    let answered = parent
        .map(|letter| Ok::<_, Error>((letter.slot.id.as_str(), read(project, letter)?)))
        .transpose()?;
    let database = Database::of(project).filter(|database| match parent {
        Some(letter) => letter.row.is_some(),
        None => (new.is_home && database.mail().is_known) || is_only_in_database(project, &to),
    });
    let is_home = new.is_home || database.is_some() || parent.is_some_and(|letter| letter.is_home);
    let writer = if is_home { None } else { project.writer(mode)? };

    let from = new.from.clone().unwrap_or_else(|| project.actor());
    let answered = answered.as_ref().map(|(id, message)| (*id, message));
    let (id, bytes) = envelope(project, &from, &to, new.payload.clone(), answered);
    let message =
        Message::read(&bytes).map_err(|fault| Error::unreadable("The message", &fault))?;
    let subject = format!("[message] send to {to}: {}", message.header.subject);
    let read = parent.filter(|letter| {
        from == USER && letter.is_unread_for_person() && letter.is_home == is_home
    });
    let mut saved = match database {
        Some(database) => {
            let marked =
                Vec::from_iter(read.and_then(|letter| Some((letter.row.as_deref()?, State::Read))));
            database.save(
                project,
                subject,
                Some(&database::as_row(&message, project.environment.now())),
                &marked,
                mode,
            )?
        }
        None => {
            let edit = Edit::new(Slot::new(&name_of(&to)?, &id).path(), None, Some(bytes));
            let marks = read.map(|letter| moves(project, letter, State::Read)).transpose()?;
            let change = Change {
                subject,
                edits: [vec![edit], marks.unwrap_or_default()].concat(),
                ..Change::default()
            };
            if is_home {
                save_at_home(project, change, mode)?
            } else {
                project.save_with(writer.as_ref(), change.into())?
            }
        }
    };
    saved.remarks.extend(doubt);
    Ok(Sent { key: format!("{}{to}/{id}", if is_home { "~/" } else { "" }), id, saved })
}

/// An agent that has only ever used AILANG's database would not look at a file.
fn is_only_in_database(project: &Project, name: &str) -> bool {
    let letters = letters(project);
    let mut own = letters
        .iter()
        .filter(|letter| letter.slot.inbox == name || letter.header.from.as_deref() == Some(name))
        .peekable();
    name != USER
        && own.peek().is_some()
        && own.all(|letter| letter.is_home)
        && letters.iter().any(|letter| letter.row.is_some())
}

/// A payload as an agent typed it.
pub fn payload_from(typed: &str) -> Result<Object> {
    json::read_object(&Text::from(typed)).map_err(|fault| {
        let message = format!(
            "The payload cannot be sent because of a problem at line {}: {}.",
            fault.line, fault.cause
        );
        Error::failed(
            "bad-json",
            message,
            "Write it like {\"type\": \"note\", \"message\": \"Hello\"}. To send plain text \
             instead, use `--text`.",
        )
    })
}

/// A payload of plain words.
pub fn words_from(project: &Project, text: &str) -> Result<Object> {
    required("message", text)?;
    let fields = [
        ("type", "message".to_owned()),
        ("message", text.trim().to_owned()),
        ("author", project.actor()),
    ];
    Ok(fields.into_iter().map(|(key, value)| (key.to_owned(), value.into())).collect())
}

/// A new message's ID and file.
pub(crate) fn letter_file(
    project: &Project,
    from: &str,
    to: &str,
    payload: Object,
    parent: Option<(&str, &Message)>,
) -> Result<(String, Edit)> {
    let to = &inbox_for(project, to)?;
    let (id, bytes) = envelope(project, from, to, payload, parent);
    let edit = Edit::new(Slot::new(to, &id).path(), None, Some(bytes));
    Ok((id, edit))
}

fn envelope(
    project: &Project,
    from: &str,
    to: &str,
    payload: Object,
    parent: Option<(&str, &Message)>,
) -> (String, Vec<u8>) {
    let at = project.environment.now();
    let id = message::NewMessage::id_at(at, fastrand::u64(..));
    let bytes = message::NewMessage { id: &id, at, from, to, payload, parent }.into_bytes();
    (id, bytes)
}
