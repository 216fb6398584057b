//! What is known about each file, brought up to date by looking only at what has changed.
//!
//! The facts are held in memory and cached in SQLite between runs. A cache that is missing,
//! damaged or locked costs time and nothing else.

mod cache;
pub mod memo;
pub mod relevance;
pub mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::scan::{Found, scan, spelled_as_on_disk};
use crate::{Error, Folder, Hash, Stamp};
pub(crate) use cache::Cache;
pub use cache::start_from;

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

pub struct Index<F> {
    folder: Folder,
    entries: BTreeMap<String, Arc<Entry<F>>>,
    cache: Cache,
    reader: Arc<dyn Reader<F>>,
}

/// Where a file that a scan did not find counts as gone.
enum Extent<'a> {
    Everything,
    Scopes(Vec<&'a str>),
}

impl<F: Facts> Index<F> {
    /// `open`, then `refresh_all`.
    pub fn open_fresh(
        folder: Folder,
        cache_folder: Option<&Path>,
        scopes: &[impl AsRef<str> + Sync],
    ) -> Self {
        Self::fresh_with(Arc::new(ByType), folder, cache_folder, scopes)
    }

    /// As it was cached.
    pub fn open(folder: Folder, cache_folder: Option<&Path>) -> Self {
        Self::cached_with(Arc::new(ByType), folder, cache_folder)
    }
}

impl<F: Serialize + DeserializeOwned + Send + Sync> Index<F> {
    /// Like `open_fresh`, with this reader.
    pub fn fresh_with(
        reader: Arc<dyn Reader<F>>,
        folder: Folder,
        cache_folder: Option<&Path>,
        scopes: &[impl AsRef<str> + Sync],
    ) -> Self {
        let now = SystemTime::now();
        // Loading is mostly one thread's work, so the scan goes on beside it.
        let (mut index, found) = rayon::join(
            || Self::cached_with(reader, folder.clone(), cache_folder),
            || scan_all(&folder, scopes),
        );
        index.catch_up(found, now, Extent::Everything);
        index
    }

    fn cached_with(
        reader: Arc<dyn Reader<F>>,
        folder: Folder,
        cache_folder: Option<&Path>,
    ) -> Self {
        let mut cache = Cache::open(cache_folder, &folder, "index-2");
        let decode = |(_, bytes): (String, Vec<u8>)| -> Vec<(String, Arc<Entry<F>>)> {
            unsealed(&bytes).unwrap_or_default()
        };
        let mut entries: Vec<_> =
            cache.load(reader.version()).into_par_iter().flat_map_iter(decode).collect();
        // Git may have been told to ignore a file since it was cached.
        entries.retain(|(path, _)| !folder.withholds(path));
        entries.par_sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Self { folder, entries: entries.into_iter().collect(), cache, reader }
    }

    pub fn entries(&self) -> &BTreeMap<String, Arc<Entry<F>>> {
        &self.entries
    }

    /// Catches up with the disk at and below each scope, and returns the paths that changed.
    pub fn refresh(&mut self, scopes: &[impl AsRef<str> + Sync]) -> Vec<String> {
        let now = SystemTime::now();
        let extent = Extent::Scopes(scopes.iter().map(AsRef::as_ref).collect());
        self.catch_up(scan_all(&self.folder, scopes), now, extent)
    }

    /// Like `refresh`, and forgets whatever is outside these scopes.
    pub fn refresh_all(&mut self, scopes: &[impl AsRef<str> + Sync]) -> Vec<String> {
        let now = SystemTime::now();
        self.catch_up(scan_all(&self.folder, scopes), now, Extent::Everything)
    }

    /// `found` is from a scan begun at `now`.
    fn catch_up(&mut self, mut found: Vec<Found>, now: SystemTime, extent: Extent) -> Vec<String> {
        if self.folder.withholds_anything() {
            let is_unchanged = |file: &Found| {
                self.entries.get(&file.path).is_some_and(|known| known.stamp == file.stamp)
            };
            found.retain(|file| is_unchanged(file) || !self.folder.withholds(&file.path));
        }
        let mut known: Vec<_> = match extent {
            Extent::Everything => self.entries.keys().collect(),
            Extent::Scopes(scopes) => {
                scopes.into_iter().flat_map(|scope| self.paths_in(scope)).collect()
            }
        };
        known.sort_unstable();
        known.dedup();
        let mut present = found.iter().map(|file| &file.path).peekable();
        known.retain(|path| {
            while present.next_if(|other| other < path).is_some() {}
            present.peek() != Some(path)
        });
        let mut changed: Vec<_> = known.into_iter().cloned().collect();
        let fresh: Vec<_> =
            found.into_par_iter().filter_map(|file| self.examine(file, now)).collect();
        let touched =
            changed.iter().chain(fresh.iter().map(|(path, _)| path)).map(|path| shard_of(path));
        let touched: BTreeSet<_> = touched.collect();
        changed.iter().for_each(|path| drop(self.entries.remove(path)));
        for (path, entry) in fresh {
            if self.entries.get(&path).is_none_or(|old| old.version != entry.version) {
                changed.push(path.clone());
            }
            self.entries.insert(path, Arc::new(entry));
        }
        self.save(&touched);
        changed
    }

    /// Of two processes that save one shard the last wins, which is safe: every entry has its stamp.
    fn save(&mut self, touched: &BTreeSet<u8>) {
        if touched.is_empty() {
            return;
        }
        let mut shards: BTreeMap<_, Vec<_>> =
            touched.iter().map(|shard| (*shard, Vec::new())).collect();
        for entry in &self.entries {
            shards.get_mut(&shard_of(entry.0)).into_iter().for_each(|shard| shard.push(entry));
        }
        // In batches, so that a first run does not hold several copies of the whole index.
        for batch in Vec::from_iter(shards).chunks(32) {
            let rows = batch.par_iter().filter_map(|(shard, entries)| {
                Some((shard.to_string(), self.reader.version().to_owned(), sealed(entries)?))
            });
            self.cache.save(&rows.collect::<Vec<_>>());
        }
    }

    fn paths_in<'a>(&'a self, scope: &'a str) -> impl Iterator<Item = &'a String> {
        // "0" is the character after "/".
        let below = self.entries.range(format!("{scope}/")..format!("{scope}0"));
        self.entries.get_key_value(scope).into_iter().chain(below).map(|(path, _)| path)
    }

    /// The file's new entry; `None` if the known one still holds.
    fn examine(&self, file: Found, now: SystemTime) -> Option<(String, Entry<F>)> {
        let Found { path, stamp, link, fault } = file;
        let known = self.entries.get(&path);
        if known.is_some_and(|known| known.is_settled && known.stamp == stamp) {
            return None;
        }
        let is_wanted = self.reader.needs_content(&path);
        let largest = self.reader.largest_file();
        let read = match fault {
            Some(fault) => Err(fault),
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
        Some((path, Entry { stamp, version, is_settled, is_link: link.is_some(), facts }))
    }
}

/// With a checksum in front, since damage that still decodes would be served as a fact.
pub(crate) fn sealed(value: &impl Serialize) -> Option<Vec<u8>> {
    let body = postcard::to_stdvec(value).ok()?;
    Some([blake3::hash(&body).as_bytes(), &body[..]].concat())
}

pub(crate) fn unsealed<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    let (sum, body) = bytes.split_at_checked(blake3::OUT_LEN)?;
    postcard::from_bytes(body).ok().filter(|_| blake3::hash(body) == *sum)
}

/// In the order of their paths.
fn scan_all(folder: &Folder, scopes: &[impl AsRef<str> + Sync]) -> Vec<Found> {
    let scopes = spelled_as_on_disk(folder, scopes);
    let mut found: Vec<_> = scopes.par_iter().flat_map(|scope| scan(folder, scope)).collect();
    found.par_sort_unstable_by(|a, b| a.path.cmp(&b.path));
    found.dedup_by(|a, b| a.path == b.path);
    found
}

/// Files are cached in 256 groups, since fetching a row for each would take longer than the scan.
fn shard_of(path: &str) -> u8 {
    let (words, rest) = path.as_bytes().as_chunks::<8>();
    let words = words
        .iter()
        .map(|word| u64::from_le_bytes(*word))
        .chain(rest.iter().map(|byte| u64::from(*byte)));
    let mixed = words.fold(0, |mixed: u64, word| {
        (mixed.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    });
    (mixed >> 56) as u8
}
