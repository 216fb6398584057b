//! The team's remote: finding it, and moving commits to and from it.

pub mod askpass;
mod failure;
mod interaction;
mod supervision;

use std::path::Path;
use std::time::Duration;

pub use failure::Trouble;
pub use interaction::{Attendant, Line};
pub(super) use supervision::{End, Supervision};

use super::{Git, Repo};
use crate::{Error, Folder, Result};

/// A branch is shared under its own name, so that no sync can move another.
#[derive(Debug, Clone)]
pub struct Remote {
    pub name: String,
    pub address: String,
    pub branch: String,
}

impl Remote {
    /// Where the branch was on the remote when it was last seen.
    pub fn tracking_ref(&self) -> String {
        format!("refs/remotes/{}/{}", self.name, self.branch)
    }
}

impl Repo {
    /// The branch's own remote, or else `origin`, or else the only one.
    pub fn remote(&self) -> Option<Remote> {
        let branch = self.head().branch.unwrap_or_default();
        let names = self.ask(&["remote"])?;
        let names: Vec<_> = names.lines().filter(|name| !name.starts_with('-')).collect();
        let own = (names.len() > 1)
            .then(|| self.ask(&["config", &format!("branch.{branch}.remote")]))
            .flatten();
        let preferred =
            own.as_deref().into_iter().chain(["origin"]).find(|name| names.contains(name));
        let name = preferred.or(names.first().copied().filter(|_| names.len() == 1))?.to_owned();
        let address = self.ask(&["config", &format!("remote.{name}.url")])?;
        Some(Remote { name, address, branch })
    }

    pub fn require_remote(&self) -> Result<Remote> {
        self.remote().ok_or(Error::Remote { trouble: Trouble::NoRemote, output: String::new() })
    }

    /// Makes `address` the remote, once it has answered.
    pub fn connect(&self, address: &str) -> Result<()> {
        self.git(&["ls-remote", "--", address, "HEAD"]).supervised(&self.line).run_remote()?;
        match self.remote() {
            Some(old) if old.address == address => return Ok(()),
            Some(old) => self.git(&["remote", "set-url", "--", &old.name, address]).run()?,
            None => self.git(&["remote", "add", "--", "origin", address]).run()?,
        };
        super::claims::forget_remote(self)
    }

    /// The branch's commit on the remote; `None` if it is not there yet.
    pub fn fetch(&self, remote: &Remote) -> Result<Option<String>> {
        let refspec = format!("+refs/heads/{}:{}", remote.branch, remote.tracking_ref());
        match self.fetching(remote).arg(refspec).run_remote() {
            Err(Error::Remote { output, .. }) if output.contains("couldn't find remote ref") => {
                Ok(None)
            }
            other => other.map(|()| self.commit_at(&remote.tracking_ref())),
        }
    }

    pub fn push(&self, remote: &Remote, commit: &str) -> Result<()> {
        self.push_over(remote, commit, None).map(drop)
    }

    /// The branch may lose its commits only if it is still at `replaced`. Returns what the remote said.
    pub fn push_over(
        &self,
        remote: &Remote,
        commit: &str,
        replaced: Option<&str>,
    ) -> Result<String> {
        // A hook may run a test suite without a word.
        let seconds = if self.hooks().iter().any(|name| name == "pre-push") { 600 } else { 60 };
        let refspec = format!("{commit}:refs/heads/{}", remote.branch);
        let push = self.git(&["push", "--progress", "--no-follow-tags", &remote.name, &refspec]);
        let lease =
            replaced.map(|old| format!("--force-with-lease=refs/heads/{}:{old}", remote.branch));
        let push = lease.iter().fold(push, Git::arg).supervised(&self.line);
        let said = push.silent_for(Duration::from_secs(seconds)).hear_remote()?;
        self.git(&["update-ref", &remote.tracking_ref(), commit]).run()?;
        let is_checked_out = self.head().branch.as_ref() == Some(&remote.branch);
        if is_checked_out
            && self.ask(&["config", &format!("branch.{}.remote", remote.branch)]).is_none()
        {
            // Only so that a plain `git pull` works too.
            self.ask(&["branch", &format!("--set-upstream-to={}", remote.tracking_ref())]);
        }
        Ok(said)
    }

    pub(super) fn fetching(&self, remote: &Remote) -> Git {
        let args = [
            "fetch",
            "--progress",
            "--no-write-fetch-head",
            "--no-tags",
            "--no-recurse-submodules",
            "--refmap=",
        ];
        self.git(&args).arg(&remote.name).fetching_what_is_missing().supervised(&self.line)
    }
}

/// Into a new or empty folder. A clone that fails or is cancelled leaves nothing behind.
pub fn clone(address: &str, path: &Path, line: &Line) -> Result<Folder> {
    let (is_new, path) =
        (!path.exists(), std::path::absolute(path).map_err(Error::io("find", path.display()))?);
    let clone = Git::new(Path::new("."), &["clone", "--progress", "--", address]).arg(&path);
    if let Err(error) = clone.supervised(line).silent_for(Duration::from_secs(60)).run_remote() {
        // Git tidies up after itself, unless it had to be killed.
        if is_new {
            let _ = std::fs::remove_dir_all(&path);
        }
        return Err(error);
    }
    let folder = Folder::open(&path)?;
    let repo = Repo::discover(&folder)?;
    // A server's default branch is often one that nobody has pushed.
    let branches =
        repo.ask(&["for-each-ref", "--format=%(refname:lstrip=3)", "refs/remotes/origin"]);
    let branches: Vec<_> = branches.iter().flat_map(|names| names.lines()).collect();
    let is_batons =
        |name: &str| name.starts_with(super::carrier::BRANCHES) || name == super::claims::BRANCH;
    let branch = branches
        .iter()
        .find(|name| **name == "main")
        .or(branches.iter().find(|name| !is_batons(name)));
    if let Some(branch) = branch.filter(|_| repo.head().commit.is_none()) {
        repo.git(&["switch", "--quiet", "--track", &format!("origin/{branch}")]).run()?;
    }
    Ok(folder)
}

/// An address as it may be shown: without the password or token in it.
pub fn without_secret(text: &str) -> String {
    let mut parts = text.split("://");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |shown, rest| {
        let host_end = rest.find(|c: char| c == '/' || c.is_whitespace()).unwrap_or(rest.len());
        let is_web = shown.ends_with("http") || shown.ends_with("https");
        let start = rest[..host_end].rfind('@').filter(|_| is_web).map_or(0, |at| at + 1);
        shown + "://" + &rest[start..]
    })
}
