//! What a message's path says: whose it is, and whether it has been read.

use baton_formats::words::one_line;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::error::{Error, Result};

/// In the project, and in the user's home folder.
pub(crate) const MESSAGES: &str = ".ailang/state/messages";

/// The inbox of whoever uses the window.
pub const USER: &str = "user";
pub(crate) const DEAD_LETTERS: &str = "dead_letter";
/// Its files keep their names when they are acknowledged.
const KEEPS_NAMES: &str = "claude-code";

/// Where copies of one message differ, as after a merge, the later of these holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename = "MessageState", rename_all = "kebab-case")]
pub enum State {
    Unread,
    Read,
    Archived,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Slot {
    pub inbox: String,
    pub id: String,
    pub state: State,
    /// It is below `inbox/NAME/`, and not in an agent's own folder.
    is_personal: bool,
}

impl Slot {
    pub fn new(inbox: &str, id: &str) -> Self {
        Self {
            inbox: inbox.to_owned(),
            id: id.to_owned(),
            state: State::Unread,
            is_personal: inbox == USER,
        }
    }

    pub fn at(path: &str) -> Option<Self> {
        let parts: Vec<_> = path.strip_prefix(MESSAGES)?.strip_prefix('/')?.split('/').collect();
        let (inbox, state, is_personal) = match parts[..] {
            ["inbox", name, "_unread", _] => (name, State::Unread, true),
            ["inbox", name, "_read", _] => (name, State::Read, true),
            ["inbox", name, "_archive", _] => (name, State::Archived, true),
            [name, _] => (name, State::Unread, false),
            [name, "_processed", _] => (name, State::Read, false),
            [name, "_archive", _] => (name, State::Archived, false),
            _ => return None,
        };
        let stem = parts.last()?.strip_suffix(".json")?;
        let id = stem.strip_suffix(".pending").or(stem.strip_suffix(".dlq")).unwrap_or(stem);
        Some(Self { inbox: inbox.to_owned(), id: id.to_owned(), state, is_personal })
    }

    pub fn path(&self) -> String {
        let Self { inbox, id, state, is_personal } = self;
        let is_personal = *is_personal || (inbox == USER && *state == State::Archived);
        let place = match state {
            State::Unread if is_personal => format!("inbox/{inbox}/_unread/{id}"),
            State::Read if is_personal => format!("inbox/{inbox}/_read/{id}"),
            State::Archived if is_personal => format!("inbox/{inbox}/_archive/{id}"),
            State::Unread if inbox == DEAD_LETTERS => format!("{inbox}/{id}.dlq"),
            State::Unread => format!("{inbox}/{id}.pending"),
            State::Read if inbox == KEEPS_NAMES => format!("{inbox}/_processed/{id}.pending"),
            State::Read => format!("{inbox}/_processed/{id}"),
            State::Archived => format!("{inbox}/_archive/{id}"),
        };
        format!("{MESSAGES}/{place}.json")
    }
}

/// An agent's name is a folder's, on every system, and never a way to another folder.
pub(super) fn name_of(typed: &str) -> Result<String> {
    let name = one_line(typed);
    let lower = name.to_lowercase();
    let is_safe = name.starts_with(char::is_alphanumeric)
        && name.len() <= 100
        && name.chars().all(|c| c.is_alphanumeric() || " ._-@+'".contains(c))
        && baton_formats::file_names::fault_on_windows(&name).is_none()
        && !["inbox", DEAD_LETTERS, "node_modules"].contains(&lower.as_str());
    let name = if lower == USER { lower } else { name };
    is_safe.then_some(name).ok_or_else(|| {
        Error::failed(
            "bad-name",
            format!("“{typed}” cannot be an agent's name."),
            "Use letters, digits, dots and dashes, as in sprint-executor.",
        )
    })
}
