//! A branch that is checked out nowhere, as files in the user's cache folder.
//!
//! The copy is a worktree that the repository does not know of. So it writes nothing there, and keeps
//! nobody from checking the branch out. Its HEAD is detached, and `deliver` moves the branch.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Repo;
use super::forks::Fork;
use super::remote::Remote;
use crate::change::Lock;
use crate::folder::write_atomically;
use crate::paths::with_slashes;
use crate::{Error, Folder, Hash, Result};

/// A file in the git folder of every copy. It names the commit and the files that are checked out.
pub(super) const MARK: &str = "baton-copy";

#[derive(Clone)]
pub struct BranchCopy {
    home: Repo,
    fork: Fork,
    place: PathBuf,
    /// What is checked out for looking. An empty path stands for the whole project.
    scopes: Vec<String>,
}

/// Keeps a copy's files as they are.
pub struct InUse(#[expect(dead_code, reason = "it is only held")] Lock);

impl BranchCopy {
    pub fn of(home: &Repo, caches: &Path, fork: &Fork, scopes: Vec<String>) -> Self {
        let place = all_in(home, caches).join(name_of(fork));
        Self { home: home.clone(), fork: fork.clone(), place, scopes }
    }

    /// Deletes the copies of branches that are not among `forks`, unless they are in use.
    pub fn keep_only(home: &Repo, caches: &Path, forks: &[Fork]) {
        let copies = fs::read_dir(all_in(home, caches)).into_iter().flatten().flatten();
        for copy in
            copies.filter(|copy| forks.iter().all(|fork| copy.file_name() != *name_of(fork)))
        {
            if let Ok(_locks) = locks_of(&copy.path(), Duration::ZERO) {
                let _ = fs::remove_dir_all(copy.path());
            }
        }
    }

    /// The project's folder in the copy, which may not have been made yet.
    pub fn folder(&self) -> Result<Folder> {
        Folder::open(&self.place.join("files").join(&self.home.prefix))
    }

    /// Brings it to where the branch is now. None of the repository's programs runs.
    pub fn catch_up(&self) -> Result<Folder> {
        if self.behind()?.is_some() {
            let is_new = !self.git_dir().join("index").exists();
            let patience = Duration::from_secs(if is_new { 60 } else { 0 });
            // Whoever holds a lock is writing or testing there, and catches up afterwards.
            if let Ok(_locks) = locks_of(&self.place, patience)
                && let Some(tip) = self.behind()?
            {
                self.create()?;
                let scopes = self.scopes.iter().map(|scope| self.pattern_for(scope));
                let patterns = String::from_iter(scopes) + ".gitignore\n.gitattributes\n";
                self.check_out(&self.repo()?.without_programs(), &tip, &patterns)?;
            }
        }
        self.folder()
    }

    /// Checks out all of the branch's files, as git would in a new worktree.
    pub fn fill(&self) -> Result<InUse> {
        self.catch_up()?;
        let [in_use, _writing] = locks_of(&self.place, Duration::from_secs(30))?;
        let repo = Repo { may_fetch: true, ..self.repo()? };
        self.check_out(&repo, &self.tip()?, "/*\n")?;
        Ok(InUse(in_use))
    }

    /// Puts the copy's new commits on the branch, unless that has moved. A fetched branch is pushed.
    pub fn deliver(&self) -> Result<()> {
        let (old, new) = (self.tip()?, self.repo()?.head().commit.unwrap_or_default());
        let branch = self.fork.branch.clone().unwrap_or_default();
        let is_checked_out = || {
            let others = self.home.other_worktrees().into_iter().map(|worktree| worktree.branch);
            others.chain([self.home.head().branch]).flatten().any(|other| other == branch)
        };
        if self.home.is_being_rebased(&self.reference()) {
            return Err(crate::Obstacle::Unfinished("rebase of this work's branch").into());
        }
        if !self.home.leads_to(&old, &new) || is_checked_out() {
            return Err(Error::Changed { path: format!("The branch {branch}") });
        }
        match branch.split_once('/').filter(|_| self.fork.is_fetched) {
            Some((name, branch)) => {
                let (name, branch) = (name.to_owned(), branch.to_owned());
                self.home.push(&Remote { name, branch, address: String::new() }, &new)?;
            }
            None => drop(self.home.git(&["update-ref", &self.reference(), &new, &old]).run()?),
        }
        self.write(MARK, &self.mark(&new))
    }

    /// Fetches the branch, so that a write builds on what the agent has pushed meanwhile.
    pub fn fetch(&self) -> Result<()> {
        let branch = self.fork.branch.as_deref().filter(|_| self.fork.is_fetched);
        let Some((name, own)) = branch.and_then(|branch| branch.split_once('/')) else {
            return Ok(());
        };
        let remote =
            Remote { name: name.to_owned(), branch: own.to_owned(), address: String::new() };
        // A push would bring back a branch that has been deleted there.
        self.home.fetch(&remote)?.map(drop).ok_or_else(|| self.gone())
    }

    /// The branch's tip, unless the copy is there.
    fn behind(&self) -> Result<Option<String>> {
        let (tip, noted) = (self.tip()?, fs::read_to_string(self.git_dir().join(MARK)).ok());
        let head = self.repo().ok().and_then(|repo| repo.head().commit);
        Ok((noted != Some(self.mark(&tip)) || head.as_ref() != Some(&tip)).then_some(tip))
    }

    fn create(&self) -> Result<()> {
        let (git_dir, files) = (self.git_dir(), self.place.join("files"));
        let common = crate::canonical(&self.home.common_dir).map_err(Error::io("find", ".git"))?;
        // The copy holds the project, which other users may not be allowed to read.
        #[cfg(unix)]
        fs::set_permissions(&self.place, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .map_err(Error::io("protect", self.place.display()))?;
        self.write(MARK, "")?;
        self.write("commondir", &format!("{}\n", with_slashes(&common)))?;
        self.write("gitdir", &format!("{}\n", with_slashes(&files.join(".git"))))?;
        self.write("../files/.git", &format!("gitdir: {}\n", with_slashes(&git_dir)))?;
        // Only a git that was killed can have left it, since Baton's own locks are held.
        let _ = fs::remove_file(git_dir.join("index.lock"));
        if common.join("reftable").exists() {
            Folder::create(&git_dir.join("reftable"))?;
        }
        Folder::create(&files.join(&self.home.prefix))?;
        self.write("HEAD", &format!("{}\n", self.fork.tip))
    }

    fn check_out(&self, repo: &Repo, commit: &str, patterns: &str) -> Result<()> {
        self.write(MARK, "")?;
        self.write("info/sparse-checkout", patterns)?;
        let sparse =
            ["core.sparseCheckout=true", "core.sparseCheckoutCone=false", "index.sparse=false"];
        let read = ["read-tree", "--reset", "-u", "--no-recurse-submodules", commit];
        let args = Vec::from_iter(sparse.into_iter().flat_map(|one| ["-c", one]).chain(read));
        repo.git_in(&repo.top(), &args).run()?;
        Folder::create(repo.folder.root())?;
        // What a test has left would count as uncommitted work. What git ignores stays for the next run.
        repo.git_in(&repo.top(), &["clean", "--force", "-d", "--quiet"]).run()?;
        repo.git_in(&repo.top(), &["update-ref", "--no-deref", "HEAD", commit]).run()?;
        self.write(MARK, &self.mark(commit))
    }

    fn tip(&self) -> Result<String> {
        let name = self.reference();
        let natively =
            self.home.native().and_then(|repository| repository.refname_to_id(&name).ok());
        let tip = natively.map(|id| id.to_string()).or_else(|| self.home.commit_at(&name));
        tip.ok_or_else(|| self.gone())
    }

    fn gone(&self) -> Error {
        Error::Changed {
            path: format!("The branch {}", self.fork.branch.as_deref().unwrap_or_default()),
        }
    }

    fn reference(&self) -> String {
        let kind = if self.fork.is_fetched { "remotes" } else { "heads" };
        format!("refs/{kind}/{}", self.fork.branch.as_deref().unwrap_or_default())
    }

    fn pattern_for(&self, scope: &str) -> String {
        let escaped = |c: char| "\\*?[ ".contains(c).then_some('\\').into_iter().chain([c]);
        let ending = if scope.is_empty() { "*" } else { "" };
        format!(
            "/{}{ending}\n",
            String::from_iter(self.home.in_repository(scope).chars().flat_map(escaped))
        )
    }

    fn mark(&self, commit: &str) -> String {
        format!("{commit} {:?}", self.scopes)
    }

    fn repo(&self) -> Result<Repo> {
        let repo = Repo::discover(&self.folder()?)?;
        // A cache folder may lie inside some other repository, which must never be taken for the copy.
        if repo.is_copy { Ok(repo) } else { Err(crate::Obstacle::NoRepository.into()) }
    }

    fn git_dir(&self) -> PathBuf {
        self.place.join("git")
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.git_dir().join(name);
        write_atomically(&path, text.as_bytes()).map_err(Error::io("write", path.display()))
    }
}

fn all_in(home: &Repo, caches: &Path) -> PathBuf {
    caches.join("branches").join(Hash::of(home.location().as_bytes()).0)
}

fn name_of(fork: &Fork) -> String {
    Hash::of(format!("{:?}{}", fork.branch, fork.is_fetched).as_bytes()).0[..12].to_owned()
}

/// That of a test run, and that of a writer.
fn locks_of(place: &Path, patience: Duration) -> Result<[Lock; 2]> {
    Ok([
        Lock::at(&place.join("in-use"), patience)?,
        Lock::at(&place.join("git/baton/lock"), patience)?,
    ])
}
