//! Whether a phase's verification is older than what it verified.

use std::collections::{BTreeSet, HashMap};

use baton_formats::gsd::{Report, covered_digest};
use baton_store::git::Repo;

use super::layout::PHASES;
use crate::workspace::file::File;
use crate::workspace::snapshot::Snapshot;

/// A checkout writes its files a moment apart.
const TOLERANCE_MS: i64 = 500;

/// For each file that has not changed since, the time of its last commit.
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
    let committed = snapshot.derived.get_or(|| Committed(committed(snapshot).unwrap_or_default()));
    let time = |file: &File| {
        committed.0.get(&file.path).map_or(file.modified().as_millisecond(), |at| at * 1000)
    };
    summaries.any(|summary| time(summary) > time(file) + TOLERANCE_MS)
}

fn committed(snapshot: &Snapshot) -> Option<HashMap<String, i64>> {
    let repo = Repo::discover(&snapshot.folder).ok()?;
    let mut times = snapshot
        .memo("gsd-times")
        .by_key(&[repo.head().commit], |_| repo.commit_times(PHASES))
        .ok()?
        .pop()?;
    let changed = repo.uncommitted(&[PHASES]).ok()?;
    times.retain(|path, _| !changed.contains(path));
    Some(times)
}
