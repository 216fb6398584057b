//! A proposed patch. What a person is shown, what git would do and what then happens have to be one.

use std::path::Path;

use baton_formats::diff::{self, LineKind, PatchedFile};
use baton_formats::record::{Proposal, Resource};
use baton_store::git::Repo;
use baton_store::git::patches::{Contents, Patch};
use baton_store::named_files::read_named;

use crate::base::error::{Error, Result};
use crate::ledger::resources::{self, ABSENT};
use crate::workspace::project::Project;

/// More than anybody reads before approving.
pub(crate) const LARGEST_PATCH: usize = 1024 * 1024;
const HOW_TO_MAKE_ONE: &str =
    "Make the patch with `git diff --no-color --relative` in the project's folder.";

pub(crate) struct Checked {
    /// With the line ends that git needs. This is settled before the approval, so that what is
    /// approved is byte for byte what gets applied.
    pub text: String,
    pub paths: Vec<String>,
    /// Git could apply it now.
    pub fits: bool,
}

pub fn read_patch(path: &Path) -> Result<String> {
    let bytes = read_named(path, LARGEST_PATCH as u64 + 1)?;
    let unusable = |cause: &str, hint: &str| {
        Error::failed("bad-patch", format!("{} {cause}.", path.display()), hint)
    };
    if bytes.len() > LARGEST_PATCH {
        return Err(unusable(
            "is larger than 1 MiB",
            "Split the patch into smaller ones. Or commit it to a branch and propose that with \
             `--resource branch:NAME`.",
        ));
    }
    // PowerShell's `>` writes UTF-16.
    let has_mark =
        [&b"\xEF\xBB\xBF"[..], b"\xFF\xFE", b"\xFE\xFF"].iter().any(|mark| bytes.starts_with(mark));
    let text = match has_mark {
        true => baton_formats::text::Text::decode_unparsed(&bytes).ok().map(|text| text.content),
        false => String::from_utf8(bytes).ok(),
    };
    text.ok_or_else(|| {
        unusable(
            "is not UTF-8 text",
            "For files in another encoding, propose a branch with `--resource branch:NAME`.",
        )
    })
}

pub(crate) fn checked(project: &Project, written: &str) -> Result<Checked> {
    let repo = project.repo()?;
    // An editor or PowerShell may have changed every line end, or the files may really have those.
    let ended = |text: String, end: &str| if text.ends_with('\n') { text } else { text + end };
    let was_converted =
        written.split_inclusive('\n').all(|line| line.ends_with("\r\n") || !line.ends_with('\n'));
    let as_written = ended(written.to_owned(), if was_converted { "\r\n" } else { "\n" });
    let converted_back = was_converted.then(|| ended(written.replace("\r\n", "\n"), "\n"));
    let mut forms: Vec<_> = converted_back.into_iter().chain([as_written]).collect();
    let fitting = forms.iter().position(|text| repo.takes(of(text)));
    let text = forms.swap_remove(fitting.unwrap_or(0));
    let paths = paths_in(&repo, &text)?;
    let is_from_top =
        |path: &String| path.starts_with(repo.prefix()) && !project.folder.exists(repo.prefix());
    if !repo.prefix().is_empty() && paths.iter().any(is_from_top) {
        return Err(bad(
            "The patch's file paths start at the top of the repository, not at the project's \
             folder.",
        ));
    }
    Ok(Checked { text, paths, fits: fitting.is_some() })
}

/// Fails unless git would change just the files that the proposal names, as they were shown.
pub(crate) fn require_as_approved(repo: &Repo, proposal: &Proposal, text: &str) -> Result<()> {
    let is_named =
        |path: &String| proposal.resources.iter().any(|one| resources::is_within(path, &one.name));
    let is_linked = |path: &String| repo.folder().real_path(path).is_ok_and(|real| is_named(&real));
    match paths_in(repo, text)?.into_iter().find(|path| !is_named(path) && !is_linked(path)) {
        Some(path) => {
            Err(bad(&format!("The patch changes {path}, which its approval does not cover.")))
        }
        None => Ok(()),
    }
}

/// Those of the patch's files that have changed since `before`, if they have not changed by just this patch.
pub(crate) fn departures(project: &Project, text: &str, before: &[Resource]) -> Vec<String> {
    let mut now = contents(project, text);
    // A link has no content to take the patch back from, and is what the patch showed.
    if now.keys().any(|path| project.folder.link_target(path).is_some()) && text.contains(" 120000")
    {
        now.clear();
    }
    let was = |path: &String| {
        before.iter().find(|one| one.name == *path).and_then(|one| one.version.as_deref())
    };
    let differing = |files: &Contents| -> Vec<String> {
        let version = |path, bytes: &Option<Vec<u8>>| {
            bytes
                .as_ref()
                .map_or(ABSENT.to_owned(), |bytes| resources::of_bytes(project, path, bytes))
        };
        let others = files
            .iter()
            .filter(|(path, bytes)| was(path).is_some_and(|was| was != version(path, bytes)));
        others.map(|(path, _)| path.clone()).collect()
    };
    // A checkout may have other line ends than the patch, and a version ignores them too.
    let with_line_feeds = || {
        let fed = |bytes: &Vec<u8>| {
            str::from_utf8(bytes).map_or(bytes.clone(), |text| text.replace("\r\n", "\n").into())
        };
        let files =
            now.iter().map(|(path, bytes)| (path.clone(), bytes.as_ref().map(fed))).collect();
        of(&text.replace("\r\n", "\n")).applied_to(&files, true)
    };
    let changed = differing(&now);
    let undone =
        (!changed.is_empty()).then(|| of(text).applied_to(&now, true).or_else(with_line_feeds));
    undone.flatten().map_or(changed, |undone| differing(&undone))
}

/// The patch's files as they are now.
pub(crate) fn contents(project: &Project, text: &str) -> Contents {
    let paths = diff::read_patch(text).into_iter().flat_map(|file| file.paths);
    paths
        .map(|path| (path.clone(), project.folder.whole().read(&path, u64::MAX).ok().flatten()))
        .collect()
}

pub(crate) fn of(text: &str) -> Patch<'_> {
    Patch { text, has_prefixes: diff::has_prefixes(text) }
}

/// Git and the page have to agree on each file, and on how many of its lines come and go.
fn paths_in(repo: &Repo, text: &str) -> Result<Vec<String>> {
    let by_git = repo.patched_by(of(text)).map_err(|error| {
        let error = Error::from(error);
        Error { output: error.output, ..bad("Git cannot read the patch.") }
    })?;
    let mut shown = diff::read_patch(text);
    shown.retain(|file| {
        !file.paths.is_empty() || file.lines.iter().any(|line| line.kind != LineKind::Remark)
    });
    let lines_of = |file: &PatchedFile| {
        [LineKind::Added, LineKind::Removed]
            .map(|kind| file.lines.iter().filter(|line| line.kind == kind).count())
    };
    let agree = shown.len() == by_git.len()
        && shown.iter().zip(&by_git).all(|(file, patched)| {
            file.paths.contains(&patched.path) && lines_of(file) == patched.lines
        });
    if shown.is_empty() || !agree {
        return Err(bad("The patch does not say clearly which files it changes, and how."));
    }
    Ok(shown.into_iter().flat_map(|file| file.paths).collect())
}

fn bad(message: &str) -> Error {
    Error::failed("bad-patch", message, HOW_TO_MAKE_ONE)
}
