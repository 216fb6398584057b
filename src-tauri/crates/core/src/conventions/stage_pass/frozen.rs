//! The plan's versions as they were when they were frozen.

use baton_formats::id::Kind;
use baton_formats::markdown::Document;
use baton_formats::plan::Plan;
use baton_store::git::history::{History, Revision};

use crate::base::paths;

use crate::conventions::stage_pass::layout;
use crate::model::role::Role;

use crate::workspace::project::Project;

/// Each plan version that has been frozen, with the content of its first commit that had a date.
pub(crate) fn frozen_plans(project: &Project, history: &History) -> Vec<(String, Vec<u8>)> {
    let plans = history.paths_in(layout::PLANS).filter(|path| layout::role(path) == Role::Plan);
    let life = |path| {
        let revisions = history.of(path);
        let mut pairs = revisions.windows(2);
        let undone = pairs.rposition(|pair| is_undo(history, &pair[0], &pair[1]));
        (path, revisions[undone.map_or(0, |at| at + 2)..].to_vec())
    };
    let lives: Vec<_> = plans.map(life).collect();
    let contents = project.contents(lives.iter().flat_map(|(_, revisions)| revisions));
    let frozen = lives.iter().filter_map(|(path, revisions)| {
        let mut versions =
            revisions.iter().filter_map(|revision| contents.get(revision.file.after.as_ref()?));
        Some((
            (*path).to_owned(),
            versions.find(|bytes| Plan::of(&Document::read(bytes)).frozen_at.is_some())?.clone(),
        ))
    });
    frozen.collect()
}

/// Undoing a freeze is the one honest way for a version to go: all that the freeze did to the plans is
/// taken back, and nothing has been built on it.
fn is_undo(history: &History, freeze: &Revision, next: &Revision) -> bool {
    if freeze.file.before.is_some() || next.file.after.is_some() {
        return false;
    }
    let mut frozen =
        freeze.commit.files.iter().filter(|file| paths::is_within(&file.path, layout::PLANS));
    // The pointer goes back to what was on disk, which need not be what was committed.
    let is_taken_back =
        frozen.all(|file| next.commit.files.iter().any(|undone| undone.path == file.path));
    let version = layout::id_of(Kind::Plan, &freeze.file.path);
    let builds_on_it = |path: &str| match layout::role(path) {
        Role::Plan => layout::id_of(Kind::Plan, path) > version,
        role => role == Role::StagePlan,
    };
    let stood_then = |path: &str| {
        history
            .of(path)
            .iter()
            .rfind(|one| one.position < next.position)
            .is_some_and(|last| last.file.after.is_some())
    };
    let mut since =
        history.commits[freeze.position..next.position].iter().flat_map(|commit| &commit.files);
    is_taken_back
        && !since
            .any(|file| file.before.is_none() && builds_on_it(&file.path) && stood_then(&file.path))
}
