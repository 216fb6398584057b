//! The same project in the repository's other worktrees and branches.

use std::path::Path;

use super::{Git, Repo};
use crate::{Folder, Result};

#[derive(Debug, Clone)]
pub struct Worktree {
    /// The project's folder there.
    pub folder: Folder,
    pub branch: Option<String>,
}

impl Repo {
    pub fn other_worktrees(&self) -> Vec<Worktree> {
        if !self.common_dir.join("worktrees").exists() {
            return Vec::new();
        }
        let listing = self.ask(&["worktree", "list", "--porcelain", "-z"]).unwrap_or_default();
        let worktrees = listing.split("\0\0").filter_map(|entry| {
            let value = |key: &str| entry.split('\0').find_map(|line| line.strip_prefix(key));
            let folder = Folder::open(&Path::new(value("worktree ")?).join(&self.prefix)).ok()?;
            Some(Worktree { folder, branch: value("branch refs/heads/").map(str::to_owned) })
        });
        worktrees.filter(|worktree| worktree.folder.root() != self.folder.root()).collect()
    }

    /// The project's folder in the worktree that has this branch. A missing worktree is made at
    /// `place`, and a missing branch begins at this one's last commit.
    pub fn worktree_for(&self, branch: &str, place: &Path) -> Result<Folder> {
        let own =
            self.other_worktrees().into_iter().find(|one| one.branch.as_deref() == Some(branch));
        if let Some(worktree) = own {
            return Ok(worktree.folder);
        }
        let is_known = self.files_on_branch(branch)?.is_some();
        let (flags, start): (&[&str], _) =
            if is_known { (&[], branch) } else { (&["-b", branch], "HEAD") };
        // The flag lets it take the place of one whose folder was deleted.
        let args = [&["worktree", "add", "--quiet", "--force"], flags, &["--"]].concat();
        Git::new(self.folder.root(), &args).arg(place).arg(start).run()?;
        Folder::open(&place.join(&self.prefix))
    }

    /// The names in one of the project's folders, on the most recent branches that are not merged yet.
    pub fn names_on_other_branches(&self, folder: &str) -> Vec<String> {
        let args = [
            "for-each-ref",
            "--no-merged=HEAD",
            "--sort=-committerdate",
            "--count=30",
            "--format=%(objectname)",
            "refs/heads",
            "refs/remotes",
        ];
        self.ask(&args)
            .unwrap_or_default()
            .lines()
            .flat_map(|tip| self.names_in(tip, folder).unwrap_or_default())
            .collect()
    }

    pub(super) fn names_in(&self, commit: &str, folder: &str) -> Result<Vec<String>> {
        let paths = self
            .git(&["ls-tree", "--name-only", "-z", commit])
            .paths([format!("{folder}/")])
            .list()?;
        Ok(paths.iter().filter_map(|path| path.rsplit('/').next()).map(str::to_owned).collect())
    }
}
