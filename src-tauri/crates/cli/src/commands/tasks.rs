use std::path::Path;

use baton_core::formats::record::Observation;
use baton_core::tasks::{self, Assignment, Stop, TaskView};
use baton_core::{Project, Result, clock_time, short};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::options::Write;
use crate::report::{self, Report, table, word};

#[derive(Subcommand)]
pub enum Command {
    /// List the tasks, newest first
    List,
    /// Show a task, and whether it has stopped
    Show {
        /// The task's ID, or its first few characters
        id: String,
    },
    /// Record a task and its limits
    New {
        /// What the task should achieve
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        objective: String,
        /// Who is asking for the task [default: whoever runs this command]
        #[arg(long, value_name = "NAME")]
        requester: Option<String>,
        /// What the task's actions may write, such as docs or src/**/*.sql; may be repeated
        #[arg(long, value_name = "PATTERN")]
        scope: Vec<String>,
        /// A constraint for the agent to read; may be repeated
        #[arg(long = "constraint", value_name = "TEXT", allow_hyphen_values = true)]
        constraints: Vec<String>,
        /// Allow no new actions after this time, such as 2027-06-30 or 4h
        #[arg(long, value_name = "WHEN")]
        deadline: Option<String>,
        /// The maximum number of actions
        #[arg(long, value_name = "N")]
        max_actions: Option<u32>,
        /// Allow no new actions after a verification has failed
        #[arg(long)]
        stop_on_failed_verification: bool,
        #[command(flatten)]
        write: Write,
    },
    /// End a task as done
    Done(End),
    /// End a task without finishing it
    Cancel(End),
}

#[derive(Args)]
pub struct End {
    /// The task's ID, or its first few characters
    id: String,
    /// How the task ended
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    #[command(flatten)]
    write: Write,
}

#[derive(Args)]
pub struct Observe {
    /// A file, or the name or address of anything else
    #[arg(long, required_unless_present = "list")]
    source: Option<String>,
    /// What the source showed
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, required_unless_present = "list")]
    summary: Option<String>,
    /// The source's version [default: worked out automatically for a file]
    #[arg(long, value_name = "TEXT")]
    version: Option<String>,
    /// The task that the observation belongs to
    #[arg(long, value_name = "ID")]
    task: Option<String>,
    /// List the observations instead
    #[arg(long, conflicts_with_all = ["source", "summary"])]
    list: bool,
    #[command(flatten)]
    write: Write,
}

pub fn run(project: &Project, command: Command) -> Result<Report> {
    let end = |End { id, note, write }, is_done| {
        tasks::end(project, &id, is_done, &note, write.mode()).map(report::recorded)
    };
    match command {
        Command::List => {
            let tasks = tasks::list(project)?;
            let rows = tasks.iter().map(|task| {
                [short(&task.id).to_owned(), word(task.status), task.assignment.objective.clone()]
            });
            let lines = report::table_or(&rows.collect::<Vec<_>>(), "There are no tasks yet.");
            Ok(Report::new(json!({ "tasks": tasks }), lines))
        }
        Command::Show { id } => tasks::show(project, &id).map(show),
        Command::New {
            objective,
            requester,
            scope,
            constraints,
            deadline,
            max_actions,
            stop_on_failed_verification,
            write,
        } => {
            let assignment = Assignment {
                objective,
                requester: requester.unwrap_or_default(),
                scope,
                constraints,
                deadline: None,
                stop: Stop {
                    most_actions: max_actions,
                    on_failed_verification: stop_on_failed_verification,
                },
            };
            tasks::open(project, &assignment, deadline.as_deref(), write.mode())
                .map(|made| report::created("task", made))
        }
        Command::Done(arguments) => end(arguments, true),
        Command::Cancel(arguments) => end(arguments, false),
    }
}

pub fn observe(
    project: &Project,
    here: &Path,
    Observe { source, summary, version, task, write, .. }: Observe,
) -> Result<Report> {
    let Some((source, summary)) = source.zip(summary) else {
        let all = baton_core::observations::list(project)?;
        let rows: Vec<_> = all
            .iter()
            .map(|seen| [short(&seen.id).to_owned(), seen.source.clone(), seen.summary.clone()])
            .collect();
        return Ok(Report::new(
            json!({ "observations": all }),
            report::table_or(&rows, "Nothing has been observed yet."),
        ));
    };
    let source =
        Some(project.own_path(here, &source)).filter(|path| !path.is_empty()).unwrap_or(source);
    baton_core::observations::add(
        project,
        &Observation { source, version, summary, task },
        write.mode(),
    )
    .map(|made| report::created("observation", made))
}

fn show(task: TaskView) -> Report {
    let Assignment { objective, requester, scope, constraints, deadline, stop } = &task.assignment;
    let most = stop.most_actions.map(|most| format!(" of at most {most}")).unwrap_or_default();
    let rows = [
        ("task", Some(task.id.clone())),
        ("objective", Some(objective.clone())),
        ("requester", Some(requester.clone())),
        (
            "status",
            Some(format!(
                "{}  {}",
                word(task.status),
                task.stopped_because.as_deref().unwrap_or_default()
            )),
        ),
        ("scope", Some(if scope.is_empty() { "anything".to_owned() } else { scope.join(", ") })),
        ("deadline", deadline.map(clock_time)),
        ("actions", Some(format!("{}{most}", task.action_count))),
        ("stops", stop.on_failed_verification.then(|| "when a verification fails".to_owned())),
    ];
    let rows =
        rows.into_iter().chain(constraints.iter().map(|text| ("constraint", Some(text.clone()))));
    Report::new(
        &task,
        table(
            &rows.filter_map(|(label, text)| Some([label.to_owned(), text?])).collect::<Vec<_>>(),
        ),
    )
}
