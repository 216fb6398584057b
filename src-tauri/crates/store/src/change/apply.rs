//! Applying a change, so that afterwards it is there in whole or not at all.

use super::files::{expect, put, write};
use super::journal::{Journal, Record};
use super::lock::Lock;
use super::{Applied, Change, Edit};
use crate::Result;
use crate::git::Repo;
use crate::git::commit::{self, OPERATION_TRAILER};

/// The right to write. Plan a change while holding it, and other Batons cannot conflict with it.
pub struct Writer {
    repo: Repo,
    lock: Lock,
    journal: Journal,
    /// The subject of an interrupted change that was taken back on the way in.
    pub rolled_back: Option<String>,
}

impl Writer {
    /// Waits for other writers, then settles whatever a crashed one left behind.
    pub fn acquire(repo: Repo) -> Result<Self> {
        let lock = Lock::acquire(&repo)?;
        if let Some(obstacle) = repo.obstacle() {
            return Err(obstacle.into());
        }
        let mut writer = Self { journal: Journal::of(&repo), repo, lock, rolled_back: None };
        if let Some(mut record) = writer.journal.pending() {
            let written = record.edits.iter().map(|edit| &edit.path).chain(&record.untracked);
            written.for_each(|path| writer.repo.folder.sweep_beside(path));
            record.commit = writer.commit_of(&record);
            if record.commit.is_some() || writer.was_committed_by_others(&record)? {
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
        let (mut record, paths) = self.prepare(change)?;
        self.journal.begin(&record)?;
        let (folder, mut written) = (&self.repo.folder, 0);
        let outcome = write(folder, &change.records, &mut 0)
            .and_then(|()| write(folder, &record.edits, &mut written))
            .and_then(|()| match paths.is_empty() {
                true => Ok(()),
                false => commit::commit_only(
                    &self.repo,
                    &self.lock.file,
                    &paths,
                    &record.untracked,
                    &message(change, &record.operation),
                ),
            });
        // A failure does not prove that there is no commit, and a hook may have cut the trailer.
        record.commit = self.commit_of(&record);
        match outcome {
            Err(error) if record.commit.is_none() => {
                // Another tool may have made the very edit that was not reached, and that must stay.
                record.edits.truncate(written);
                // If this fails too, the journal stays and the next writer tries again.
                let _ = self.roll_back(&record);
                return Err(error);
            }
            _ if !paths.is_empty() => {
                record.commit = record.commit.or_else(|| self.repo.head().commit)
            }
            _ => {}
        }
        // The change is made. What goes wrong from here on is reported, but is no failure of it.
        let mut remarks =
            self.after_hooks(&mut record, &paths).unwrap_or_else(|error| vec![error.to_string()]);
        remarks.extend(self.journal.finish(&record).err().map(|error| error.to_string()));
        Ok(Applied {
            operation: record.can_be_undone.then_some(record.operation),
            commit: record.commit,
            committed: paths,
            remarks,
        })
    }

    /// Refuses what cannot work before anything is written.
    fn prepare(&self, change: &Change) -> Result<(Record, Vec<String>)> {
        let mut edits = Vec::new();
        for edit in change.edits.iter().filter(|edit| edit.before != edit.after) {
            expect(&self.repo.folder, edit, &edit.before)?;
            edits.push(Edit { path: edit.real_path(&self.repo.folder)?, ..edit.clone() });
        }
        let written = edits.iter().chain(&change.records);
        let edit_of = |path: &String| written.clone().find(|edit| edit.path == *path);
        // Both read git's whole index, so they run side by side.
        let scopes: Vec<_> =
            written.clone().map(|edit| &edit.path).chain(&change.along_with).cloned().collect();
        let (paths, statuses) = rayon::join(
            || change.files_to_commit(&self.repo),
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
        let record = Record {
            operation: format!("{:016x}", fastrand::u64(..)),
            subject: change.subject.clone(),
            base: self.repo.head().commit,
            untracked: paths.iter().filter(|path| is_untracked(path)).cloned().collect(),
            undoes: change.undoes.clone(),
            can_be_undone: change.undoes.is_none()
                && change.records.is_empty()
                && change.left_out.is_empty()
                && !edits.is_empty(),
            commit: None,
            edits,
        };
        Ok((record, paths))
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
        let dirty = commit::statuses(&self.repo, paths)?;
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

/// People's words go in one to a line, so none can pose as a trailer or cut the subject short.
fn message(change: &Change, operation: &str) -> String {
    const LONGEST_LINE: usize = 2000;
    const LONGEST_BODY: usize = 20_000;
    let line = |text: &str| {
        text.chars()
            .take(LONGEST_LINE)
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect::<String>()
            + "\n"
    };
    // The message is one argument, and systems limit how long that may be.
    let body: String = change.body.iter().map(|text| line(text)).collect();
    let body = &body[..body.floor_char_boundary(LONGEST_BODY)];
    let actor = change
        .actor
        .as_ref()
        .map(|actor| line(&format!("Baton-Actor: {actor}")))
        .unwrap_or_default();
    format!("{}\n{body}\n{actor}{OPERATION_TRAILER}: {operation}\n", line(&change.subject))
}
