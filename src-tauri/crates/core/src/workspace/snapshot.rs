//! The project's files at one moment, with whatever has been worked out from them since.

use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use baton_formats::config::Config;
use baton_store::Folder;
use baton_store::index::Entry;
use baton_store::index::memo::Memo;

use crate::base::cache::Cache;
use crate::model::about::About;
use crate::model::item::{Item, ItemKey};
use crate::workspace::file::{Facts, File, Known};
use crate::workspace::lineage::{Difference, Earlier, Lineage};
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
    /// Weak, since the values that it keeps hold on to their files.
    lineage: Weak<Lineage>,
    generation: u64,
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
        Self::new(Files {
            folder: folder.clone(),
            files: entries.iter().map(|(path, entry)| File::new(path, entry)).collect(),
            config: Config::default(),
            paths,
            caches: caches.map(Path::to_owned),
            lineage: Weak::new(),
            generation: 0,
        })
    }

    /// The one that follows it, in which a file that has not changed is the very same.
    pub fn next(
        &self,
        lineage: &Arc<Lineage>,
        paths: Arc<dyn Paths>,
        entries: &BTreeMap<String, Arc<Entry<Known>>>,
    ) -> Self {
        let (mut files, mut differences) = (Vec::with_capacity(entries.len()), Vec::new());
        let mut old = self.files.iter().peekable();
        let gone = |file: &File| Difference { path: file.path.clone(), is_new_or_gone: true };
        for (path, entry) in entries {
            let is_same = |file: &&File| Arc::ptr_eq(&file.entry, entry);
            while let Some(file) = old.next_if(|file| !is_same(file) && file.path < *path) {
                differences.push(gone(file));
            }
            if let Some(same) = old.next_if(is_same) {
                files.push(same.clone());
                continue;
            }
            let is_new_or_gone = old.next_if(|file| file.path == *path).is_none();
            differences.push(Difference { path: path.clone(), is_new_or_gone });
            files.push(File::new(path, entry));
        }
        differences.extend(old.map(gone));
        let generation = self.generation + 1;
        // With another layout, any path may mean something else.
        if Arc::ptr_eq(&paths, &self.paths) {
            lineage.record(generation, differences);
        }
        Self::new(Files {
            folder: self.folder.clone(),
            files,
            config: Config::default(),
            paths,
            caches: self.caches.clone(),
            lineage: Arc::downgrade(lineage),
            generation,
        })
    }

    fn new(mut indexed: Files) -> Self {
        indexed.config =
            indexed.file(places::CONFIG).and_then(File::reading).cloned().unwrap_or_default();
        Self { indexed: Arc::new(indexed), derived: Cache::default() }
    }

    /// Makes it the first of a lineage.
    pub fn founding(mut self, lineage: &Arc<Lineage>) -> Self {
        Arc::get_mut(&mut self.indexed)
            .into_iter()
            .for_each(|own| own.lineage = Arc::downgrade(lineage));
        self
    }

    /// Like `Files::updated`, once for this snapshot.
    pub fn updated_once<T: Clone + Send + Sync + 'static>(
        &self,
        update: impl FnOnce(Earlier<T>) -> T,
    ) -> Arc<T> {
        Arc::clone(&self.derived.get_or::<Arc<T>>(|| self.updated(update)))
    }
}

impl Deref for Snapshot {
    type Target = Files;

    fn deref(&self) -> &Files {
        &self.indexed
    }
}

impl Files {
    /// A value that `update` brings up to date from its last state, if there is one to start from.
    pub fn updated<T: Clone + Send + Sync + 'static>(
        &self,
        update: impl FnOnce(Earlier<T>) -> T,
    ) -> Arc<T> {
        match self.lineage.upgrade() {
            Some(lineage) => lineage.updated(self.generation, update),
            None => Arc::new(update(None)),
        }
    }

    /// The files that pass a test, which is repeated only for those that have changed. It is known by its
    /// type, so it has to be a closure that looks at nothing but the file.
    pub fn matching<Test: Fn(&File) -> bool + Copy + Send + Sync + 'static>(
        &self,
        test: Test,
    ) -> std::vec::IntoIter<&File> {
        const { assert!(size_of::<Test>() == 0, "the test must capture nothing") };
        let found = self.updated::<(BTreeSet<String>, PhantomData<Test>)>(|earlier| {
            let Some(((mut paths, test_type), differences)) = earlier else {
                let all = self.files.iter().filter(|file| test(file));
                return (all.map(|file| file.path.clone()).collect(), PhantomData);
            };
            for Difference { path, .. } in differences {
                match self.file(&path).is_some_and(test) {
                    true => paths.insert(path),
                    false => paths.remove(&path),
                };
            }
            (paths, test_type)
        });
        Vec::from_iter(found.0.iter().filter_map(|path| self.file(path))).into_iter()
    }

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
        let own = self.matching(|file| file.reading::<T>().is_some());
        own.filter_map(|file| Some((file, file.reading()?)))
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
