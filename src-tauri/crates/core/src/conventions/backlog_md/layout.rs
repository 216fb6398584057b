//! Where Backlog.md keeps what, and how it names it.

use crate::base::paths;

pub(super) const USUAL_FOLDERS: [&str; 2] = ["backlog", ".backlog"];
/// It may name another folder, and then holds the settings too.
pub(super) const ROOT_SETTINGS: &str = "backlog.config.yml";
pub(super) const SETTINGS: [&str; 2] = ["config.yml", "config.yaml"];

pub(super) const TASKS: &str = "tasks";
/// Finished tasks that were cleared from the board.
pub(super) const COMPLETED: &str = "completed";
pub(super) const DOCS: &str = "docs";

/// Whether a file of the backlog is a task that counts. Drafts and archived tasks do not.
pub(super) fn is_task(path: &str) -> bool {
    let folder = paths::parent(path);
    [TASKS, COMPLETED].contains(&paths::file_name(folder))
        && paths::file_name(paths::parent(folder)) != "archive"
        && paths::extension(path) == "md"
        && id_in_name(path).is_some()
}

pub(super) fn is_completed(path: &str) -> bool {
    paths::file_name(paths::parent(path)) == COMPLETED
}

pub(super) fn is_milestone(path: &str) -> bool {
    paths::file_name(paths::parent(path)) == "milestones" && id_in_name(path).is_some()
}

/// `TASK-4.1` for `task-4.1 - Title.md`. Backlog.md shows every ID in capitals.
pub(super) fn id_in_name(path: &str) -> Option<String> {
    let (prefix, rest) = paths::stem(path).split_once('-')?;
    let number =
        rest.split(|c: char| !c.is_ascii_digit() && c != '.').next()?.trim_end_matches('.');
    let is_id = !prefix.is_empty()
        && prefix.chars().all(char::is_alphanumeric)
        && number.starts_with(|c: char| c.is_ascii_digit());
    is_id.then(|| format!("{}-{number}", prefix.to_uppercase()))
}

/// What is left of an ID when its prefix has changed or its zeros are left out: `[31, 1]` for
/// `task-031.01`.
pub(super) fn number_of(id: &str) -> Option<Vec<u64>> {
    id.trim().rsplit('-').next()?.split('.').map(|part| part.parse().ok()).collect()
}
