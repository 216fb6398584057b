//! The board's columns, and what dropping a card on one means.

use serde::{Deserialize, Serialize};
use specta::Type;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Column {
    UpNext,
    InProgress,
    /// Open, with nothing to stop its close. Derived, never stored.
    Review,
    Done,
    Superseded,
    Other,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Move {
    pub to: Column,
    pub effect: Effect,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(tag = "kind", content = "why", rename_all = "kebab-case")]
pub enum Effect {
    Start,
    Close,
    Supersede,
    SendBack,
    Refused(&'static str),
}

impl Column {
    pub const ALL: [Self; 6] =
        [Self::UpNext, Self::InProgress, Self::Review, Self::Done, Self::Superseded, Self::Other];

    pub(crate) fn is_closed(self) -> bool {
        matches!(self, Self::Done | Self::Superseded)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::UpNext => "Up next",
            Self::InProgress => "In progress",
            Self::Review => "Ready for review",
            Self::Done => "Done",
            Self::Superseded => "Replaced",
            Self::Other => "Other",
        }
    }
}
