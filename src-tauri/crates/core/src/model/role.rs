//! What a file is for. The list is closed: a later convention's files are all `Other`.

use serde::{Deserialize, Serialize};
use specta::Type;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Plan,
    Pointer,
    StagePlan,
    Artifact,
    /// An artifact that is not Markdown.
    Data,
    Question,
    AgentNote,
    Handoff,
    Config,
    /// One of Baton's own.
    Record,
    /// What agents read first, which may define label families.
    Conventions,
    Sprint,
    Message,
    /// What a session loads: curated memory, a daily note, the decision log, context or constraints.
    Memory,
    CurrentTask,
    Skill,
    Other,
}

impl Role {
    pub(crate) fn is_result(self) -> bool {
        matches!(self, Self::Artifact | Self::Data)
    }

    pub(crate) fn is_memory(self) -> bool {
        matches!(self, Self::Memory | Self::CurrentTask)
    }
}
