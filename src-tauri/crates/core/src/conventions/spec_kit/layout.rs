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
    ROOTS
        .iter()
        .find_map(|root| paths::split_below(root, path))
        .filter(|_| !paths::is_template(path))
}

pub(super) fn is_main(name: &str) -> bool {
    MAIN.iter().any(|(main, _)| *main == name)
}

pub(super) fn is_checklist(name: &str) -> bool {
    paths::parent(name) == "checklists" && paths::is_markdown(name)
}
