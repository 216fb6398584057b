//! The project's files at one moment, with whatever has been worked out from them since.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use baton_formats::config::Config;
use baton_store::Folder;
use baton_store::index::Entry;
use baton_store::index::memo::Memo;

use crate::base::cache::Cache;
use crate::model::about::About;
use crate::model::item::{Item, ItemKey};
use crate::workspace::file::{Facts, File, Known};
use crate::workspace::places;

/// Any change on disk or in git makes a new one, which keeps all that is derived fresh.
pub(crate) struct Snapshot {
    pub indexed: Arc<Files>,
    pub derived: Cache,
}

pub(crate) struct Files {
    pub folder: Folder,
    /// In the order of their paths.
    pub files: Vec<File>,
    pub config: Config,
    pub paths: Arc<dyn Paths>,
    caches: Option<PathBuf>,
}

/// What the conventions make of a path, whether or not a file is there.
pub(crate) trait Paths: Send + Sync {
    /// Whether it is the work itself, and neither Baton's own nor a convention's.
    fn is_code(&self, path: &str) -> bool;

    /// The item that it belongs to by its name.
    fn key_in(&self, path: &str) -> Option<ItemKey>;

    fn about(&self, key: &ItemKey) -> Option<&'static About>;

    fn holds_many_items(&self, path: &str) -> bool;

    /// The items in one version of a file, taken by itself.
    fn items_in(self: Arc<Self>, folder: &Folder, path: &str, bytes: &[u8]) -> Vec<Item>;
}

impl Facts for Config {
    const NAME: &'static str = "config";
}

impl Snapshot {
    pub fn of(
        folder: &Folder,
        paths: Arc<dyn Paths>,
        caches: Option<&Path>,
        entries: &BTreeMap<String, Arc<Entry<Known>>>,
    ) -> Self {
        let file =
            |(path, entry): (&String, _)| File { path: path.clone(), entry: Arc::clone(entry) };
        let files = entries.iter().map(file).collect();
        let mut indexed = Files {
            folder: folder.clone(),
            files,
            config: Config::default(),
            paths,
            caches: caches.map(Path::to_owned),
        };
        indexed.config =
            indexed.file(places::CONFIG).and_then(File::reading).cloned().unwrap_or_default();
        Self { indexed: Arc::new(indexed), derived: Cache::default() }
    }
}

impl Deref for Snapshot {
    type Target = Files;

    fn deref(&self) -> &Files {
        &self.indexed
    }
}

impl Files {
    /// What `derive` gives for each of `sets`, which is worked out again only when one of its files has changed.
    pub fn remembered<T>(
        &self,
        name: &str,
        sets: &[Vec<&File>],
        derive: impl Fn(usize) -> T + Sync,
    ) -> Vec<T>
    where
        T: Clone + serde::Serialize + serde::de::DeserializeOwned + Send + Sync,
    {
        let key = |files: &Vec<&File>| {
            let versions: String =
                files.iter().flat_map(|file| [file.path.as_str(), &file.entry.version.0]).collect();
            Some(baton_store::Hash::of(versions.as_bytes()))
        };
        let memo = self.memo(name);
        let Ok(values) = memo.by_key(&Vec::from_iter(sets.iter().map(key)), |at| {
            Ok::<_, std::convert::Infallible>(derive(at))
        });
        values
    }

    pub fn memo<'a>(&'a self, name: &'a str) -> Memo<'a> {
        Memo {
            caches: self.caches.as_deref(),
            project: &self.folder,
            name,
            version: env!("BATON_FACTS_VERSION"),
        }
    }

    /// Empty if it cannot be read.
    pub fn bytes_of(&self, path: &str) -> Vec<u8> {
        self.folder
            .read(path, baton_formats::MAX_PARSED_BYTES + 1)
            .ok()
            .flatten()
            .unwrap_or_default()
    }

    pub fn has_state(&self) -> bool {
        self.files.iter().any(|file| file.entry.facts.is_state || file.fault().is_some())
    }

    /// The files that have facts of this type.
    pub fn with<T: Facts>(&self) -> impl Iterator<Item = (&File, &T)> {
        self.files.iter().filter_map(|file| Some((file, file.reading()?)))
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        self.files
            .binary_search_by(|file| file.path.as_str().cmp(path))
            .ok()
            .map(|index| &self.files[index])
    }

    pub fn below(&self, folder: &str) -> &[File] {
        // "0" is the character after "/".
        let [from, to] = ['/', '0'].map(|end| {
            let bound = format!("{folder}{end}");
            self.files.partition_point(|file| file.path < bound)
        });
        &self.files[from..to]
    }

    pub fn records(&self) -> impl Iterator<Item = &File> {
        self.below(places::RECORDS).iter()
    }

    /// The first of these places that holds a file.
    pub fn first_of(&self, paths: &[&str]) -> Option<&File> {
        paths.iter().find_map(|path| self.file(path))
    }
}
