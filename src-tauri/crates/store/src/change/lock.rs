//! One writer at a time in a working tree. The system frees the lock of a process that dies.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use crate::git::Repo;
use crate::git::commit::NESTING_MARKER;
use crate::{Error, Result};

const TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct Lock {
    pub file: File,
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
        loop {
            match file.try_lock() {
                Ok(()) => return Self::taken(file).map_err(failed()),
                Err(TryLockError::Error(error)) => return Err(failed()(error)),
                Err(_) if std::env::var_os(NESTING_MARKER).is_some() => return Err(Error::Nested),
                Err(_) if start.elapsed() > timeout => return Err(Error::Busy),
                Err(_) => std::thread::sleep(Duration::from_millis(fastrand::u64(5..25))),
            }
        }
    }

    fn taken(mut file: File) -> io::Result<Self> {
        let noted = io::read_to_string(&file).unwrap_or_default();
        // Without its line end, the number may be only the start of one.
        let nanoseconds = noted.strip_suffix('\n').and_then(|number| number.parse().ok());
        file.set_len(0)?;
        io::Seek::rewind(&mut file)?;
        Ok(Self {
            file,
            free_since: nanoseconds.map(|count| UNIX_EPOCH + Duration::from_nanos(count)),
        })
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

fn path(repo: &Repo) -> PathBuf {
    repo.git_dir.join("baton/lock")
}
