//! Undo is a new change that puts back the bytes which an earlier one replaced.
//!
//! It comes from the journal and not from `git revert`, because a commit also holds the agent's
//! own work, which has to stay.

use super::journal::{Author, Journal, Record, Shelf};
use super::lock::Lock;
use super::{Change, Edit};
use crate::Result;
use crate::git::{Repo, commit, recovery};

pub struct Undoable {
    pub operation: String,
    pub subject: String,
    /// The edits that take it back; none if it is final.
    pub edits: Vec<Edit>,
}

/// The newest change on this branch that is not undone yet, or that one if `operation` is given.
pub fn last_undoable(repo: &Repo, operation: Option<&str>) -> Option<Undoable> {
    let journal = Journal::of(repo);
    let undos = operation.into_iter().flat_map(|_| journal.on(Shelf::Undone));
    first_of(
        repo,
        journal
            .on(Shelf::Done)
            .chain(undos)
            .filter(|record| operation.is_none_or(|operation| operation == record.operation)),
    )
}

/// Like `last_undoable`, among one author's changes. Scripts also undo under another name than they
/// wrote under, so a command's author who has no changes gets the newest, unless that deletes a file.
pub fn last_undoable_by(repo: &Repo, author: &Author) -> Option<Undoable> {
    let journal = Journal::of(repo);
    first_of(repo, journal.on(Shelf::Done).filter(|record| author.made(record))).or_else(|| {
        let is_new_here =
            !author.is_in_window && !journal.on(Shelf::Undone).any(|record| author.made(&record));
        let deletes_nothing = |last: &Undoable| last.edits.iter().all(|edit| edit.after.is_some());
        is_new_here.then(|| last_undoable(repo, None)).flatten().filter(deletes_nothing)
    })
}

/// That author's newest undo, which can be taken back in turn.
pub fn last_redoable_by(repo: &Repo, author: &Author) -> Option<Undoable> {
    first_of(repo, Journal::of(repo).on(Shelf::Undone).filter(|record| author.made(record)))
}

/// The subject of a change that was cut off just after its commit, while git's index would still
/// have the next commit take it back.
pub fn left_index_stale(repo: &Repo) -> Option<String> {
    let record = Journal::of(repo).pending().filter(|_| !Lock::is_held(repo))?;
    let commit = commit::find(repo, record.base.as_deref(), &record.operation)?;
    let lost = [recovery::stale_in_index(repo, &commit), recovery::taken_back(repo, &commit)];
    lost.iter().flatten().any(|paths| !paths.is_empty()).then_some(record.subject)
}

fn first_of(repo: &Repo, mut records: impl Iterator<Item = Record>) -> Option<Undoable> {
    let record = records.find(|record| {
        record
            .commit
            .as_ref()
            .or(record.base.as_ref())
            .is_none_or(|commit| repo.leads_to(commit, "HEAD"))
    })?;
    let edits = record.edits.into_iter().rev().filter(|_| record.can_be_undone).map(Edit::reversed);
    Some(Undoable { operation: record.operation, subject: record.subject, edits: edits.collect() })
}

/// The subject of a change whose process died before committing it.
pub fn interrupted(repo: &Repo) -> Option<String> {
    let journal = Journal::of(repo);
    // Read again after looking at the lock: its holder may just have finished.
    let record =
        journal.pending().filter(|_| !Lock::is_held(repo)).and_then(|_| journal.pending())?;
    commit::find(repo, record.base.as_deref(), &record.operation)
        .is_none()
        .then_some(record.subject)
}

/// Whether a change has written its files and is still waiting for its commit.
pub fn is_under_way(repo: &Repo) -> bool {
    Journal::of(repo).pending().is_some() && Lock::is_held(repo)
}

/// Lists a change that this working tree's journal cannot take back, such as a merge or a write on
/// another branch, so that an undo does not pass over it and take back an earlier one.
pub fn note_change(
    repo: &Repo,
    author: Author,
    change: &Change,
    operation: Option<String>,
) -> Result<()> {
    Journal::of(repo).keep(&Record {
        operation: operation.unwrap_or_else(|| format!("{:016x}", fastrand::u64(..))),
        subject: change.subject.clone(),
        edits: Vec::new(),
        base: repo.head().commit,
        untracked: Vec::new(),
        undoes: change.undoes.clone(),
        can_be_undone: false,
        commit: None,
        author: Some(author),
    })
}
