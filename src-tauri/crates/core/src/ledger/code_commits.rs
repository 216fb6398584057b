//! Which commits are an item's, on any branch, and which of them came after its last review.

use std::collections::{HashMap, HashSet};

use baton_formats::version::digest;
use baton_store::git::code::{BlobChange, Branch, Logged};

use serde::Serialize;
use specta::Type;

use crate::base::error::Result;
use crate::base::paths;
use crate::ledger::item_moves::Moves;
use crate::ledger::item_names::Names;
use crate::ledger::recent_commits::Recent;
use crate::ledger::review_notes::{self, NoteKind};

use crate::model::item::ItemKey;
use crate::workspace::snapshot::Snapshot;

/// Why a commit is taken to be an item's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename = "CommitTie", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Tie {
    /// A person said so.
    Added,
    Message,
    Branch,
    Lease,
    /// It came after a send-back, changes a file that was reviewed, and names no other item.
    ReviewedFile,
}

pub(crate) struct Owned<'a> {
    pub commit: &'a Logged,
    pub tie: Tie,
    /// Where it is, unless it is in the branch that is checked out.
    pub branch: Option<&'a str>,
    /// The item has been sent back, and this came afterwards.
    pub is_new: bool,
    pub changes: Vec<BlobChange>,
}

impl Owned<'_> {
    /// It stays the same in a rebase that leaves these files as they were.
    fn content_mark(&self) -> String {
        let code = self.changes.iter().filter(|change| !paths::is_markdown(&change.path));
        let blobs = String::from_iter(code.filter_map(|change| change.after.as_deref()));
        format!("={:.8}", digest(blobs.as_bytes()))
    }
}

/// An item's last send-back. The sets hold places among the recent commits.
struct Review<'a> {
    seen: HashSet<usize>,
    /// Those here, up to the close that followed.
    round: HashSet<usize>,
    marks: Vec<&'a str>,
    commit: &'a Logged,
}

/// How the note begins that sends work back for a conflict.
pub(crate) const CONFLICT_NOTE: &str = "Your branch conflicts with";

impl Recent {
    /// The line for a send-back's commit by which the next review knows what this one saw: the tips
    /// of other branches, and what the item's commits held, since a rebase may put more into them.
    pub fn review_mark(&self, snapshot: &Snapshot, key: &ItemKey) -> String {
        let here = self.leading_to(&self.head);
        let unmerged = self.branches.iter().filter(|branch| !self.is_among(&branch.tip, &here));
        let tips = unmerged.map(|branch| format!(" {:.12}", branch.tip));
        let owned = self.owned_by(snapshot, key, |_| false).unwrap_or_default();
        let contents = owned.iter().map(|one| format!(" {}", one.content_mark()));
        let head = self.head.iter().map(|head| format!(" @{head:.12}"));
        mark_of(key) + &String::from_iter(tips.chain(contents).chain(head))
    }

    /// The oldest first, each with its files of code. `is_leased` says whether a commit was
    /// made under the item's lease.
    pub fn owned_by(
        &self,
        snapshot: &Snapshot,
        key: &ItemKey,

        is_leased: impl Fn(&Logged) -> bool,
    ) -> Result<Vec<Owned<'_>>> {
        let Some(repo) = &self.repo else { return Ok(Vec::new()) };
        let (names, here, review) =
            (Names::of(snapshot, key), self.leading_to(&self.head), self.last_review(key));
        let notes = review_notes::on(snapshot, key);
        let choices = notes.iter().filter_map(|(_, note)| match note.what {
            NoteKind::AddCommit => Some((note.about.as_deref()?, true)),
            NoteKind::RemoveCommit => Some((note.about.as_deref()?, false)),
            _ => None,
        });
        let (chosen, on_branch): (HashMap<_, _>, _) =
            (choices.collect(), self.on_its_branches(snapshot, key, &names));
        let mut owned = Vec::new();
        for (at, commit) in self.commits.iter().enumerate().rev() {
            let is_new = review.as_ref().is_some_and(|review| !review.seen.contains(&at));
            let is_in_round = || review.as_ref().is_some_and(|review| review.round.contains(&at));
            let tie = match chosen.get(commit.id.as_str()) {
                Some(false) => continue,
                // An agent that amends its last commit after a send-back amends that.
                _ if commit.is_batons() && marks_in(commit, key).is_some() => Tie::Message,
                _ if commit.is_batons() => continue,
                // Only a merge into its own branch can hold its work, where a conflict was settled.
                _ if commit.parents.len() > 1 && !on_branch.contains(&at) => continue,
                Some(true) => Tie::Added,
                None if names.are_in(commit.subject()) => Tie::Message,
                None if names.has_other_in(commit.subject()) => continue,
                None if names.are_in(&commit.message) => Tie::Message,
                None if on_branch.contains(&at) => Tie::Branch,
                None if is_leased(commit) => Tie::Lease,
                None if is_new && is_in_round() => Tie::ReviewedFile,
                None => continue,
            };
            owned.push(Owned { commit, tie, branch: None, is_new, changes: Vec::new() });
        }
        let mut changes =
            repo.changes_in(&Vec::from_iter(owned.iter().map(|one| one.commit.id.as_str())))?;
        for one in &mut owned {
            one.changes = changes.remove(&one.commit.id).unwrap_or_default();
            one.changes.retain(|change| snapshot.paths.is_code(&change.path));
            one.is_new |= matches!(one.tie, Tie::Message | Tie::Branch)
                && review
                    .as_ref()
                    .is_some_and(|review| !review.marks.contains(&one.content_mark().as_str()));
        }
        let earlier = owned
            .iter()
            .filter(|one| !one.is_new || one.tie != Tie::ReviewedFile)
            .flat_map(|one| &one.changes);
        let seen: HashSet<_> = earlier.map(|change| change.path.clone()).collect();
        owned.retain(|one| {
            one.changes
                .iter()
                .any(|change| one.tie != Tie::ReviewedFile || seen.contains(&change.path))
        });
        let mut by_name = Vec::from_iter(&self.branches);
        by_name.sort_by_key(|branch| (!names.are_in(&branch.name), branch.name.len()));
        for branch in by_name {
            let is_placed =
                |one: &Owned| one.branch.is_some() || self.is_among(&one.commit.id, &here);
            let mut open = owned.iter_mut().filter(|one| !is_placed(one)).peekable();
            if open.peek().is_some() {
                let own = self.leading_to([&branch.tip]);
                open.filter(|one| self.is_among(&one.commit.id, &own))
                    .for_each(|one| one.branch = Some(&branch.name));
            }
        }
        Ok(owned)
    }

    /// Those that a branch ties to the item, by its name or by what it has moved.
    fn on_its_branches(&self, snapshot: &Snapshot, key: &ItemKey, names: &Names) -> HashSet<usize> {
        let (mut own, mut others) = Moves::of(snapshot, self).split(key);
        let is_anothers =
            |branch: &&Branch| names.has_other_in(&branch.name) && !names.are_in(&branch.name);
        let anothers =
            self.leading_to(self.branches.iter().filter(is_anothers).map(|branch| &branch.tip));
        // A branch that is named after another item has only what it took from this one's.
        if self
            .branches
            .iter()
            .filter(is_anothers)
            .any(|branch| self.branch.as_ref() == Some(&branch.name))
        {
            own.clear();
        }
        others.retain(|at| anothers.contains(at));
        &(&self.on_branches_of(names) - &others) | &own
    }

    fn last_review(&self, key: &ItemKey) -> Option<Review<'_>> {
        let mut own = self.commits.iter().enumerate().filter(|(_, commit)| commit.is_batons());
        let (at, marks) = own.find_map(|(at, commit)| Some((at, marks_in(commit, key)?)))?;
        let marks = Vec::from_iter(marks.split_whitespace());
        let whole = |short: &&str| {
            self.commits.iter().map(|commit| &commit.id).find(|id| id.starts_with(short))
        };
        let closing = format!("[{}] close", key.parts().1);
        let close = self.commits[..at]
            .iter()
            .find(|one| one.is_batons() && one.subject().contains(&closing));
        Some(Review {
            seen: self.leading_to(marks.iter().filter_map(whole).chain([&self.commits[at].id])),
            round: self.leading_to(close.map(|close| &close.id).or(self.head.as_ref())),
            marks,
            commit: &self.commits[at],
        })
    }

    /// Those that only a branch with the item's name has, or that the merge of such a branch brought.
    fn on_branches_of(&self, names: &Names) -> HashSet<usize> {
        let (own, others): (Vec<_>, Vec<_>) =
            self.branches.iter().partition(|branch| names.are_in(&branch.name));
        let trunks = others.iter().filter(|branch| branch.is_trunk).map(|branch| &branch.tip);
        // Numbered branches may be stacked, and then each has what it adds to the one below.
        let numbered = Vec::from_iter(
            others
                .iter()
                .map(|branch| (&branch.tip, &branch.name))
                .filter(|(_, name)| !own.is_empty() && name.contains(char::is_numeric))
                .map(|(tip, _)| tip),
        );
        let is_own_tip = |tip: &String| own.iter().any(|branch| branch.tip == *tip);
        let ancestors = self.leading_to(own.iter().map(|branch| &branch.tip));
        let below = numbered
            .iter()
            .copied()
            .filter(|tip| !is_own_tip(tip) && self.is_among(tip, &ancestors));
        let is_above = |tip: &String| {
            numbered.contains(&tip)
                && own.iter().any(|branch| self.is_among(&branch.tip, &self.leading_to([tip])))
        };
        let head = self.head.iter().filter(|head| !is_own_tip(head) && !is_above(head));
        let shared = self.leading_to(trunks.chain(head).chain(below));
        // With nothing to branch off from, the whole history would be the item's.
        let tips = own.iter().filter(|_| !shared.is_empty()).map(|branch| &branch.tip);
        let mut found = &self.leading_to(tips) - &shared;
        for merge in self.commits.iter().filter(|commit| commit.parents.len() > 1) {
            // "Merge branch 'main' into task-7" brings the others' work.
            if names.are_in(merge.subject().split(" into ").next().unwrap_or_default()) {
                found.extend(
                    &self.leading_to(&merge.parents[1..]) - &self.leading_to(&merge.parents[..1]),
                );
            }
        }
        found
    }
}

/// Whether code has been committed for an item since it was last sent back, or its branch has taken
/// in another, which is the answer to a conflict.
pub(crate) fn has_new_code(snapshot: &Snapshot, key: &ItemKey) -> bool {
    let recent = Recent::of(snapshot);
    let has_merged = |review: Review| {
        let mut later = recent.beyond_trunks().into_iter().filter(|at| !review.seen.contains(at));
        let parent = review.commit.parents.first().map(|parent| format!("@{parent:.12}"));
        let is_rebased = review
            .marks
            .iter()
            .any(|mark| mark.starts_with('@') && Some(*mark) != parent.as_deref());
        (is_rebased && review.commit.message.contains(CONFLICT_NOTE))
            || later
                .any(|at| recent.commits[at].parents.len() > 1 && !recent.commits[at].is_batons())
    };
    recent.owned_by(snapshot, key, |_| false).is_ok_and(|all| all.iter().any(|one| one.is_new))
        || recent.last_review(key).is_some_and(has_merged)
}

/// What follows the mark, if this is a send-back of the item.
fn marks_in<'a>(commit: &'a Logged, key: &ItemKey) -> Option<&'a str> {
    let mark = mark_of(key);
    commit.message.lines().find_map(|line| line.strip_prefix(&mark))
}

fn mark_of(key: &ItemKey) -> String {
    format!("Reviewed {key} up to here.")
}
