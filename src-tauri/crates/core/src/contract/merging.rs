//! A convention's part in a sync.

use baton_formats::merge::Sides;
use baton_store::change::Writer;
use baton_store::git::Repo;
use baton_store::git::merge::{Clash, Merge};

use crate::base::error::{Error, Result};
use crate::workspace::project::Project;

/// A file that both sides have changed.
pub(crate) struct Clashing<'a> {
    pub repo: &'a Repo,
    pub merge: &'a Merge,
    pub clash: &'a Clash,
    /// Within the project.
    pub path: &'a str,
    /// Unless a side has deleted it, or it is too large.
    pub sides: Option<Sides<'a>>,
}

/// Each step returns what to tell the person.
pub(crate) trait Reconciliation {
    /// Whether `before_merge` takes our file away from this path of the repository.
    fn moves(&self, repo: &Repo, path: &str) -> bool;

    fn before_merge(&self, project: &Project, repo: &Repo, writer: &Writer) -> Result<Vec<String>>;

    /// `sides` are the subjects of our commits, then of theirs.
    fn after_merge(
        &self,
        project: &Project,
        repo: &Repo,
        writer: &Writer,
        sides: &[Vec<String>; 2],
    ) -> Vec<String>;
}

pub(crate) fn require_clear(uncommitted: &[String], which: &str) -> Result<()> {
    if uncommitted.is_empty() {
        return Ok(());
    }
    let more = if uncommitted.len() > 5 { ", and more" } else { "" };
    let paths = uncommitted[..uncommitted.len().min(5)].join(", ");
    Err(Error::conflict(
        "uncommitted-work",
        format!("Someone is still working in this folder on files that {which}: {paths}{more}."),
        "Their work has not been changed. Sync again once it has been committed or closed.",
    ))
}
