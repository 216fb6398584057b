//! Applying a change, so that afterwards it is there in whole or not at all.

use std::collections::{BTreeMap, BTreeSet};

use super::files::{expect, put, without_edit, write};
use super::journal::{Author, Journal, Record};
use super::lock::Lock;
use super::message::message;
use super::{Applied, Change, Edit};
use crate::error::LEFT_AS_IT_IS;
use crate::git::{Repo, commit, recovery};
use crate::{Error, Result};

/// The right to write. Plan a change while holding it, and other Batons cannot conflict with it.
pub struct Writer {
    repo: Repo,
    lock: Lock,
    journal: Journal,
    /// The subject of an interrupted change that was taken back on the way in.
    pub rolled_back: Option<String>,
    /// Whose changes these are, so that an undo takes back nobody else's.
    pub author: Option<Author>,
}

impl Writer {
    /// Waits for other writers, then settles whatever a crashed one left behind.
    pub fn acquire(mut repo: Repo) -> Result<Self> {
        let lock = Lock::acquire(&repo)?;
        if let Some(obstacle) = repo.obstacle() {
            return Err(obstacle.into());
        }
        repo.may_fetch = true;
        let mut writer =
            Self { journal: Journal::of(&repo), repo, lock, rolled_back: None, author: None };
        if let Some(mut record) = writer.journal.pending() {
            recovery::remove_own_locks(&writer.repo);
            let written = record.edits.iter().map(|edit| &edit.path).chain(&record.untracked);
            let folders: BTreeMap<_, _> = written
                .map(|path| (path.rsplit_once('/').map(|(folder, _)| folder), path))
                .collect();
            folders
                .values()
                .for_each(|path| writer.repo.folder.remove_temporary_files_beside(path));
            record.commit = writer.commit_of(&record);
            if record.commit.is_some() || writer.was_committed_by_others(&record)? {
                writer.complete(&mut record)?;
                writer.journal.finish(&record)?;
            } else {
                writer.roll_back(&record)?;
                writer.rolled_back = Some(record.subject);
            }
        }
        Ok(writer)
    }

    /// Whether it is certain that no other Baton has been writing here at any time since then.
    pub fn is_first_since(&self, then: std::time::SystemTime) -> bool {
        self.rolled_back.is_none() && self.lock.free_since.is_some_and(|free| free < then)
    }

    pub fn apply(&self, change: &Change) -> Result<Applied> {
        let (mut record, paths, passed_over) = self.prepare(change)?;
        self.journal.begin(&record)?;
        let (folder, mut written) = (&self.repo.folder, 0);
        let outcome = write(folder, &change.records, &mut 0)
            .and_then(|()| write(folder, &record.edits, &mut written))
            .and_then(|()| {
                self.commit(&record, &paths, &message(&self.repo, change, &record.operation))
            });
        if outcome.is_err() {
            recovery::remove_own_locks(&self.repo);
        }
        // A failure does not prove that there is no commit, and a hook may have cut the trailer.
        record.commit = self.commit_of(&record);
        match outcome {
            Err(error) if record.commit.is_none() => {
                // Another tool may have made the very edit that was not reached, and that must stay.
                record.edits.truncate(written);
                return Err(self.give_up(record, error));
            }
            Err(_) => drop(self.complete(&mut record)),
            _ if !paths.is_empty() => {
                record.commit = record.commit.or_else(|| self.repo.head().commit)
            }
            _ => {}
        }
        // The change is made. What goes wrong from here on is reported, but is no failure of it.
        let mut remarks =
            self.after_hooks(&mut record, &paths).unwrap_or_else(|error| vec![error.to_string()]);
        remarks.extend(passed_over);
        remarks.extend(self.journal.finish(&record).err().map(|error| error.to_string()));
        Ok(Applied {
            operation: record.can_be_undone.then_some(record.operation),
            commit: record.commit,
            committed: paths,
            remarks,
        })
    }

    /// With the paths to commit, and a remark on each file that it passes over.
    fn prepare(&self, change: &Change) -> Result<(Record, Vec<String>, Vec<String>)> {
        let mut edits = Vec::new();
        for edit in change.edits.iter().filter(|edit| edit.before != edit.after) {
            expect(&self.repo.folder, edit, &edit.before)?;
            edits.push(Edit { path: edit.real_path(&self.repo.folder)?, ..edit.clone() });
        }
        let written = edits.iter().chain(&change.records);
        let by_path: BTreeMap<_, _> = written.clone().map(|edit| (&edit.path, edit)).collect();
        let edit_of = |path: &String| by_path.get(path).copied();
        // Both read git's whole index, so they run side by side.
        let scopes: Vec<_> =
            written.clone().map(|edit| &edit.path).chain(&change.along_with).cloned().collect();
        let (paths, statuses) = rayon::join(
            || {
                commit::require_unskipped(&self.repo, &edits)?;
                change.files_to_commit(&self.repo)
            },
            || commit::statuses(&self.repo, &scopes),
        );
        let mut paths = paths?;
        let statuses = match statuses {
            Ok(all)
                if paths.iter().all(|path| all.contains_key(path) || edit_of(path).is_some()) =>
            {
                all
            }
            // A file has appeared between the two, or the fault may be with one that stays out.
            _ => commit::statuses(&self.repo, &paths)?,
        };
        let is_untracked = |path: &String| match statuses.get(path) {
            Some(letters) => letters == "??" || (letters == "D" && edit_of(path).is_some()),
            None => edit_of(path).is_some_and(|edit| edit.before.is_none()),
        };
        // Git cannot commit the deletion of a file that it never knew.
        paths.retain(|path| {
            !(is_untracked(path) && edit_of(path).is_some_and(|edit| edit.after.is_none()))
        });
        let committed = BTreeSet::from_iter(&paths);
        let others =
            statuses.keys().filter(|path| !committed.contains(path) && edit_of(path).is_none());
        let passed_over = others.filter_map(|path| why_passed_over(path)).take(10).collect();
        let record = Record {
            operation: format!("{:016x}", fastrand::u64(..)),
            subject: change.subject.clone(),
            base: self.repo.head().commit,
            untracked: paths.iter().filter(|path| is_untracked(path)).cloned().collect(),
            undoes: change.undoes.clone(),
            can_be_undone: change.records.is_empty()
                && change.left_out.is_empty()
                && !edits.is_empty(),
            commit: None,
            author: self.author.clone(),
            edits,
        };
        Ok((record, paths, passed_over))
    }

    /// Many hooks tidy a file and then fail, meaning that the commit should be made again.
    fn commit(&self, record: &Record, paths: &[String], message: &str) -> Result<()> {
        if paths.is_empty() {
            return Ok(());
        }
        let attempt = || {
            commit::commit_only(&self.repo, &self.lock.for_git, paths, &record.untracked, message)
        };
        let stamps =
            || Vec::from_iter(paths.iter().map(|path| self.repo.folder.size_and_time(path)));
        let before = stamps();
        match attempt() {
            Err(Error::CommitRefused { .. })
                if stamps() != before && self.commit_of(record).is_none() =>
            {
                attempt()
            }
            outcome => outcome,
        }
    }

    /// Takes the change back after a failure, and says so if a file has to keep it.
    fn give_up(&self, mut record: Record, error: Error) -> Error {
        let mut kept = Vec::new();
        for edit in record
            .edits
            .iter_mut()
            .filter(|edit| expect(&self.repo.folder, edit, &edit.after).is_err())
        {
            match without_edit(&self.repo, edit) {
                Some(undone) => *edit = undone,
                None => kept.push(format!("\n{} {LEFT_AS_IT_IS}", edit.path)),
            }
        }
        // If this fails too, the journal stays and the next writer tries again.
        let _ = self.roll_back(&record);
        match error {
            Error::CommitRefused { output } => {
                Error::CommitRefused { output: output + &kept.concat() }
            }
            other => other,
        }
    }

    /// After a commit whose git may have been cut off. If somebody has committed its stale index
    /// meanwhile, the files on disk are still right, and are committed again.
    fn complete(&self, record: &mut Record) -> Result<()> {
        let Some(commit) = &record.commit else { return Ok(()) };
        recovery::reset(&self.repo, recovery::stale_in_index(&self.repo, commit)?)?;
        let is_written =
            record.edits.iter().all(|edit| expect(&self.repo.folder, edit, &edit.after).is_ok());
        let lost = recovery::taken_back(&self.repo, commit)?;
        let statuses =
            commit::statuses(&self.repo, &lost).ok().filter(|all| is_written && !all.is_empty());
        let Some(statuses) = statuses else { return Ok(()) };
        let untracked = Vec::from_iter(
            statuses.iter().filter(|(_, letters)| *letters == "??").map(|(path, _)| path.clone()),
        );
        let change = Change { subject: record.subject.clone(), ..Change::default() };
        let paths = Vec::from_iter(statuses.into_keys());
        commit::commit_only(
            &self.repo,
            &self.lock.for_git,
            &paths,
            &untracked,
            &message(&self.repo, &change, &record.operation),
        )?;
        record.commit = self.commit_of(record);
        Ok(())
    }

    /// Restores only the files that still hold Baton's bytes, so nobody's later edit is erased.
    fn roll_back(&self, record: &Record) -> Result<()> {
        for edit in
            record.edits.iter().filter(|edit| expect(&self.repo.folder, edit, &edit.after).is_ok())
        {
            put(&self.repo.folder, edit, &edit.before)?;
        }
        commit::forget(&self.repo, &record.untracked)?;
        self.journal.abandon()
    }

    fn after_hooks(&self, record: &mut Record, paths: &[String]) -> Result<Vec<String>> {
        let Some(commit) = record.commit.as_deref().filter(|_| !self.repo.hooks().is_empty())
        else {
            return Ok(Vec::new());
        };
        let remarks = commit::settle_after_hooks(&self.repo, commit, paths)?;
        // A formatter's version is what an undo will find on disk.
        let (dirty, paths) = (commit::statuses(&self.repo, paths)?, BTreeSet::from_iter(paths));
        for edit in record.edits.iter_mut().filter(|edit| {
            !edit.is_link && paths.contains(&edit.path) && !dirty.contains_key(&edit.path)
        }) {
            edit.after = self.repo.folder.read(&edit.path, u64::MAX)?;
        }
        Ok(remarks)
    }

    fn commit_of(&self, record: &Record) -> Option<String> {
        commit::find(&self.repo, record.base.as_deref(), &record.operation)
    }

    /// After a crash an agent's `git commit --all` may have taken Baton's edits along.
    fn was_committed_by_others(&self, record: &Record) -> Result<bool> {
        let paths: Vec<_> = record.edits.iter().map(|edit| edit.path.as_str()).collect();
        let is_written =
            record.edits.iter().all(|edit| expect(&self.repo.folder, edit, &edit.after).is_ok());
        Ok(is_written
            && self.repo.head().commit != record.base
            && self.repo.uncommitted(&paths)?.is_empty())
    }
}

/// A hidden file may hold secrets. What only an editor or the system leaves behind needs no word.
fn why_passed_over(path: &str) -> Option<String> {
    let name = path.rsplit('/').next()?;
    let is_hidden = name.starts_with('.') && name != ".DS_Store" && !name.ends_with(".swp");
    let why = if is_hidden {
        "is hidden"
    } else {
        path.contains('\u{fffd}').then_some("has a name that is not UTF-8")?
    };
    Some(format!(
        "{path} {why}, so it was not committed. Commit it with git if it belongs in the project."
    ))
}
