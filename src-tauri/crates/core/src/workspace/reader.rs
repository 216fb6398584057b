//! The half of a convention that needs nothing but its files. `conventions::Convention` is the rest.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use baton_formats::Diagnostic;
use baton_formats::config::Config;
use baton_formats::id::Id;
use baton_formats::markdown::Document;
use baton_store::Folder;
use baton_store::git::Repo;
use baton_store::git::history::History;

use crate::model::about::About;
use crate::model::item::Item;
use crate::model::role::Role;
use crate::workspace::file::{Facts, Stored};
use crate::workspace::snapshot::Snapshot;

pub(crate) trait Reader: Sync {
    fn about(&self) -> &'static About;

    /// What is indexed and watched besides `About::scopes`, since some settings name it.
    fn configured_scopes(&self, _folder: &Folder, _config: &Config) -> Vec<String> {
        Vec::new()
    }

    /// Whether the path is its own, given its `scopes`. Several conventions may read one file.
    fn claim(&self, path: &str, scopes: &[String]) -> Option<Claim>;

    /// It must depend on nothing but this file, since the answer is cached.
    fn read(&self, source: &Source) -> Reading;

    /// In the order in which they are to be worked on. A broken one is an item too.
    fn items(&self, _snapshot: &Snapshot) -> Vec<Item> {
        Vec::new()
    }

    /// The items that may differ from `known`, given that of its files only those of the items at the places
    /// `edited` have changed. With `None`, all of `items` are asked for.
    ///
    /// Another tool's convention is asked only while git stays as it is, and files come or go only in an
    /// item's own folder.
    fn changed_items(
        &self,
        _snapshot: &Snapshot,
        _known: &[Item],
        edited: &[usize],
    ) -> Option<Vec<Item>> {
        edited.is_empty().then(Vec::new)
    }

    /// The ID of the one item that a path belongs to, by its name alone, so that history can be asked too.
    fn id_in(&self, _path: &str) -> Option<String> {
        None
    }

    /// Whether an agent's own tools may have to be kept from a file that it claims. It is asked before
    /// each of their writes, so it may read only a file or two.
    fn may_protect(&self, _folder: &Folder, _path: &str) -> bool {
        false
    }

    /// Whether a file that it claims is reviewed with the code all the same.
    fn is_also_code(&self, _path: &str) -> bool {
        false
    }

    /// Whether a file that it claims is a list of items, whose name says nothing of which.
    fn holds_many_items(&self, _path: &str) -> bool {
        false
    }

    /// The IDs of the items that are finished in an earlier version of their file.
    fn finished_in(&self, _snapshot: &Snapshot, _path: &str, _bytes: &[u8]) -> Vec<String> {
        Vec::new()
    }

    /// The changes that only gave something another number, by their commits and paths. They are told
    /// by their content, since a subject can say anything.
    fn renumberings(&self, _repo: &Repo, _history: &History) -> HashSet<(String, String)> {
        HashSet::new()
    }

    /// The `Item::name` that this stands for, even before such an item exists.
    fn name_for(&self, _typed: &str) -> Option<String> {
        None
    }

    /// The file that a name stands for in another convention's text, such as a message.
    fn file_named(&self, _snapshot: &Snapshot, _name: &str) -> Option<String> {
        None
    }

    /// A file's version for an approval, where some edits should not count as a change.
    fn approved_version(&self, _path: &str, _bytes: &[u8]) -> Option<String> {
        None
    }

    /// The lock that the convention's own tool takes to write this file.
    fn lock_for(&self, _snapshot: &Snapshot, _path: &str) -> Option<ToolLock> {
        None
    }

    /// Whatever its items depend on outside the index, so that a change of it is noticed.
    fn surroundings(&self, _snapshot: &Snapshot) -> Vec<String> {
        Vec::new()
    }

    /// The paths that `surroundings` looks for, so that they are watched too.
    fn sought(&self, _snapshot: &Snapshot) -> Vec<String> {
        Vec::new()
    }

    /// Prepares one of its documents for being shown.
    fn arrange(&self, _path: &str, _document: &mut Document) {}
}

#[derive(Clone, Copy)]
pub(crate) struct Claim {
    pub role: Role,
    pub needs_content: bool,
}

pub(crate) struct Source<'a> {
    pub path: &'a str,
    pub role: Role,
    /// Empty if the file cannot be read, which is reported by itself.
    pub bytes: &'a [u8],
    /// Where it points, if it is a symlink.
    pub link: Option<&'a str>,
}

#[derive(Default)]
pub(crate) struct Reading {
    pub title: Option<String>,
    pub fault: Option<Diagnostic>,
    /// A folder with such a file is a project, and a failure to open it is a finding.
    pub is_state: bool,
    /// Its path or its link said all, so a failure to open it does not matter.
    pub ignores_content: bool,
    pub is_searched: bool,
    pub mentions: Vec<Id>,
    pub facts: Vec<Stored>,
}

/// A folder that exists while the lock is held.
#[derive(PartialEq)]
pub(crate) struct ToolLock {
    pub path: PathBuf,
    /// When a silent holder counts as gone.
    pub stale: Duration,
    /// With this, it is a file instead.
    pub content: Option<String>,
}

impl Claim {
    pub fn to_read(role: Role) -> Self {
        Self { role, needs_content: true }
    }

    pub fn to_list(role: Role) -> Self {
        Self { role, needs_content: false }
    }
}

impl Reading {
    pub fn state(facts: &impl Facts) -> Self {
        Self { is_state: true, facts: vec![Stored::new(facts)], ..Self::default() }
    }

    pub fn state_or_fault(facts: std::result::Result<impl Facts, Diagnostic>) -> Self {
        let broken = |fault| Self { is_state: true, fault: Some(fault), ..Self::default() };
        facts.map_or_else(broken, |facts| Self::state(&facts))
    }

    /// With more facts, which can be decoded without the others.
    pub fn and(mut self, facts: Option<&impl Facts>) -> Self {
        self.facts.extend(facts.map(Stored::new));
        self
    }

    pub fn titled(self, title: Option<String>) -> Self {
        Self { title, ..self }
    }

    /// Search finds it, unless nothing of it could be read.
    pub fn searched(self) -> Self {
        Self { is_searched: !self.facts.is_empty() || self.fault.is_none(), ..self }
    }

    /// With the document's first fault, and the IDs that it names.
    pub fn of(self, document: &Document) -> Self {
        Self { fault: document.diagnostics.first().cloned(), mentions: document.mentions(), ..self }
    }
}
