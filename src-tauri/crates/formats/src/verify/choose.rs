//! Which listing a block is about, and whether that is meant to hold all of its items.

use std::collections::{HashMap, HashSet};

use regex::regex;

use super::amounts::column_sum;
use super::claims::{Claims, Form, Source};
use super::quoted::resolve;
use super::recount::fit;
use super::{Bucket, sum, vocabulary};
use crate::listing::labels::{Names, names_head};
use crate::listing::{Holds, Layout, Listing, id_key};
use crate::words::{count, find_word};

/// How a listing stands to the number of items that the block states.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Extent {
    /// It has that many, which is this stated number.
    Whole(u64),
    /// It is meant to have this many, and has not.
    Differs(u64),
    /// Why it cannot be held against the total.
    Partial(String),
}

/// The best of `candidates`, if anything ties it to the block.
pub(super) fn listing(
    mut candidates: Vec<Listing>,
    claims: &Claims,
    total: Option<u64>,
) -> Option<Listing> {
    let tallies = tallies(claims);
    candidates.iter_mut().for_each(|one| one.id_column = quoted_column(one, claims));
    let narrowed: Vec<_> =
        candidates.iter().filter_map(|one| only_buckets(one, &tallies)).collect();
    candidates.extend(narrowed);
    let stated = stated_counts(claims, total);
    // The list under one heading is only a bucket, if the block counts the other headings too.
    let spreads: Vec<_> =
        candidates.iter().map(|listing| buckets_headed(listing, &tallies)).collect();
    let has_whole = spreads.iter().any(|spread| *spread > 1);
    let ranks = candidates.iter().zip(&spreads).map(|(listing, spread)| {
        let size = listing.items.len() as u64;
        let quoted = resolve(claims, listing).iter().filter(|sample| sample.item.is_some()).count();
        let is_labelled = tallies.iter().any(|(label, buckets)| {
            fit(listing, label, buckets).is_some_and(|fit| fit.has_repeats() || quoted > 0)
        });
        let is_exact =
            stated.contains(&size) || (quoted > 0 && total == Some(listing.by_id().len() as u64));
        let has_exact_samples = claims.samples.iter().any(|sample| sample.is_exact);
        let is_tied = quoted > 0
            || is_labelled
            || (total == Some(size)
                && size > 1
                && listing.layout == Layout::Table
                && !has_exact_samples);
        let gap = total.map_or(0, |total| total.abs_diff(size));
        // Any words after a colon look like names, until the block counts their labels.
        let is_plausible = listing.layout != Layout::Rows || listing.has_ids() || *spread > 1;
        (is_tied
            && is_plausible
            && !(has_whole && *spread == 1)
            && !is_summary(listing, &tallies, quoted))
        .then_some((
            quoted.min(3) + usize::from(is_labelled && is_exact),
            total == Some(size),
            is_labelled,
            is_exact,
            !gap,
        ))
    });
    let (best, _) = ranks
        .enumerate()
        .filter_map(|(at, rank)| Some((at, rank?)))
        .max_by_key(|(at, rank)| (*rank, !*at))?;
    Some(candidates.swap_remove(best))
}

/// The column by which the samples are named, which need not be the one that looks like IDs.
fn quoted_column(listing: &Listing, claims: &Claims) -> usize {
    const MOST_SEARCHED: usize = 500;
    let remarks = claims.remarks.iter().filter(|remark| remark.is_about_samples).take(10);
    let text = Vec::from_iter(remarks.map(|remark| remark.text.as_str())).join("\n");
    let cells =
        |column: usize| listing.items.iter().take(MOST_SEARCHED).map(move |item| item.cell(column));
    let quoted = |column: usize| {
        cells(column).filter(|cell| cell.len() > 1 && find_word(&text, cell).is_some()).count()
    };
    let is_key = |column: &usize| {
        listing.columns[*column].holds == Holds::Value
            && cells(*column).collect::<HashSet<_>>().len() + 1 >= cells(0).count()
    };
    if listing.layout != Layout::Table || listing.items.len() < 4 || quoted(listing.id_column) > 0 {
        return listing.id_column;
    }
    let named = |column: &usize| {
        quoted(*column) > 1 && cells(*column).all(|cell| cell.contains(char::is_alphabetic))
    };
    (0..listing.columns.len()).filter(is_key).find(named).unwrap_or(listing.id_column)
}

/// Every list of counts in the block, and its stray counts as one more.
fn tallies(claims: &Claims) -> Vec<(String, Vec<Bucket>)> {
    let lists = claims.lists.iter().filter(|list| !matches!(list.form, Form::Balance { .. }));
    let listed =
        lists.filter_map(|list| Some((list.label.clone(), list.readings.first()?.buckets.clone())));
    let strays = claims.strays.iter().map(|(_, bucket)| bucket.clone()).collect();
    listed.chain([(String::new(), strays)]).take(20).collect()
}

/// The total, and the other numbers that may be how many items were worked on.
fn stated_counts(claims: &Claims, total: Option<u64>) -> Vec<u64> {
    let is_named =
        claims.totals.iter().any(|one| one.source == Source::Named && Some(one.count) == total);
    let totals = claims.totals.iter().filter(|one| {
        !matches!(one.source, Source::SumOfList | Source::Context)
            && (one.source != Source::Mentioned || !is_named)
    });
    let is_bucket = |one: &&super::claims::Total| {
        one.source == Source::Mentioned && claims.totals.len() > 2 && Some(one.count) != total
    };
    let parts = claims.lists.iter().filter(|list| matches!(list.form, Form::Part { .. }));
    let done = parts.filter_map(|list| Some(list.readings.first()?.buckets.first()?.count));
    total
        .into_iter()
        .chain(totals.filter(|one| !is_bucket(one)).map(|one| one.count))
        .chain(done)
        .collect()
}

/// How many of one tally's buckets are named by the headings above its items.
fn buckets_headed(listing: &Listing, tallies: &[(String, Vec<Bucket>)]) -> usize {
    let groups = (0..listing.columns.len()).filter(|at| listing.columns[*at].holds == Holds::Group);
    let named = groups.flat_map(|column| {
        let mut headings: Vec<_> = listing.items.iter().map(|item| item.cell(column)).collect();
        headings.dedup();
        tallies.iter().map(move |(_, buckets)| {
            let names = Names::of(buckets.iter().map(|bucket| bucket.name.as_str()));
            let places = headings.iter().take(50).filter_map(|heading| names.loosely(heading));
            places.collect::<HashSet<_>>().len()
        })
    });
    named.max().unwrap_or(0)
}

/// Of lists under several headings, those whose heading is a bucket.
fn only_buckets(listing: &Listing, tallies: &[(String, Vec<Bucket>)]) -> Option<Listing> {
    let groups = (0..listing.columns.len()).filter(|at| listing.columns[*at].holds == Holds::Group);
    groups.flat_map(|column| tallies.iter().map(move |tally| (column, tally))).find_map(
        |(column, (_, buckets))| {
            let (names, mut known) =
                (Names::of(buckets.iter().map(|bucket| bucket.name.as_str())), HashMap::new());
            listing.items.iter().for_each(|item| {
                _ = known
                    .entry(item.cell(column))
                    .or_insert_with(|| names.loosely(item.cell(column)).is_some())
            });
            let named = known.values().filter(|is_named| **is_named).count();
            (named > 1 && named < known.len())
                .then(|| listing.narrowed(|item| known[item.cell(column)]))
        },
    )
}

/// A row for each bucket, with its count or its meaning.
fn is_summary(listing: &Listing, tallies: &[(String, Vec<Bucket>)], quoted: usize) -> bool {
    let are_buckets = |(_, buckets): &(String, Vec<Bucket>)| {
        let names = Names::of(buckets.iter().map(|bucket| bucket.name.as_str()));
        let named = listing
            .items
            .iter()
            .take(30)
            .filter(|item| names.loosely(listing.id_of(item)).is_some())
            .count();
        listing.items.len() <= 30 && named * 2 > listing.items.len()
    };
    (listing.shape().is_none() || quoted == 0) && tallies.iter().any(are_buckets)
}

/// `words` are the artifact's own, apart from its items.
pub(super) fn extent(
    listing: &Listing,
    claims: &Claims,
    total: u64,
    noun: Option<&str>,
    words: &str,
) -> Extent {
    let size = listing.items.len() as u64;
    let stated = stated_counts(claims, Some(total));
    if size == total {
        return Extent::Whole(total);
    }
    let tallies = tallies(claims);
    let is_tallied = |count: u64| tallies.iter().any(|(_, buckets)| sum(buckets) == count);
    if stated.contains(&size) && (is_tallied(size) || !is_tallied(total)) {
        return Extent::Whole(size);
    }
    let expected = stated
        .iter()
        .copied()
        .find(|count| {
            is_tallied(*count)
                && claims.lists.iter().any(|list| {
                    matches!(list.form, Form::Part { .. })
                        && list.readings[0].buckets[0].count == *count
                })
        })
        .unwrap_or(total);
    let partial =
        |why: &str| Extent::Partial(format!("it lists {}, {why}", count(size as usize, "item")));
    if listing.by_id().len() as u64 == expected && listing.shape().is_some() {
        return Extent::Whole(expected);
    }
    let columns =
        || (0..listing.columns.len()).filter(|at| listing.columns[*at].holds == Holds::Value);
    let counts_them = |column: usize| {
        let distinct: HashSet<_> =
            listing.items.iter().map(|item| id_key(item.cell(column))).collect();
        let is_named = noun.is_some_and(|noun| names_head(noun, &listing.columns[column].head));
        (column != listing.id_column && column_sum(listing, column).contains(&(expected as f64)))
            || (is_named && distinct.len() as u64 == expected)
    };
    if columns().any(counts_them) {
        return partial("but the total counts something within those items");
    }
    let (gap, is_short) = (size.abs_diff(expected), size < expected);
    let is_near = gap <= (expected / 10).max(2) && size * 5 >= expected * 3;
    let is_declared = vocabulary::declares_a_selection(words)
        || vocabulary::declares_a_selection(&listing.introduction);
    let says_how_many = regex!(
        r"(?i)\b(?:top|first|these|following|only|the|worst|топ|первые|ersten|primer[oa]s|premi[eè]re?s)[ -]([0-9]+)\b|\b([0-9]+)(?: \p{L}+){0,3} (?:shown|listed|below|of [0-9])|[前位] ?([0-9]+)"
    );
    let promised: Vec<u64> = says_how_many
        .captures_iter(&format!("{}\n{words}", listing.introduction))
        .filter_map(|found| found.iter().skip(1).flatten().next()?.as_str().parse().ok())
        .collect();
    let top = regex!(r"(?i)\btop[ -]([0-9]+)\b")
        .captures(&listing.introduction)
        .and_then(|found| found[1].parse::<u64>().ok());
    let lacks_only = |is_excused: &dyn Fn(&Bucket) -> bool| {
        tallies.iter().any(|(label, buckets)| {
            let absent = |bucket: &&Bucket| {
                fit(listing, label, buckets).is_none_or(|fit| fit.count_of(bucket) == 0)
            };
            let left_out: Vec<_> = buckets
                .iter()
                .filter(|bucket| bucket.count > 0 && is_excused(bucket))
                .filter(absent)
                .cloned()
                .collect();
            sum(&left_out) == gap || left_out.iter().any(|bucket| bucket.count == gap)
        })
    };
    match () {
        () if is_short && (listing.is_abridged || promised.contains(&size)) => {
            partial("which are only a selection")
        }
        () if is_short
            && let Some(top) = top.filter(|top| top.abs_diff(size) == 1 && *top != expected) =>
        {
            Extent::Differs(top)
        }
        () if is_short
            && lacks_only(&|bucket| {
                vocabulary::names_unlisted(&bucket.name)
                    || ((is_declared || gap > 1) && vocabulary::names_harmless(&bucket.name))
                    || (is_declared && gap > 1)
            }) =>
        {
            partial("and leaves out whole categories")
        }
        () if is_near => Extent::Differs(expected),
        () if is_declared && is_short => partial("which are only a selection"),
        () if size * 3 >= expected * 2 && size * 2 <= expected * 3 && !lacks_only(&|_| true) => {
            Extent::Differs(expected)
        }
        () => partial("and does not say how they relate to the total"),
    }
}
