//! The newest commits of this branch and of those that were active last, as a graph.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use baton_store::git::code::{Branch, Logged};
use baton_store::git::forks::is_trunk;
use baton_store::git::{Head, Repo};

use crate::workspace::snapshot::Snapshot;

pub(crate) const MOST_COMMITS: usize = 5000;
const MOST_BRANCHES: usize = 30;

/// A set of them holds their places in `commits`.
#[derive(Default)]
pub(crate) struct Recent {
    pub(super) repo: Option<Repo>,
    pub(super) head: Option<String>,
    /// The one that is checked out.
    pub(super) branch: Option<String>,
    pub(super) branches: Vec<Branch>,
    /// Children before parents.
    pub commits: Vec<Logged>,
    places: HashMap<String, usize>,
}

impl Recent {
    pub fn of(snapshot: &Snapshot) -> Arc<Self> {
        snapshot.of_git(|| {
            let Ok(repo) = Repo::discover(&snapshot.folder) else { return Self::default() };
            let (Head { branch, commit: head }, mut branches) = (repo.head(), repo.branches());
            let mut place = 0..;
            branches.retain(|branch| place.next() < Some(MOST_BRANCHES) || branch.is_trunk);
            let tips = Vec::from_iter(
                head.iter().chain(branches.iter().map(|one| &one.tip)).map(String::as_str),
            );
            let commits = repo.log(&tips, MOST_COMMITS).unwrap_or_default();
            let places = commits.iter().enumerate().map(|(at, one)| (one.id.clone(), at)).collect();
            Self { repo: Some(repo), head, branch, branches, commits, places }
        })
    }

    pub fn has_unmerged(&self) -> bool {
        self.leading_to(&self.head).len() < self.commits.len()
    }

    /// Those of the branch that is checked out which no trunk has. Without a trunk there are none.
    pub(super) fn beyond_trunks(&self) -> HashSet<usize> {
        let trunks = self.branches.iter().filter(|branch| branch.is_trunk);
        let shared = self.leading_to(trunks.map(|branch| &branch.tip));
        if shared.is_empty() || self.branch.as_deref().is_some_and(is_trunk) {
            HashSet::new()
        } else {
            &self.leading_to(&self.head) - &shared
        }
    }

    pub(super) fn leading_to<'a>(
        &self,
        tips: impl IntoIterator<Item = &'a String>,
    ) -> HashSet<usize> {
        let mut open = Vec::from_iter(tips.into_iter().filter_map(|tip| self.places.get(tip)));
        let mut found = HashSet::new();
        while let Some(at) = open.pop() {
            if found.insert(*at) {
                open.extend(
                    self.commits[*at].parents.iter().filter_map(|parent| self.places.get(parent)),
                );
            }
        }
        found
    }

    pub(super) fn is_among(&self, commit: &str, places: &HashSet<usize>) -> bool {
        self.places.get(commit).is_some_and(|at| places.contains(at))
    }
}
