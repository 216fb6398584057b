//! Questions about commits: which one a name means, and what lies between two.

use std::collections::{BTreeMap, BTreeSet};

use super::Repo;
use super::commit::OPERATION_TRAILER;
use crate::Result;

impl Repo {
    pub fn commit_at(&self, name: &str) -> Option<String> {
        self.ask(&["rev-parse", "--quiet", "--verify", name])
    }

    /// Like `commit_at`, for the full name of a ref, and usually without starting git.
    pub(super) fn target_of(&self, name: &str) -> Option<String> {
        match self.native() {
            Some(repository) => repository.refname_to_id(name).ok().map(|id| id.to_string()),
            None => self.commit_at(name),
        }
    }

    /// Whether a commit has this file of the project.
    pub fn has_file(&self, commit: &str, path: &str) -> bool {
        let path = self.in_repository(path);
        let natively = self.native().filter(|_| !self.is_partial()).and_then(|repository| {
            let tree = repository.find_commit(commit.parse().ok()?).ok()?.tree().ok()?;
            Some(tree.get_path(path.as_ref()).is_ok())
        });
        natively.unwrap_or_else(|| self.commit_at(&format!("{commit}:{path}")).is_some())
    }

    pub fn merge_base(&self, a: &str, b: &str) -> Option<String> {
        self.ask(&["merge-base", a, b])
    }

    /// How many commits `tip` has that `other` lacks, not counting merges.
    pub fn count_beyond(&self, tip: Option<&str>, other: Option<&str>) -> u32 {
        let count = self.beyond(&["rev-list", "--count", "--no-merges"], tip, other);
        count.and_then(|count| count.trim().parse().ok()).unwrap_or(0)
    }

    /// The subjects of those that Baton did not make.
    pub fn foreign_beyond(&self, tip: Option<&str>, other: Option<&str>) -> Vec<String> {
        let own = format!("--grep=^{OPERATION_TRAILER}: ");
        self.subjects(&["--invert-grep", &own], tip, other)
    }

    /// The newest commit that leads to `tip` and that Baton did not make.
    pub fn last_foreign(&self, tip: &str) -> Option<String> {
        let own = format!("--grep=^{OPERATION_TRAILER}: ");
        self.ask(&["rev-list", "--first-parent", "--max-count=1", "--invert-grep", &own, tip, "--"])
    }

    pub fn subjects_beyond(&self, tip: Option<&str>, other: Option<&str>) -> Vec<String> {
        self.subjects(&[], tip, other)
    }

    /// Every content that a file of the project has had between two commits.
    pub fn versions_between(&self, base: &str, tip: &str, path: &str) -> BTreeSet<String> {
        let commits = self.git(&["rev-list", &format!("{base}..{tip}")]).paths([path]).run();
        let blob = |commit: &str| self.commit_at(&format!("{commit}:{}", self.in_repository(path)));
        commits.unwrap_or_default().lines().filter_map(blob).collect()
    }

    /// The project's files in a commit, each with its blob.
    pub fn files_at(&self, commit: &str) -> Result<BTreeMap<String, String>> {
        let files = self.tree(commit, self.prefix.trim_end_matches('/'))?.into_iter();
        Ok(files.filter_map(|(path, blob)| Some((self.in_project(&path)?, blob))).collect())
    }

    /// Whether `merge` brought `commit` together with a side that had changed the file without knowing of it.
    pub fn settles_a_clash(&self, merge: &str, commit: &str, path: &str) -> bool {
        let parents = [1, 2].map(|number| self.commit_at(&format!("{merge}^{number}")));
        let [Some(one), Some(other)] = parents else { return false };
        let blob = |at: &str| self.commit_at(&format!("{at}:{}", self.in_repository(path)));
        let base = self.merge_base(&one, &other).and_then(|base| blob(&base));
        self.leads_to(commit, &one) != self.leads_to(commit, &other)
            && blob(&one) != base
            && blob(&other) != base
    }

    /// Whether `commit` is `later`, or in its history.
    pub fn leads_to(&self, commit: &str, later: &str) -> bool {
        self.ask(&["merge-base", "--is-ancestor", commit, later]).is_some()
    }

    /// The commit that a branch, a tag or the like names, and its time in seconds since 1970.
    pub fn commit_named(&self, name: &str) -> Option<(String, i64)> {
        let commit = format!("{name}^{{commit}}");
        let commit =
            self.ask(&["rev-parse", "--quiet", "--verify", "--end-of-options", &commit])?;
        let line = self.ask(&["rev-list", "--timestamp", "--max-count=1", &commit, "--"])?;
        Some((commit, line.split(' ').next()?.parse().ok()?))
    }

    /// Where the current branch stood before this time, in seconds since 1970. Work that was merged
    /// later had not arrived yet, whenever it was written.
    pub fn commit_before(&self, time: i64) -> Option<String> {
        let limit = format!("--min-age={}", (time - 1).max(0));
        let commit =
            self.ask(&["rev-list", "--first-parent", "--max-count=1", &limit, "HEAD", "--"]);
        commit.filter(|commit| !commit.is_empty())
    }

    /// The oldest commit of the current branch that this clone has, and its time.
    pub fn first_commit(&self) -> Option<(String, i64)> {
        self.commit_named(&self.ask(&[
            "rev-list",
            "--first-parent",
            "--max-parents=0",
            "HEAD",
            "--",
        ])?)
    }

    /// The old and the new path of each file of the project that one of these commits renamed.
    pub fn renames_in<'a>(
        &self,
        commits: impl IntoIterator<Item = &'a str>,
    ) -> Vec<(String, String)> {
        let input: String = commits.into_iter().flat_map(|commit| [commit, "\n"]).collect();
        if input.is_empty() {
            return Vec::new();
        }
        let renames = ["-M", "--diff-filter=R", "--name-status", "--no-commit-id"];
        let args = [&["diff-tree", "--stdin", "-r", "-z"], &renames[..]].concat();
        let fields = self.git(&args).input(input).list().unwrap_or_default();
        // Each is a score and two paths.
        let paths =
            |fields: &[String]| self.in_project(&fields[1]).zip(self.in_project(&fields[2]));
        fields.chunks_exact(3).filter_map(paths).collect()
    }

    /// The commits of HEAD's history that are not in that of `commit`, if git still has that.
    pub fn commits_after(&self, commit: &str) -> Option<BTreeSet<String>> {
        let (commit, _) = self.commit_named(commit)?;
        let listed = self.ask(&["rev-list", &format!("{commit}..HEAD"), "--"])?;
        Some(listed.lines().map(str::to_owned).collect())
    }

    fn subjects(&self, filter: &[&str], tip: Option<&str>, other: Option<&str>) -> Vec<String> {
        let args = [&["rev-list", "--no-commit-header", "--format=%s"], filter].concat();
        self.beyond(&args, tip, other).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    fn beyond(&self, args: &[&str], tip: Option<&str>, other: Option<&str>) -> Option<String> {
        let range =
            other.map_or(tip?.to_owned(), |other| format!("{other}..{}", tip.unwrap_or(other)));
        self.git(args).arg(range).arg("--").run().ok()
    }
}
