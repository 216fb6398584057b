//! Which processes are at work or waiting in this repository. Each holds the lock of a file, which
//! the system frees however the process ends.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::child::is_running;
use crate::git::Repo;
use crate::{Error, Result};

pub(crate) const FOLDER: &str = "baton/present";

/// Present until it is dropped.
pub struct Presence(NamedTempFile);

impl Presence {
    /// Any number of processes may be present under one name.
    pub fn announce(repo: &Repo, name: &str) -> Result<Self> {
        let folder = repo.common_dir.join(FOLDER);
        let announce = || {
            fs::create_dir_all(&folder)?;
            let hidden =
                tempfile::Builder::new().make_in(&folder, |path| File::create_new(path))?;
            hidden.as_file().lock()?;
            // It gets its name only once it is locked, so nobody takes it for a dead process's.
            let path = folder.join(format!("{name}.{:08x}", fastrand::u32(..)));
            let file = hidden.persist(&path)?;
            io::Result::Ok(NamedTempFile::from_parts(
                file,
                tempfile::TempPath::try_from_path(path)?,
            ))
        };
        announce().map(Self).map_err(Error::io("write", folder.display()))
    }

    /// Notes a child, which may outlive this process.
    pub fn note_child(&mut self, id: u32) {
        let _ = write!(self.0, "{id}");
    }
}

/// The names under which a living process is present.
pub fn present(repo: &Repo) -> Vec<String> {
    let name = |path: PathBuf| Some(path.file_stem()?.to_str()?.to_owned());
    held(&repo.common_dir).filter_map(name).collect()
}

/// The child of a process that was killed under this name, if it is still running.
pub fn orphan(repo: &Repo, name: &str) -> Option<u32> {
    let own =
        files(&repo.common_dir).filter(|path| path.file_stem().is_some_and(|stem| stem == name));
    own.filter_map(|path| fs::read_to_string(path).ok()?.parse().ok()).find(|id| is_running(*id))
}

/// Clears away what killed processes left under this name.
pub fn forget(repo: &Repo, name: &str) {
    let own =
        files(&repo.common_dir).filter(|path| path.file_stem().is_some_and(|stem| stem == name));
    own.filter(|path| !is_held(path)).for_each(|path| drop(fs::remove_file(path)));
}

pub(crate) fn held(common_dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files(common_dir).filter(|path| is_held(path))
}

pub(crate) fn is_held(path: &Path) -> bool {
    File::open(path)
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn files(common_dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(common_dir.join(FOLDER)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter().filter(|path| path.extension().is_some())
}
