//! Which closed passes have to be compared with the history again, since the last time.

use std::collections::BTreeSet;

use baton_formats::id::Id;
use baton_store::Hash;
use baton_store::git::Repo;
use baton_store::git::history::Mark;
use serde::{Deserialize, Serialize};

use super::Finding;
use super::closed::{Sorted, look_at};
use crate::base::error::Result;
use crate::conventions::stage_pass::layout;
use crate::conventions::stage_pass::work::Work;
use crate::workspace::lineage::{Difference, Earlier};
use crate::workspace::project::Project;

/// With more passes to look at than this, it is quicker to look at all.
const MOST_SINGLED_OUT: usize = 200;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Look {
    sorted: Sorted,
    head: Option<String>,
    mark: Mark,
}

pub(super) fn edited_after_close(
    project: &Project,
    work: &Work,
    repo: &Repo,
) -> Result<Vec<Finding>> {
    let mut findings = Ok(Vec::new());
    work.updated(|earlier: Earlier<Option<Look>>| {
        let outcome = match earlier {
            Some((Some(last), differences)) => look(project, work, repo, Some(last), &differences),
            _ => look_from_cache(project, work, repo),
        };
        let next = outcome.as_ref().ok().map(|(_, look)| look.clone());
        findings = outcome.map(|(findings, _)| findings);
        next
    });
    findings
}

/// The cached look counts only while the files of all passes that may be closed are as they were.
fn look_from_cache(project: &Project, work: &Work, repo: &Repo) -> Result<(Vec<Finding>, Look)> {
    if repo.is_partial() || repo.is_shallow() {
        return look(project, work, repo, None, &[]);
    }
    let memo = work.memo("closed");
    let last =
        memo.get::<(Look, Hash)>().filter(|(last, then)| digest(work, &last.sorted) == *then);
    let last = last.map(|(last, _)| last);
    let (findings, now) = look(project, work, repo, last.clone(), &[])?;
    if last.as_ref() != Some(&now) {
        memo.put(&(&now, digest(work, &now.sorted)));
    }
    Ok((findings, now))
}

/// At the doubtful passes, and those that an edit or a commit has touched since `last`.
fn look(
    project: &Project,
    work: &Work,
    repo: &Repo,
    last: Option<Look>,
    differences: &[Difference],
) -> Result<(Vec<Finding>, Look)> {
    let due = |sorted: &Sorted| -> BTreeSet<Id> {
        let edited = differences.iter().filter_map(|one| layout::owner_of(&one.path));
        edited.filter(|id| sorted.may_be_closed(*id)).chain(sorted.doubtful.clone()).collect()
    };
    let is_current = |last: &&Look| {
        last.head == repo.head().commit && !repo.is_shallow() && due(&last.sorted).is_empty()
    };
    if let Some(last) = last.as_ref().filter(is_current) {
        return Ok((Vec::new(), last.clone()));
    }
    let history = project.history()?;
    let since = last.and_then(|Look { mut sorted, mark, .. }| {
        let mut ids = due(&sorted);
        let committed = history.since(mark)?.iter().flat_map(|commit| &commit.files);
        ids.extend(committed.filter_map(|file| layout::owner_of(&file.path)));
        sorted.doubtful.clear();
        sorted.never_closed.retain(|id| !ids.contains(id));
        (ids.len() <= MOST_SINGLED_OUT).then_some((Some(ids), sorted))
    });
    let (ids, mut sorted) = since.unwrap_or_default();
    let findings = match ids.as_ref().is_some_and(BTreeSet::is_empty) {
        true => Vec::new(),
        false => look_at(project, work, repo, &history, ids.as_ref(), &mut sorted)?,
    };
    Ok((findings, Look { sorted, head: history.head.clone(), mark: history.mark() }))
}

fn digest(work: &Work, sorted: &Sorted) -> Hash {
    let own =
        work.passes.iter().filter(|pass| sorted.may_be_closed(pass.id)).map(|pass| &pass.file);
    let folders =
        work.artifacts.iter().filter(|(id, _)| id.is_some_and(|id| sorted.may_be_closed(id)));
    let files = own.chain(folders.flat_map(|(_, files)| files));
    Hash::of_parts(files.flat_map(|file| [file.path.as_str(), &file.entry.version.0]))
}
