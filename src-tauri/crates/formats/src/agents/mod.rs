//! The coding agents' own formats: their settings, their hooks and what they report while they run.

mod calls;
mod codex_patch;
mod hooks;
mod settings;
pub mod shell;
mod updates;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use specta::Type;

pub use calls::{FileChange, FileWrite, Replacement, ToolCall};
pub use hooks::{HookInput, MOST_HOOK_BYTES};
pub use settings::{SettingsFile, server_name};
pub use updates::{Entry, PlanStep, fold_entries};

/// The variables that Baton's MCP server needs, and that agents do not pass on by themselves.
pub const PASSED_ON: [&str; 4] =
    ["SSH_AUTH_SOCK", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename = "CodingAgent", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Agent {
    Claude,
    Codex,
    Gemini,
    Cursor,
    Copilot,
}

impl Agent {
    pub const ALL: [Self; 5] =
        [Self::Claude, Self::Codex, Self::Gemini, Self::Cursor, Self::Copilot];
    pub const NAMES: &[&str] = &["claude", "codex", "gemini", "cursor", "copilot"];

    /// What it is called on the command line, and in the project's history.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Claude Code", "Codex", "Gemini CLI", "Cursor", "Copilot"][self as usize]
    }

    /// Any one of these on the PATH means that it is installed.
    pub fn programs(self) -> &'static [&'static str] {
        match self {
            Self::Cursor => &["cursor-agent", "cursor"],
            _ => std::slice::from_ref(&Self::NAMES[self as usize]),
        }
    }

    /// How long a hook may wait if nobody has raised the agent's limit. A hook that runs out of time
    /// lets the call go on, so this leaves time to deny it.
    pub fn safe_wait(self) -> Duration {
        Duration::from_secs(match self {
            Self::Claude | Self::Codex => 540,
            Self::Gemini => 45,
            Self::Cursor | Self::Copilot => 20,
        })
    }
}
