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
        match (topic, is_shown) {
            (Topic::Project, true) => Some(Self::Changed(vec![Topic::Project, Topic::Projects])),
            (Topic::Project, false) => Some(Self::Changed(vec![Topic::Projects])),
            (_, is_shown) => is_shown.then(|| Self::Changed(vec![topic])),
        }
    }
}

/// Takes each event to the page. It is called on any thread.
pub(crate) type Listener = Arc<dyn Fn(Event) + Send + Sync>;
