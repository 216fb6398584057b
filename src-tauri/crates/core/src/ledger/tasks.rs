//! Tasks, which bound what an agent may do.

use baton_formats::date::{When, seconds_in};
use baton_formats::record::{Guard, Record, Resource, Task};
use baton_formats::words::count;
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

pub use baton_formats::record::{Assignment, Stop, TaskStatus};

use crate::base::environment::{after, clock_time, end_of, local_time};
use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::ledger::records::{Ledger, whole_id};
use crate::ledger::resources;
use crate::ledger::transaction::Recorded;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Serialize, Type)]
pub struct TaskView {
    pub id: String,
    #[specta(type = String)]
    pub at: Timestamp,
    #[serde(flatten)]
    pub assignment: Assignment,
    pub status: TaskStatus,
    /// Why no further action begins.
    pub stopped_because: Option<String>,
    pub action_count: u32,
}

/// Those that have not ended come first, and of each kind the latest.
pub fn list(project: &Project) -> Result<Vec<TaskView>> {
    let (ledger, now) = (project.ledger()?, project.environment.now());
    let mut tasks: Vec<_> =
        ledger.tasks.values().map(|task| TaskView::of(&ledger, task, now)).collect();
    tasks.sort_by_key(|task| (ledger.task_ends.contains_key(&task.id), std::cmp::Reverse(task.at)));
    Ok(tasks)
}

pub fn show(project: &Project, id: &str) -> Result<TaskView> {
    find(&*project.ledger()?, id, project.environment.now())
}

/// Without a requester, it is whoever acts. `due` is a deadline as a person types it.
pub fn open(
    project: &Project,
    assignment: &Assignment,
    due: Option<&str>,
    mode: Mode,
) -> Result<Recorded> {
    let assignment = Assignment {
        objective: required("objective", &assignment.objective)?,
        requester: required("requester", &assignment.requester).unwrap_or_else(|_| project.actor()),
        scope: resources::patterns(project, &assignment.scope)?,
        constraints: assignment
            .constraints
            .iter()
            .map(|text| required("constraint", text))
            .collect::<Result<_>>()?,
        deadline: due
            .filter(|due| !due.trim().is_empty())
            .map(|due| deadline(project, due.trim()))
            .transpose()?
            .or(assignment.deadline),
        stop: assignment.stop.clone(),
    };
    project.record(mode, |transaction| {
        transaction.may_wait = true;
        resources::doubts_about(project, &assignment.scope)
            .into_iter()
            .for_each(|doubt| transaction.remark(doubt));
        if let Some(past) = assignment.deadline.filter(|time| *time <= transaction.now) {
            transaction.remark(has_passed(past));
        }
        transaction.subject(format!("[task] open: {}", assignment.objective));
        Ok(transaction.add(Vec::new(), Task::Open(assignment.clone())))
    })
}

pub fn end(
    project: &Project,
    id: &str,
    is_done: bool,
    note: &Option<String>,
    mode: Mode,
) -> Result<Recorded> {
    project.record(mode, |transaction| {
        let task = find(transaction.ledger, id, transaction.now)?;
        if transaction.ledger.task_ends.contains_key(&task.id) {
            let message = format!("The task “{}” has already ended.", task.assignment.objective);
            return Err(Error::conflict(
                "already-ended",
                message,
                "Create a new task for any further work.",
            ));
        }
        let (status, verb) =
            if is_done { (TaskStatus::Done, "done") } else { (TaskStatus::Cancelled, "cancel") };
        transaction.subject(format!("[task] {verb}: {}", task.assignment.objective));
        let end =
            Task::End { task: task.id.clone(), status, note: optional(note).map(str::to_owned) };
        transaction.add(vec![task.id.clone()], end);
        Ok(task.id)
    })
}

/// How a typed deadline is read, for a person who is still typing. One that has passed is refused.
pub fn explain_deadline(project: &Project, typed: &str) -> Result<String> {
    let time = deadline(project, typed.trim())?;
    match time > project.environment.now() {
        true => Ok(format!("That is {}.", clock_time(time))),
        false => Err(Error::failed("bad-date", has_passed(time), "Choose a later day.")),
    }
}

fn has_passed(deadline: Timestamp) -> String {
    format!("That deadline, {}, has passed.", clock_time(deadline))
}

/// A time, the end of a day, or a length of time from now.
fn deadline(project: &Project, typed: &str) -> Result<Timestamp> {
    let environment = &project.environment;
    let local = || local_time(typed.parse().ok().filter(|_| typed.contains(':'))?);
    let day = || end_of(When::find(typed, Some(environment.today()))?.day()?);
    let from_now = || Some(after(environment.now(), seconds_in(typed)?));
    typed.parse().ok().or_else(local).or_else(day).or_else(from_now).ok_or_else(|| {
        Error::failed(
            "bad-date",
            format!("“{typed}” is not a deadline."),
            "Write it like 2027-06-30, 2027-06-30T17:00Z or 4h.",
        )
    })
}

pub(crate) fn find(ledger: &Ledger, id: &str, now: Timestamp) -> Result<TaskView> {
    let id = whole_id("task", id, ledger.tasks.keys(), "task list")?;
    // An agent keeps using the ID that it was given.
    let next = |task: &&Record<Assignment>| {
        ledger.task_ends.get(&task.id)?;
        ledger.tasks.values().find(|later| later.follows.contains(&task.id))
    };
    let first = &ledger.tasks[id];
    Ok(TaskView::of(ledger, std::iter::successors(Some(first), next).last().unwrap_or(first), now))
}

impl TaskView {
    /// The policy that would deny an action on these resources, and why.
    pub(crate) fn obstacle(&self, resources: &[Resource]) -> Option<(Guard, String)> {
        let Assignment { objective, scope, .. } = &self.assignment;
        if let Some(why) = &self.stopped_because {
            return Some((
                Guard::StopCondition,
                format!("The task “{objective}” has stopped. {why}"),
            ));
        }
        let outside = resources::outside(scope, resources.iter().map(|resource| &resource.name));
        let message = format!(
            "The task “{objective}” may only write to {}, not to {}.",
            scope.join(", "),
            outside.join(", ")
        );
        (!outside.is_empty()).then_some((Guard::Scope, message))
    }

    pub(crate) fn of(ledger: &Ledger, task: &Record<Assignment>, now: Timestamp) -> Self {
        // A task that continues another has that one's actions too.
        let earlier = |task: &&Record<Assignment>| ledger.tasks.get(task.follows.first()?);
        let ids = Vec::from_iter(std::iter::successors(Some(task), earlier).map(|task| &task.id));
        let begins = ledger
            .begins
            .values()
            .flatten()
            .filter(|begin| begin.body.task.as_ref().is_some_and(|id| ids.contains(&id)));
        let begins: Vec<_> = begins.collect();
        let Stop { most_actions, on_failed_verification } = task.body.stop;
        let late = task.body.deadline.filter(|deadline| now >= *deadline);
        let spent = most_actions.filter(|most| begins.len() >= *most as usize);
        let failed = begins.iter().filter(|_| on_failed_verification).find_map(|begin| {
            ledger
                .verifications
                .get(&begin.body.key)?
                .iter()
                .find(|check| check.body.begin == begin.id && !check.body.passed)
        });
        let stop = (failed.map(|check| format!("The check “{}” failed.", check.body.check)))
            .or(late.map(|deadline| format!("Its deadline, {}, has passed.", clock_time(deadline))))
            .or(spent.map(|most| format!("It allows at most {}.", count(most as usize, "action"))));
        let (status, stopped_because) = match ledger.task_ends.get(&task.id) {
            Some(Record { by, body: (status, note), .. }) => {
                let what =
                    if *status == TaskStatus::Done { "marked it as done" } else { "cancelled it" };
                (
                    *status,
                    Some(format!(
                        "{by} {what}{}",
                        note.as_ref().map_or(".".to_owned(), |note| format!(": {note}"))
                    )),
                )
            }
            None => (if stop.is_some() { TaskStatus::Stopped } else { TaskStatus::Open }, stop),
        };
        Self {
            id: task.id.clone(),
            at: task.at,
            assignment: task.body.clone(),
            status,
            stopped_because,
            action_count: begins.len() as u32,
        }
    }
}
