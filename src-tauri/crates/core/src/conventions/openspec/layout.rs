//! Where OpenSpec keeps what.

use jiff::civil::Date;

use crate::base::paths;

pub(super) const ROOT: &str = "openspec";
pub(super) const SPECS: &str = "openspec/specs";
pub(super) const CHANGES: &str = "openspec/changes";
pub(super) const ARCHIVE: &str = "openspec/changes/archive";

pub(super) const PROPOSAL: &str = "proposal.md";
pub(super) const TASKS: &str = "tasks.md";
pub(super) const SETTINGS: &str = ".openspec.yaml";
/// Each with its title.
pub(super) const MAIN: [(&str, &str); 3] =
    [(PROPOSAL, "Proposal"), (TASKS, "Tasks"), ("design.md", "Design")];

/// A path's change folder, and the rest of it.
pub(super) fn split(path: &str) -> Option<(&str, &str)> {
    paths::split_below(if paths::is_within(path, ARCHIVE) { ARCHIVE } else { CHANGES }, path)
}

/// The capability of a spec in `openspec/`, or of a delta in its change's folder.
pub(super) fn capability_in(name: &str) -> Option<&str> {
    name.strip_prefix("specs/")?.strip_suffix("/spec.md")
}

pub(super) fn capability_at(path: &str) -> Option<&str> {
    capability_in(path.strip_prefix(ROOT)?.strip_prefix('/')?)
}

pub(super) fn spec_of(capability: &str) -> String {
    format!("{SPECS}/{capability}/spec.md")
}

/// The day that a folder's name begins with, and the rest of the name.
pub(super) fn dated(name: &str) -> (Option<Date>, &str) {
    let parts = name
        .split_at_checked(10)
        .and_then(|(day, rest)| Some((day.parse().ok()?, rest.strip_prefix('-')?)));
    parts.map_or((None, name), |(day, rest)| (Some(day), rest))
}
