//! What is kept of an agent's run, inside the git folder: its state, its log and the orders for it.
//! Any Baton process on this computer can follow a run and write to it there.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use crate::folder::write_atomically;
use crate::git::Repo;
use crate::{Error, Hash, Result};

const STATE: &str = "state.json";
const LOG: &str = "log.jsonl";
const ERRORS: &str = "errors.txt";
const ORDERS: &str = "orders";

#[derive(Clone)]
pub struct RunFiles(PathBuf);

impl RunFiles {
    /// IDs are to sort by age.
    pub fn create(repo: &Repo, id: &str) -> Result<Self> {
        let folder = folder_of(repo).join(id);
        fs::create_dir_all(folder.join(ORDERS)).map_err(Error::io("write", folder.display()))?;
        Ok(Self(folder))
    }

    /// Other processes wait for it until the file is dropped.
    pub fn lock(repo: &Repo) -> Result<File> {
        let path = folder_of(repo).with_extension("lock");
        let lock = || {
            fs::create_dir_all(folder_of(repo))?;
            File::create(&path).and_then(|file| file.lock().map(|()| file))
        };
        lock().map_err(Error::io("write", path.display()))
    }

    /// The newest first.
    pub fn all(repo: &Repo) -> Vec<Self> {
        sorted_in(folder_of(repo)).into_iter().rev().map(Self).collect()
    }

    pub fn state(&self) -> Option<Vec<u8>> {
        fs::read(self.0.join(STATE)).ok()
    }

    pub fn set_state(&self, bytes: &[u8]) -> Result<()> {
        write_atomically(&self.0.join(STATE), bytes).map_err(Error::io("write", self.0.display()))
    }

    /// A log that cannot be written is no reason to stop the work.
    pub fn log(&self, line: &str) {
        let file = File::options().create(true).append(true).open(self.0.join(LOG));
        let _ = file.and_then(|mut file| file.write_all(format!("{line}\n").as_bytes()));
    }

    pub fn end_of_log(&self, bytes: u64) -> String {
        self.end_of(LOG, bytes)
    }

    pub fn errors(&self) -> Result<File> {
        File::create(self.0.join(ERRORS)).map_err(Error::io("write", self.0.display()))
    }

    pub fn end_of_errors(&self, bytes: u64) -> String {
        strip_ansi_escapes::strip_str(self.end_of(ERRORS, bytes))
    }

    pub fn add_order(&self, bytes: &[u8]) -> Result<()> {
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = self.0.join(ORDERS).join(format!("{now}.json"));
        write_atomically(&path, bytes).map_err(Error::io("write", path.display()))
    }

    /// The oldest first. Each is given out once.
    pub fn take_orders(&self) -> Vec<Vec<u8>> {
        let paths = sorted_in(self.0.join(ORDERS)).into_iter();
        let paths = paths.filter(|path| path.extension().is_some_and(|own| own == "json"));
        paths
            .filter_map(|path| fs::read(&path).ok().filter(|_| fs::remove_file(&path).is_ok()))
            .collect()
    }

    pub fn remove(self) {
        let _ = fs::remove_dir_all(self.0);
    }

    fn end_of(&self, name: &str, most: u64) -> String {
        let mut bytes = Vec::new();
        let _ = File::open(self.0.join(name)).and_then(|mut file| {
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most)))?;
            file.take(most).read_to_end(&mut bytes)
        });
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// A repository can hold several projects.
fn folder_of(repo: &Repo) -> PathBuf {
    repo.common_dir.join("baton/runs").join(&Hash::of(repo.prefix.as_bytes()).0[..8])
}

fn sorted_in(folder: PathBuf) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()),
    );
    paths.sort();
    paths
}
