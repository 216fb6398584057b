//! What the loop is doing right now.

use baton_formats::current_task::{self, CurrentTask};
use baton_formats::date::Time;
use baton_formats::words::shortened;
use baton_store::change::Edit;
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

pub use baton_formats::current_task::Update;

use super::{drafted, place};
use crate::base::environment::instant;
use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::conventions::memory::layout::CURRENT_TASKS;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Written};

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "CurrentTaskView")]
pub struct View {
    /// `None` if there is no such file.
    pub path: Option<String>,
    #[serde(flatten)]
    pub task: CurrentTask,
    /// The file's own time or, without one, when it was written.
    #[specta(type = Option<String>)]
    pub since: Option<Timestamp>,
}

pub fn show(project: &Project) -> Result<View> {
    let snapshot = project.snapshot();
    let Some(file) = snapshot.first_of(&CURRENT_TASKS) else {
        return Ok(View {
            path: None,
            task: CurrentTask { is_empty: true, ..CurrentTask::default() },
            since: None,
        });
    };
    let task = CurrentTask::read(&project.read(&file.path)?)
        .map_err(|fault| Error::unreadable(&file.path, &fault))?;
    Ok(View {
        path: Some(file.path.clone()),
        since: instant(task.time.unwrap_or(Time::Exact(file.modified()))),
        task,
    })
}

/// A new title without a status is in progress.
pub fn set(project: &Project, update: &Update, mode: Mode) -> Result<Written> {
    let [title, status, completed] = [&update.title, &update.status, &update.completed]
        .map(|text| optional(text).map(str::to_owned));
    let what = required(
        "task",
        title.as_ref().or(completed.as_ref()).or(status.as_ref()).map_or("", |text| text),
    )?;
    let status = status.or(title.as_ref().map(|_| "in_progress".to_owned()));
    change(project, mode, |_| Ok((format!("set: {what}"), Update { title, status, completed })))
}

/// Adds `note`, or else the task, to what this loop has completed.
pub fn done(project: &Project, note: &Option<String>, mode: Mode) -> Result<Written> {
    change(project, mode, |task| {
        let what = optional(note).map(str::to_owned).or(task.title);
        let what = what.ok_or_else(|| {
            Error::failed(
                "no-task",
                "There is no current task.",
                "Set a current task first. On the command line, you can instead say what was done \
                 with `--note`.",
            )
        })?;
        if optional(note).is_none()
            && task.status.as_deref().is_some_and(|status| ["completed", "done"].contains(&status))
        {
            return Err(Error::conflict(
                "already-so",
                format!("“{what}” is already done."),
                "Set the next task.",
            ));
        }
        Ok((
            format!("done: {what}"),
            Update { title: None, status: Some("completed".to_owned()), completed: Some(what) },
        ))
    })
}

fn change(
    project: &Project,
    mode: Mode,
    plan: impl FnOnce(CurrentTask) -> Result<(String, Update)>,
) -> Result<Written> {
    project.write(mode, |snapshot| {
        let path = place(snapshot, &CURRENT_TASKS);
        let (before, unreadable) =
            (project.read_if_present(&path)?, |fault| Error::unreadable(&path, &fault));
        let bytes = before.as_deref().unwrap_or_default();
        let (subject, update) = plan(CurrentTask::read(bytes).map_err(unreadable)?)?;
        let after =
            current_task::edit(bytes, &update, project.environment.now()).map_err(unreadable)?;
        drafted(
            format!("[current-task] {}", shortened(&subject, 80)),
            vec![Edit::new(&path, before, Some(after))],
        )
    })
}
