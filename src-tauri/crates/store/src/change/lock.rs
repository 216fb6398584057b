//! One writer at a time in a working tree. The system frees the lock of a process that dies.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use crate::git::Repo;
use crate::git::commit::NESTING_MARKER;
use crate::{Error, Result};

const TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct Lock {
    file: File,
    /// While a git has this open, no other Baton gets the lock, even if this one is killed.
    pub for_git: File,
    /// When its last holder let go of it, unless that one died. The file holds this while it is free.
    pub free_since: Option<SystemTime>,
}

impl Lock {
    pub fn acquire(repo: &Repo) -> Result<Self> {
        Self::at(&path(repo), TIMEOUT)
    }

    pub fn at(path: &Path, timeout: Duration) -> Result<Self> {
        let failed = || Error::io("lock", path.display());
        fs::create_dir_all(path.with_file_name("")).map_err(failed())?;
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(failed())?;
        let start = Instant::now();
        let pause = || match std::env::var_os(NESTING_MARKER) {
            Some(_) => Err(Error::Nested),
            None if start.elapsed() > timeout => Err(Error::Busy),
            None => {
                std::thread::sleep(Duration::from_millis(fastrand::u64(5..25)));
                Ok(())
            }
        };
        loop {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(error)) => return Err(failed()(error)),
                Err(TryLockError::WouldBlock) => pause()?,
            }
        }
        let free_since = noted_time(&file);
        while free_since.is_none() && has_orphaned_git(path) {
            pause()?;
        }
        file.set_len(0).and_then(|()| (&file).rewind()).map_err(failed())?;
        let for_git = match cfg!(windows) {
            true => File::create(beside(path)).and_then(|_| File::open(beside(path))),
            false => file.try_clone(),
        };
        Ok(Self { for_git: for_git.map_err(failed())?, file, free_since })
    }

    pub fn is_held(repo: &Repo) -> bool {
        crate::presence::is_held(&path(repo))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = UNIX_EPOCH.elapsed().map(|now| writeln!(self.file, "{}", now.as_nanos()));
        // Closing is not enough while something that git started still has the file open.
        let _ = self.file.unlock();
    }
}

fn noted_time(file: &File) -> Option<SystemTime> {
    // Without its line end, the number may be only the start of one.
    let nanoseconds = io::read_to_string(file).ok()?.strip_suffix('\n')?.parse().ok()?;
    Some(UNIX_EPOCH + Duration::from_nanos(nanoseconds))
}

/// On Windows a lock ends with the process that took it, so git keeps a second file open instead.
#[cfg(windows)]
fn has_orphaned_git(lock: &Path) -> bool {
    baton_windows::files::is_open_anywhere(&beside(lock))
}

/// Git would still hold the lock itself.
#[cfg(unix)]
fn has_orphaned_git(_: &Path) -> bool {
    false
}

fn beside(lock: &Path) -> PathBuf {
    lock.with_extension("git")
}

fn path(repo: &Repo) -> PathBuf {
    repo.git_dir.join("baton/lock")
}
