//! What git makes of particular paths, found without running `git status` and its filters.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use git2::{IndexEntryExtendedFlag, Status, StatusOptions, StatusShow};

use super::Repo;
use crate::Result;
use crate::paths::folders_above;

/// Files and folders, for asking quickly whether a path is among or below them.
pub(super) struct Scopes<'a>(BTreeSet<&'a str>);

impl<'a> Scopes<'a> {
    pub fn of(scopes: &'a [impl AsRef<str>]) -> Self {
        Self(scopes.iter().map(|scope| scope.as_ref().trim_end_matches('/')).collect())
    }

    pub fn hold(&self, path: &str) -> bool {
        folders_above(path).chain([path, "."]).any(|part| self.0.contains(part))
    }
}

impl Repo {
    /// Those of `paths` that git ignores. A tracked file is never ignored.
    pub fn ignored(&self, paths: &[&str]) -> BTreeSet<String> {
        if paths.is_empty() {
            return BTreeSet::new();
        }
        let natively = self.native().and_then(|repository| {
            let matching: Vec<_> = paths
                .iter()
                .filter(|path| {
                    repository.is_path_ignored(self.in_repository(path)).unwrap_or(false)
                })
                .collect();
            let index = if matching.is_empty() { None } else { Some(repository.index().ok()?) };
            let is_untracked = |path: &str| {
                index.as_ref().is_some_and(|index| {
                    index.get_path(Path::new(&self.in_repository(path)), 0).is_none()
                })
            };
            Some(
                matching
                    .into_iter()
                    .filter(|path| is_untracked(path))
                    .map(|path| (*path).to_owned())
                    .collect(),
            )
        });
        natively.unwrap_or_else(|| {
            // It fails when nothing is ignored.
            let listed =
                self.git(&["check-ignore", "-z", "--stdin"]).input(paths.join("\0")).list();
            listed.unwrap_or_default().into_iter().collect()
        })
    }

    /// Those of `paths` that are in the repository, but outside the sparse checkout.
    pub fn not_checked_out(&self, paths: &[&str]) -> BTreeSet<String> {
        if paths.is_empty() || !self.git_dir.join("info/sparse-checkout").exists() {
            return BTreeSet::new();
        }
        let natively = self.native().and_then(|repository| {
            let index = repository.index().ok()?;
            let skipped = index.iter().filter(|entry| {
                IndexEntryExtendedFlag::from_bits_truncate(entry.flags_extended).is_skip_worktree()
            });
            Some(
                skipped
                    .filter_map(|entry| self.in_project(&String::from_utf8_lossy(&entry.path)))
                    .collect(),
            )
        });
        let skipped: BTreeSet<String> = natively.unwrap_or_else(|| {
            let listed = self.git(&["ls-files", "-z", "-t"]).list().unwrap_or_default();
            listed.iter().filter_map(|entry| entry.strip_prefix("S ")).map(str::to_owned).collect()
        });
        let is_skipped = |path: &str| {
            let folder = format!("{}/", path.trim_end_matches('/'));
            skipped.contains(path)
                || skipped
                    .range(folder.clone()..)
                    .next()
                    .is_some_and(|first| first.starts_with(&folder))
        };
        paths.iter().filter(|path| is_skipped(path)).map(|path| (*path).to_owned()).collect()
    }

    /// The files at or below `scopes` that differ from the last commit: new, changed or deleted.
    pub fn uncommitted(&self, scopes: &[&str]) -> Result<BTreeSet<String>> {
        if scopes.is_empty() {
            return Ok(BTreeSet::new());
        }
        let natively = self.native().and_then(|repository| {
            let mut options = StatusOptions::new();
            options
                .include_untracked(true)
                .recurse_untracked_dirs(true)
                .exclude_submodules(true)
                .disable_pathspec_match(true);
            let staged = self.staged_in_a_large_index(scopes);
            if staged.is_some() {
                options.show(StatusShow::Workdir);
            }
            // Without any path, git2 looks at the whole repository.
            for scope in scopes.iter().filter(|scope| **scope != ".") {
                options.pathspec(self.in_repository(scope));
            }
            let statuses = repository.statuses(Some(&mut options)).ok()?;
            let changed = statuses
                .iter()
                .filter(|entry| entry.status() != Status::CURRENT && !entry.status().is_ignored());
            let is_only_touched = |entry: &git2::StatusEntry| {
                let committed =
                    entry.index_to_workdir().filter(|_| entry.status() == Status::WT_MODIFIED);
                let pointer =
                    committed.and_then(|delta| repository.find_blob(delta.old_file().id()).ok());
                let path = entry.path().ok().and_then(|path| self.in_project(path));
                pointer.zip(path).is_some_and(|(pointer, path)| {
                    self.matches_lfs_pointer(&path, pointer.content())
                })
            };
            let changed = changed.filter(|entry| !is_only_touched(entry));
            let changed = changed.filter_map(|entry| self.in_project(entry.path().ok()?));
            Some(changed.chain(staged.into_iter().flatten()).collect())
        });
        let mut paths = natively.map_or_else(|| self.uncommitted_by_plumbing(scopes), Ok)?;
        // git2 takes a file outside the sparse checkout for deleted. A folder is a nested repository.
        let absent: Vec<_> =
            paths.iter().filter(|path| !self.folder.exists(path)).map(String::as_str).collect();
        let skipped = self.not_checked_out(&absent);
        paths.retain(|path| !skipped.contains(path) && !path.ends_with('/'));
        Ok(paths)
    }

    /// Git2 would read every tree below the scopes, and keep them all in memory. Git skips those that
    /// its index knows to be unchanged. `None` where starting it would cost more, or fails.
    fn staged_in_a_large_index(&self, scopes: &[&str]) -> Option<Vec<String>> {
        const LARGE: u64 = 500_000;
        let is_large = self.git_dir.join("index").metadata().is_ok_and(|index| index.len() > LARGE);
        let diff = [
            "diff-index",
            "--cached",
            "--name-only",
            "--no-renames",
            "--relative",
            "--ignore-submodules",
            "-z",
            "HEAD",
        ];
        let mut staged = is_large.then(|| self.git(&diff).about(scopes).list().ok())??;
        let scopes = Scopes::of(scopes);
        staged.retain(|path| scopes.hold(path));
        Some(staged)
    }

    fn uncommitted_by_plumbing(&self, scopes: &[&str]) -> Result<BTreeSet<String>> {
        let listed = self
            .git(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"])
            .about(scopes)
            .list()?;
        let tree =
            self.git(&["ls-tree", "-r", "-z", "HEAD"]).about(scopes).list().unwrap_or_default();
        let committed: BTreeMap<_, _> = tree
            .iter()
            .filter_map(|entry| {
                let (about, path) = entry.split_once('\t')?;
                Some((path, about.rsplit(' ').next()?))
            })
            .collect();
        let (present, gone): (Vec<&str>, Vec<&str>) = committed.keys().partition(|path| {
            self.folder.size_and_time(path).is_some()
                && !path.contains('\n')
                && !self.folder.is_folder(path)
        });
        let hashing = self.git(&["hash-object", "--no-filters", "--stdin-paths"]);
        let from_top: String = present.iter().map(|path| self.in_repository(path) + "\n").collect();
        let on_disk = hashing.input(from_top).run()?;
        let mut differing: Vec<_> = present
            .into_iter()
            .zip(on_disk.lines())
            .filter(|(path, blob)| committed[path] != *blob)
            .map(|(path, _)| path)
            .collect();
        // Git would change the line ends, or put a pointer in the file's place.
        let blobs =
            self.blobs(&Vec::from_iter(differing.iter().map(|path| committed[path])), 1 << 24)?;
        differing.retain(|path| {
            let is_converted = |old: &Vec<u8>| {
                self.folder
                    .read(path, 1 << 25)
                    .ok()
                    .flatten()
                    .is_some_and(|now| without_returns(&now).eq(old.iter()))
            };
            !blobs
                .get(committed[path])
                .is_some_and(|old| self.matches_lfs_pointer(path, old) || is_converted(old))
        });
        let new = listed.iter().map(String::as_str).filter(|path| !committed.contains_key(path));
        let gone = gone.into_iter().filter(|path| !self.folder.is_folder(path));
        let scopes = Scopes::of(scopes);
        Ok(new
            .chain(gone)
            .chain(differing)
            .filter(|path| scopes.hold(path))
            .map(str::to_owned)
            .collect())
    }

    pub(crate) fn in_repository(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }

    pub fn in_project(&self, path: &str) -> Option<String> {
        path.strip_prefix(&self.prefix).map(str::to_owned)
    }
}

fn without_returns(bytes: &[u8]) -> impl Iterator<Item = &u8> {
    bytes.iter().filter(|byte| **byte != b'\r')
}
