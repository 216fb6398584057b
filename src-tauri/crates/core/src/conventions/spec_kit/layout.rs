//! Where Spec Kit keeps what.

use crate::base::paths;

/// Some early versions kept the features under `.specify/`.
pub(super) const ROOTS: [&str; 2] = ["specs", ".specify/specs"];
pub(super) const CONSTITUTION: &str = ".specify/memory/constitution.md";
/// It names the feature in hand.
pub(super) const POINTER: &str = ".specify/feature.json";

pub(super) const SPEC: &str = "spec.md";
pub(super) const PLAN: &str = "plan.md";
pub(super) const TASKS: &str = "tasks.md";
/// A folder with any of these is a feature. Each is given with its title.
pub(super) const MAIN: [(&str, &str); 3] = [(SPEC, "Spec"), (PLAN, "Plan"), (TASKS, "Tasks")];

/// A path's feature folder, and the rest of it.
pub(super) fn split(path: &str) -> Option<(&str, &str)> {
    let below = ROOTS.iter().find_map(|root| path.strip_prefix(root)?.strip_prefix('/'))?;
    let (_, rest) = below.split_once('/').filter(|_| !paths::is_template(path))?;
    Some((&path[..path.len() - rest.len() - 1], rest))
}

pub(super) fn is_main(name: &str) -> bool {
    MAIN.iter().any(|(main, _)| *main == name)
}

pub(super) fn is_checklist(name: &str) -> bool {
    paths::parent(name) == "checklists" && paths::is_markdown(name)
}
