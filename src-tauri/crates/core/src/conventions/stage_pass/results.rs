//! What the recount and the flow of items have found, for whoever shows it.

use baton_formats::verify::Recount;

use super::assembly::work_of;
use super::facts::Judged;
use super::flow::{self, FlowStep};
use super::{layout, recount};
use crate::model::check::Badge;
use crate::workspace::project::Project;

/// What was checked of each of a file's blocks. For a data file, of the blocks in its pass that are about it.
pub fn recounts(project: &Project, path: &str) -> Vec<Recount> {
    let work = work_of(project);
    let of = |path: &str| {
        recount::checked(&work, path, &project.document(path)).into_iter().map(|one| one.recount)
    };
    if !recount::is_data(path) {
        return of(path).collect();
    }
    let notes = work.artifacts.get(&layout::owner_of(path)).into_iter().flatten();
    let all = notes.filter(|file| recount::needs_data(file)).flat_map(|file| of(&file.path));
    all.filter(|recount| recount.path.as_deref() == Some(path)).collect()
}

/// How a file's evidence stands, as a card would say it.
pub fn badge(project: &Project, path: &str) -> Option<Badge> {
    let work = work_of(project);
    work.judged(work.file(path)?).as_ref().map(Judged::badge)
}

/// In the order of the passes.
pub fn steps(project: &Project) -> Vec<FlowStep> {
    Vec::clone(&flow::all(&work_of(project)))
}

/// Where one artifact's items came from, if from an earlier pass.
pub fn step_of(project: &Project, path: &str) -> Option<FlowStep> {
    let work = work_of(project);
    let has_inputs = flow::has_inputs(&work, work.pass_with(path)?);
    has_inputs.then(|| flow::all(&work))?.iter().find(|step| step.path == path).cloned()
}
