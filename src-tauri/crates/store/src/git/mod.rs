//! The repository around a project. git2 reads it, and the `git` program writes to it.
//!
//! git2 cannot open every repository, so each read falls back to plumbing that runs nothing the
//! repository names.

pub mod carrier;
pub mod claims;
pub mod code;
pub(crate) mod commit;
pub mod copy;
mod create;
mod draft;
mod elsewhere;
pub mod forks;
pub mod history;
mod large_files;
pub mod merge;
pub mod patches;
mod paths;
mod programs;
pub(crate) mod recovery;
pub mod remote;
mod revisions;
mod run;
mod trees;

use std::path::PathBuf;

use git2::Repository;

pub use create::{PastCommit, create, init};
pub use elsewhere::Worktree;
pub(crate) use run::Git;
pub use run::mishaps;

use crate::{Error, Folder, Hash, Obstacle, Result, Stamp};

#[derive(Debug, Clone)]
pub struct Repo {
    pub(crate) folder: Folder,
    pub(crate) git_dir: PathBuf,
    pub(crate) common_dir: PathBuf,
    /// The project's path in the repository: empty, or ending in `/`.
    pub(crate) prefix: String,
    pub line: remote::Line,
    /// Claims are won on the remote, and not in this clone.
    pub shares_claims: bool,
    /// What the project says of its shared claims.
    pub claims: claims::Settings,
    /// In a partial clone, git may fetch the files that it needs.
    pub may_fetch: bool,
    /// What the subjects of Baton's commits begin with, for a hook that demands that.
    pub subject_prefix: Option<String>,
    /// The name and the address of the commits' author, where that is not git's user.
    pub acting_for: Option<(String, String)>,
    /// It is Baton's copy of a branch.
    is_copy: bool,
    /// The settings that git is to take for empty.
    cleared: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Head {
    /// `None` when HEAD is detached.
    pub branch: Option<String>,
    /// `None` before the first commit.
    pub commit: Option<String>,
}

impl Repo {
    pub fn discover(folder: &Folder) -> Result<Self, Obstacle> {
        let natively = Repository::discover(folder.root()).ok().and_then(|repository| {
            let inside = Folder::open(repository.workdir()?).ok()?.relative(folder.root())?;
            let prefix = if inside.is_empty() { inside } else { inside + "/" };
            Some((repository.path().to_owned(), repository.commondir().to_owned(), prefix))
        });
        let (git_dir, common_dir, prefix) = natively.map_or_else(|| locate_with_git(folder), Ok)?;
        let is_copy = git_dir != common_dir && git_dir.join(copy::MARK).exists();
        Ok(Self {
            folder: folder.clone(),
            is_copy,
            // Nobody has agreed to the hooks of a branch that they never checked out.
            cleared: Vec::from_iter(is_copy.then(|| programs::HOOKS.to_owned())),
            git_dir,
            common_dir,
            prefix,
            line: remote::Line::default(),
            shares_claims: false,
            claims: claims::Settings::default(),
            may_fetch: false,
            subject_prefix: None,
            acting_for: None,
        })
    }

    /// Names the project's place, alike from each worktree of its repository.
    pub fn location(&self) -> String {
        let common = crate::canonical(&self.common_dir).unwrap_or_else(|_| self.common_dir.clone());
        format!("{}/{}", common.display(), self.prefix)
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    /// The working tree's own folder.
    pub fn top(&self) -> PathBuf {
        let depth = self.prefix.matches('/').count();
        self.folder.root().ancestors().nth(depth).unwrap_or(self.folder.root()).to_owned()
    }

    pub fn head(&self) -> Head {
        let natively = self.native().and_then(|repository| {
            let head = repository.find_reference("HEAD").ok()?;
            let branch = head.symbolic_target().ok()?.map(str::to_owned);
            Some((branch, repository.refname_to_id("HEAD").ok().map(|id| id.to_string())))
        });
        let (branch, commit) = natively.unwrap_or_else(|| {
            (
                self.ask(&["symbolic-ref", "--quiet", "HEAD"]),
                self.ask(&["rev-parse", "--quiet", "--verify", "HEAD"]),
            )
        });
        Head {
            branch: branch.map(|name| name.trim_start_matches("refs/heads/").to_owned()),
            commit,
        }
    }

    /// The name of the merge, rebase or the like that is under way.
    pub fn unfinished(&self) -> Option<&'static str> {
        const UNFINISHED: [(&str, &str); 5] = [
            ("MERGE_HEAD", "merge"),
            ("rebase-merge", "rebase"),
            ("rebase-apply", "rebase"),
            ("CHERRY_PICK_HEAD", "cherry-pick"),
            ("REVERT_HEAD", "revert"),
        ];
        // With reftable, these two are no files.
        let is_ref = |marker: &str| {
            ["CHERRY_PICK_HEAD", "REVERT_HEAD"].contains(&marker)
                && self.common_dir.join("reftable").exists()
                && self.commit_at(marker).is_some()
        };
        UNFINISHED
            .iter()
            .find(|(marker, _)| self.git_dir.join(marker).exists() || is_ref(marker))
            .map(|(_, what)| *what)
    }

    /// What would keep a commit from being made now.
    pub fn obstacle(&self) -> Option<Obstacle> {
        if let Some(what) = self.unfinished() {
            return Some(Obstacle::Unfinished(what));
        }
        // Some agents get a worktree that is on no branch, and its work is found all the same.
        if self.head().branch.is_none() && !self.is_linked() {
            return Some(Obstacle::DetachedHead);
        }
        let (old, identity) =
            rayon::join(|| too_old(&self.folder), || identity_obstacle(&self.folder));
        old.or(identity)
    }

    pub fn user_name(&self) -> Option<String> {
        self.author().map(|(name, _)| name)
    }

    /// The name and the address that a commit would get.
    pub fn author(&self) -> Option<(String, String)> {
        let ident = self.ask(&["var", "GIT_AUTHOR_IDENT"])?;
        let (name, email) = ident.rsplit_once('>')?.0.split_once(" <")?;
        Some((name.to_owned(), email.to_owned()))
    }

    /// Sets the name and address for this repository alone.
    pub fn set_identity(&self, name: &str, email: &str) -> Result<()> {
        self.git(&["config", "--local", "--", "user.name", name]).run()?;
        self.git(&["config", "--local", "--", "user.email", email]).run().map(drop)
    }

    /// Something small that this working tree alone has to remember.
    pub fn note(&self, name: &str) -> String {
        std::fs::read_to_string(self.git_dir.join("baton").join(name)).unwrap_or_default()
    }

    pub fn set_note(&self, name: &str, text: &str) -> Result<()> {
        let path = self.git_dir.join("baton").join(name);
        crate::folder::write_atomically(&path, text.as_bytes())
            .map_err(Error::io("write", path.display()))
    }

    pub(crate) fn git(&self, args: &[&str]) -> Git {
        self.git_in(self.folder.root(), args)
    }

    fn git_in(&self, folder: &std::path::Path, args: &[&str]) -> Git {
        let mut git = Git::clearing(&self.cleared, folder, args);
        if let Some((name, email)) = &self.acting_for {
            git = git.env("GIT_AUTHOR_NAME", name).env("GIT_AUTHOR_EMAIL", email);
        }
        if self.may_fetch { git.fetching_what_is_missing() } else { git }
    }

    pub fn is_still_there(&self) -> bool {
        self.git_dir.is_dir()
    }

    /// Differs whenever the repository's own settings do.
    pub fn settings_time(&self) -> Option<std::time::SystemTime> {
        std::fs::metadata(self.common_dir.join("config")).ok()?.modified().ok()
    }

    /// Differs whenever git's index does. `None` just after a change of that, when the next might not show.
    pub fn index_stamp(&self) -> Option<Hash> {
        Stamp::of_all([self.git_dir.join("index")], std::time::SystemTime::now())
    }

    /// Whether the start of its history is missing.
    pub fn is_shallow(&self) -> bool {
        self.common_dir.join("shallow").exists()
    }

    /// Whether earlier versions of its files may be missing, to be fetched on demand.
    pub fn is_partial(&self) -> bool {
        let packs =
            std::fs::read_dir(self.common_dir.join("objects/pack")).into_iter().flatten().flatten();
        packs
            .into_iter()
            .any(|pack| pack.path().extension().is_some_and(|ending| ending == "promisor"))
    }

    fn ask(&self, args: &[&str]) -> Option<String> {
        self.git(args).run().ok().map(|answer| answer.trim_end_matches('\n').to_owned())
    }

    pub(crate) fn native(&self) -> Option<Repository> {
        Repository::open(&self.git_dir).ok()
    }
}

/// Whether git could say who commits in `folder`, which need not be a repository yet.
pub fn identity_obstacle(folder: &Folder) -> Option<Obstacle> {
    // Left alone, git would make up an address from the machine's name.
    let strict = format!("user.useConfigOnly={}", std::env::var_os("EMAIL").is_none());
    ["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"].iter().find_map(|role| {
        match Git::new(folder.root(), &["-c", &strict, "var", role]).run() {
            Ok(_) => None,
            Err(Error::Obstacle(obstacle)) => Some(obstacle),
            Err(Error::Git { output, .. })
                if output.contains("identity unknown") || output.contains("empty ident") =>
            {
                Some(Obstacle::NoIdentity)
            }
            Err(error) => Some(Obstacle::RepositoryRefused(
                error.output().map_or_else(|| error.to_string(), str::to_owned),
            )),
        }
    })
}

fn too_old(folder: &Folder) -> Option<Obstacle> {
    const OLDEST: [u32; 2] = [2, 39];
    let said = Git::new(folder.root(), &["version"]).run().ok()?;
    let version = said.split_whitespace().nth(2)?;
    let mut numbers = version.split('.').map_while(|part| part.parse::<u32>().ok());
    ([numbers.next()?, numbers.next()?] < OLDEST)
        .then(|| Obstacle::RepositoryRefused(format!("{}{version}.", crate::error::TOO_OLD)))
}

fn locate_with_git(folder: &Folder) -> Result<(PathBuf, PathBuf, String), Obstacle> {
    let args =
        ["rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--show-prefix"];
    let answer = Git::new(folder.root(), &args).run().map_err(|error| match error {
        Error::Obstacle(obstacle) => obstacle,
        Error::Git { output, .. } if !output.contains("not a git repository") => {
            Obstacle::RepositoryRefused(output)
        }
        _ => Obstacle::NoRepository,
    })?;
    match answer.lines().collect::<Vec<_>>()[..] {
        [git_dir, common_dir, prefix] => Ok((git_dir.into(), common_dir.into(), prefix.to_owned())),
        _ => Err(Obstacle::NoRepository),
    }
}
