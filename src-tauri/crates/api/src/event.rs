//! What the page is told without having asked.

use std::sync::Arc;

use baton_core::sync::Prompt;
use serde::Serialize;
use specta::Type;

use crate::MenuChoice;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename = "BackendEvent", tag = "name", content = "payload", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// Answers that read one of these topics may be out of date.
    Changed(Vec<Topic>),
    GitProgress(String),
    /// An event with no prompt takes the question back.
    GitAsks(Option<Prompt>),
    MenuChoice(MenuChoice),
    FolderDropped(String),
}

/// Something that answers are worked out from, and that changes by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    /// The open project: its files, its git state, its mailboxes and whose approvals count in it.
    Project,
    /// What this computer keeps for its owner: preferences, keys, recent projects and consents.
    Settings,
    /// How the last sync went, and where the remote was at that time.
    Sync,
}

/// Takes each event to the page. It is called on any thread.
pub(crate) type Listener = Arc<dyn Fn(Event) + Send + Sync>;
