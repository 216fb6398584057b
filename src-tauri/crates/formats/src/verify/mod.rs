//! Verify blocks: a total, counts by bucket and three samples, and whether they agree with each other
//! and with the items.
//!
//! Only counts that their form or the items tie to the total can mismatch. Whatever reads two ways
//! is `Unchecked`, because a false alarm costs as much trust as a missed one.

mod amounts;
mod audit;
mod balance;
mod choose;
mod claims;
mod counts;
mod groupings;
mod identity;
mod locate;
mod outcomes;
mod outline;
mod promote;
mod quoted;
mod recount;
mod report;
mod samples;
mod second_look;
mod spelling;
mod statements;
mod structured;
mod tables;
mod totals;
mod units;
mod unread;
mod verdict;
mod vocabulary;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use specta::Type;

pub use report::{Check, Checked, Fault, FaultKind, Recount};

use verdict::TWO_WAYS;

use crate::listing::{self, Listing};
use crate::markdown::Document;

/// Every verify block in `document`, checked against the items that the document itself lists.
pub fn blocks(document: &Document) -> Vec<Verify> {
    check(document, &[]).into_iter().map(|checked| checked.block).collect()
}

/// Like `blocks`, with all that was found out. `data` are listings in other files, for a block whose
/// items are not all in the document.
pub fn check(document: &Document, data: &[Listing]) -> Vec<Checked> {
    let named = locate::places(document);
    let mut blocks = at(document, &named, data);
    // A step such as "Verify the backup" is no second block that lacks its total.
    let is_one = |one: &Checked| one.block.total.is_some() || one.may_be_misread;
    if blocks.iter().any(is_one) {
        blocks.retain(is_one);
        return blocks;
    }
    let is_elsewhere =
        |place: &locate::Place| !named.iter().any(|own| own.span.contains(&place.span.start));
    let by_shape = locate::guesses(document).into_iter().filter(is_elsewhere).find_map(|place| {
        let text = &document.text.content[place.span.clone()];
        let has_counts = text.len() < LONGEST_GUESS
            && (text.contains(char::is_numeric) || spelling::has_number_words(text));
        has_counts.then(|| at(document, &[place], data).pop().filter(has_the_shape))?
    });
    // Only the method's own word makes a block of a section that has no numbers.
    blocks.retain(|one| {
        one.block.state == State::Unchecked
            || locate::has_own_name(&document.visible[one.block.span.clone()])
    });
    let by_last_lines = || {
        let place = locate::by_last_lines(document).filter(|_| blocks.is_empty())?;
        let one = at(document, &[place], data).pop()?;
        Some(if has_the_shape(&one) { one } else { unread(one, UNREADABLE) })
    };
    by_shape.or_else(by_last_lines).map_or(blocks, |block| vec![block])
}

const UNREADABLE: &str =
    "Not checked: this looks like an evidence section, but Baton cannot read it";

fn unread(one: Checked, headline: &str) -> Checked {
    let block = Verify {
        state: State::Unchecked,
        headline: headline.to_owned(),
        total: None,
        groupings: Vec::new(),
        notes: Vec::new(),
        is_only_short: false,
        ..one.block
    };
    Checked { recount: Recount { line: block.line, ..Recount::default() }, block, ..one }
}

const LONGEST_GUESS: usize = 6000;

/// A number, counts that make it up, and samples from the items.
fn has_the_shape(one: &Checked) -> bool {
    let Verify { total, groupings, samples, state, .. } = &one.block;
    let is_about_items = one.listing.is_some()
        || groupings.iter().any(|grouping| grouping.outcome == Outcome::AddsUp);
    let has_samples = samples.len() > 1
        || (one.listing.is_some() && *state != State::Incomplete && one.speaks_of_samples);
    let is_unread = *state == State::Unchecked && one.speaks_of_samples && samples.len() > 2;
    total.is_some() && (is_unread || (!groupings.is_empty() && is_about_items && has_samples))
}

fn at(document: &Document, places: &[locate::Place], data: &[Listing]) -> Vec<Checked> {
    let spans: Vec<_> = places.iter().map(|place| place.span.clone()).collect();
    let check = |(nth, place): (usize, &locate::Place)| {
        let entries = outline::entries(document, place);
        let (claims, written) = (
            claims::read(&entries),
            verdict::Written { document, place, blocks: &spans, entries: &entries },
        );
        let total = groupings::main_total(&claims).map(|total| total.count);
        let has_claims = !claims.remarks.is_empty()
            && (total.is_some() || !claims.strays.is_empty() || !claims.lists.is_empty());
        let judged = |candidates| {
            verdict::judge(&written, claims.clone(), choose::listing(candidates, &claims, total))
        };
        let among = |skipped: &[Range<usize>]| {
            judged(if has_claims { listing::candidates(document, skipped) } else { Vec::new() })
        };
        let is_settled = |one: &Checked| one.recount.obstacle.is_none();
        let mut best = among(&spans);
        // Of several blocks, each may be about the items since the one before.
        if places.len() > 1
            && places.len() <= 20
            && !(is_settled(&best) && best.recount.faults.is_empty())
        {
            let since = nth.checked_sub(1).map_or(0, |before| spans[before].end);
            let own = among(&[0..since, place.span.start..document.visible.len()]);
            best = if own.listing.is_some() { own } else { best };
        }
        let elsewhere = (!is_settled(&best) && !data.is_empty()).then(|| judged(data.to_vec()));
        let best = elsewhere
            .filter(|other| {
                is_settled(other) && best.recount.faults.is_empty() || best.listing.is_none()
            })
            .unwrap_or(best);
        let is_borne_out = || {
            let text = &document.text.content[place.span.clone()];
            listing::candidates(document, &spans)
                .iter()
                .any(|one| second_look::bears_out(text, one))
        };
        if best.may_be_misread && is_borne_out() { unread(best, TWO_WAYS) } else { best }
    };
    places.iter().enumerate().map(check).collect()
}

/// In the order in which one block outranks another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename = "VerifyState", rename_all = "kebab-case")]
pub enum State {
    Mismatch,
    Ok,
    Unchecked,
    Incomplete,
    Missing,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Verify {
    pub state: State,
    /// The verdict in a sentence, for someone who has not read the block.
    pub headline: String,
    pub line: u32,
    pub last_line: u32,
    #[serde(skip)]
    pub span: Range<usize>,
    pub total: Option<u64>,
    pub groupings: Vec<Grouping>,
    pub samples: Vec<Sample>,
    /// Further facts, such as what a recount of the items gave.
    pub notes: Vec<String>,
    /// The only fault is that "N of M" falls short, which a partial pass may admit to.
    pub is_only_short: bool,
}

/// Counts that should add up to `expected`.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Grouping {
    pub label: String,
    pub line: u32,
    pub buckets: Vec<Bucket>,
    pub sum: u64,
    pub expected: Option<u64>,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    AddsUp,
    Off,
    Unclear,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Bucket {
    pub name: String,
    pub count: u64,
    /// The counts nested under this one.
    pub parts: Vec<Bucket>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Sample {
    pub id: String,
    /// What the author says of it.
    pub note: String,
    pub line: u32,
    /// False for "row 12" or a name, where finding nothing proves nothing.
    pub is_exact: bool,
}

impl Verify {
    /// The lowest speaks for several: a mismatch if there is any, and otherwise the best.
    /// Of two mismatches, one that is more than a shortfall goes first.
    pub fn rank(&self) -> (State, bool) {
        (self.state, self.is_only_short)
    }

    /// Whether its counts agree on how far the work got, and that is short of the total.
    pub fn is_unfinished(&self) -> bool {
        let mut off = self.groupings.iter().filter(|grouping| grouping.outcome == Outcome::Off);
        let reached =
            off.next().filter(|first| Some(first.sum) < first.expected).map(|first| first.sum);
        reached.is_some() && off.all(|other| Some(other.sum) == reached)
    }

    /// How many items the first grouping that is off leaves out; negative if it has too many.
    pub fn gap(&self) -> Option<i64> {
        let off = self.groupings.iter().find(|grouping| grouping.outcome == Outcome::Off)?;
        Some((off.expected? as i64).saturating_sub_unsigned(off.sum))
    }
}

impl Bucket {
    fn new(name: impl Into<String>, count: u64) -> Self {
        Self { name: name.into(), count, parts: Vec::new() }
    }
}

fn sum(buckets: &[Bucket]) -> u64 {
    buckets.iter().fold(0, |sum, bucket| sum.saturating_add(bucket.count))
}
