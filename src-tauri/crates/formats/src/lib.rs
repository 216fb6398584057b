//! Bytes to documents, edits to bytes, verify arithmetic and diffs. Nothing here does I/O.

pub mod address;
pub mod agent_tools;
pub mod agents;
pub mod artifact;
pub mod blocker;
pub mod checklist;
pub mod citations;
pub mod config;
pub mod current_task;
pub mod data;
pub mod date;
pub mod day;
pub mod decisions;
pub mod diff;
pub mod families;
pub mod file_names;
pub mod gate;
pub mod git_host;
pub mod gsd;
pub mod handoff;
pub mod id;
pub mod json;
pub mod junit;
pub mod kiro;
mod listed_stages;
pub mod listing;
pub mod markdown;
pub mod merge;
pub mod message;
pub mod note;
pub mod openspec;
pub mod plan;
pub mod plan_form;
pub mod policy;
pub mod record;
pub mod requirements;
pub mod rewriting;
pub mod secrets;
pub mod signing;
pub mod source;
pub mod sprint;
pub mod stage_plan;
pub mod status;
pub mod step;
pub mod test_commands;
pub mod text;
pub mod verify;
pub mod version;
pub mod words;
pub mod yaml;

use serde::{Deserialize, Serialize};

/// Larger files are listed but not parsed.
pub const MAX_PARSED_BYTES: u64 = 16 * 1024 * 1024;

/// Files with more line ends and marks are not parsed either, since each costs up to 250 bytes of memory.
pub const MAX_MARKS: usize = 1_000_000;

/// Deeper lists, quotes or JSON values are not parsed.
pub const MAX_NESTING: usize = 128;

/// Why a file, or part of one, could not be read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub line: u32,
    pub cause: String,
    pub remedy: String,
}

impl Diagnostic {
    pub fn new(line: u32, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), remedy: remedy.into() }
    }

    pub fn too_large() -> Self {
        Self::new(
            1,
            "it is larger than 16 MiB",
            "Move the file's long tables into CSV or JSONL files in the same folder.",
        )
    }

    fn too_dense() -> Self {
        Self::new(
            1,
            "it has more than 1,000,000 lines, cells, values and other marks",
            "Move the file's long tables and lists into CSV or JSONL files in the same folder.",
        )
    }

    fn too_deep(line: u32) -> Self {
        Self::new(
            line,
            format!("its content is nested more than {MAX_NESTING} levels deep"),
            "Use fewer levels of nesting.",
        )
    }

    fn conflict_markers(line: u32) -> Self {
        Self::new(
            line,
            "it contains conflict markers from an unfinished merge",
            "Keep one of the two versions and delete the <<<<<<<, ======= and >>>>>>> lines.",
        )
    }
}

/// A value and the line that states it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Located<T> {
    pub value: T,
    pub line: u32,
}
