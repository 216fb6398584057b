//! What some commits did to the followed paths.

use super::{Commit, FileChange};
use crate::Result;
use crate::git::Repo;

/// Plumbing reads every kind of repository, and runs nothing that one names.
pub(super) fn describe(repo: &Repo, commits: &[&str], paths: &[&str]) -> Result<Vec<Commit>> {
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
    let output = repo
        .git(&args)
        .without_replacements()
        .arg(format)
        .paths(project)
        .input(commits.join("\n") + "\n")
        .run()?;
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
