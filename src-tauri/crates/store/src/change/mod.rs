//! The one way in which Baton changes a project: lock, compare, journal, write, commit.
//!
//! A feature describes what it wants as a `Change`. Previews, conflict detection, rollback, crash
//! recovery and undo then work alike for every feature.

mod apply;
mod files;
mod journal;
mod lock;
mod message;
mod undo;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use apply::Writer;
pub use journal::Author;
pub(crate) use lock::Lock;
pub use undo::{
    Undoable, interrupted, is_under_way, last_redoable_by, last_undoable, last_undoable_by,
    left_index_stale, note_change,
};

use crate::git::Repo;
use crate::{Folder, Result};

#[derive(Debug, Clone, Default)]
pub struct Change {
    pub subject: String,
    /// Lines for the commit's body.
    pub body: Vec<String>,
    /// Who acts, where that is not simply git's user.
    pub actor: Option<String>,
    pub edits: Vec<Edit>,
    /// New files that count from the moment they are written. They are never rolled back, and a
    /// change that has any cannot be undone.
    pub records: Vec<Edit>,
    /// Files or folders whose uncommitted work goes into the commit as it is.
    pub along_with: Vec<String>,
    /// Edited files that stay out of the commit. A change that has any cannot be undone.
    pub left_out: Vec<String>,
    /// The operation that this one takes back.
    pub undoes: Option<String>,
}

/// `None` is a file that does not exist, so this also creates and deletes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Edit {
    pub path: String,
    #[serde(with = "journal::base64_bytes")]
    pub before: Option<Vec<u8>>,
    #[serde(with = "journal::base64_bytes")]
    pub after: Option<Vec<u8>>,
    /// The file is a symlink, and the bytes are where it points.
    #[serde(default)]
    pub is_link: bool,
}

impl Edit {
    pub fn new(path: impl Into<String>, before: Option<Vec<u8>>, after: Option<Vec<u8>>) -> Self {
        Self { path: path.into(), before, after, is_link: false }
    }

    /// Two edits that are made as one rename.
    pub fn moving(from: &str, to: &str, bytes: Vec<u8>) -> [Self; 2] {
        [Self::new(from, Some(bytes.clone()), None), Self::new(to, None, Some(bytes))]
    }

    /// The file that is really written, and that git has to commit.
    fn real_path(&self, folder: &Folder) -> Result<String> {
        if self.is_link { Ok(self.path.clone()) } else { folder.real_path(&self.path) }
    }

    fn reversed(self) -> Self {
        Self { before: self.after, after: self.before, ..self }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Applied {
    /// Names this change to `undo`, if it can be undone.
    pub operation: Option<String>,
    /// `None` if every file is git-ignored.
    pub commit: Option<String>,
    pub committed: Vec<String>,
    /// What hooks did on top.
    pub remarks: Vec<String>,
}

impl Change {
    /// Writes the records alone, without the lock or a commit. They are new files under names of
    /// their own, so this is safe whatever else git is doing.
    pub fn write_records(&self, folder: &Folder) -> Result<()> {
        self.records.iter().try_for_each(|record| folder.put(&record.path, record.after.as_deref()))
    }

    /// Makes the edits in a folder that is no project, and so has no lock, journal or commit.
    pub fn write_edits(&self, folder: &Folder) -> Result<()> {
        files::write(folder, &self.edits, &mut 0)
    }

    /// The files that the commit would hold, edited ones first. Writes nothing and runs no hook.
    pub fn files_to_commit(&self, repo: &Repo) -> Result<Vec<String>> {
        let edited =
            self.edits.iter().chain(&self.records).filter(|edit| edit.before != edit.after);
        let mut files =
            edited.map(|edit| edit.real_path(&repo.folder)).collect::<Result<Vec<_>>>()?;
        let ignored = repo.ignored(&files.iter().map(String::as_str).collect::<Vec<_>>());
        files.retain(|path| !ignored.contains(path) && !self.left_out.contains(path));
        let listed: BTreeSet<_> = files.iter().cloned().collect();
        let is_clutter =
            |path: &String| path.rsplit('/').next().is_some_and(crate::scan::is_clutter);
        let others =
            repo.uncommitted(&self.along_with.iter().map(String::as_str).collect::<Vec<_>>())?;
        files.extend(others.into_iter().filter(|path| !listed.contains(path) && !is_clutter(path)));
        Ok(files)
    }
}
