//! Where work is, if that is not the folder that is open.

use baton_store::git::forks::Fork;
use serde::Serialize;
use specta::Type;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Type)]
#[serde(rename = "WorkLocation")]
#[non_exhaustive]
pub struct Location {
    /// The branch, such as `task-7` or `origin/task-7`, or else the worktree's folder.
    pub name: String,
    pub branch: Option<String>,
    /// The project's folder there, if the branch is checked out.
    pub worktree: Option<String>,
    /// It is a remote's branch, so whatever is saved there is pushed.
    pub is_fetched: bool,
    #[serde(skip)]
    pub(crate) is_trunk: bool,
}

impl Location {
    pub(crate) fn of(fork: &Fork) -> Self {
        let worktree = fork.worktree.as_ref().map(|folder| folder.display().to_string());
        Self {
            name: fork.branch.clone().or_else(|| worktree.clone()).unwrap_or_default(),
            branch: fork.branch.clone(),
            is_fetched: fork.is_fetched,
            is_trunk: fork.is_trunk(),
            worktree,
        }
    }

    /// Such as "on the branch task-7".
    pub fn in_words(&self) -> String {
        match &self.branch {
            Some(branch) => format!("on the branch {branch}"),
            None => format!("in the worktree {}", self.name),
        }
    }
}
