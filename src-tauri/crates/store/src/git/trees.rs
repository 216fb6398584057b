//! Which files a commit, a branch or a folder holds.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::Repo;
use crate::Result;
use crate::Stamp;

impl Repo {
    /// The project's files on a local branch, each with its blob; `None` if there is no such branch.
    pub fn files_on_branch(&self, branch: &str) -> Result<Option<Vec<(String, String)>>> {
        let tip = self.ask(&["show-ref", "--verify", "--hash", &format!("refs/heads/{branch}")]);
        let in_project = |(path, blob): (String, String)| {
            (self.in_project(&path).unwrap_or(format!("/{path}")), blob)
        };
        tip.map(|tip| Ok(self.tree(&tip, "")?.into_iter().map(in_project).collect())).transpose()
    }

    /// The files on disk below a folder. What git ignores counts only if it ignores the whole folder.
    pub fn files_below(&self, folder: &str) -> Result<BTreeSet<String>> {
        let mut listing = self.git(&["ls-files", "-z", "--cached", "--others"]);
        if folder == "." || self.ignored(&[&format!("{folder}/")]).is_empty() {
            listing = listing.arg("--exclude-standard");
        }
        let listed = listing.paths([folder]).list()?;
        // Following links takes a call for each folder above a file, which most files can be spared.
        let exists = |path: &String| {
            Stamp::of_ordinary(&self.folder, path).is_some() || self.folder.exists(path)
        };
        Ok(listed.into_par_iter().filter(exists).collect())
    }

    /// The project's files that differ between a commit and the disk, new ones included.
    pub fn changed_since(&self, commit: Option<&str>) -> Result<BTreeSet<String>> {
        let mut changed = self.uncommitted(&["."])?;
        if let Some((then, now)) = commit.zip(self.head().commit).filter(|(then, now)| then != now)
        {
            let args = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", then, &now];
            changed.extend(self.git(&args).list()?.iter().filter_map(|path| self.in_project(path)));
        }
        Ok(changed)
    }

    /// Whether any file at or below `path` differs between a commit and HEAD.
    pub fn has_changed_since(&self, commit: &str, path: &str) -> bool {
        self.differ(commit, "HEAD", path)
    }

    /// Whether any file at or below `path` differs between two commits.
    pub fn differ(&self, one: &str, other: &str, path: &str) -> bool {
        let listing = self.git(&["diff-tree", "-r", "-z", "--name-only", one, other]);
        listing.paths([path]).list().is_ok_and(|changed| !changed.is_empty())
    }

    /// Each file at or below a path of the repository, with its blob.
    pub(super) fn tree(&self, commit: &str, below: &str) -> Result<Vec<(String, String)>> {
        let listing = self.git(&["ls-tree", "-r", "-z", "--full-tree", commit]);
        let entries = listing.paths(Some(below).filter(|below| !below.is_empty())).list()?;
        let file = |entry: &String| {
            let (about, path) = entry.split_once('\t')?;
            Some((path.to_owned(), about.rsplit(' ').next()?.to_owned()))
        };
        Ok(entries.iter().filter_map(file).collect())
    }
}
