//! Where a looping agent keeps what.

use baton_formats::decisions::records;

use crate::base::paths;
use crate::model::role::Role;

pub(crate) const DECISIONS: &str = "DECISION_LOG.md";
pub(crate) const MEMORY: &str = "MEMORY.md";
pub(crate) const SOUL: &str = "SOUL.md";
pub(crate) const NOTES: &str = "memory";
/// Each of these is at the first of its places that exists, and a new one at the first of all.
pub(crate) const DECISION_LOGS: [&str; 2] = [DECISIONS, "memory/DECISION_LOG.md"];
pub(crate) const CURRENT_TASKS: [&str; 3] =
    ["current-task.json", "state/current-task.json", "memory/current-task.json"];
pub(crate) const CONTEXTS: [&str; 3] =
    ["context.md", "artifacts/context.md", ".claude/skills/_shared/context.md"];
pub(crate) const CONSTRAINTS: [&str; 3] =
    ["constraints.md", "artifacts/constraints.md", ".claude/skills/_shared/constraints.md"];

/// Where teams keep their architecture decision records.
pub(super) const RECORD_FOLDERS: [&str; 10] = [
    "docs/adr",
    "docs/adrs",
    "docs/decisions",
    "docs/architecture/adr",
    "docs/architecture/decisions",
    "doc/adr",
    "doc/architecture/decisions",
    "adr",
    "adrs",
    "decisions",
];

pub(super) fn is_record(path: &str) -> bool {
    RECORD_FOLDERS.contains(&paths::parent(path))
        && records::numbered(paths::file_name(path)).is_some()
}

pub(super) fn role(path: &str) -> Option<Role> {
    let is_note = path.starts_with("memory/")
        && paths::is_markdown(path)
        && !paths::is_template(path)
        && !paths::stem(path).eq_ignore_ascii_case("readme");
    let is_named = [MEMORY, SOUL, DECISIONS].contains(&path)
        || CONTEXTS.contains(&path)
        || CONSTRAINTS.contains(&path);
    match CURRENT_TASKS.contains(&path) {
        true => Some(Role::CurrentTask),
        false => (is_note || is_named).then_some(Role::Memory),
    }
}
