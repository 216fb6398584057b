//! What some commits did to the followed paths.

use std::collections::HashMap;

use super::tree_changes::Trees;
use super::{Commit, FileChange};
use crate::Result;
use crate::git::Repo;

/// In the order of `ids`.
pub(super) fn describe(repo: &Repo, ids: &[&str], paths: &[&str]) -> Result<Vec<Commit>> {
    let mut described = HashMap::new();
    described
        .extend(natively(repo, ids, paths).into_iter().flatten().map(|one| (one.id.clone(), one)));
    let rest = Vec::from_iter(ids.iter().copied().filter(|id| !described.contains_key(*id)));
    described
        .extend(with_plumbing(repo, &rest, paths)?.into_iter().map(|one| (one.id.clone(), one)));
    Ok(ids.iter().filter_map(|id| described.remove(*id)).collect())
}

/// Without the merges, and whatever else git2 cannot read.
fn natively(repo: &Repo, ids: &[&str], paths: &[&str]) -> Option<Vec<Commit>> {
    // For a few commits, git's one call is quicker. Git2 knows nothing of replaced objects.
    let is_replaced = |own: &git2::Repository| {
        own.references_glob("refs/replace/*").map_or(true, |mut all| all.next().is_some())
    };
    let repository = (ids.len() >= 20).then(|| repo.native())?.filter(|own| !is_replaced(own))?;
    let args =
        ["rev-list", "--no-walk=unsorted", "--stdin", "--no-commit-header", "--encoding=UTF-8"];
    let listing = repo.git(&args).arg("--format=%H%x01%T%x01%P%x01%at%x01%an%x01%s");
    let listing = listing.input(ids.join("\n") + "\n").run().ok()?;
    let objects = repository.odb().ok()?;
    let mut trees = Trees::of(&objects);
    let describe = |line: &str| {
        let [id, tree, parent, at, author, subject] =
            line.splitn(6, '\u{1}').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let before = match parent {
            "" => None,
            several if several.contains(' ') => return None,
            one => Some(repository.find_commit(one.parse().ok()?).ok()?.tree_id()),
        };
        let mut commit = new_commit(id, at, author, subject);
        for change in trees.changes(before, tree.parse().ok()?)? {
            add(&mut commit, change, repo, paths);
        }
        Some(commit)
    };
    Some(listing.split('\n').filter_map(describe).collect())
}

fn new_commit(id: &str, at: &str, author: &str, subject: &str) -> Commit {
    let [id, author, subject] = [id, author, subject].map(str::to_owned);
    Commit { id, at: at.parse().unwrap_or(0), author, subject, files: Vec::new(), other_files: 0 }
}

/// `change` has its path in the repository.
fn add(commit: &mut Commit, change: FileChange, repo: &Repo, followed: &[&str]) {
    let Some(path) = repo.in_project(&change.path) else { return };
    let mut rests = followed.iter().filter_map(|own| path.strip_prefix(own));
    match rests.any(|rest| rest.is_empty() || rest.starts_with('/')) {
        true => commit.files.push(FileChange { path, ..change }),
        false => commit.other_files += 1,
    }
}

/// Plumbing reads every kind of repository, and runs nothing that one names.
fn with_plumbing(repo: &Repo, commits: &[&str], paths: &[&str]) -> Result<Vec<Commit>> {
    if commits.is_empty() {
        return Ok(Vec::new());
    }
    let args = [
        "diff-tree",
        "--stdin",
        "--always",
        "--root",
        "-r",
        "-c",
        "--raw",
        "--no-renames",
        "--no-abbrev",
        "-z",
        "--encoding=UTF-8",
    ];
    let format = "--format=%x01%H%x01%at%x01%an%x01%s";
    // Git matches every entry of a tree against every path that it is given, which takes five times as long.
    let project = Some(".").filter(|_| !repo.prefix.is_empty());
    let output =
        repo.git(&args).arg(format).paths(project).input(commits.join("\n") + "\n").run()?;
    let mut described: Vec<Commit> = Vec::new();
    let mut fields = output.split('\0').map(|field| field.trim_start_matches('\n'));
    while let Some(field) = fields.next() {
        if let ["", id, at, author, subject] = field.splitn(5, '\u{1}').collect::<Vec<_>>()[..] {
            described.push(new_commit(id, at, author, subject));
        } else if field.starts_with(':') {
            // One colon for each parent; then a mode, and later a blob, for each parent and the result.
            let sides = field.bytes().take_while(|byte| *byte == b':').count() + 1;
            let blobs: Vec<_> = field
                .split(' ')
                .skip(sides)
                .take(sides)
                .map(|blob| {
                    Some(blob.to_owned()).filter(|_| blob.bytes().any(|digit| digit != b'0'))
                })
                .collect();
            if let (Some(commit), Some(path), [parents @ .., after]) =
                (described.last_mut(), fields.next(), &blobs[..])
            {
                let (path, before) = (path.to_owned(), parents.iter().flatten().next().cloned());
                add(commit, FileChange { path, before, after: after.clone() }, repo, paths);
            }
        }
    }
    Ok(described)
}
