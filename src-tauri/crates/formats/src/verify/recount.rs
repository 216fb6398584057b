//! Counting the items' labels again, to see whether a grouping describes them.

use std::collections::BTreeMap;

use regex::regex;
use unicode_normalization::UnicodeNormalization;

use super::{Bucket, vocabulary};
use crate::listing::labels::{Names, Sorted, is_same_word, words_of};
use crate::listing::{Holds, Listing};
use crate::words::{self, number};

/// A grouping, held against the column that it is about.
pub(super) struct Fit {
    pub column: usize,
    pub sorted: Sorted,
    buckets: Vec<Bucket>,
    counted: Vec<u64>,
    /// The labels that no bucket has, with how many items have each.
    unnamed: BTreeMap<String, u64>,
    /// The label or the head says that this column is meant.
    is_named: bool,
}

/// The column that the label points at, or else the one that agrees best.
pub(super) fn fit(listing: &Listing, label: &str, buckets: &[Bucket]) -> Option<Fit> {
    let names = Names::of(buckets.iter().map(|bucket| bucket.name.as_str()));
    let mut best: Option<(_, Fit)> = None;
    for (column, own) in
        listing.columns.iter().enumerate().filter(|(at, _)| *at != listing.id_column)
    {
        let Some(sorted) = names.sort(listing, column) else { continue };
        let is_meant = singles_out(label, &own.head);
        let is_named = is_meant
            || (!words::key(&own.head).is_empty()
                && words::key(label).ends_with(&words::key(&own.head)));
        let mut fit = Fit {
            column,
            buckets: buckets.to_vec(),
            counted: vec![0; buckets.len()],
            unnamed: BTreeMap::new(),
            is_named: is_named || is_any_bucket(&own.head),
            sorted,
        };
        for (item, places) in listing.items.iter().zip(&fit.sorted.buckets) {
            places.iter().for_each(|place| fit.counted[*place] += 1);
            if places.is_empty() {
                let bare = item.cell(column).split(['(', ':', '—', ',']).next().unwrap_or_default();
                *fit.unnamed
                    .entry(if own.holds == Holds::Words {
                        "…".to_owned()
                    } else {
                        bare.trim().to_lowercase().nfc().collect()
                    })
                    .or_default() += 1;
            }
        }
        let left_out = fit.unnamed.values().sum::<u64>() as usize;
        let is_about_it = match own.holds {
            Holds::Words => left_out * 4 <= listing.items.len(),
            _ => left_out * 2 < listing.items.len() || is_named,
        };
        let off: u64 = buckets
            .iter()
            .zip(&fit.counted)
            .map(|(bucket, counted)| bucket.count.abs_diff(*counted))
            .sum();
        let rank = (!is_meant, off + left_out as u64, fit.sorted.is_weak);
        if is_about_it && best.as_ref().is_none_or(|(known, _)| rank < *known) {
            best = Some((rank, fit));
        }
        if best.as_ref().is_some_and(|(rank, _)| {
            rank.1 == 0
                && (!rank.0 || !listing.columns.iter().any(|one| singles_out(label, &one.head)))
        }) {
            break;
        }
    }
    best.map(|(_, fit)| fit)
}

/// Whether `word` could head any column of buckets.
fn is_any_bucket(word: &str) -> bool {
    regex!(r"(?i)^(?:bucket|label|class|category|status|verdict)$").is_match(word)
}

/// "By new label" means the column New or To, whatever the column Old holds.
fn singles_out(label: &str, head: &str) -> bool {
    let (label, head) = (words_of(label), words_of(head));
    let same = |word: &str| match word {
        "to" | "after" | "now" | "final" => "new".to_owned(),
        "from" | "before" | "was" | "previous" | "original" => "old".to_owned(),
        other => other.to_owned(),
    };
    let is_said = |word: &String| label.iter().any(|own| is_same_word(&same(own), &same(word)));
    head.iter().all(|word| is_said(word) || is_any_bucket(word))
        && head.iter().any(|word| !is_any_bucket(word))
}

impl Fit {
    pub fn count_of(&self, bucket: &Bucket) -> u64 {
        self.buckets.iter().position(|own| own.name == bucket.name).map_or(0, |at| self.counted[at])
    }

    /// A legend names each label once.
    pub fn has_repeats(&self) -> bool {
        self.counted.iter().any(|counted| *counted > 1)
    }

    pub fn covers_all(&self) -> bool {
        self.unnamed.is_empty()
    }

    /// Just one label is left out, and it is not the kind that goes without saying.
    pub fn lacks_one_bucket(&self) -> bool {
        let labels = Vec::from_iter(self.unnamed.keys());
        matches!(labels[..], [one] if one.contains(char::is_alphabetic) && !vocabulary::names_harmless(one))
    }

    pub fn names(&self) -> Vec<String> {
        self.buckets.iter().map(|bucket| bucket.name.clone()).collect()
    }

    /// The places of the buckets whose count is not that of their items.
    pub fn differing(&self) -> Vec<usize> {
        let is_renamed = self.is_renamed();
        let differs = |at: &usize| {
            self.buckets[*at].count != self.counted[*at] && !(is_renamed && self.counted[*at] == 0)
        };
        (0..self.buckets.len()).filter(differs).collect()
    }

    pub fn overfull(&self) -> Vec<usize> {
        (0..self.buckets.len()).filter(|at| self.counted[*at] > self.buckets[*at].count).collect()
    }

    /// Whether a difference can be blamed on the block or the items, and not on how Baton reads them.
    pub fn is_firm(&self) -> bool {
        let unseen = self.unseen().count();
        let has_own_words =
            unseen > 1 && self.unnamed.len() > 1 || (unseen > 0 && self.unnamed.len() > 2);
        !self.sorted.is_weak && !self.unnamed.contains_key("…") && !has_own_words
    }

    /// Such as `3 “keep”, not 4`, and the rows that are in no bucket.
    pub fn differences(&self, names_the_rest: bool) -> Vec<String> {
        let told = |at: usize| {
            format!(
                "{} “{}”, not {}",
                number(self.counted[at]),
                self.buckets[at].name,
                number(self.buckets[at].count)
            )
        };
        let mut differences: Vec<_> = self.differing().into_iter().map(told).collect();
        if !self.is_renamed() && (names_the_rest || !differences.is_empty()) {
            differences.extend(self.left_out());
        }
        differences
    }

    fn unseen(&self) -> impl Iterator<Item = &Bucket> + Clone {
        self.buckets
            .iter()
            .zip(&self.counted)
            .filter(|(bucket, counted)| **counted == 0 && bucket.count > 0)
            .map(|(bucket, _)| bucket)
    }

    /// The items may have another word for a bucket, or spell out what "other" gathers.
    /// But one that is still unfilled is in no bucket, unless there is one for such items.
    fn is_renamed(&self) -> bool {
        let takes_blanks = regex!(
            r"(?i)^\W*(?:un|no\b|not\b|none|other|blank|empty|missing|pending|open|to ?do|tbd|n/a|не|без|kein|ohne|sin |sans |sem |未|无)"
        );
        let gathers = regex!(
            r"(?i)other|rest|misc|else|various|проч|друг|sonstig|andere|otr[oa]|autre|outr[oa]|其他|その他"
        );
        let is_blank = |cell: &String| cell == "todo" || words::is_placeholder(cell);
        let has_stray_blanks = self.is_named
            && self.unnamed.keys().any(is_blank)
            && !self.unseen().any(|bucket| takes_blanks.is_match(&bucket.name));
        let could_be_in = |cell: &String, name: &str| {
            let initials: String =
                words_of(name).iter().filter_map(|word| word.chars().next()).collect();
            gathers.is_match(name)
                || takes_blanks.is_match(name)
                || !self.is_named && is_blank(cell)
                || !cell.contains(char::is_alphabetic) && !is_blank(cell)
                || matches!(cell.as_str(), "yes" | "no" | "y" | "n" | "true" | "false")
                || words::key(cell) == initials
                || words::key(cell).chars().take(3).eq(words::key(name).chars().take(3))
                || words_of(cell).iter().any(|word| {
                    word.len() > 2 && words_of(name).iter().any(|own| is_same_word(own, word))
                })
        };
        !has_stray_blanks
            && self
                .unnamed
                .keys()
                .all(|cell| self.unseen().any(|bucket| could_be_in(cell, &bucket.name)))
            && self.unseen().map(|bucket| bucket.count).sum::<u64>()
                == self.unnamed.values().sum::<u64>()
    }

    fn left_out(&self) -> Option<String> {
        const MOST_NAMED: usize = 3;
        let named = self.unnamed.iter().map(|(cell, count)| match cell.is_empty() {
            true => format!("{} blank", number(*count)),
            false => format!("{} “{cell}”", number(*count)),
        });
        let rows = match self.unnamed.len() {
            0 => return None,
            1..=MOST_NAMED => named.collect::<Vec<_>>().join(" and "),
            _ => format!("{} others", number(self.unnamed.values().sum())),
        };
        Some(format!("{rows}, which the evidence leaves out"))
    }
}
