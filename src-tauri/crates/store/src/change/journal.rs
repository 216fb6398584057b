//! The record of a change, written before its first file. It lives in the git folder, which every
//! user of the working tree shares and no commit includes.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Edit;
use crate::folder::write_atomically;
use crate::git::Repo;
use crate::{Error, Hash, Result};

/// How many changes can be undone, one after another.
const KEPT: usize = 50;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub operation: String,
    pub subject: String,
    pub edits: Vec<Edit>,
    /// HEAD before the change.
    pub base: Option<String>,
    /// The paths that were announced to git for the commit.
    pub untracked: Vec<String>,
    pub undoes: Option<String>,
    pub can_be_undone: bool,
    pub commit: Option<String>,
    /// An earlier Baton did not note it.
    #[serde(default)]
    pub author: Option<Author>,
}

/// Who made a change. An agent often commits under the same name as the person at the window.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Author {
    actor: Option<String>,
    pub(super) is_in_window: bool,
}

/// The changes that stand, or the undos that can be taken back in turn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shelf {
    Done,
    Undone,
}

impl Author {
    pub fn new(actor: Option<String>, is_in_window: bool) -> Self {
        Self { actor, is_in_window }
    }

    /// At a command line, what one did in the window is one's own too.
    pub(super) fn made(&self, record: &Record) -> bool {
        record.author.as_ref().map_or(!self.is_in_window, |author| {
            author.actor == self.actor && (author.is_in_window || !self.is_in_window)
        })
    }
}

pub(super) struct Journal {
    folder: PathBuf,
}

impl Journal {
    pub fn of(repo: &Repo) -> Self {
        Self {
            folder: repo
                .git_dir
                .join("baton")
                .join(format!("journal-1-{}", &Hash::of(repo.prefix.as_bytes()).0[..8])),
        }
    }

    /// The change that has begun and not ended.
    pub fn pending(&self) -> Option<Record> {
        read(&self.pending_path())
    }

    pub fn begin(&self, record: &Record) -> Result<()> {
        write(&self.pending_path(), record)
    }

    pub fn abandon(&self) -> Result<()> {
        let path = self.pending_path();
        fs::remove_file(&path).map_err(Error::io("delete", path.display()))
    }

    /// Keeps the change for undo or, if it is an undo, for redo. The one that it took back is dropped.
    pub fn keep(&self, record: &Record) -> Result<()> {
        let is_for = |path: &Path, operation: &str| {
            path.to_string_lossy().ends_with(&format!("-{operation}.json"))
        };
        let is_undone =
            |path: &Path| record.undoes.as_deref().is_some_and(|undone| is_for(path, undone));
        let shelves = [Shelf::Done, Shelf::Undone].map(|shelf| self.paths_on(shelf));
        let is_undo = shelves[0].iter().any(|path| is_undone(path));
        if !shelves.iter().flatten().any(|path| is_for(path, &record.operation)) {
            let last = shelves[usize::from(is_undo)].first().and_then(|path| {
                path.file_name()?.to_str()?.split('-').next()?.parse::<u64>().ok()
            });
            let name = format!("{:010}-{}.json", last.unwrap_or(0) + 1, record.operation);
            write(
                &self.folder_of(if is_undo { Shelf::Undone } else { Shelf::Done }).join(name),
                record,
            )?;
        }
        let spare = shelves
            .iter()
            .flat_map(|paths| paths.iter().enumerate())
            .filter(|(age, path)| *age >= KEPT || is_undone(path));
        for (_, path) in spare {
            fs::remove_file(path).map_err(Error::io("delete", path.display()))?;
        }
        Ok(())
    }

    pub fn finish(&self, record: &Record) -> Result<()> {
        self.keep(record).and_then(|()| self.abandon())
    }

    /// The newest first.
    pub fn on(&self, shelf: Shelf) -> impl Iterator<Item = Record> + use<> {
        self.paths_on(shelf).into_iter().filter_map(|path| read(&path))
    }

    fn folder_of(&self, shelf: Shelf) -> PathBuf {
        self.folder.join(if shelf == Shelf::Done { "done" } else { "undone" })
    }

    fn paths_on(&self, shelf: Shelf) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder_of(shelf)).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "json"))
            .collect();
        paths.sort_by(|a, b| b.cmp(a));
        paths
    }

    fn pending_path(&self) -> PathBuf {
        self.folder.join("pending.json")
    }
}

fn read(path: &Path) -> Option<Record> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

fn write(path: &Path, record: &Record) -> Result<()> {
    let json = serde_json::to_vec(record).map_err(io::Error::other);
    json.and_then(|json| write_atomically(path, &json)).map_err(Error::io("write", path.display()))
}

pub(super) mod base64_bytes {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        bytes: &Option<Vec<u8>>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        bytes.as_ref().map(|bytes| BASE64_STANDARD.encode(bytes)).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Vec<u8>>, D::Error> {
        let text = Option::<String>::deserialize(deserializer)?;
        text.map(|text| BASE64_STANDARD.decode(text).map_err(serde::de::Error::custom)).transpose()
    }
}
