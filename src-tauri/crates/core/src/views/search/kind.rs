//! What a search can be narrowed to.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::model::role::Role;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename = "SearchKind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MatchKind {
    /// With the files that another tool keeps for it.
    Card,
    /// A plan, a spec or another document that belongs to no card.
    Plan,
    Artifact,
    Question,
    Message,
    Memory,
    Comment,
    /// A request for approval, or a task.
    Request,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct KindCount {
    pub kind: MatchKind,
    pub count: u32,
}

impl MatchKind {
    pub const ALL: [Self; 8] = [
        Self::Card,
        Self::Plan,
        Self::Artifact,
        Self::Question,
        Self::Message,
        Self::Memory,
        Self::Comment,
        Self::Request,
    ];

    pub(super) fn of_file(role: Role, belongs_to_item: bool) -> Self {
        match role {
            Role::Artifact | Role::Data => Self::Artifact,
            Role::Question | Role::AgentNote => Self::Question,
            Role::Message => Self::Message,
            Role::Memory | Role::CurrentTask | Role::Skill => Self::Memory,
            _ if belongs_to_item => Self::Card,
            _ => Self::Plan,
        }
    }
}
