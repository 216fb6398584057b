//! Counting what is going on at once, in order to limit it.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use crate::locked;

pub(crate) struct Tally<Key>(Arc<Mutex<HashMap<Key, usize>>>);

/// It counts until it is dropped.
pub(crate) struct Counted<Key: Eq + Hash> {
    /// How many there were with this one.
    pub number: usize,
    key: Key,
    counts: Arc<Mutex<HashMap<Key, usize>>>,
}

impl<Key> Default for Tally<Key> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<Key: Eq + Hash + Clone> Tally<Key> {
    pub fn enter(&self, key: Key) -> Counted<Key> {
        let number =
            *locked(&self.0).entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        Counted { number, key, counts: self.0.clone() }
    }
}

impl<Key: Eq + Hash> Drop for Counted<Key> {
    fn drop(&mut self) {
        let mut counts = locked(&self.counts);
        match counts.get_mut(&self.key) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(counts.remove(&self.key)),
        }
    }
}
