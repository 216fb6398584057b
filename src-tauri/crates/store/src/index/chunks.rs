//! Keeping the index in rows of about a hundred neighbouring files. A row for each file would take longer
//! to fetch than the scan does, and one for all would be rewritten at each edit.
//!
//! A path's hash says whether it ends a chunk, so a new file moves no other file into another row.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Cache, Indexed, sealed, unsealed};

/// The key of the chunk that has no such end. It sorts after every path.
const LAST: &str = "\u{10FFFF}";

pub(super) fn ends_chunk(path: &str) -> bool {
    shard_of(path) < 2
}

/// For a chunk with this last path.
pub(super) fn key_of(path: &str) -> &str {
    if ends_chunk(path) { path } else { LAST }
}

/// Spreads paths evenly over 256 values.
pub(super) fn shard_of(path: &str) -> u8 {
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

/// In the order of their paths.
pub(super) fn load<F: Serialize + DeserializeOwned + Send + Sync>(
    cache: &mut Cache,
    version: &str,
) -> Vec<Arc<Indexed<F>>> {
    let (mut files, mut overlaps) = (Vec::<Arc<Indexed<F>>>::new(), false);
    cache.for_each(version, |bytes| {
        let chunk: Vec<Arc<Indexed<F>>> = unsealed(bytes).unwrap_or_default();
        overlaps |= files.last().zip(chunk.first()).is_some_and(|(old, new)| old.path >= new.path);
        files.extend(chunk);
    });
    // Two processes have cut the files differently. Either entry is safe, since each has its stamp.
    if overlaps {
        files.sort_by(|one, other| one.path.cmp(&other.path));
        files.dedup_by(|one, other| one.path == other.path);
        let clear = sqlx::query("DELETE FROM files");
        cache.write(async |connection| clear.execute(connection).await.map(drop));
        save(cache, version, &files, &Vec::from_iter(files.iter().map(|file| file.path.clone())));
    }
    files
}

/// Rewrites the chunks in which the `touched` paths are, or were.
pub(super) fn save<F: Serialize + Send + Sync>(
    cache: &mut Cache,
    version: &str,
    files: &[Arc<Indexed<F>>],
    touched: &[String],
) {
    let place_of = |path: &String| files.binary_search_by(|file| file.path.cmp(path));
    let (mut places, mut lost_ends) = (BTreeSet::new(), Vec::new());
    for path in touched {
        match (place_of(path), ends_chunk(path)) {
            // If it is new, it has split a chunk in two.
            (Ok(at), true) => places.extend([at, at + 1]),
            (Err(at), true) => {
                places.insert(at);
                lost_ends.push(path);
            }
            (Ok(at) | Err(at), false) => places.extend([at]),
        }
    }
    let is_end = |file: &Arc<Indexed<F>>| ends_chunk(&file.path);
    let mut chunks = Vec::new();
    while let Some(at) = places.pop_first() {
        let from = files[..at].iter().rposition(is_end).map_or(0, |end| end + 1);
        chunks.push(match files[at..].iter().position(is_end).map(|steps| at + steps) {
            Some(end) => {
                while places.first().is_some_and(|next| *next <= end) {
                    places.pop_first();
                }
                (files[end].path.as_str(), &files[from..=end])
            }
            None => {
                places.clear();
                (LAST, &files[from..])
            }
        });
    }
    if !lost_ends.is_empty() {
        let delete =
            sqlx::query("DELETE FROM files WHERE path IN (SELECT value FROM json_each(?))")
                .bind(serde_json::json!(lost_ends).to_string());
        cache.write(async |connection| delete.execute(connection).await.map(drop));
    }
    // In batches, so that a first run does not hold several copies of the whole index.
    for batch in chunks.chunks(32) {
        let row = |(key, files): &(&str, _)| {
            Some(((*key).to_owned(), version.to_owned(), sealed(files)?))
        };
        cache.save(&Vec::from_par_iter(batch.par_iter().filter_map(row)));
    }
}
