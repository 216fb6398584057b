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
    /// Of that, its git state, its config and the processes that are running in it.
    Git,
    /// Of that, its mailboxes.
    Messages,
    /// Any of the caller's projects, whether it is open or not.
    Projects,
    /// What this computer keeps for its owner: preferences, keys, recent projects and consents.
    Settings,
    /// How the last sync went, and where the remote was at that time.
    Sync,
}

impl Event {
    /// What a page is told of a change in the project that it shows, or in another of the caller's.
    pub fn of_change(topic: Topic, is_shown: bool) -> Option<Self> {
        use Topic::*;
        let topics = match (topic, is_shown) {
            (Git | Messages | Project, false) => vec![Projects],
            (_, false) => return None,
            // A change of branch may bring other messages.
            (Git, true) => vec![Git, Messages, Project, Projects],
            (Messages, true) => vec![Messages, Project, Projects],
            (Project, true) => vec![Project, Projects],
            (_, true) => vec![topic],
        };
        Some(Self::Changed(topics))
    }
}

/// Takes each event to the page. It is called on any thread.
pub(crate) type Listener = Arc<dyn Fn(Event) + Send + Sync>;
