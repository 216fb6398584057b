//! Whether a phase's verification is older than what it verified.

use std::collections::{BTreeSet, HashMap};

use baton_formats::gsd::{FileKind, Report, covered_digest};
use baton_store::Hash;
use baton_store::git::Repo;

use super::layout::{self, PHASES};
use crate::workspace::file::File;
use crate::workspace::snapshot::Snapshot;

/// A checkout writes its files a moment apart.
const TOLERANCE_MS: i64 = 500;

/// For each file, the time of its last commit.
struct Committed(HashMap<String, i64>);

/// The files that any verification says it is about.
pub(super) fn covered(snapshot: &Snapshot) -> Vec<String> {
    let reports =
        snapshot.matching(|file| file.reading::<Report>().is_some_and(|own| own.covered.is_some()));
    let lists = reports.filter_map(|file| file.reading::<Report>()?.covered.as_ref());
    lists.flat_map(|(paths, _)| paths).filter_map(|path| baton_store::join("", path)).collect()
}

pub(super) fn is_stale<'a>(
    snapshot: &Snapshot,
    file: &File,
    report: &Report,
    mut summaries: impl Iterator<Item = &'a File>,
) -> bool {
    if let Some((paths, digest)) = &report.covered {
        let paths = BTreeSet::from_iter(paths.iter().map(|path| path.trim_start_matches("./")));
        return paths.is_empty()
            || covered_digest(paths.into_iter().map(|path| (path, snapshot.bytes_of(path))))
                != *digest;
    }
    let committed = snapshot.of_git(|| Committed(committed(snapshot).unwrap_or_default()));
    let changed = snapshot.uncommitted(is_timed, |repo| changed(snapshot, repo));
    let time = |file: &File| {
        let is_as_committed = changed.as_ref().is_some_and(|all| !all.contains(&file.path));
        let at = committed.0.get(&file.path).filter(|_| is_as_committed);
        at.map_or(file.modified().as_millisecond(), |at| at * 1000)
    };
    summaries.any(|summary| time(summary) > time(file) + TOLERANCE_MS)
}

fn is_timed(path: &str) -> bool {
    matches!(layout::kind_at(path), Some(FileKind::Summary | FileKind::Verification))
}

fn committed(snapshot: &Snapshot) -> Option<HashMap<String, i64>> {
    let (repo, memo) = (Repo::discover(&snapshot.folder).ok()?, snapshot.memo("gsd-times"));
    memo.by_key(&[repo.head().commit], |_| repo.commit_times(PHASES)).ok()?.pop()
}

/// The summaries and reports that differ from the last commit. Finding them takes as long as `git status`.
fn changed(snapshot: &Snapshot, repo: &Repo) -> baton_store::Result<BTreeSet<String>> {
    let own = snapshot.below(PHASES).iter().filter(|file| is_timed(&file.path));
    let versions = Hash::of_parts(own.flat_map(|file| [&*file.path, &file.entry.version.0]));
    let key = repo.index_stamp().map(|index| (repo.head().commit, index, versions));
    let found = snapshot.memo("gsd-changed").by_key(&[key], |_| repo.uncommitted(&[PHASES]))?;
    Ok(found.into_iter().flatten().collect())
}
