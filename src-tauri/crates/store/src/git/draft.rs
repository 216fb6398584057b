//! Making trees and commits without the working tree or its index. No ref moves.

use tempfile::TempDir;

use super::commit::OPERATION_TRAILER;
use super::{Git, Repo};
use crate::{Error, Result};

/// What a path of the repository is to hold. A mode of zeros deletes it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Entry {
    pub mode: String,
    pub blob: String,
    pub path: String,
}

impl Entry {
    /// The later side of one record of a raw diff.
    pub fn listed(about: &str, path: &str) -> Option<Self> {
        let [_, mode, _, blob, _] = about.split(' ').collect::<Vec<_>>()[..] else { return None };
        Some(Self { mode: mode.to_owned(), blob: blob.to_owned(), path: path.to_owned() })
    }
}

pub(super) struct DraftTree<'a> {
    repo: &'a Repo,
    scratch: TempDir,
}

impl<'a> DraftTree<'a> {
    /// It begins as this tree or commit.
    pub fn of(repo: &'a Repo, start: &str) -> Result<Self> {
        let draft = Self {
            repo,
            scratch: tempfile::tempdir().map_err(Error::io("create", "a temporary folder"))?,
        };
        draft.git(&["read-tree", start]).run().map(|_| draft)
    }

    /// Makes these changes, and returns the tree as it is then.
    pub fn with(&self, entries: &[Entry]) -> Result<String> {
        let lines =
            entries.iter().map(|Entry { mode, blob, path }| format!("{mode} {blob}\t{path}\0"));
        self.git(&["update-index", "-z", "--index-info"]).input(String::from_iter(lines)).run()?;
        Ok(self.git(&["write-tree"]).run()?.trim().to_owned())
    }

    fn git(&self, args: &[&str]) -> Git {
        self.repo.at_top(args).env("GIT_INDEX_FILE", self.scratch.path().join("index"))
    }
}

impl Repo {
    /// An ordinary file of the project with this content.
    pub(super) fn entry_of(&self, path: &str, bytes: Vec<u8>) -> Result<Entry> {
        Ok(Entry {
            mode: "100644".to_owned(),
            blob: self.blob_of(bytes)?,
            path: self.in_repository(path),
        })
    }

    pub(super) fn blob_of(&self, bytes: Vec<u8>) -> Result<String> {
        Ok(self.git(&["hash-object", "-w", "--stdin"]).input(bytes).run()?.trim().to_owned())
    }

    /// The message of a commit that Baton makes.
    pub(super) fn own_message(&self, subject: &str) -> String {
        format!("{}\n\n{OPERATION_TRAILER}: {:016x}\n", self.prefixed(subject), fastrand::u64(..))
    }

    /// `author` is a name, an address and a time, where they are not the usual ones.
    pub(super) fn commit_of(
        &self,
        tree: &str,
        parents: &[&str],
        message: &str,
        author: Option<&[String; 3]>,
    ) -> Result<String> {
        let mut commit =
            parents.iter().fold(self.git(&["commit-tree", tree]), |git, id| git.arg("-p").arg(id));
        for (part, value) in ["NAME", "EMAIL", "DATE"].iter().zip(author.into_iter().flatten()) {
            commit = commit.env(&format!("GIT_AUTHOR_{part}"), value);
        }
        // Unlike `commit`, it does not heed that setting by itself.
        if self.signs_commits() {
            commit = commit.arg("-S");
        }
        Ok(commit.input(message).run()?.trim().to_owned())
    }

    pub(super) fn signs_commits(&self) -> bool {
        self.ask(&["config", "--type=bool", "commit.gpgSign"]).as_deref() == Some("true")
    }

    pub(super) fn at_top(&self, args: &[&str]) -> Git {
        self.git_in(&self.top(), args)
    }
}
