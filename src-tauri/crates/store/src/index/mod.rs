//! What is known about each file, brought up to date by looking only at what has changed.
//!
//! The facts are held in memory and cached in SQLite between runs. A cache that is missing,
//! damaged or locked costs time and nothing else.

mod cache;
mod chunks;
pub mod memo;
pub mod relevance;
pub mod text;
pub mod units;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::git::remote::Line;
use crate::scan::{Found, scan, spelled_as_on_disk};
use crate::{Error, Folder, Hash, Stamp};
pub use cache::start_from;
pub(crate) use cache::{Cache, sealed, unsealed};

/// What the caller derives from one file. It must depend on nothing but that file.
pub trait Facts: Serialize + DeserializeOwned + Send + Sync {
    /// Changes whenever `of` may give another answer for the same file.
    const VERSION: &'static str;
    const LARGEST_FILE: u64;
    fn needs_content(path: &str) -> bool;
    fn of(path: &str, link: Option<&str>, content: Content) -> Self;
}

/// Like `Facts`, for a caller whose way of reading is known only at run time.
pub trait Reader<F>: Send + Sync {
    /// Changes whenever `read` may give another answer for the same file.
    fn version(&self) -> &str;
    fn largest_file(&self) -> u64;
    fn needs_content(&self, path: &str) -> bool;
    fn read(&self, path: &str, link: Option<&str>, content: Content) -> F;
}

struct ByType;

impl<F: Facts> Reader<F> for ByType {
    fn version(&self) -> &str {
        F::VERSION
    }

    fn largest_file(&self) -> u64 {
        F::LARGEST_FILE
    }

    fn needs_content(&self, path: &str) -> bool {
        F::needs_content(path)
    }

    fn read(&self, path: &str, link: Option<&str>, content: Content) -> F {
        F::of(path, link, content)
    }
}

pub enum Content<'a> {
    Bytes(&'a [u8]),
    NotNeeded,
    TooLarge,
    Unreadable(&'a Error),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Entry<F> {
    pub stamp: Stamp,
    /// Of the content, where that was read, and otherwise of the stamp.
    pub version: Hash,
    /// The stamp alone can be trusted to show the next change.
    is_settled: bool,
    pub is_link: bool,
    pub facts: Arc<F>,
}

impl<F> Clone for Entry<F> {
    fn clone(&self) -> Self {
        Self { version: self.version.clone(), facts: Arc::clone(&self.facts), ..*self }
    }
}

impl<F> Entry<F> {
    /// For a version of a file that is not on disk.
    pub fn of(reader: &dyn Reader<F>, path: &str, bytes: &[u8]) -> Self {
        let facts = Arc::new(reader.read(path, None, Content::Bytes(bytes)));
        let (stamp, version) = (Stamp::default(), Hash::of(bytes));
        Self { stamp, version, is_settled: false, is_link: false, facts }
    }

    /// Whether the facts were derived from these bytes.
    pub fn is_version_of(&self, bytes: &[u8]) -> bool {
        self.version.0.starts_with(&Hash::of(bytes).0)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Indexed<F> {
    pub path: String,
    pub entry: Entry<F>,
}

pub struct Index<F> {
    folder: Folder,
    /// In the order of their paths.
    files: Vec<Arc<Indexed<F>>>,
    by_path: OnceLock<BTreeMap<String, Arc<Entry<F>>>>,
    cache: Cache,
    reader: Arc<dyn Reader<F>>,
    line: Line,
}

impl<F: Facts> Index<F> {
    /// `open`, then `refresh_all`.
    pub fn open_fresh(
        folder: Folder,
        cache_folder: Option<&Path>,
        scopes: &[impl AsRef<str> + Sync],
    ) -> Self {
        Self::fresh_with(Arc::new(ByType), folder, cache_folder, scopes, &Line::default()).0
    }

    /// As it was cached.
    pub fn open(folder: Folder, cache_folder: Option<&Path>) -> Self {
        Self::cached_with(Arc::new(ByType), folder, cache_folder)
    }
}

impl<F: Serialize + DeserializeOwned + Send + Sync> Index<F> {
    /// Like `open_fresh`, with this reader. It also returns the paths that differ from the cache.
    pub fn fresh_with(
        reader: Arc<dyn Reader<F>>,
        folder: Folder,
        cache_folder: Option<&Path>,
        scopes: &[impl AsRef<str> + Sync],
        line: &Line,
    ) -> (Self, Vec<String>) {
        let mut index = Self::cached_with(reader, folder, cache_folder);
        index.line = line.clone();
        let changed = index.refresh_all(scopes);
        (index, changed)
    }

    fn cached_with(
        reader: Arc<dyn Reader<F>>,
        folder: Folder,
        cache_folder: Option<&Path>,
    ) -> Self {
        let mut cache = Cache::open(cache_folder, &folder, cache::INDEX);
        let mut files = chunks::load(&mut cache, reader.version());
        // Git may have been told to ignore a file since it was cached.
        files.retain(|file| !folder.withholds(&file.path));
        Self { folder, files, by_path: OnceLock::new(), cache, reader, line: Line::default() }
    }

    /// In the order of their paths. One that has not changed stays the very same.
    pub fn files(&self) -> &[Arc<Indexed<F>>] {
        &self.files
    }

    /// The same as `files`, as a map that is built on first use.
    pub fn entries(&self) -> &BTreeMap<String, Arc<Entry<F>>> {
        let pairs = self.files.iter().map(|file| (file.path.clone(), Arc::new(file.entry.clone())));
        self.by_path.get_or_init(|| pairs.collect())
    }

    /// Catches up with the disk at and below each scope, and returns the paths that changed.
    pub fn refresh(&mut self, scopes: &[impl AsRef<str> + Sync]) -> Vec<String> {
        let known = Vec::from_iter(scopes.iter().flat_map(|scope| self.within(scope.as_ref())));
        self.catch_up(scopes, known.into_iter(), true)
    }

    /// Like `refresh`, and forgets whatever is outside these scopes.
    pub fn refresh_all(&mut self, scopes: &[impl AsRef<str> + Sync]) -> Vec<String> {
        self.catch_up(scopes, 0..self.files.len(), false)
    }

    /// Of the files at the places `known`, any that is not in these scopes counts as gone. With
    /// `rechecks`, so does an unchanged one that is withheld by now. That is too slow for each write.
    fn catch_up(
        &mut self,
        scopes: &[impl AsRef<str> + Sync],
        known: impl Iterator<Item = usize>,
        rechecks: bool,
    ) -> Vec<String> {
        let now = SystemTime::now();
        let (suspects, gone) = self.compare(scopes, known, rechecks);
        let progress = self.line.meter("Reading the project", suspects.len());
        let examined = suspects.into_par_iter().filter_map(|(file, at)| {
            let fresh = self.examine(file, at.map(|at| &self.files[at].entry), now);
            progress.add(1);
            Some((Arc::new(fresh?), at))
        });
        let fresh = Vec::from_par_iter(examined);
        drop(progress);
        let mut changed = Vec::from_iter(gone.iter().map(|at| self.files[*at].path.clone()));
        let mut touched = changed.clone();
        let count = self.files.len();
        for (file, at) in fresh {
            touched.push(file.path.clone());
            if at.is_none_or(|at| self.files[at].entry.version != file.entry.version) {
                changed.push(file.path.clone());
            }
            match at {
                Some(at) => self.files[at] = file,
                None => self.files.push(file),
            }
        }
        if !gone.is_empty() || self.files.len() > count {
            let mut places = 0..;
            self.files.retain(|_| places.next().is_none_or(|at| gone.binary_search(&at).is_err()));
            self.files.sort_by(|one, other| one.path.cmp(&other.path));
        }
        self.by_path.take();
        chunks::save(&mut self.cache, self.reader.version(), &self.files, &touched);
        changed
    }

    /// The files that may have changed, each with its place if it is known, and the places of those that are gone.
    fn compare(
        &self,
        scopes: &[impl AsRef<str> + Sync],
        known: impl Iterator<Item = usize>,
        rechecks: bool,
    ) -> (Vec<(Found, Option<usize>)>, Vec<usize>) {
        // A binary search for each file would make the scan a fifth slower.
        let known = foldhash::HashMap::from_iter(
            known.map(|at| (self.files[at].path.as_str(), (at as u32, AtomicBool::new(false)))),
        );
        let is_suspect = |file: &Found| {
            let own = known.get(file.path.as_str());
            let entry = own.map(|(at, _)| &self.files[*at as usize].entry);
            let same = entry.filter(|entry| entry.stamp == file.stamp);
            if (rechecks || same.is_none()) && self.folder.withholds(&file.path) {
                return false;
            }
            own.inspect(|(_, is_there)| is_there.store(true, Ordering::Relaxed));
            !same.is_some_and(|same| same.is_settled)
        };
        let scopes = spelled_as_on_disk(&self.folder, scopes);
        let found = scopes.par_iter().flat_map_iter(|scope| scan(&self.folder, scope, &is_suspect));
        let mut suspects = Vec::from_par_iter(found.map(|file| {
            let at = self.place_of(&file.path);
            (file, at)
        }));
        suspects.par_sort_unstable_by(|(one, _), (other, _)| one.path.cmp(&other.path));
        suspects.dedup_by(|(one, _), (other, _)| one.path == other.path);
        let gone = known.into_values().filter(|(_, is_there)| !is_there.load(Ordering::Relaxed));
        let mut gone = Vec::from_iter(gone.map(|(at, _)| at as usize));
        gone.sort_unstable();
        (suspects, gone)
    }

    fn place_of(&self, path: &str) -> Option<usize> {
        self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok()
    }

    /// The places of the file at `scope`, or of those below it.
    fn within(&self, scope: &str) -> impl Iterator<Item = usize> + use<F> {
        // "0" is the character after "/".
        let [from, to] = ['/', '0'].map(|end| {
            let bound = format!("{scope}{end}");
            self.files.partition_point(|file| file.path < bound)
        });
        self.place_of(scope).into_iter().chain(from..to)
    }

    /// The file's new entry; `None` if the known one still holds.
    fn examine(
        &self,
        file: Found,
        known: Option<&Entry<F>>,
        now: SystemTime,
    ) -> Option<Indexed<F>> {
        let Found { path, stamp, link, fault } = file;
        let is_wanted = self.reader.needs_content(&path);
        let largest = self.reader.largest_file();
        let read = match fault {
            Some(fault) => Err(*fault),
            None if is_wanted && stamp.size <= largest => {
                self.folder.read(&path, largest + 1).and_then(|bytes| {
                    bytes.map(Some).ok_or_else(|| {
                        Error::io("read", &path)(std::io::ErrorKind::NotFound.into())
                    })
                })
            }
            None => Ok(None),
        };
        let (content, identity) = match &read {
            Ok(Some(bytes)) => (Content::Bytes(bytes), Hash::of(bytes)),
            Ok(None) => (
                if is_wanted { Content::TooLarge } else { Content::NotNeeded },
                Hash::of(format!("{stamp:?}").as_bytes()),
            ),
            Err(fault) => (Content::Unreadable(fault), Hash::of(fault.to_string().as_bytes())),
        };
        let version = Hash(identity.0 + link.as_deref().unwrap_or_default());
        // A fault may pass, and a link may be turned, without the stamp showing it.
        let is_settled = stamp.is_settled(now) && read.is_ok() && link.is_none();
        let facts = match known.filter(|known| known.version == version) {
            Some(known) if (known.stamp, known.is_settled) == (stamp, is_settled) => return None,
            Some(known) => Arc::clone(&known.facts),
            None => Arc::new(self.reader.read(&path, link.as_deref(), content)),
        };
        let entry = Entry { stamp, version, is_settled, is_link: link.is_some(), facts };
        Some(Indexed { path, entry })
    }
}
