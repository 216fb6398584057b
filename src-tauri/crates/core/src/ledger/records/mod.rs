//! The records that say what may be done and what was done.
//!
//! Each is kept twice: as a file, which travels with the project, and in the claims ref, where it
//! wins its race and outlives a reset or a branch switch. The ledger is what either holds. It is
//! read from those two, never from the index.

mod load;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use baton_formats::record::{
    Acceptance, Approver, Assignment, Begin, Decision, Denial, End, Kind, Observation,
    PolicyChange, Proposal, Record, SignOff, TaskStatus, Verification,
};
use baton_formats::signing::Signed;
use baton_store::git::claims;

use crate::base::error::{Error, Result};
use crate::ledger::trust::Trust;
use crate::workspace::places;
use crate::workspace::project::Project;

#[derive(Default)]
pub(crate) struct Ledger {
    pub tasks: BTreeMap<String, Record<Assignment>>,
    /// By task, with the note.
    pub task_ends: HashMap<String, Record<(TaskStatus, Option<String>)>>,
    pub observations: BTreeMap<String, Record<Observation>>,
    pub proposals: BTreeMap<String, Record<Proposal>>,
    /// By proposal, the folder in which its command runs.
    pub folders: HashMap<String, String>,
    /// By proposal, the one that took its place.
    pub replacements: HashMap<String, String>,
    /// By the proposal that each says it is about.
    pub decisions: HashMap<String, Vec<Record<Signed<Decision>>>>,
    pub approvers: Vec<Record<Signed<Approver>>>,
    pub policies: Vec<Record<PolicyChange>>,
    pub sign_offs: Vec<Record<Signed<SignOff>>>,
    /// By key, in the order of their attempts.
    pub begins: BTreeMap<String, Vec<Record<Begin>>>,
    /// By proposal, the key that used up its approval.
    pub uses: HashMap<String, String>,
    /// By the ID of their begin.
    pub ends: HashMap<String, Vec<Record<Ending>>>,
    /// By key, as are the verifications.
    pub denials: BTreeMap<String, Vec<Record<Denial>>>,
    pub verifications: HashMap<String, Vec<Record<Verification>>>,
    pub acceptances: Vec<Record<Signed<Acceptance>>>,
    pub invalid: Vec<InvalidRecord>,
    pub trust: Trust,
    /// The claims ref has vanished or gone backwards.
    pub is_lost: bool,
    /// The sound records that the ref lacks, as in a fresh clone, by their file.
    pub unclaimed: Vec<(String, Vec<u8>)>,
    /// Those that only the ref has, as after a reset or from another worktree.
    pub unwritten: Vec<(String, Vec<u8>)>,
}

pub(crate) struct Ending {
    pub end: End,
    pub is_reconciliation: bool,
}

/// A file among the records that is not what its name says. It counts for nothing, but it may
/// have been meant to forbid something.
pub(crate) struct InvalidRecord {
    pub kind: Kind,
    pub id: String,
    pub path: String,
    pub text: String,
    pub newer_format: Option<u64>,
}

impl Project {
    /// As of the latest snapshot. What writes loads its own, inside the swap.
    pub(crate) fn ledger(&self) -> Result<Arc<Ledger>> {
        let load = || {
            let tip = self.repo().ok().and_then(|repo| claims::tip(&repo));
            Ledger::load(self, tip.as_deref()).map(Arc::new)
        };
        Result::clone(&self.snapshot().kept(places::is_record, load))
    }
}

/// How IDs are shown. Any beginning that fits only one will do for the whole.
pub fn short(id: &str) -> &str {
    id.get(..12).unwrap_or(id)
}

/// The one of `ids` that begins with `typed`. `listed_by` is the command that lists them.
pub(crate) fn whole_id<'a>(
    what: &str,
    typed: &str,
    ids: impl Iterator<Item = &'a String>,
    listed_by: &str,
) -> Result<&'a str> {
    const SHORTEST: usize = 6;
    let start = typed.trim().to_lowercase();
    let mut fitting: Vec<_> =
        ids.filter(|id| start.len() >= SHORTEST && id.starts_with(&start)).collect();
    fitting.sort();
    fitting.dedup();
    match fitting[..] {
        [id] => Ok(id),
        [] => Err(Error::failed(
            "not-found",
            format!("There is no {what} {typed}."),
            format!(
                "Give at least the first {SHORTEST} characters of the ID. `baton {listed_by}` \
                 lists the IDs."
            ),
        )),
        _ => Err(Error::failed(
            "ambiguous",
            format!("More than one {what} begins with {typed}."),
            "Give the whole ID.",
        )),
    }
}
