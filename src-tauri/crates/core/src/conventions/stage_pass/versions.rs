//! Naming the state that a pass is in, so that a person's word is about what they saw.

use baton_formats::version;
use baton_store::{Folder, Hash};

use crate::base::error::{Error, Result};
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::ledger::reviews::file_version;

pub(crate) fn pass_version(folder: &Folder, work: &Work, pass: &Pass) -> String {
    let files = shared_files(folder, work, pass).into_iter();
    version::digest(
        files
            .map(|path| format!("{path}{}", file_version(folder, path)))
            .collect::<String>()
            .as_bytes(),
    )
}

/// What git ignores is on one machine only, and must not make the others see a change.
pub(crate) fn shared_files<'a>(folder: &Folder, work: &'a Work, pass: &'a Pass) -> Vec<&'a str> {
    let mut paths: Vec<_> = work.files_of(pass).map(|file| file.path.as_str()).collect();
    let ignored = baton_store::git::Repo::discover(folder)
        .map(|repo| repo.ignored(&paths[1..]))
        .unwrap_or_default();
    paths.retain(|path| !ignored.contains(*path));
    paths
}

/// `seen` is the `version` of the close preview that a person had in front of them.
pub(crate) fn require_unchanged(work: &Work, pass: &Pass, seen: Option<&str>) -> Result<()> {
    seen.is_none_or(|seen| seen == seen_version(work, pass)).then_some(()).ok_or_else(|| {
        Error::conflict(
            "changed",
            format!("{} changed while you were looking at it.", pass.id),
            "Nothing was closed. Look at what has changed, then close it again.",
        )
    })
}

/// Of the exact bytes on this disk, unlike a send-back's version or a sign-off's.
pub(crate) fn seen_version(work: &Work, pass: &Pass) -> String {
    let files: String =
        work.files_of(pass).flat_map(|file| [file.path.as_str(), &file.entry.version.0]).collect();
    Hash::of(files.as_bytes()).0
}
