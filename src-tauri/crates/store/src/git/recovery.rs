//! Mending what a `git commit` of Baton's leaves behind when it is killed.
//!
//! Git moves the branch before it writes the index. Killed in between, it leaves an index in which
//! the commit looks taken back, and the next plain `git commit` would make that so.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::Repo;
use super::run::NESTING_MARKER;
use crate::Result;

pub(super) fn id_note(repo: &Repo) -> PathBuf {
    repo.git_dir.join("baton/committer")
}

/// Call it only with Baton's lock held, which that git had too, and so is known to be dead.
///
/// A commit of chosen paths takes `index.lock`, then makes a file with its process ID in the name,
/// and removes that last. So the locks are provably its own if that file is still there.
pub(crate) fn remove_own_locks(repo: &Repo) {
    let Ok(id) = fs::read_to_string(id_note(repo)) else { return };
    let changed = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
    let proof = repo.git_dir.join(format!("next-index-{id}.lock"));
    let Some(proven) = changed(&proof) else { return };
    // Somebody may have removed that lock by hand, and another git have taken it since.
    let index = repo.git_dir.join("index.lock");
    if changed(&index).is_some_and(|taken| taken > proven) {
        return;
    }
    let branch =
        repo.head().branch.map(|name| repo.common_dir.join(format!("refs/heads/{name}.lock")));
    let others =
        [repo.git_dir.join("HEAD.lock"), repo.common_dir.join("reftable/tables.list.lock")];
    // After moving the branch, a commit deletes this ref, and for that locks the packed ones too.
    let merge = repo.git_dir.join("AUTO_MERGE.lock");
    let deleting = merge.exists().then(|| [repo.common_dir.join("packed-refs.lock"), merge]);
    let refs = branch
        .into_iter()
        .chain(others)
        .chain(deleting.into_iter().flatten())
        .filter(|_| index.exists())
        .collect::<Vec<_>>();
    for lock in refs.iter().chain([&index, &proof, &proof.with_extension("lock.lock")]) {
        let _ = fs::remove_file(lock);
    }
}

/// The commit's files that the index still has as they were before it, from the top of the repository.
pub(crate) fn stale_in_index(repo: &Repo, commit: &str) -> Result<Vec<String>> {
    let (mut files, behind) = (files_of(repo, commit)?, staged_against(repo, "HEAD")?);
    let newer = staged_against(repo, &format!("{commit}^")).unwrap_or_default();
    files.retain(|path| behind.contains(path) && !newer.contains(path));
    Ok(files)
}

/// The commit's files that a later commit has put back as they were, in the project's own terms.
pub(crate) fn taken_back(repo: &Repo, commit: &str) -> Result<Vec<String>> {
    let args =
        ["diff-tree", "-r", "-z", "--name-only", "--no-renames", &format!("{commit}^"), "HEAD"];
    let Ok(kept) = repo.git(&args).list().map(BTreeSet::from_iter) else { return Ok(Vec::new()) };
    let files = files_of(repo, commit)?.into_iter().filter(|path| !kept.contains(path));
    Ok(files.filter_map(|path| repo.in_project(&path)).collect())
}

/// Gives the index HEAD's version of these files.
pub(crate) fn reset(repo: &Repo, from_top: impl IntoIterator<Item = String>) -> Result<()> {
    let pathspecs: Vec<_> =
        from_top.into_iter().map(|path| format!(":(top,literal){path}")).collect();
    if pathspecs.is_empty() {
        return Ok(());
    }
    let (reset, _list) = repo.git(&["reset", "--quiet", "--no-refresh"]).naming(&pathspecs)?;
    reset.env(NESTING_MARKER, "1").run().map(drop)
}

pub(super) fn files_of(repo: &Repo, commit: &str) -> Result<Vec<String>> {
    repo.git(&[
        "diff-tree",
        "--root",
        "--no-commit-id",
        "--no-renames",
        "--name-only",
        "-r",
        "-z",
        commit,
    ])
    .list()
}

pub(super) fn staged_against(repo: &Repo, commit: &str) -> Result<BTreeSet<String>> {
    let args = [
        "diff-index",
        "--cached",
        "--ita-invisible-in-index",
        "--no-renames",
        "--name-only",
        "-z",
        commit,
        "--",
    ];
    repo.git(&args).list().map(BTreeSet::from_iter)
}
