//! What an item's ID looks like, and when two are the same.

use std::ops::Range;

use regex::regex;
use serde::{Deserialize, Serialize};

use super::Listing;

/// Without case, quotes, a leading `#` and the kind of dash.
pub(crate) fn id_key(id: &str) -> String {
    let bare = id.trim_matches(|c: char| c.is_whitespace() || "`\"'“”«»„「」#№*[]:.,;".contains(c));
    match bare.is_ascii() {
        true => bare.to_ascii_lowercase(),
        false => bare.to_lowercase().replace(['‑', '‐', '–'], "-"),
    }
}

/// `pkg-9` for `PKG-014`, and `/` for any path or dotted name. `None` for words.
pub(crate) fn shape_of(id: &str) -> Option<String> {
    let id = id_key(id);
    if id.contains(' ') || id.is_empty() {
        return None;
    }
    let is_name =
        || id.contains(['/', '.', '@', '_', ':']) && regex!(r"/|\p{L}[.@_:]+\p{L}").is_match(&id);
    let digit = id.find(|c: char| c.is_ascii_digit());
    match digit {
        _ if is_name() => Some("/".to_owned()),
        Some(at)
            if at > 0
                || !regex!(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$|^[0-9]+[.,][0-9]+%?$").is_match(&id) =>
        {
            Some(format!("{}9", &id[..at]))
        }
        _ => None,
    }
}

/// Where the words are that could be IDs. Scripts without spaces put their letters right beside one.
pub(crate) fn ids_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    let word = regex!(
        r"[#/]?[\p{Latin}\p{Cyrillic}\p{Greek}0-9](?:[\p{Latin}\p{Cyrillic}\p{Greek}0-9_./@#‑-]*[\p{Latin}\p{Cyrillic}\p{Greek}0-9])?"
    );
    let is_id = |word: &str| {
        shape_of(word).is_some_and(|shape| shape != "9" || word.len() > 3 || word.starts_with('#'))
    };
    word.find_iter(text).filter(move |word| is_id(word.as_str())).map(|word| word.range())
}

/// Enough of a listing's IDs to rule out that it shares any with another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct IdRange {
    lowest: u64,
    highest: u64,
}

impl IdRange {
    pub fn of(listing: &Listing) -> Self {
        let number = |id: &str| {
            // All of `P-1-14` and its like come before `P-2-1`.
            let runs = id.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
            let mut numbers = runs.map(|run| u64::from(run.parse().unwrap_or(u32::MAX)));
            numbers.next().unwrap_or(0) << 32 | numbers.next().unwrap_or(0)
        };
        let numbers = listing.items.iter().map(|item| number(listing.id_of(item)));
        let (lowest, highest) =
            numbers.fold((u64::MAX, 0), |(low, high), one| (low.min(one), high.max(one)));
        Self { lowest, highest }
    }

    /// That of a listing which has not been read.
    pub fn any() -> Self {
        Self { lowest: 0, highest: u64::MAX }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.lowest <= other.highest && other.lowest <= self.highest
    }
}
