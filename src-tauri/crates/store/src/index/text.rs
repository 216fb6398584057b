//! Full-text search: each file's searchable text is cached, and SQLite looks through it.
//!
//! A plain scan finds any substring, of any length and in any script, and needs no index built first.

use std::collections::HashMap;
use std::path::Path;

use rayon::prelude::*;

use super::Cache;
use crate::Folder;

/// The paths among `files`, given with their versions, whose text holds every term.
/// `text_of` is called only for files whose version is not cached.
pub fn search<'a>(
    caches: Option<&Path>,
    project: &Folder,
    files: &[(&'a str, String)],
    terms: &[&str],
    text_of: impl Fn(&str) -> String + Sync,
) -> Vec<&'a str> {
    let mut cache = Cache::open(caches, project, "text-1");
    let mut cached: HashMap<_, _> = cache
        .matches(terms)
        .into_iter()
        .map(|(path, version, is_match)| (path, (version, is_match)))
        .collect();
    let (mut found, mut stale) = (Vec::new(), Vec::new());
    for (path, version) in files {
        match cached.remove(*path) {
            Some((known, is_match)) if known == *version => found.extend(is_match.then_some(*path)),
            _ => stale.push((*path, version.as_str())),
        }
    }
    // In batches, so that a first search does not hold the whole project in memory.
    for batch in stale.chunks(2000) {
        let texts: Vec<_> =
            batch.par_iter().map(|(path, version)| (*path, *version, text_of(path))).collect();
        found.extend(
            texts
                .iter()
                .filter(|(.., text)| terms.iter().all(|term| text.contains(term)))
                .map(|(path, ..)| *path),
        );
        cache.save(
            &texts
                .into_iter()
                .map(|(path, version, text)| (path, version, text.into_bytes()))
                .collect::<Vec<_>>(),
            &[],
        );
    }
    cache.save(&[], &cached.into_keys().collect::<Vec<_>>());
    found
}
