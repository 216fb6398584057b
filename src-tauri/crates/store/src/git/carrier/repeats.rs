//! A change that went by the carrier can be in a history several times: as it was made, as a copy, and
//! in a squash. It counts the first time.

use std::collections::HashSet;
use std::sync::Arc;

use super::LIST;
use crate::git::history::{Commit, FileChange};

/// `commits` has parents before children.
pub(in crate::git) fn without_repeats(commits: Vec<Arc<Commit>>) -> Vec<Arc<Commit>> {
    if !may_repeat(&commits) {
        return commits;
    }
    let (mut contents, mut steps, mut kept) = (HashSet::new(), HashSet::new(), Vec::new());
    for commit in &commits {
        let (is_squash, made) =
            (changes_list(commit), (&commit.author, commit.at, &commit.subject));
        let files =
            Vec::from_iter(commit.files.iter().filter(|FileChange { path, after, .. }| {
                let (is_new_content, is_new_step) =
                    (contents.insert((path, after)), steps.insert((made, path, after)));
                path != LIST && is_new_step && (is_new_content || !is_squash)
            }));
        if files.len() == commit.files.len() {
            kept.push(Arc::clone(commit));
        } else if !files.is_empty() {
            kept.push(Arc::new(Commit {
                files: files.into_iter().cloned().collect(),
                ..Commit::clone(commit)
            }));
        }
    }
    kept
}

pub(in crate::git) fn may_repeat(commits: &[Arc<Commit>]) -> bool {
    commits.iter().any(|commit| changes_list(commit))
}

fn changes_list(commit: &Commit) -> bool {
    commit.files.iter().any(|file| file.path == LIST)
}
