//! What was checked of a block, and what disagrees with its items.

use serde::{Deserialize, Serialize};
use specta::Type;

use super::{State, Verify};
use crate::listing::Listing;

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Checked {
    pub block: Verify,
    pub recount: Recount,
    /// The items that the block is about.
    pub listing: Option<Listing>,
    /// The bucket of each of them, if they could be sorted into the block's.
    pub labels: Vec<String>,
    pub(super) speaks_of_samples: bool,
    /// It is a mismatch only if Baton has taken the right numbers for its total and its buckets.
    pub(super) may_be_misread: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[non_exhaustive]
pub struct Recount {
    /// That of its block.
    pub line: u32,
    pub checked: Vec<Check>,
    /// Why the items could not be recounted.
    pub obstacle: Option<String>,
    /// The data file that holds the items.
    pub path: Option<String>,
    pub faults: Vec<Fault>,
    /// The buckets that are bad news, such as "1 failed".
    pub failures: Option<String>,
    /// The total with its noun, such as "100 articles".
    pub counted: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename = "VerifyCheck", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Check {
    Sums,
    Recount,
    Samples,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "VerifyFault")]
#[non_exhaustive]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    /// Those of the items in question, or of the two around a gap.
    pub lines: Vec<u32>,
    /// How many items are missing; negative if there are too many.
    pub gap: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename = "VerifyFaultKind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FaultKind {
    Total,
    Grouping,
    Repeated,
    Sample,
    Percentage,
    Sum,
}

impl Fault {
    pub(super) fn new(kind: FaultKind, message: String, lines: Vec<u32>) -> Self {
        Self { kind, message, lines, gap: None }
    }
}

impl Recount {
    pub fn has_recounted(&self) -> bool {
        self.checked.contains(&Check::Recount)
    }
}

impl Checked {
    /// The lowest speaks for several. Of two that are in order, one that was recounted goes first.
    pub fn rank(&self) -> (State, bool, bool) {
        (self.block.state, self.block.is_only_short, !self.recount.has_recounted())
    }
}
