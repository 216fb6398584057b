//! A spec with the paths that it has been at.

use baton_store::git::history::{History, Revision};

use crate::contract::convention::Convention;
use crate::model::spec::Spec;

pub(super) struct Tracked {
    pub spec: Spec,
    pub convention: &'static dyn Convention,
    /// The latest first.
    pub former_paths: Vec<String>,
    pub is_deleted: bool,
}

impl Tracked {
    /// The latest first.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.spec.path).chain(&self.former_paths).map(String::as_str)
    }

    /// The commits that gave it another content, the oldest first. A mere move is none of them.
    pub fn revisions<'a>(&self, history: &'a History) -> Vec<Revision<'a>> {
        let all = self.paths().flat_map(|path| history.of(path));
        let mut revisions: Vec<_> = all.filter(|revision| revision.file.after.is_some()).collect();
        revisions.sort_by_key(|revision| revision.position);
        revisions.dedup_by(|later, earlier| later.file.after == earlier.file.after);
        revisions
    }
}
