//! Where GSD keeps what, and how it names it.

use baton_formats::gsd::{FileKind, file_kind, phase_of_folder};

use crate::base::paths;

pub(super) const ROOT: &str = ".planning";
pub(super) const PROJECT: &str = ".planning/PROJECT.md";
pub(super) const ROADMAP: &str = ".planning/ROADMAP.md";
pub(super) const REQUIREMENTS: &str = ".planning/REQUIREMENTS.md";
pub(super) const STATE: &str = ".planning/STATE.md";
pub(super) const PHASES: &str = ".planning/phases";

/// A path's phase folder, and the rest of it.
pub(super) fn split(path: &str) -> Option<(&str, &str)> {
    paths::split_below(PHASES, path)
}

pub(super) fn phase_at(path: &str) -> Option<String> {
    phase_of_folder(paths::file_name(split(path)?.0))
}

pub(super) fn kind_at(path: &str) -> Option<FileKind> {
    file_kind(split(path)?.1)
}
