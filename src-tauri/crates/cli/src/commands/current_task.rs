use baton_core::memory::current_task::{self, Update};
use baton_core::{Project, Result, clock_time};
use clap::Subcommand;

use crate::options::Write;
use crate::report::{self, Report, labelled};

#[derive(Subcommand, Default)]
pub enum Command {
    /// Show the current task; this is the default
    #[default]
    Show,
    /// Set the current task; anything that you leave out stays unchanged
    Set {
        /// What the looping agent is working on
        title: Option<String>,
        /// The same as TITLE
        #[arg(long = "title", alias = "task", value_name = "TEXT", conflicts_with = "title")]
        named_title: Option<String>,
        /// The task's status [default with a title: in_progress]
        #[arg(long, value_name = "WORD")]
        status: Option<String>,
        /// Add this to the list of completed work
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        completed: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Mark the current task as completed
    Done {
        /// What was completed [default: the task]
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        #[command(flatten)]
        write: Write,
    },
}

pub fn run(project: &Project, command: Command) -> Result<Report> {
    match command {
        Command::Show => {
            let view = current_task::show(project)?;
            let others = view.task.other_fields.iter().filter(|_| view.task.title.is_none());
            let lines = labelled([
                ("task", Vec::from_iter(view.task.title.clone())),
                ("status", Vec::from_iter(view.task.status.clone())),
                ("since", Vec::from_iter(view.since.map(clock_time))),
                ("completed", view.task.completed.clone()),
                (
                    "holds",
                    others
                        .map(|(label, value)| format!("{label}: {}", value.in_one_line()))
                        .collect(),
                ),
            ]);
            Ok(Report::new(
                &view,
                if view.task.is_empty {
                    vec!["There is no current task.".to_owned()]
                } else {
                    lines
                },
            ))
        }
        Command::Set { title, named_title, status, completed, write } => current_task::set(
            project,
            &Update { title: title.or(named_title), status, completed },
            write.mode(),
        )
        .map(report::written),
        Command::Done { note, write } => {
            current_task::done(project, &note, write.mode()).map(report::written)
        }
    }
}
