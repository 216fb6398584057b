//! Verify blocks: a total, counts by bucket and three samples, and whether they agree.
//!
//! Only counts that their form ties to the total can mismatch. Whatever reads two ways is
//! `Unchecked`, because a false alarm costs as much trust as a missed one.

mod balance;
mod claims;
mod counts;
mod groupings;
mod judge;
mod locate;
mod outcomes;
mod outline;
mod recount;
mod samples;
mod statements;
mod tables;
mod totals;
mod units;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::markdown::Document;

/// Every verify block in `document`, checked.
pub fn blocks(document: &Document) -> Vec<Verify> {
    let check = |place: locate::Place| {
        let claims = claims::read(&outline::entries(document, &place));
        judge::judge(document, &place, claims)
    };
    let mut blocks: Vec<_> = locate::places(document).into_iter().map(check).collect();
    // A step such as "Verify the backup" is no second block that lacks its total.
    if blocks.iter().any(|block| block.total.is_some()) {
        blocks.retain(|block| block.total.is_some());
    }
    blocks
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
    /// Further facts, such as what a recount of the Result table gave.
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
