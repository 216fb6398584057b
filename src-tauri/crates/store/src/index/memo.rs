//! Values that are worked out from files, and again only when what they depend on has changed.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Cache, cache, sealed, unsealed};
use crate::{Folder, Stamp};

/// Where one set of values is kept.
pub struct Memo<'a> {
    pub caches: Option<&'a Path>,
    pub project: &'a Folder,
    pub name: &'a str,
    /// Changes whenever the same key may give another value.
    pub version: &'a str,
    /// `git::mishaps` from before any value was worked out. Nothing is stored once that has gone up.
    pub mishaps: u64,
}

impl Memo<'_> {
    /// What was last put here, for a single value that itself says what it depends on.
    pub fn get<T: DeserializeOwned>(&self) -> Option<T> {
        let mut value = None;
        self.cache().for_each(&self.own_version(), |bytes| value = unsealed(bytes));
        value
    }

    pub fn put(&self, value: &impl Serialize) {
        let row = sealed(value).map(|bytes| (self.name.to_owned(), self.own_version(), bytes));
        if self.mishaps == crate::git::mishaps() {
            self.cache().save(row.as_slice());
        }
    }

    fn cache(&self) -> Cache {
        Cache::open(self.caches, self.project, cache::MEMO)
    }

    fn own_version(&self) -> String {
        format!("{}{}", self.version, self.name)
    }

    /// The value for each key, in their order. `derive` gets the place of each that is new or `None`.
    pub fn by_key<K, T, E>(
        &self,
        keys: &[Option<K>],
        derive: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E>
    where
        K: Eq + Hash + Serialize + DeserializeOwned + Sync,
        T: Clone + Serialize + DeserializeOwned + Send + Sync,
        E: Send,
    {
        self.by_key_while(keys, |_, _| true, derive)
    }

    /// Like `by_key`, for values that know what else they depend on. `holds` gets a value with its place.
    pub fn by_key_while<K, T, E>(
        &self,
        keys: &[Option<K>],
        holds: impl Fn(usize, &T) -> bool + Sync,
        derive: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E>
    where
        K: Eq + Hash + Serialize + DeserializeOwned + Sync,
        T: Clone + Serialize + DeserializeOwned + Send + Sync,
        E: Send,
    {
        let stored = if keys.is_empty() { None } else { self.get::<Vec<(K, T)>>() };
        let known: HashMap<_, _> = stored.into_iter().flatten().collect();
        let has_news = AtomicBool::new(false);
        let value = |(at, key): (usize, &Option<K>)| {
            let value = key.as_ref().and_then(|key| known.get(key)).filter(|one| holds(at, one));
            has_news.fetch_or(key.is_some() && value.is_none(), Ordering::Relaxed);
            value.map_or_else(|| derive(at), |value| Ok(value.clone()))
        };
        let values = keys.par_iter().enumerate().map(value).collect::<Result<Vec<_>, E>>()?;
        if has_news.into_inner() {
            let kept =
                keys.iter().zip(&values).filter_map(|(key, value)| Some((key.as_ref()?, value)));
            self.put(&Vec::from_iter(kept));
        }
        Ok(values)
    }

    /// Like `by_key`, for files, which count as changed when their stamps are.
    pub fn by_stamp<E: Send>(
        &self,
        paths: &[String],
        derive: impl Fn(&str) -> Result<String, E> + Sync,
    ) -> Result<Vec<String>, E> {
        let now = SystemTime::now();
        let key = |path: &String| {
            Some((
                path.clone(),
                Stamp::of_ordinary(self.project, path).filter(|stamp| stamp.is_settled(now))?,
            ))
        };
        self.by_key(&paths.par_iter().map(key).collect::<Vec<_>>(), |at| derive(&paths[at]))
    }
}
