//! What is worth saying about a task. Backlog.md allows all of it, so it stays on the task's own page.

use baton_formats::words::count;

use super::criteria::{CRITERIA, DEFINITION_OF_DONE};
use super::items::Links;
use super::task::Task;

use crate::ledger::items::Items;
use crate::model::about::About;
use crate::model::check::{ItemCheck, Outcome};
use crate::model::item::{Item, Tally};
use crate::model::problem::Problem;
use crate::workspace::file::File;
use crate::workspace::project::Project;

/// A close in Baton has its reason on record, and needs no note.
pub(super) fn done_with_open_criteria(about: &About, item: &Item) -> Option<Problem> {
    let is_excused =
        item.acceptance.as_ref().is_some_and(|accepted| accepted.forced_because.is_some());
    (item.is_finished && item.open_tasks > 0 && !is_excused).then(|| {
        let message = format!(
            "It is marked as done with {} of {} not ticked",
            item.open_tasks,
            about.task.count(item.tasks.total)
        );
        Problem::warning(
            "done-with-open-criteria",
            item,
            message,
            "Tick the criteria that have been met, or send the task back.",
        )
    })
}

pub(super) fn uncounted_criteria(project: &Project, item: &Item) -> Option<Problem> {
    let document = project.document(&item.file);
    let boxes = CRITERIA.passed_over(&document.text);
    let (line, _) = *boxes.first()?;
    let how_many =
        if boxes.len() == 1 { "1 box".to_owned() } else { format!("{} boxes", boxes.len()) };
    let message = format!(
        "Backlog.md does not count {how_many} among this task's criteria, so Baton does not either"
    );
    let remedy = "Write each criterion without indentation as “- [ ] #1 Text”, with a lower-case x \
        for a tick. Put it between the two markers under the heading.";
    // An open one may be work that is left, so it stops a close.
    let problem = if boxes.iter().all(|(_, is_ticked)| *is_ticked) || item.is_closed() {
        Problem::warning
    } else {
        Problem::error
    };
    Some(problem("criterion-uncounted", item, message, remedy).at(&item.file, line))
}

pub(super) fn unknown_dependencies(project: &Project, about: &About, item: &Item) -> Vec<Problem> {
    let (snapshot, items) = (project.snapshot(), Items::of(project));
    let Some(task) = snapshot.file(&item.file).and_then(File::reading::<Task>) else {
        return Vec::new();
    };
    let links = Links::among(items.of_convention(about));
    let unknown = task.dependencies.iter().filter(|id| links.find(&id.value).is_none());
    let problems = unknown.map(|id| {
        let message = format!("It depends on {}, which is not on the board", id.value);
        let remedy = "That task may be a draft, archived or on another branch. If it no longer \
            exists, remove the dependency.";
        Problem::warning("dependency-unknown", item, message, remedy).at(&item.file, id.line)
    });
    problems.collect()
}

/// It is the same list on every task, and often has points that do not apply, so it stops no close.
pub(super) fn definition_of_done(project: &Project, item: &Item) -> Option<ItemCheck> {
    let document = project.document(&item.file);
    let Tally { done, total } = DEFINITION_OF_DONE.tally(&document.text);
    (total > 0).then(|| match total - done {
        0 => ItemCheck::new(Outcome::Passed, "Everything in its definition of done is ticked"),
        open => ItemCheck::new(
            Outcome::Warning,
            format!("Its definition of done has {}", count(open as usize, "unticked point")),
        ),
    })
}
