//! Keeping a project's ignored and secret files from people who are not at its computer.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Mutex;

use git2::Repository;

use crate::Folder;
use crate::git::Repo;

pub(crate) struct Withholding {
    pub is_secret: fn(&str) -> bool,
    /// It has no attendant, which is all of a `Repo` that a panic could leave half changed.
    repo: AssertUnwindSafe<Option<Repo>>,
    /// It stays open, since opening it takes longer than reading a file.
    native: Option<Mutex<Repository>>,
}

/// Why a read failed.
#[derive(Debug)]
pub(crate) struct Withheld;

impl Withholding {
    pub fn of(folder: &Folder, is_secret: fn(&str) -> bool) -> Self {
        let repo = Repo::discover(folder).ok();
        let native = repo.as_ref().and_then(Repo::native).map(Mutex::new);
        Self { is_secret, repo: AssertUnwindSafe(repo), native }
    }

    pub fn covers(&self, path: &str) -> bool {
        (self.is_secret)(path) || self.repo.as_ref().is_some_and(|repo| self.is_ignored(repo, path))
    }

    fn is_ignored(&self, repo: &Repo, path: &str) -> bool {
        let matches = self
            .native
            .as_ref()
            .and_then(|native| native.lock().ok()?.is_path_ignored(repo.in_repository(path)).ok());
        matches != Some(false) && !repo.ignored(&[path]).is_empty()
    }
}

impl fmt::Debug for Withholding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Withholding").finish_non_exhaustive()
    }
}

impl fmt::Display for Withheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("git ignores it or it may hold secrets, so it is not shown in a browser")
    }
}

impl std::error::Error for Withheld {}
