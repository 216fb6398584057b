//! The project's files at one moment, with whatever has been worked out from them since.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};

use baton_formats::config::Config;
use baton_store::Folder;
use baton_store::index::Indexed;
use baton_store::index::memo::Memo;
use baton_store::index::units::{UnitCache, Units};

use crate::base::cache::Cache;
use crate::model::about::About;
use crate::model::item::{Item, ItemKey};
use crate::workspace::file::{Facts, File, Known};
use crate::workspace::lineage::{Difference, Earlier, Lineage, MOST_PATHS};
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
    /// The last generation in which anything besides the indexed files may have changed, such as git's state.
    era: u64,
}

/// What may have changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Nothing but indexed files.
    Files,
    Anything,
}

/// What the conventions make of a path, whether or not a file is there.
pub(crate) trait Paths: Send + Sync {
    /// Changes whenever the same files may be read differently.
    fn version(&self) -> &str;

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
        files: Vec<File>,
    ) -> Self {
        Self::new(Files {
            folder: folder.clone(),
            files,
            config: Config::default(),
            paths,
            caches: caches.map(Path::to_owned),
            lineage: Weak::new(),
            generation: 0,
            era: 0,
        })
    }

    /// The one that follows it, in which a file that has not changed is the very same.
    pub fn next(
        &self,
        lineage: &Arc<Lineage>,
        paths: Arc<dyn Paths>,
        indexed: &[Arc<Indexed<Known>>],
        reach: Reach,
    ) -> Self {
        let (files, mut differences) = (File::all(indexed), Vec::new());
        let mut old = self.files.iter().peekable();
        let gone = |file: &File| Difference { path: file.path.clone(), is_new_or_gone: true };
        for new in &files {
            let is_same = |file: &&File| Arc::ptr_eq(&file.0, &new.0);
            while let Some(file) = old.next_if(|file| !is_same(file) && file.path < new.path) {
                differences.push(gone(file));
            }
            if old.next_if(is_same).is_none() {
                let is_new_or_gone = old.next_if(|file| file.path == new.path).is_none();
                differences.push(Difference { path: new.path.clone(), is_new_or_gone });
            }
        }
        differences.extend(old.map(gone));
        let generation = self.generation + 1;
        let is_config = |one: &Difference| one.path == places::CONFIG;
        let is_same_era = reach == Reach::Files && !differences.iter().any(is_config);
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
            era: if is_same_era { self.era } else { generation },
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

    /// A value that reads git and the config, and of the other indexed files only those that `reads`. It
    /// outlasts the snapshot, until one of them changes.
    pub fn kept<T: Send + Sync + 'static>(
        &self,
        reads: impl Fn(&str) -> bool,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        self.kept_until(|one| reads(&one.path), make)
    }

    /// Like `kept`, where it also matters how a file differs.
    pub fn kept_until<T: Send + Sync + 'static>(
        &self,
        matters: impl Fn(&Difference) -> bool,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let kept = self.updated_once(|earlier: Earlier<(u64, Arc<T>)>| match earlier {
            Some(((era, value), differences))
                if era == self.era && !differences.iter().any(matters) =>
            {
                (era, value)
            }
            _ => (self.era, Arc::new(make())),
        });
        Arc::clone(&kept.1)
    }

    /// Like `kept`, for a value that reads no indexed file but the config.
    pub fn of_git<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        self.kept(|_| false, make)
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

    /// Like `updated`, from one process to the next. `update` gets a convention's units as they were last
    /// cached, and returns them as they are now.
    pub fn with_cached_units(
        &self,
        convention: &str,
        update: impl FnOnce(Earlier<&Units>) -> Units,
    ) {
        let sources = self.files.iter().map(|file| (&*file.path, &*file.entry.version.0));
        let (sources, own) = (Vec::from_iter(sources), (convention, self.paths.version()));
        let mut cache = UnitCache::open(self.caches.as_deref(), &self.folder, own, &sources);
        let units = update(cache.load().filter(|(_, differences)| differences.len() <= MOST_PATHS));
        cache.save(&units);
    }

    /// Two snapshots of a project have the same one if only indexed files have changed between them.
    pub fn era(&self) -> u64 {
        self.era
    }

    /// Adds to the project's `Effort`.
    pub fn count_judged(&self, units: usize) {
        self.lineage.upgrade().map(|own| own.units_judged.fetch_add(units, Ordering::Relaxed));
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
            let versions =
                files.iter().flat_map(|file| [file.path.as_str(), &file.entry.version.0]);
            Some(baton_store::Hash::of_parts(versions))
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
            mishaps: baton_store::git::mishaps(),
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

    pub fn file(&self, path: &str) -> Option<&File> {
        let place = self.files.binary_search_by(|file| file.path.as_str().cmp(path));
        place.ok().map(|at| &self.files[at])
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
