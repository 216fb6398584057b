//! Which closed passes have to be compared with the history again, since the last time.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use baton_formats::id::Id;
use baton_store::Hash;
use baton_store::git::Repo;
use baton_store::git::history::{History, Mark};

use super::Finding;
use super::closed::{Sorted, look_at};
use crate::base::error::Result;
use crate::conventions::stage_pass::layout::{self, ARTIFACTS, STAGE_PLANS};
use crate::conventions::stage_pass::work::Work;
use crate::workspace::lineage::{Difference, Earlier};
use crate::workspace::project::Project;

/// With more passes to look at than this, it is quicker to look at all.
const MOST_SINGLED_OUT: usize = 200;

pub(super) fn edited_after_close(
    project: &Project,
    work: &Work,
    repo: &Repo,
    history: &History,
) -> Result<Vec<Finding>> {
    let look = |ids: Option<&BTreeSet<Id>>, mut sorted: Sorted| match ids {
        Some(ids) if ids.is_empty() => Ok((Vec::new(), sorted)),
        Some(ids) if ids.len() <= MOST_SINGLED_OUT => {
            Ok((look_at(project, work, repo, history, Some(ids), &mut sorted)?, sorted))
        }
        _ => {
            let mut sorted = Sorted::default();
            Ok((look_at(project, work, repo, history, None, &mut sorted)?, sorted))
        }
    };
    let again = |mut sorted: Sorted, mut ids: BTreeSet<Id>| {
        ids.append(&mut sorted.doubtful);
        sorted.never_closed.retain(|id| !ids.contains(id));
        look(Some(&ids), sorted)
    };
    let from_cache = || -> Result<_> {
        let found = OnceLock::new();
        let key = state_of(work, history).filter(|_| !repo.is_partial());
        let mut cached = work.memo("closed").by_key(&[key], |_| {
            look(None, Sorted::default()).map(|(findings, sorted)| (found.set(findings), sorted).1)
        })?;
        let sorted = cached.pop().unwrap_or_default();
        match found.into_inner() {
            Some(findings) => Ok((findings, sorted)),
            None => again(sorted, BTreeSet::new()),
        }
    };
    let mut findings = Ok(Vec::new());
    work.updated(|earlier: Earlier<Option<(Sorted, Mark)>>| {
        let since = earlier.and_then(|(last, differences)| {
            let (sorted, mark) = last?;
            Some((reached(&sorted, mark, &differences, history)?, sorted))
        });
        let outcome = since.map_or_else(from_cache, |(ids, sorted)| again(sorted, ids));
        let next = outcome.as_ref().ok().map(|(_, sorted)| (sorted.clone(), history.mark()));
        findings = outcome.map(|(findings, _)| findings);
        next
    });
    findings
}

/// The passes that an edit or a commit has touched; `None` if the history has done more than grow.
fn reached(
    sorted: &Sorted,
    mark: Mark,
    differences: &[Difference],
    history: &History,
) -> Option<BTreeSet<Id>> {
    let committed = history.since(mark)?.iter().flat_map(|commit| &commit.files);
    let edited = differences.iter().filter_map(|one| layout::owner_of(&one.path));
    let edited = edited.filter(|id| !sorted.never_closed.contains(id));
    Some(committed.filter_map(|file| layout::owner_of(&file.path)).chain(edited).collect())
}

/// Names the history and all passes' files.
fn state_of(work: &Work, history: &History) -> Option<Hash> {
    let head = history.head.as_deref().filter(|_| !history.is_shallow)?;
    let files = [STAGE_PLANS, ARTIFACTS].into_iter().flat_map(|folder| work.below(folder));
    let versions = files.flat_map(|file| [file.path.as_str(), &file.entry.version.0]);
    Some(Hash::of(String::from_iter(versions.chain([head])).as_bytes()))
}
