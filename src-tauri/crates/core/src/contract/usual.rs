//! How an item is judged and moved where its evidence is a list of boxes.

use baton_formats::{Diagnostic, checklist};
use baton_store::change::{Change, Edit};

use crate::base::error::{Error, Result};
use crate::ledger::items::Items;
use crate::model::about::About;
use crate::model::check::{Badge, ItemCheck, Outcome, TaskBox, Tone};
use crate::model::column::{Column, Effect};
use crate::model::item::{Item, Tally};
use crate::model::problem::Problem;
use crate::model::requirement::Cited;
use crate::workspace::project::Project;
use crate::workspace::saving::Draft;

/// Some folders hold hundreds of files of evidence, which Search still finds.
pub(crate) const MOST_DOCUMENTS: usize = 40;

pub(crate) fn badges(about: &About, item: &Item) -> Vec<Badge> {
    let Tally { done, total } = item.tasks;
    let detail = about.progress(done, total);
    let badge = match item.open_tasks {
        _ if total == 0 || item.fault.is_some() || item.column == Column::Superseded => {
            return Vec::new();
        }
        0 => Badge::new(Tone::Ok, format!("{done} of {}", about.task.count(total))),
        _ => Badge::new(Tone::Plain, format!("{done} of {}", about.task.count(total))),
    };
    vec![badge.explained(Some(detail))]
}

/// Its open boxes and its unfinished dependencies stop a close.
pub(crate) fn close_checks(project: &Project, about: &About, item: &Item) -> Vec<ItemCheck> {
    let (items, snapshot, noun) = (Items::of(project), project.snapshot(), about.task);
    let mut checks = vec![match (item.tasks.total, item.open_tasks) {
        (0, _) => ItemCheck::new(
            Outcome::Unchecked,
            format!("No {} are listed, so there is nothing to check", noun.many),
        ),
        (_, 0) => {
            ItemCheck::new(Outcome::Passed, format!("None of its {} is still open", noun.many))
        }
        (total, open) => {
            let message = match (total, open) {
                (1, _) => format!("Its only {} is still open", noun.one),
                (_, 1) => format!("1 of its {} is still open", noun.count(total)),
                _ => format!("{open} of its {} are still open", noun.count(total)),
            };
            Problem::error(
                "tasks-open",
                item,
                message,
                "Tick what has been done, or send the work back to have the rest finished.",
            )
            .into()
        }
    }];
    let awaited = items.awaited_by(item).map(|other| {
        let message = format!("It depends on {}, which is not finished", other.full_name());
        ItemCheck::from(Problem::error("dependency-open", item, message, "Finish that work first."))
    });
    let before = checks.len();
    checks.extend(awaited);
    if checks.len() == before
        && !item.depends_on.is_empty()
        && item.depends_on.iter().all(|key| items.get(key).is_some())
    {
        checks.push(ItemCheck::new(Outcome::Passed, "Everything it depends on is finished"));
    }
    let children = items.all.iter().filter(|child| child.parent.as_ref() == Some(&item.key));
    checks.extend(children.filter(|child| child.is_outstanding()).map(|child| {
        let message = format!("One of its parts, {}, is not finished", child.full_name());
        ItemCheck::from(Problem::error("part-open", item, message, "Finish that part first."))
    }));
    let questions = item.questions.iter().filter_map(|path| snapshot.file(path));
    let doubts = (item.sent_back.iter().map(|note| {
        format!("It was sent back, and has not been changed or handed in since: {note}")
    }))
    .chain(
        (item.column == Column::UpNext)
            .then(|| format!("This {} was never started", about.item.one)),
    )
    .chain(questions.map(|file| format!("A question is still open: {}", file.title())));
    checks.extend(doubts.map(|text| ItemCheck::new(Outcome::Warning, text)));
    checks
}

pub(crate) fn effect(item: &Item, to: Column) -> Effect {
    use Column::*;
    match (item.column, to) {
        _ if item.fault.is_some() => {
            Effect::Refused("This card's file cannot be read. Open the card to see why.")
        }
        (Done, InProgress) if item.is_unreviewed => Effect::SendBack,
        (Done | Superseded, _) => Effect::Refused(
            "This card is closed. To continue the work, open the card and choose Reopen.",
        ),
        (_, Done) => Effect::Close,
        (UpNext | Other, InProgress) => Effect::Start,
        (_, InProgress) => Effect::SendBack,
        (_, Review) => Effect::Refused(
            "A card moves to this column automatically once all of its boxes are ticked.",
        ),
        (_, UpNext) => Effect::Refused("Baton cannot move a card back to the start."),
        (_, Superseded | Other) => {
            Effect::Refused("This column is only for cards that their author has set aside.")
        }
    }
}

/// A folder of tasks has nothing else to show that its work is built.
pub(crate) fn require_tasks(item: &Item) -> Option<Problem> {
    (item.tasks.total == 0).then(|| {
        let message = "It has no tasks yet, so there is nothing to show that it has been built";
        Problem::error(
            "tasks-missing",
            item,
            message,
            "Ask an agent to list its tasks and complete them first.",
        )
    })
}

pub(crate) fn hidden_tasks(item: &Item, path: &str, doubt: &Diagnostic) -> Problem {
    let message = format!("Its tasks may be miscounted: {}", doubt.cause);
    Problem::error("tasks-hidden", item, message, &doubt.remedy).at(path, doubt.line)
}

/// Has each box wait for those before it, unless it says what it waits for. A run of boxes that
/// are marked `is_parallel` starts together.
pub(crate) fn in_turn<'a>(
    boxes: impl Iterator<Item = &'a mut TaskBox>,
    is_parallel: impl Fn(&TaskBox) -> bool,
) {
    let (mut before, mut run, mut was_parallel) = (Vec::new(), Vec::new(), false);
    for one in boxes {
        let joins_run = was_parallel && is_parallel(one);
        if !joins_run && !run.is_empty() {
            before = std::mem::take(&mut run);
        }
        was_parallel = is_parallel(one);
        if one.waits_for.is_empty() {
            one.waits_for.clone_from(&before);
        }
        run.extend(one.id.clone().filter(|_| !one.is_optional));
    }
}

/// Most task lists cite no requirements at all, so a gap means something only where they cite many.
pub(crate) fn uncited(item: &Item, all: &[Cited]) -> Vec<Problem> {
    let others = Vec::from_iter(all.iter().filter(|one| one.boxes.is_empty()));
    let problem = |Cited { requirement, path, .. }: &&Cited| {
        let message = format!(
            "No task refers to {}, although most requirements have a task that does",
            requirement.id
        );
        let remedy = "Add a task for this requirement, or mention it in the task that covers it.";
        Problem::warning("requirement-uncited", item, message, remedy).at(path, requirement.line)
    };
    others.iter().filter(|_| others.len() * 2 <= all.len()).map(problem).collect()
}

/// For a step that the convention has no way to make.
pub(crate) fn unknown_step(item: &Item) -> Error {
    let message = format!("That kind of change cannot be recorded for {}.", item.id);
    Error::refused("no-such-step", message, "`baton item show KEY` shows its details.")
}

/// Changes the one character in a box of a Markdown file.
pub(crate) fn tick(project: &Project, path: &str, line: u32, is_ticked: bool) -> Result<Draft> {
    tick_with(checklist::set_tick, project, path, line, is_ticked)
}

pub(crate) fn tick_with(
    set_tick: impl Fn(&[u8], u32, bool) -> Result<Vec<u8>, Diagnostic>,
    project: &Project,
    path: &str,
    line: u32,
    is_ticked: bool,
) -> Result<Draft> {
    let before = project.read(path)?;
    let after = set_tick(&before, line, is_ticked).map_err(|fault| {
        let message = format!("Line {line} of {path} cannot be ticked: {}.", fault.cause);
        Error::failed("no-box", message, fault.remedy)
    })?;
    let edits = vec![Edit::new(path, Some(before), Some(after))];
    Ok(Change { edits, ..Change::default() }.into())
}
