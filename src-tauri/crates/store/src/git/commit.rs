//! Committing chosen paths in a working tree that agents are using at the same time.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;

use super::paths::Scopes;
pub(crate) use super::run::NESTING_MARKER;
use super::run::{are_few, file_with};
use super::{Repo, recovery};
use crate::paths::folders_above;
use crate::{Error, Result};

pub(crate) const OPERATION_TRAILER: &str = "Baton-Operation";

impl Repo {
    /// A subject that already has a prefix is left alone.
    pub(crate) fn prefixed(&self, subject: &str) -> String {
        // The usual checkers allow no more.
        const LONGEST: usize = 72;
        let Some(prefix) = self.subject_prefix.as_ref().filter(|_| subject.starts_with('[')) else {
            return subject.to_owned();
        };
        let whole = format!("{prefix} {subject}");
        match whole.char_indices().nth(LONGEST - 1) {
            Some((end, _)) => format!("{}…", whole[..end].trim_end()),
            None => whole.trim_end_matches('.').to_owned(),
        }
    }
}

/// Git's two status letters for each of `paths` that is not clean.
pub(crate) fn statuses(repo: &Repo, paths: &[String]) -> Result<BTreeMap<String, String>> {
    let (mut statuses, wanted) = (BTreeMap::new(), Scopes::of(paths));
    for (path, letters) in listed(repo, paths)?.into_iter().filter(|(path, _)| wanted.hold(path)) {
        let is_staged_otherwise = match letters.as_bytes() {
            // A path is listed twice when its deletion is staged and it is on disk again.
            [b'?', ..] => statuses.contains_key(&path),
            [staged, unstaged, ..] => *staged != b' ' && *unstaged != b' ',
            _ => false,
        };
        if is_staged_otherwise {
            return Err(Error::StagedOtherwise { path });
        }
        statuses.insert(path, letters.trim_end().to_owned());
    }
    Ok(statuses)
}

/// Git would commit the rest of a change without a file that it has been told to skip.
pub(crate) fn require_unskipped(repo: &Repo, edits: &[crate::change::Edit]) -> Result<()> {
    let existing = edits.iter().filter(|edit| edit.before.is_some());
    let paths = Vec::from_iter(existing.map(|edit| edit.path.clone()));
    if paths.is_empty() {
        return Ok(());
    }
    let tagged = repo.git(&["ls-files", "-t", "-z"]).about(&paths).list()?;
    let mut skipped = tagged.iter().filter_map(|entry| entry.strip_prefix("S "));
    skipped.find(|path| paths.iter().any(|own| own == path)).map_or(Ok(()), |path| {
        let output = format!(
            "{path} is marked skip-worktree. `git update-index --no-skip-worktree` clears the mark."
        );
        Err(Error::CommitRefused { output })
    })
}

/// Each path that is not clean, with its letters. Of many paths, it lists the whole project.
fn listed(repo: &Repo, paths: &[String]) -> Result<Vec<(String, String)>> {
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let status =
        repo.git(&["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames"]);
    let entry = |entry: &String| {
        let (letters, path) = entry.split_at_checked(3)?;
        Some((repo.in_project(path)?, letters.to_owned()))
    };
    Ok(status.about(paths).list()?.iter().filter_map(entry).collect())
}

/// Commits `paths` alone, as they are on disk. A temporary index would leave the real one stale,
/// and the agent's next commit would then revert this one.
pub(crate) fn commit_only(
    repo: &Repo,
    lock: &File,
    paths: &[String],
    untracked: &[String],
    message: &str,
) -> Result<()> {
    let others = if are_few(paths) { Vec::new() } else { listed(repo, paths)? };
    if !untracked.is_empty() {
        let (add, _list) = repo
            .git(&["add", "--intent-to-add", "--sparse"])
            .naming(&compact(untracked, paths, &others))?;
        add.env(NESTING_MARKER, "1").holding(lock).run()?;
    }
    let message = file_with(message)?;
    let commit = repo
        .git(&["commit", "--quiet", "--only", "--allow-empty", "--cleanup=whitespace", "--file"])
        .arg(message.path());
    let (commit, _list) = commit.naming(&compact(paths, paths, &others))?;
    let output = commit
        .env(NESTING_MARKER, "1")
        .holding(lock)
        .noting_its_id(recovery::id_note(repo))
        .attempt()?;
    if output.is_success {
        Ok(())
    } else {
        Err(Error::CommitRefused { output: output.everything() })
    }
}

/// Pathspecs for `paths`. Where there are many, a folder stands for its files if `listed` shows
/// no change in it but the commit's own.
fn compact(paths: &[String], own: &[String], listed: &[(String, String)]) -> Vec<String> {
    let own: BTreeSet<_> = own.iter().collect();
    let mixed: BTreeSet<_> = listed
        .iter()
        .filter(|(path, _)| !own.contains(path))
        .flat_map(|(path, _)| folders_above(path))
        .collect();
    let widest = |path| {
        folders_above(path)
            .find(|folder| !listed.is_empty() && !mixed.contains(folder))
            .unwrap_or(path)
    };
    let names: BTreeSet<_> = paths.iter().map(String::as_str).map(widest).collect();
    names.into_iter().map(|name| format!(":(literal){name}")).collect()
}

/// The commit since `base` that carries this operation's trailer.
pub(crate) fn find(repo: &Repo, base: Option<&str>, operation: &str) -> Option<String> {
    let range = base.map_or("HEAD".to_owned(), |base| format!("{base}..HEAD"));
    let trailer = format!("--grep={OPERATION_TRAILER}: {operation}");
    repo.ask(&["rev-list", "--max-count=1", "--fixed-strings", &trailer, &range, "--"])
        .filter(|commit| !commit.is_empty())
}

/// Takes back `add --intent-to-add`, where nobody has staged the file for real since.
pub(crate) fn forget(repo: &Repo, untracked: &[String]) -> Result<()> {
    if untracked.is_empty() {
        return Ok(());
    }
    let staged = repo
        .git(&["diff", "--cached", "--name-only", "--relative", "-z"])
        .about(untracked)
        .list()?;
    let mut indexed = repo.git(&["ls-files", "-z"]).about(untracked).list()?;
    let committed = repo
        .git(&["ls-tree", "-r", "--name-only", "-z", "HEAD"])
        .about(untracked)
        .list()
        .unwrap_or_default();
    let (own, kept) = (Scopes::of(untracked), BTreeSet::from_iter(staged.iter().chain(&committed)));
    indexed.retain(|path| own.hold(path) && !kept.contains(path));
    if indexed.is_empty() {
        return Ok(());
    }
    repo.git(&["update-index", "--force-remove", "-z", "--stdin"])
        .input(indexed.join("\0"))
        .run()
        .map(drop)
}

/// Hooks work on a temporary index. This brings the real one in line, and says what they did.
pub(crate) fn settle_after_hooks(
    repo: &Repo,
    commit: &str,
    paths: &[String],
) -> Result<Vec<String>> {
    let (mut added, own) = (recovery::files_of(repo, commit)?, Scopes::of(paths));
    added.retain(|path| repo.in_project(path).is_none_or(|path| !own.hold(&path)));
    // What somebody had staged for such a file stays staged.
    let staged = recovery::staged_against(repo, &format!("{commit}^")).unwrap_or_default();
    let unstaged = added.iter().filter(|path| !staged.contains(*path)).cloned();
    let behind = recovery::staged_against(repo, commit)?;
    let own =
        paths.iter().map(|path| repo.in_repository(path)).filter(|path| behind.contains(path));
    recovery::reset(repo, own.chain(unstaged))?;
    let rewritten = statuses(repo, paths)?.into_keys().map(|path| {
        format!(
            "A git hook made a further change to {path}, and that change has not been committed."
        )
    });
    Ok(added
        .iter()
        .map(|path| format!("A git hook added {path} to the commit."))
        .chain(rewritten)
        .collect())
}
