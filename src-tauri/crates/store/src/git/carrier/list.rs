//! The file that names the commits whose state a commit contains.
//!
//! Each line has a commit of the carrier. If that was made of copies, the line ends with the commit
//! that they were copied from, which only its own clone has.

use std::collections::{HashMap, HashSet};

use crate::git::Repo;

pub const LIST: &str = ".baton/carried.txt";

const HEADING: &str =
    "# Baton tells by this list which of its changes a branch has. Do not edit it.";
/// A commit stands for all before it, so old lines matter only to a clone that has long been away.
const MOST_LINES: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Named {
    Carried,
    OriginalsToo,
}

/// The lines of both, each once.
pub fn united(one: &[u8], other: &[u8]) -> Vec<u8> {
    let (texts, mut seen) = ([one, other].map(String::from_utf8_lossy), HashSet::new());
    let lines = texts.iter().flat_map(|text| entries(text));
    let lines = Vec::from_iter(lines.filter(|line| seen.insert(*line)));
    let newest = &lines[lines.len().saturating_sub(MOST_LINES)..];
    format!("{HEADING}\n{}\n", newest.join("\n")).into_bytes()
}

fn entries(text: &str) -> impl Iterator<Item = &str> {
    let is_entry = |line: &&str| {
        !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b' ')
    };
    text.lines().map(str::trim).filter(is_entry)
}

impl Repo {
    pub(super) fn list_at(&self, commit: &str) -> String {
        let name = format!("{commit}:{}", self.in_repository(LIST));
        self.has_carried(commit)
            .then(|| self.ask(&["cat-file", "blob", &name]))
            .flatten()
            .unwrap_or_default()
    }

    /// The commits of `other` that were copied from `commit`, by a push whose answer never came.
    pub(super) fn copies_of(&self, commit: &str, other: &str) -> Vec<String> {
        let list = self.list_at(other);
        let originals =
            HashMap::<_, _>::from_iter(entries(&list).filter_map(|line| line.split_once(' ')));
        if originals.is_empty() {
            return Vec::new();
        }
        let own = HashSet::<_>::from_iter(self.walk(&[], &[commit], [other]));
        let mut history = self.walk(&["--topo-order", "--reverse"], &[other], [commit]);
        history.retain(|id| {
            originals.get(id.as_str()).is_some_and(|original| own.contains(*original))
        });
        history
    }

    /// What the lists of `holders` name in the history of `commit`, beyond their own. The oldest come first.
    pub(super) fn listed_in(&self, holders: &[&str], commit: &str, named: Named) -> Vec<String> {
        let lists = Vec::from_iter(holders.iter().map(|holder| self.list_at(holder)));
        let count = if named == Named::Carried { 1 } else { 2 };
        let lines = lists.iter().flat_map(|list| entries(list));
        let ids = HashSet::<_>::from_iter(lines.flat_map(|line| line.split(' ').take(count)));
        if ids.is_empty() {
            return Vec::new();
        }
        let mut history =
            self.walk(&["--topo-order", "--reverse"], &[commit], holders.iter().copied());
        history.retain(|id| ids.contains(id.as_str()));
        history
    }
}
