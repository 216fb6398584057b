//! Committing chosen paths in a working tree that agents are using at the same time.

use std::collections::BTreeMap;
use std::fs::File;

use super::Repo;
use crate::{Error, Result};

/// Set for hooks, so that a `baton` inside one fails at once instead of waiting for our lock.
pub(crate) const NESTING_MARKER: &str = "BATON_COMMITTING";
pub(crate) const OPERATION_TRAILER: &str = "Baton-Operation";

/// Git's two status letters for each of `paths` that is not clean.
pub(crate) fn statuses(repo: &Repo, paths: &[String]) -> Result<BTreeMap<String, String>> {
    if paths.is_empty() {
        return Ok(BTreeMap::new());
    }
    let listed = repo
        .git(&["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames"])
        .paths(paths)
        .list()?;
    let mut statuses = BTreeMap::new();
    for entry in &listed {
        let Some((letters, path)) = entry
            .split_at_checked(3)
            .and_then(|(letters, path)| Some((letters, repo.in_project(path)?)))
        else {
            continue;
        };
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

/// Commits `paths` alone, as they are on disk. A temporary index would leave the real one stale,
/// and the agent's next commit would then revert this one.
pub(crate) fn commit_only(
    repo: &Repo,
    lock: &File,
    paths: &[String],
    untracked: &[String],
    message: &str,
) -> Result<()> {
    if !untracked.is_empty() {
        repo.git(&["add", "--intent-to-add"])
            .paths(untracked)
            .env(NESTING_MARKER, "1")
            .holding(lock)
            .run()?;
    }
    let commit = repo
        .git(&["commit", "--quiet", "--only", "--allow-empty", "--cleanup=whitespace", "--message"])
        .arg(message);
    let output = commit.paths(paths).env(NESTING_MARKER, "1").holding(lock).attempt()?;
    if output.is_success {
        Ok(())
    } else {
        Err(Error::CommitRefused { output: output.everything() })
    }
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
        .paths(untracked)
        .list()?;
    let mut indexed = repo.git(&["ls-files", "-z"]).paths(untracked).list()?;
    let committed = repo
        .git(&["ls-tree", "-r", "--name-only", "-z", "HEAD"])
        .paths(untracked)
        .list()
        .unwrap_or_default();
    indexed.retain(|path| !staged.contains(path) && !committed.contains(path));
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
    let listing = [
        "diff-tree",
        "--root",
        "--no-commit-id",
        "--no-renames",
        "--name-only",
        "-r",
        "-z",
        commit,
    ];
    let mut added = repo.git(&listing).list()?;
    added.retain(|path| repo.in_project(path).is_none_or(|path| !paths.contains(&path)));
    let from_top = |path: &String| format!(":(top,literal){path}");
    let mut reset = repo.git(&["reset", "--quiet", "--no-refresh"]).paths(paths);
    for path in &added {
        // What somebody had staged for such a file stays staged.
        let staged = repo.git(&[
            "diff-index",
            "--cached",
            "--quiet",
            &format!("{commit}^"),
            "--",
            &from_top(path),
        ]);
        if staged.attempt()?.is_success {
            reset = reset.arg(from_top(path));
        }
    }
    reset.env(NESTING_MARKER, "1").run()?;
    let rewritten = statuses(repo, paths)?
        .into_keys()
        .map(|path| format!("A git hook changed {path} again; that change is not committed."));
    Ok(added
        .iter()
        .map(|path| format!("A git hook added {path} to the commit."))
        .chain(rewritten)
        .collect())
}
