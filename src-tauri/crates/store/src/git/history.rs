//! Which commit gave which file which content. Each commit is asked about once, and then cached.
//!
//! It comes from plumbing, which reads every kind of repository and runs nothing that one names.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Repo;
use super::carrier::repeats::without_repeats;
use crate::index::Cache;
use crate::{Hash, Result};

#[derive(Debug, Default)]
pub struct History {
    pub head: Option<String>,
    /// Those that change a file of the project, parents before children.
    pub commits: Vec<Arc<Commit>>,
    /// The start of the history is missing, so it cannot show that nothing was changed.
    pub is_shallow: bool,
    /// For each path, its commits and its place in each.
    by_path: BTreeMap<String, Vec<(usize, usize)>>,
    known: HashMap<String, Arc<Commit>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Commit {
    pub id: String,
    /// Seconds since 1970.
    pub at: i64,
    pub author: String,
    pub subject: String,
    /// Of a merge, only the files that differ from every parent: an edit can hide there.
    pub files: Vec<FileChange>,
    /// How many of the project's files it changes outside the followed paths.
    pub other_files: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FileChange {
    pub path: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// One step in a file's life.
#[derive(Debug, Clone, Copy)]
pub struct Revision<'a> {
    /// The commit's place in `History::commits`.
    pub position: usize,
    pub commit: &'a Commit,
    pub file: &'a FileChange,
}

impl History {
    /// The history of `paths` on the current branch. `earlier` spares reading the cache again.
    pub fn load(
        repo: &Repo,
        paths: &[&str],
        caches: Option<&Path>,
        earlier: Option<&Self>,
    ) -> Result<Self> {
        let Some(head) = repo.head().commit else { return Ok(Self::default()) };
        let is_shallow = repo.common_dir.join("shallow").exists();
        // Where a shallow history ends, a commit seems to add every file. That must not be kept.
        let mut cache = Cache::open(caches.filter(|_| !is_shallow), &repo.folder, "history-1");
        let version = Hash::of(format!("{}{paths:?}", repo.prefix).as_bytes()).0;
        let decode = |(id, json): (String, Vec<u8>)| {
            Some((id, Arc::new(serde_json::from_slice(&json).ok()?)))
        };
        let mut known: HashMap<String, Arc<Commit>> =
            match earlier.filter(|earlier| !earlier.is_shallow) {
                Some(earlier) => earlier.known.clone(),
                None => cache.load(&version).into_iter().filter_map(decode).collect(),
            };
        let listing = repo.git(&["rev-list", "--date-order", "--reverse", &head, "--"]).run()?;
        let unknown: Vec<_> = listing.lines().filter(|id| !known.contains_key(*id)).collect();
        let progress = repo.line.meter("Reading the history", unknown.len());
        let described = unknown
            .par_chunks(500)
            .map(|commits| describe(repo, commits, paths).inspect(|_| progress.add(commits.len())));
        let fresh: Vec<_> = described.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let rows = fresh.iter().filter_map(|commit| {
            Some((commit.id.clone(), version.clone(), serde_json::to_vec(commit).ok()?))
        });
        cache.save(&rows.collect::<Vec<_>>());
        known.extend(fresh.into_iter().map(|commit| (commit.id.clone(), Arc::new(commit))));

        let commits: Vec<_> = listing
            .lines()
            .filter_map(|id| known.get(id))
            .filter(|commit| !commit.files.is_empty() || commit.other_files > 0)
            .cloned()
            .collect();
        let commits = without_repeats(commits);
        let mut by_path: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (position, commit) in commits.iter().enumerate() {
            commit.files.iter().enumerate().for_each(|(place, file)| {
                // Most files have one revision.
                by_path
                    .entry(file.path.clone())
                    .or_insert_with(|| Vec::with_capacity(1))
                    .push((position, place))
            });
        }
        Ok(Self { head: Some(head), commits, is_shallow, by_path, known })
    }

    /// The oldest first.
    pub fn of(&self, path: &str) -> Vec<Revision<'_>> {
        let revision = |(position, place): &(usize, usize)| {
            let commit = &self.commits[*position];
            Revision { position: *position, commit, file: &commit.files[*place] }
        };
        self.by_path.get(path).into_iter().flatten().map(revision).collect()
    }

    /// Leaves out of `of` each file's life that one of these commits ended, as if its path had
    /// never been used. Another file may have had that path at the same time, on another branch.
    pub fn forget_lives_ended_by(&mut self, is_end: impl Fn(&Commit) -> bool) {
        self.forget_lives(|commit, _| is_end(commit));
    }

    /// Like `forget_lives_ended_by`, for only some of the files that a commit deletes.
    pub fn forget_lives(&mut self, is_end: impl Fn(&Commit, &FileChange) -> bool) {
        let commits = &self.commits;
        let file = |(position, place): &(usize, usize)| &commits[*position].files[*place];
        self.by_path.retain(|_, revisions| {
            let ends = |revision: &(usize, usize)| {
                file(revision).after.is_none() && is_end(&commits[revision.0], file(revision))
            };
            while let Some(mut at) = revisions.iter().position(ends) {
                let mut before = &file(&revisions.remove(at)).before;
                while let Some(earlier) = before
                    .as_ref()
                    .and(revisions[..at].iter().rposition(|one| file(one).after == *before))
                {
                    (before, at) = (&file(&revisions.remove(earlier)).before, earlier);
                }
            }
            !revisions.is_empty()
        });
    }

    /// Every path that ever was below `folder`.
    pub fn paths_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.by_path
            .range(format!("{folder}/")..format!("{folder}0"))
            .map(|(path, _)| path.as_str())
    }
}

fn describe(repo: &Repo, commits: &[&str], paths: &[&str]) -> Result<Vec<Commit>> {
    if commits.is_empty() {
        return Ok(Vec::new());
    }
    let args = [
        "diff-tree",
        "--stdin",
        "--always",
        "--root",
        "-r",
        "-c",
        "--raw",
        "--no-renames",
        "--no-abbrev",
        "-z",
        "--encoding=UTF-8",
    ];
    let format = "--format=%x01%H%x01%at%x01%an%x01%s";
    // Git matches every entry of a tree against every path that it is given, which takes five times as long.
    let project = Some(".").filter(|_| !repo.prefix.is_empty());
    let is_followed = |path: &String| {
        paths
            .iter()
            .filter_map(|own| path.strip_prefix(own))
            .any(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let output =
        repo.git(&args).arg(format).paths(project).input(commits.join("\n") + "\n").run()?;
    let mut described: Vec<Commit> = Vec::new();
    let mut fields = output.split('\0').map(|field| field.trim_start_matches('\n'));
    while let Some(field) = fields.next() {
        if let ["", id, at, author, subject] = field.splitn(5, '\u{1}').collect::<Vec<_>>()[..] {
            let (id, author, subject) = (id.to_owned(), author.to_owned(), subject.to_owned());
            described.push(Commit {
                id,
                at: at.parse().unwrap_or(0),
                author,
                subject,
                files: Vec::new(),
                other_files: 0,
            });
        } else if field.starts_with(':') {
            // One colon for each parent; then a mode, and later a blob, for each parent and the result.
            let sides = field.bytes().take_while(|byte| *byte == b':').count() + 1;
            let blobs: Vec<_> = field
                .split(' ')
                .skip(sides)
                .take(sides)
                .map(|blob| {
                    Some(blob.to_owned()).filter(|_| blob.bytes().any(|digit| digit != b'0'))
                })
                .collect();
            if let (Some(commit), Some(path), [parents @ .., after]) = (
                described.last_mut(),
                fields.next().and_then(|path| repo.in_project(path)),
                &blobs[..],
            ) {
                if !is_followed(&path) {
                    commit.other_files += 1;
                    continue;
                }
                commit.files.push(FileChange {
                    path,
                    before: parents.iter().flatten().next().cloned(),
                    after: after.clone(),
                });
            }
        }
    }
    Ok(described)
}

impl Repo {
    /// Whom Baton made the last commit of this file for.
    pub fn last_actor(&self, path: &str) -> Option<String> {
        let log = self.git(&["log", "-1", "--format=%(trailers:key=Baton-Actor,valueonly)"]);
        Some(log.paths([path]).run().ok()?.trim().to_owned()).filter(|name| !name.is_empty())
    }

    /// Starting git would take longer than all else that a hook does.
    fn small_blob(&self, id: &str, limit: u64) -> Option<Vec<u8>> {
        let (repository, id) = (self.native()?, id.parse().ok()?);
        let (size, _) = repository.odb().ok()?.read_header(id).ok()?;
        (size as u64 <= limit).then(|| Some(repository.find_blob(id).ok()?.content().to_vec()))?
    }

    /// The content of each blob that is here and no larger than `limit`, in two calls for any number.
    pub fn blobs(&self, ids: &[&str], limit: u64) -> Result<HashMap<String, Vec<u8>>> {
        let size_in = |header: &str| header.split_once(" blob ")?.1.trim().parse::<u64>().ok();
        let mut blobs = HashMap::new();
        if ids.is_empty() {
            return Ok(blobs);
        }
        if let [id] = ids
            && let Some(bytes) = self.small_blob(id, limit)
        {
            return Ok([((*id).to_owned(), bytes)].into());
        }
        let headers =
            self.git(&["cat-file", "--batch-check"]).input(ids.join("\n") + "\n").run()?;
        let wanted: Vec<_> = ids
            .iter()
            .zip(headers.lines())
            .filter_map(|(id, header)| {
                Some((*id, size_in(header).filter(|size| *size <= limit)? as usize))
            })
            .collect();
        let output = self
            .git(&["cat-file", "--batch=-"])
            .input(wanted.iter().map(|(id, _)| format!("{id}\n")).collect::<String>())
            .bytes()?;
        let mut rest = output.as_slice();
        for (id, size) in wanted {
            // Each is "-\n", the content, and "\n".
            let Some((framed, after)) = rest.split_at_checked(size + 3) else { break };
            blobs.insert(id.to_owned(), framed[2..size + 2].to_vec());
            rest = after;
        }
        Ok(blobs)
    }
}
