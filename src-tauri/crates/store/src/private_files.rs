//! A folder of small JSON files that only the user can read.
//!
//! Each thing has a file of its own, so that several processes need no lock to add and remove them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::folder::is_absent;
use crate::named_files::{Existing, write_secret};
use crate::{Error, Result};

const ENDING: &str = ".json";

pub struct PrivateFiles(PathBuf);

impl PrivateFiles {
    pub fn at(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.path(name);
        let read = |text: String| Ok(serde_json::from_str(text.trim_start_matches('\u{feff}'))?);
        match fs::read_to_string(&path).and_then(read) {
            Err(error) if is_absent(&error) => Ok(None),
            other => other.map(Some).map_err(Error::io("read", path.display())),
        }
    }

    pub fn put(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let text = format!("{:#}\n", serde_json::json!(value));
        write_secret(&self.path(name), text.as_bytes(), Existing::Replace)
    }

    /// Of several that remove one file at the same time, only one gets true.
    pub fn remove(&self, name: &str) -> Result<bool> {
        let path = self.path(name);
        match fs::remove_file(&path) {
            Err(error) if is_absent(&error) => Ok(false),
            other => other.map(|()| true).map_err(Error::io("delete", path.display())),
        }
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let names = entries
            .filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(ENDING)?.to_owned()));
        let mut names = Vec::from_iter(names);
        names.sort();
        names
    }

    /// When it was last written or touched.
    pub fn time_of(&self, name: &str) -> Option<SystemTime> {
        fs::metadata(self.path(name)).ok()?.modified().ok()
    }

    /// Unlike a write, this cannot bring back a file that has just been removed.
    pub fn touch(&self, name: &str, time: SystemTime) {
        let _ = File::options()
            .append(true)
            .open(self.path(name))
            .and_then(|file| file.set_modified(time));
    }

    /// It is held until the result is dropped or the process ends. `None` if another holds it.
    pub fn lock(&self, name: &str) -> Option<File> {
        let open = |path: &Path| -> io::Result<File> {
            fs::create_dir_all(&self.0)?;
            File::options().create(true).write(true).truncate(false).open(path)
        };
        open(&self.0.join(format!("{name}.lock"))).ok().filter(|file| file.try_lock().is_ok())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}{ENDING}"))
    }
}

/// A secret that cannot be guessed, in letters that need no escaping.
pub fn new_token() -> Result<String> {
    use base64::Engine;
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::io("get", "random numbers")(io::Error::other(cause.to_string())))?;
    Ok(base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(bytes))
}
