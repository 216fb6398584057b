//! Which commit gave which file which content. Each commit is asked about once, and then cached.

mod commits;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash as _, Hasher};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Repo;
use super::carrier::repeats::{may_repeat, without_repeats};
use crate::index::{Cache, sealed, unsealed};
use crate::{Hash, Result};

const CACHE: &str = "history-2";

#[derive(Debug, Clone, Default)]
pub struct History {
    pub head: Option<String>,
    /// Those that change a file of the project, parents before children.
    pub commits: Vec<Arc<Commit>>,
    /// The start of the history is missing, so it cannot show that nothing was changed.
    pub is_shallow: bool,
    /// Every change, by its path and then its commit.
    by_path: Vec<Place>,
    /// Those that do not count too.
    known: Vec<Arc<Commit>>,
    has_forgotten: bool,
}

/// A commit's position, and a file's place in that commit.
type Place = (u32, u32);

/// How far a history went at one time.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    commits: usize,
    digest: u64,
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
        let is_shallow = repo.is_shallow();
        // Where a shallow history ends, a commit seems to add every file. That must not be kept.
        let mut cache = Cache::open(caches.filter(|_| !is_shallow), &repo.folder, CACHE);
        let version = version_for(repo, paths);
        let cached = || {
            let mut known = Vec::new();
            cache.for_each(&version, |bytes| known.extend(unsealed(bytes).map(Arc::new)));
            known
        };
        let earlier = earlier.filter(|earlier| !earlier.is_shallow);
        let mut known = earlier.map_or_else(cached, |earlier| earlier.known.clone());
        let listing = repo
            .git(&["rev-list", "--date-order", "--reverse", &head, "--"])
            .without_replacements()
            .run()?;
        let mut by_id: HashMap<_, _> = known.iter().map(|one| (one.id.as_str(), one)).collect();
        let unknown: Vec<_> = listing.lines().filter(|id| !by_id.contains_key(id)).collect();
        let fresh = read_and_keep(repo, &unknown, paths, &mut cache)?;
        by_id.extend(fresh.iter().map(|one| (one.id.as_str(), one)));

        let commits = listing.lines().filter_map(|id| by_id.get(id)).filter(|one| one.counts());
        let commits = without_repeats(commits.map(|commit| Arc::clone(commit)).collect());
        let places = commits.iter().zip(0..).flat_map(|(commit, position)| {
            commit.files.iter().zip(0..).map(move |(file, at)| (file.path.as_str(), (position, at)))
        });
        let mut places = Vec::from_iter(places);
        places.sort_unstable();
        let by_path = places.iter().map(|(_, place)| *place).collect();
        known.extend(fresh);
        Ok(Self { head: Some(head), commits, is_shallow, by_path, known, has_forgotten: false })
    }

    /// Adds the commits that have been made on top of it. After anything else, such as a merge or a
    /// reset, it answers `false` and stays as it is.
    pub fn extend(&mut self, repo: &Repo, paths: &[&str], caches: Option<&Path>) -> Result<bool> {
        const MOST: usize = 100;
        if self.is_shallow || may_repeat(&self.commits) {
            return Ok(false);
        }
        let Some((old, new)) = self.head.as_ref().zip(repo.head().commit) else { return Ok(false) };
        let limit = format!("--max-count={MOST}");
        let listing = repo
            .git(&["rev-list", "--parents", &limit, &new, "--not", old, "--"])
            .without_replacements()
            .run();
        let (listing, mut ids, mut parent) =
            (listing.unwrap_or_default(), Vec::new(), old.as_str());
        for line in listing.lines().rev() {
            let Some((id, _)) = line.split_once(' ').filter(|(_, own)| *own == parent) else {
                return Ok(false);
            };
            ids.push(id);
            parent = id;
        }
        if parent != new {
            return Ok(false);
        }
        let fresh =
            read_and_keep(repo, &ids, paths, &mut Cache::open(caches, &repo.folder, CACHE))?;
        // Sorting all anew is quicker than fitting many changes in one by one.
        if may_repeat(&fresh) || fresh.iter().map(|one| one.files.len()).sum::<usize>() > 10 * MOST
        {
            return Ok(false);
        }
        for commit in fresh {
            self.known.push(Arc::clone(&commit));
            if commit.counts() {
                self.push(commit);
            }
        }
        self.head = Some(new);
        Ok(true)
    }

    fn push(&mut self, commit: Arc<Commit>) {
        let position = self.commits.len() as u32;
        self.commits.push(Arc::clone(&commit));
        for (file, place) in commit.files.iter().zip(0..) {
            let at = self.by_path.partition_point(|other| self.file_at(*other).path <= file.path);
            self.by_path.insert(at, (position, place));
        }
    }

    fn file_at(&self, (position, place): Place) -> &FileChange {
        &self.commits[position as usize].files[place as usize]
    }

    /// The changes from the first path that does not sort before `path`.
    fn from(&self, path: &str) -> &[Place] {
        &self.by_path[self.by_path.partition_point(|one| self.file_at(*one).path.as_str() < path)..]
    }

    pub fn mark(&self) -> Mark {
        self.mark_at(self.commits.len())
    }

    fn mark_at(&self, commits: usize) -> Mark {
        let mut hasher = DefaultHasher::new();
        self.commits.iter().take(commits).for_each(|commit| commit.id.hash(&mut hasher));
        // What is forgotten depends on later commits too.
        (self.has_forgotten || self.is_shallow).then_some(&self.head).hash(&mut hasher);
        Mark { commits, digest: hasher.finish() }
    }

    /// The commits that have been added since; `None` if anything else may have changed.
    pub fn since(&self, mark: Mark) -> Option<&[Arc<Commit>]> {
        self.commits.get(mark.commits..).filter(|_| mark == self.mark_at(mark.commits))
    }

    /// The oldest first.
    pub fn of(&self, path: &str) -> Vec<Revision<'_>> {
        let revisions = self.from(path).iter().map(|place| {
            let position = place.0 as usize;
            Revision { position, commit: &self.commits[position], file: self.file_at(*place) }
        });
        revisions.take_while(|revision| revision.file.path == path).collect()
    }

    /// Leaves out of `of` each file's life that one of these commits ended, as if its path had
    /// never been used. Another file may have had that path at the same time, on another branch.
    pub fn forget_lives_ended_by(&mut self, is_end: impl Fn(&Commit) -> bool) {
        self.forget_lives(|commit, _| is_end(commit));
    }

    /// Like `forget_lives_ended_by`, for only some of the files that a commit deletes.
    pub fn forget_lives(&mut self, is_end: impl Fn(&Commit, &FileChange) -> bool) {
        let file = |place: &Place| self.file_at(*place);
        let ends = |place: &Place| {
            file(place).after.is_none() && is_end(&self.commits[place.0 as usize], file(place))
        };
        let lives = self.by_path.chunk_by(|one, other| file(one).path == file(other).path);
        let kept = lives.flat_map(|life| {
            let mut revisions = life.to_vec();
            while let Some(mut at) = revisions.iter().position(ends) {
                let mut before = &file(&revisions.remove(at)).before;
                while let Some(earlier) = before
                    .as_ref()
                    .and(revisions[..at].iter().rposition(|one| file(one).after == *before))
                {
                    (before, at) = (&file(&revisions.remove(earlier)).before, earlier);
                }
            }
            revisions
        });
        (self.by_path, self.has_forgotten) = (kept.collect(), true);
    }

    /// Whether `forget_lives` has been called.
    pub fn has_forgotten(&self) -> bool {
        self.has_forgotten
    }

    /// Every path that ever was below `folder`.
    pub fn paths_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let start = format!("{folder}/");
        let path = |place: &Place| self.file_at(*place).path.as_str();
        let lives = self.from(&start).chunk_by(move |one, other| path(one) == path(other));
        lives.map(move |life| path(&life[0])).take_while(move |path| path.starts_with(&start))
    }
}

impl Commit {
    fn counts(&self) -> bool {
        !self.files.is_empty() || self.other_files > 0
    }
}

fn version_for(repo: &Repo, paths: &[&str]) -> String {
    Hash::of(format!("{}{paths:?}", repo.prefix).as_bytes()).0
}

/// In the order of `ids`.
fn read_and_keep(
    repo: &Repo,
    ids: &[&str],
    paths: &[&str],
    cache: &mut Cache,
) -> Result<Vec<Arc<Commit>>> {
    let (version, progress) =
        (version_for(repo, paths), repo.line.meter("Reading the history", ids.len()));
    let mut all = Vec::with_capacity(ids.len());
    // In rounds, so that a kill loses little.
    for round in ids.chunks(500 * rayon::current_num_threads()) {
        let share = round.len().div_ceil(rayon::current_num_threads()).max(50);
        let read = round.par_chunks(share).map(|ids| commits::describe(repo, ids, paths));
        let read = Vec::from_iter(read.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        let row = |commit: &Commit| Some((commit.id.clone(), version.clone(), sealed(commit)?));
        cache.save(&Vec::from_iter(read.iter().filter_map(row)));
        all.extend(read.into_iter().map(Arc::new));
        progress.add(round.len());
    }
    Ok(all)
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
