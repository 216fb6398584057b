//! The lines of work that have left this one: other worktrees, and branches that are not merged yet.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::carrier::BRANCHES;
use super::{Repo, claims};
use crate::{Hash, Result, Stamp};

/// The files in a linked worktree's git folder that name its branch and its place.
pub(crate) const WORKTREE_FILES: [&str; 2] = ["HEAD", "gitdir"];

const TRUNKS: [&str; 4] = ["main", "master", "trunk", "develop"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fork {
    /// Such as `task-7` or `origin/task-7`. A worktree may be on none.
    pub branch: Option<String>,
    pub is_fetched: bool,
    /// The project's folder there, if it is checked out.
    pub worktree: Option<PathBuf>,
    pub tip: String,
    /// The last commit that it shares with this branch or a trunk.
    pub base: String,
}

/// What some commits did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Activity {
    /// Each file with when it was last changed, in seconds since 1970.
    pub files: BTreeMap<String, i64>,
    /// The blobs that each file has had, the newest first.
    pub versions: BTreeMap<String, Vec<Option<String>>>,
    /// The subject and time of each commit that Baton did not make.
    pub subjects: Vec<(String, i64)>,
}

impl Repo {
    /// Every other worktree, then up to `most` branches with a commit after `since`, the latest first.
    /// A trunk counts only where it is checked out, since sync is the way to it.
    pub fn forks(&self, since: i64, most: usize) -> Vec<Fork> {
        let format = "--format=%(objectname) %(committerdate:unix) %(refname)";
        let refs = ["for-each-ref", "--sort=-committerdate", format, "refs/heads", "refs/remotes"];
        let (listing, head) = (self.ask(&refs).unwrap_or_default(), self.head());
        let Some(ours) = head.commit else { return Vec::new() };
        let (trunks, mut branches): (Vec<_>, Vec<_>) =
            listing.lines().filter_map(Fork::listed).partition(|(fork, _)| fork.is_trunk());
        let trunks = Vec::from_iter(trunks.into_iter().map(|(fork, _)| fork.tip));
        let based = |fork: Fork| {
            let others = trunks.iter().filter(|_| !fork.is_trunk()).chain([&ours]);
            Some(Fork { base: self.base_of(&fork.tip, &Vec::from_iter(others))?, ..fork })
        };

        let worktrees = self.other_worktrees().into_iter().filter_map(|worktree| {
            // Git writes the index once it has checked everything out.
            let there = Self::discover(&worktree.folder).ok();
            let there = there.filter(|there| there.git_dir.join("index").exists());
            // Halfway through a rebase, the branch's tip says more than the files do.
            let tip = there.filter(|there| there.unfinished() != Some("rebase"))?.head().commit?;
            let (branch, worktree) = (worktree.branch, Some(worktree.folder.root().to_owned()));
            based(Fork { branch, is_fetched: false, worktree, tip, base: String::new() })
        });
        let worktrees = Vec::from_iter(worktrees);

        branches.retain(|(fork, at)| {
            *at >= since
                && fork.own_name() != head.branch.as_deref()
                && worktrees.iter().all(|other| other.branch != fork.branch)
        });
        let unmerged = branches.into_iter().filter_map(|(fork, _)| based(fork));
        let unmerged = Vec::from_iter(unmerged.filter(|fork| fork.base != fork.tip).take(2 * most));
        // Of a branch and its counterpart on a remote, the one that is ahead stands for both.
        let is_behind = |fork: &Fork| {
            let mut twins = worktrees.iter().chain(&unmerged).filter(|other| {
                other.own_name() == fork.own_name() && other.is_fetched != fork.is_fetched
            });
            twins.any(|other| match other.tip == fork.tip {
                true => fork.is_fetched,
                false => self.base_of(&fork.tip, &[&other.tip]).as_ref() == Some(&fork.tip),
            })
        };
        let branches = unmerged.iter().filter(|fork| !is_behind(fork)).take(most);
        worktrees.iter().chain(branches).cloned().collect()
    }

    /// Differs whenever `forks` may, and takes no look into any ref. `None` just after a change.
    pub fn forks_stamp(&self) -> Option<Hash> {
        let (now, common) = (SystemTime::now(), &self.common_dir);
        // Git replaces a ref by renaming, which shows in its folder's times.
        let mut paths =
            Vec::from_iter(["refs/heads", "refs/remotes"].map(|name| common.join(name)));
        let mut next = 0;
        while let Some(folder) = paths.get(next) {
            paths.extend(folders_in(folder));
            next += 1;
        }
        for git_dir in folders_in(&common.join("worktrees")).into_iter().chain([common.clone()]) {
            paths.extend(
                ["HEAD", "gitdir", "reftable", "rebase-merge"].map(|name| git_dir.join(name)),
            );
            // A worktree can be deleted without git's knowing, and has no index until it is whole.
            let link = std::fs::read_to_string(git_dir.join("gitdir")).ok();
            paths.extend(link.map(|link| git_dir.join(link.trim_end())));
            paths.extend((!git_dir.join("index").exists()).then_some(git_dir));
        }
        paths.push(common.join("packed-refs"));
        Stamp::of_all(paths, now)
    }

    /// Differs whenever a worktree comes, goes, or moves to another branch or folder.
    pub fn worktree_heads(&self) -> Vec<Option<Vec<u8>>> {
        let git_dirs = folders_in(&self.common_dir.join("worktrees")).into_iter();
        let files = git_dirs.flat_map(|git_dir| WORKTREE_FILES.map(|name| git_dir.join(name)));
        files.chain([self.common_dir.join("HEAD")]).map(|path| std::fs::read(path).ok()).collect()
    }

    /// Whether a worktree has paused in a rebase of this branch.
    pub(super) fn is_being_rebased(&self, reference: &str) -> bool {
        let git_dirs = folders_in(&self.common_dir.join("worktrees")).into_iter();
        let rebases = git_dirs
            .flat_map(|git_dir| ["rebase-merge", "rebase-apply"].map(|name| git_dir.join(name)));
        let mut names =
            rebases.filter_map(|rebase| std::fs::read_to_string(rebase.join("head-name")).ok());
        names.any(|name| name.trim_end() == reference)
    }

    /// Whether this is a worktree that `git worktree add` made.
    pub fn is_linked(&self) -> bool {
        self.git_dir != self.common_dir
    }

    /// The commits that lead from `base` to `tip`. One whose subject holds `passed_over` counts for nothing.
    pub fn activity(&self, base: &str, tip: &str, passed_over: &str) -> Result<Activity> {
        const MOST_COMMITS: usize = 2000;
        let mut activity = Activity::default();
        if base == tip {
            return Ok(activity);
        }
        let mut commits = self.log(&[tip, &format!("^{base}")], MOST_COMMITS)?;
        commits.retain(|one| one.parents.len() < 2 && !one.subject().contains(passed_over));
        let mut changes = self.changes_in(&Vec::from_iter(commits.iter().map(|one| &*one.id)))?;
        for commit in commits {
            for change in changes.remove(&commit.id).into_iter().flatten() {
                let moved_away = change.renamed_from.map(|path| (path, None));
                for (path, blob) in moved_away.into_iter().chain([(change.path, change.after)]) {
                    activity.versions.entry(path.clone()).or_default().push(blob);
                    let at = activity.files.entry(path).or_insert(commit.at);
                    *at = commit.at.max(*at);
                }
            }
            let subject = (!commit.is_batons()).then(|| (commit.subject().to_owned(), commit.at));
            activity.subjects.extend(subject);
        }
        Ok(activity)
    }

    /// Where `tip` left all of `others`.
    fn base_of(&self, tip: &str, others: &[&String]) -> Option<String> {
        let all = Vec::from_iter([tip].into_iter().chain(others.iter().map(|one| one.as_str())));
        let natively = self.native().and_then(|repository| {
            let ids: Option<Vec<_>> = all.iter().map(|id| id.parse().ok()).collect();
            Some(repository.merge_base_many(&ids?).ok()?.to_string())
        });
        natively.or_else(|| self.ask(&[&["merge-base"], &all[..]].concat()))
    }
}

impl Activity {
    /// Whether it has ever brought a file to where `other` leaves it, as a squash does.
    pub fn has_taken_over(&self, other: &Self, path: &str) -> bool {
        let last = other.versions.get(path).and_then(|all| all.first());
        self.versions.get(path).zip(last).is_some_and(|(own, last)| own.contains(last))
    }
}

impl Fork {
    pub fn is_trunk(&self) -> bool {
        self.own_name().is_some_and(|name| TRUNKS.contains(&name))
    }

    /// The branch's name without that of its remote.
    pub fn own_name(&self) -> Option<&str> {
        let branch = self.branch.as_deref()?;
        if self.is_fetched { branch.split_once('/').map(|(_, own)| own) } else { Some(branch) }
    }

    /// With the time of its tip, and without a base yet.
    fn listed(line: &str) -> Option<(Self, i64)> {
        let [tip, at, name] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { return None };
        if name.contains(&format!("/{BRANCHES}")) || name.ends_with(&format!("/{}", claims::BRANCH))
        {
            return None;
        }
        let fetched = name.strip_prefix("refs/remotes/").filter(|name| !name.ends_with("/HEAD"));
        let fork = Self {
            branch: Some(fetched.or(name.strip_prefix("refs/heads/"))?.to_owned()),
            is_fetched: fetched.is_some(),
            worktree: None,
            tip: tip.to_owned(),
            base: String::new(),
        };
        Some((fork, at.parse().ok()?))
    }
}

/// Whether a branch, local or on `origin`, is one that the others are merged into.
pub fn is_trunk(branch: &str) -> bool {
    TRUNKS.contains(&branch.strip_prefix("origin/").unwrap_or(branch))
}

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders.map(|entry| entry.path()).collect()
}
