//! Recent commits on all branches, with their messages and the files that they change.

use std::collections::{BTreeSet, HashMap};

use super::Repo;
use super::commit::OPERATION_TRAILER;
use super::forks::is_trunk;
use crate::Result;

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Branch {
    /// Such as `task-7` or `origin/task-7`.
    pub name: String,
    pub tip: String,
    /// The others are merged into it. From a linked worktree, that is also the main worktree's branch.
    pub is_trunk: bool,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Logged {
    pub id: String,
    pub parents: Vec<String>,
    /// Seconds since 1970.
    pub at: i64,
    pub author: String,
    pub message: String,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BlobChange {
    pub path: String,
    pub renamed_from: Option<String>,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Logged {
    pub fn subject(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }

    pub fn is_batons(&self) -> bool {
        self.message.lines().any(|line| line.starts_with(OPERATION_TRAILER))
    }
}

impl Repo {
    /// Local and fetched ones, the most recently active first.
    pub fn branches(&self) -> Vec<Branch> {
        let format = "--format=%(objectname) %(refname:lstrip=2)";
        let listing = self.ask(&[
            "for-each-ref",
            "--sort=-committerdate",
            format,
            "refs/heads",
            "refs/remotes",
        ]);
        let main = self
            .is_linked()
            .then(|| self.ask(&["symbolic-ref", "--short", "main-worktree/HEAD"]))
            .flatten();
        let branch = |line: &str| {
            let (tip, name) = line.split_once(' ').filter(|(_, name)| !name.ends_with("/HEAD"))?;
            let is_trunk = is_trunk(name) || main.as_deref() == Some(name);
            Some(Branch { name: name.to_owned(), tip: tip.to_owned(), is_trunk })
        };
        listing.unwrap_or_default().lines().filter_map(branch).collect()
    }

    /// Differs whenever a branch has moved or has been renamed.
    pub fn branch_tips(&self) -> Vec<(String, String)> {
        let natively = self.native().and_then(|repository| {
            let branches = repository.branches(None).ok()?.flatten();
            let tips = branches.filter_map(|(branch, _)| {
                let name = String::from_utf8_lossy(branch.name_bytes().ok()?).into_owned();
                Some((name, branch.get().target()?.to_string()))
            });
            Some(tips.collect())
        });
        natively.unwrap_or_else(|| {
            self.branches().into_iter().map(|branch| (branch.name, branch.tip)).collect()
        })
    }

    /// The newest `most` commits that lead to any of `tips`, children before parents.
    pub fn log(&self, tips: &[&str], most: usize) -> Result<Vec<Logged>> {
        let (limit, format) =
            (format!("--max-count={most}"), "--format=%x00%H%x01%P%x01%at%x01%an%x01%B");
        let args = ["rev-list", "--date-order", "--no-commit-header", &limit, format, "--stdin"];
        let listing = self.git(&args).input(tips.join("\n") + "\n").run()?;
        let logged = |entry: &str| {
            let [id, parents, at, author, message] =
                entry.splitn(5, '\u{1}').collect::<Vec<_>>()[..]
            else {
                return None;
            };
            Some(Logged {
                id: id.to_owned(),
                parents: parents.split_whitespace().map(str::to_owned).collect(),
                at: at.parse().unwrap_or(0),
                author: author.to_owned(),
                message: message.trim().to_owned(),
            })
        };
        Ok(listing.split('\0').filter_map(logged).collect())
    }

    /// By commit, the project's files that it changes. A merge changes those that it takes from neither side.
    pub fn changes_in(&self, commits: &[&str]) -> Result<HashMap<String, Vec<BlobChange>>> {
        let mut changes: HashMap<String, Vec<_>> = HashMap::new();
        if commits.is_empty() {
            return Ok(changes);
        }
        let args = [
            "diff-tree",
            "--stdin",
            "--root",
            "-r",
            "--raw",
            "-c",
            "--find-renames",
            "--no-abbrev",
            "-z",
        ];
        let output = self.git(&args).input(commits.join("\n") + "\n").run()?;
        let (mut fields, mut commit) = (output.split('\0'), "");
        while let Some(field) = fields.next() {
            let ([_, _, before, after, status] | [_, _, _, _, before, after, status]) =
                field.split(' ').collect::<Vec<_>>()[..]
            else {
                commit = field.trim();
                continue;
            };
            let renamed_from = (status.starts_with('R') && !field.starts_with("::"))
                .then(|| fields.next())
                .flatten();
            let blob = |id: &str| id.bytes().any(|digit| digit != b'0').then(|| id.to_owned());
            let change =
                fields.next().and_then(|path| self.in_project(path)).map(|path| BlobChange {
                    path,
                    renamed_from: renamed_from.and_then(|path| self.in_project(path)),
                    before: blob(before),
                    after: blob(after),
                });
            changes.entry(commit.to_owned()).or_default().extend(change);
        }
        Ok(changes)
    }

    /// The files that a sparse checkout leaves out, each with git's mode for it and its blob.
    pub fn left_out(&self) -> Result<Vec<[String; 3]>> {
        if !self.git_dir.join("info/sparse-checkout").exists() {
            return Ok(Vec::new());
        }
        let skipped = |entry: &String| {
            let (about, path) = entry.strip_prefix("S ")?.split_once('\t')?;
            let [mode, blob, _] = about.split(' ').collect::<Vec<_>>()[..] else { return None };
            Some([path, mode, blob].map(str::to_owned))
        };
        Ok(self
            .git(&["ls-files", "-z", "-t", "--stage"])
            .list()?
            .iter()
            .filter_map(skipped)
            .collect())
    }

    /// Reads blobs one at a time, from any thread.
    pub fn blob_reader(&self) -> impl Fn(&str) -> Option<Vec<u8>> + Sync {
        let repository = self.native().map(std::sync::Mutex::new);
        move |id| {
            let natively = repository.as_ref().and_then(|repository| {
                Some(repository.lock().ok()?.find_blob(id.parse().ok()?).ok()?.content().to_vec())
            });
            natively
                .or_else(|| self.git(&["cat-file", "blob", "--end-of-options", id]).bytes().ok())
        }
    }

    /// When each file in one of the project's folders was last committed, in seconds since 1970.
    pub fn commit_times(&self, folder: &str) -> Result<HashMap<String, i64>> {
        let log =
            ["log", "--format=%x01%ct", "--name-only", "--no-renames", "--no-show-signature", "-z"];
        let (mut times, mut at) = (HashMap::new(), 0);
        for field in self.git(&log).without_replacements().paths([folder]).run()?.split('\0') {
            match field.strip_prefix('\u{1}') {
                Some(time) => at = time.parse().unwrap_or_default(),
                None => times.extend(
                    self.in_project(field.trim_start_matches('\n'))
                        .filter(|path| !times.contains_key(path))
                        .map(|path| (path, at)),
                ),
            }
        }
        Ok(times)
    }

    /// The project's files in git's index.
    pub fn tracked(&self) -> Result<BTreeSet<String>> {
        Ok(self.git(&["ls-files", "-z", "--cached"]).list()?.into_iter().collect())
    }
}
