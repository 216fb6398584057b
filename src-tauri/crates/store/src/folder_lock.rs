//! The lock that Node programs take with `proper-lockfile`: a folder that exists while the lock is
//! held, and whose time is kept fresh to show that its holder lives. Some tools make it a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

#[cfg(windows)]
use baton_windows::files::set_modified;

use crate::{Error, Result};

/// Held until it is dropped.
pub struct FolderLock {
    path: PathBuf,
    heartbeat: Option<(Sender<()>, JoinHandle<()>)>,
}

impl FolderLock {
    /// Waits for a living holder, and takes over from one that has been silent for `stale`.
    /// `None` if the holder is still at work after half as long again.
    pub fn acquire(path: &Path, stale: Duration, content: Option<&str>) -> Result<Option<Self>> {
        let create = || match content {
            Some(text) => File::create_new(path)?.write_all(text.as_bytes()),
            None => fs::create_dir(path),
        };
        let failed = || Error::io("lock", path.display());
        fs::create_dir_all(path.with_file_name("")).map_err(failed())?;
        let start = Instant::now();
        loop {
            match create() {
                Ok(()) => return Ok(Some(Self::held(path.to_owned(), stale / 4))),
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                    return Err(failed()(error));
                }
                Err(_) if start.elapsed() > stale + stale / 2 => return Ok(None),
                Err(_) if is_older(path, stale) && remove(path).is_ok() => {}
                Err(_) => std::thread::sleep(Duration::from_millis(fastrand::u64(10..40))),
            }
        }
    }

    fn held(path: PathBuf, pulse: Duration) -> Self {
        let ((stop, stopped), own) = (channel(), path.clone());
        // A commit's hooks can run for longer than a lock stays fresh.
        let beating = std::thread::spawn(move || {
            while stopped.recv_timeout(pulse) == Err(RecvTimeoutError::Timeout) {
                let _ = set_modified(&own, SystemTime::now());
            }
        });
        Self { path, heartbeat: Some((stop, beating)) }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        if let Some((stop, beating)) = self.heartbeat.take() {
            drop(stop);
            let _ = beating.join();
        }
        let _ = remove(&self.path);
    }
}

#[cfg(unix)]
fn set_modified(path: &Path, time: SystemTime) -> io::Result<()> {
    File::open(path)?.set_modified(time)
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_dir(path).or_else(|_| fs::remove_file(path))
}

fn is_older(path: &Path, age: Duration) -> bool {
    let modified = fs::symlink_metadata(path).and_then(|metadata| metadata.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|elapsed| elapsed > age))
}
