//! The one way in which Baton changes a project: lock, compare, journal, write, commit.
//!
//! A feature describes what it wants as a `Change`. Previews, conflict detection, rollback, crash
//! recovery and undo then work alike for every feature.

mod apply;
mod journal;
mod lock;
mod undo;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use apply::Writer;
pub use undo::{Undoable, interrupted, last_undoable};

use crate::Result;
use crate::git::Repo;

#[derive(Debug, Clone, Default)]
pub struct Change {
    pub subject: String,
    /// Lines for the commit's body.
    pub body: Vec<String>,
    /// Who acts, where that is not simply git's user.
    pub actor: Option<String>,
    pub edits: Vec<Edit>,
    /// Files or folders whose uncommitted work goes into the commit as it is.
    pub along_with: Vec<String>,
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
}

#[derive(Debug, Clone, Default)]
pub struct Applied {
    /// Names this change to `undo`.
    pub operation: String,
    /// `None` if every file is git-ignored.
    pub commit: Option<String>,
    pub committed: Vec<String>,
    /// What hooks did on top.
    pub remarks: Vec<String>,
}

impl Change {
    /// The files that the commit would hold, edited ones first. Writes nothing and runs no hook.
    pub fn files_to_commit(&self, repo: &Repo) -> Result<Vec<String>> {
        let edited = self.edits.iter().filter(|edit| edit.before != edit.after);
        let mut files =
            edited.map(|edit| repo.folder.real_path(&edit.path)).collect::<Result<Vec<_>>>()?;
        let ignored = repo.ignored(&files.iter().map(String::as_str).collect::<Vec<_>>());
        files.retain(|path| !ignored.contains(path));
        let listed: BTreeSet<_> = files.iter().cloned().collect();
        let is_clutter =
            |path: &String| path.rsplit('/').next().is_some_and(crate::scan::is_clutter);
        let others =
            repo.uncommitted(&self.along_with.iter().map(String::as_str).collect::<Vec<_>>())?;
        files.extend(others.into_iter().filter(|path| !listed.contains(path) && !is_clutter(path)));
        Ok(files)
    }
}
