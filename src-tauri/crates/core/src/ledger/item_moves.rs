//! Which items the commits of a branch have moved, which tells whose its code is where no name does.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use baton_formats::MAX_PARSED_BYTES;
use baton_store::git::Repo;
use baton_store::git::code::{BlobChange, Logged};

use crate::base::error::Result;
use crate::ledger::recent_commits::Recent;
use crate::model::event::Subject;
use crate::model::item::{Item, ItemKey};
use crate::workspace::snapshot::Snapshot;

/// A file of many items is read twice for each commit that changes it.
const MOST_COMMITS: usize = 200;

/// For the commits that no trunk has, by their places, the ID of the item that each is for.
pub(super) struct Moves(HashMap<usize, String>);

impl Moves {
    /// A commit that moves one item is for that. Any other is for the item that the moves before and
    /// after it agree on.
    pub fn of(snapshot: &Snapshot, recent: &Recent) -> Arc<Self> {
        snapshot.derived.get_or(|| {
            let mut own = Vec::from_iter(recent.beyond_trunks());
            own.retain(|at| recent.commits[*at].parents.len() < 2);
            own.sort();
            own.truncate(MOST_COMMITS);
            let ids = Vec::from_iter(own.iter().map(|at| recent.commits[*at].id.as_str()));
            let Some(repo) = &recent.repo else { return Self(HashMap::new()) };
            let changes = repo.changes_in(&ids).unwrap_or_default();
            let moved = Vec::from_iter(own.iter().map(|at| {
                let commit = &recent.commits[*at];
                moved_by(snapshot, repo, commit, changes.get(&commit.id).map_or(&[], Vec::as_slice))
            }));
            let is_closing = |place: usize| {
                let commit = &recent.commits[own[place]];
                commit.is_batons()
                    && Subject::of(commit.subject()).is_some_and(|told| told.verb == "close")
            };
            let owner = |place: usize| {
                let later = (0..=place).rev().find(|near| moved[*near].is_some());
                // What follows a close is no longer for that item.
                let earlier = (place..own.len()).find(|near| moved[*near].is_some());
                let near = later.into_iter().chain(earlier.filter(|near| !is_closing(*near)));
                let ids = BTreeSet::from_iter(near.filter_map(|near| moved[near].as_ref()));
                ids.first().filter(|_| ids.len() == 1).map(|id| (own[place], (*id).clone()))
            };
            Self((0..own.len()).filter_map(owner).collect())
        })
    }

    /// The commits that are for the item, and those that are for another.
    pub fn split(&self, key: &ItemKey) -> (HashSet<usize>, HashSet<usize>) {
        let id = key.parts().1.to_lowercase();
        self.0.keys().partition(|at| self.0[at] == id)
    }
}

/// The ID of the item, if there is just one. An item that it adds beside that one is a follow-up.
fn moved_by(
    snapshot: &Snapshot,
    repo: &Repo,
    commit: &Logged,
    changes: &[BlobChange],
) -> Option<String> {
    let (mut changed, mut added) = (BTreeSet::new(), BTreeSet::new());
    for change in changes.iter().filter(|change| !snapshot.paths.is_code(&change.path)) {
        if let Some(key) = snapshot.paths.key_in(&change.path) {
            if change.before.is_some() {
                changed.insert(key)
            } else {
                added.insert(key)
            };
        } else if snapshot.paths.holds_many_items(&change.path) {
            let [before, after] = [&change.before, &change.after].map(|blob| {
                states_in(snapshot, repo, &change.path, blob.as_deref()).unwrap_or_default()
            });
            for (key, state) in after {
                match before.get(&key) {
                    Some(earlier) if *earlier == state => false,
                    Some(_) => changed.insert(key),
                    None => added.insert(key),
                };
            }
        }
    }
    let keys = if changed.is_empty() { added } else { changed };
    let by_files = keys.first().filter(|_| keys.len() == 1).map(|key| key.parts().1);
    let told = Subject::of(commit.subject())
        .filter(|told| commit.is_batons() && ["start", "close"].contains(&told.verb));
    by_files.or(told.map(|told| told.tag)).map(str::to_lowercase)
}

/// How each item stands in one version of a file of many.
pub(super) fn states_in(
    snapshot: &Snapshot,
    repo: &Repo,
    path: &str,
    blob: Option<&str>,
) -> Result<HashMap<ItemKey, String>> {
    let Some(blob) = blob else { return Ok(HashMap::new()) };
    let bytes = repo.blobs(&[blob], MAX_PARSED_BYTES)?.remove(blob).unwrap_or_default();
    let items = Arc::clone(&snapshot.paths).items_in(&snapshot.folder, path, &bytes);
    Ok(items.iter().map(|item| (item.key.clone(), content_of(item))).collect())
}

pub(super) fn content_of(item: &Item) -> String {
    format!("{}{:?}{:?}{}", item.version, item.status, item.tasks, item.title)
}
