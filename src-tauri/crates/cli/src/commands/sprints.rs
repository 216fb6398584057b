use std::path::Path;

use baton_core::sprints::{self, Handing, Mark, NewItem, NewSprint, SprintRow, SprintView, Step};
use baton_core::{Project, Result};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::options::Write;
use crate::report::{self, Report, word};

#[derive(Subcommand)]
pub enum Command {
    /// List the sprints, archived ones last
    List,
    /// Show a sprint, its milestones and where it was left off
    Show {
        /// The sprint's ID, or its file
        #[arg(value_name = "ID-OR-FILE")]
        sprint: String,
    },
    /// Create a sprint, and optionally hand it to an agent
    New {
        /// The sprint's ID, such as M-SEARCH [default: made from the title]
        id: Option<String>,
        /// What the sprint is for
        #[arg(
            long,
            value_name = "TEXT",
            allow_hyphen_values = true,
            required_unless_present = "id"
        )]
        title: Option<String>,
        /// A milestone's name, then any criteria and estimated lines of code, such as "Index it |
        /// Search finds all | 300"; may be repeated
        #[arg(
            long = "milestone",
            value_name = "TEXT",
            allow_hyphen_values = true,
            required = true
        )]
        milestones: Vec<String>,
        /// The sprint's plan
        #[arg(long, value_name = "PATH")]
        plan: Option<String>,
        /// How long the sprint is expected to take
        #[arg(long, value_name = "N")]
        days: Option<f64>,
        /// The agent that will carry out the sprint
        #[arg(long, value_name = "AGENT")]
        to: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Send an agent the sprint's plan_ready message
    Hand {
        #[command(flatten)]
        target: Target,
        /// The agent that will carry out the sprint
        #[arg(long, value_name = "AGENT")]
        to: String,
    },
    /// Record whether a milestone passes
    Milestone {
        #[command(flatten)]
        target: Target,
        /// The milestone's ID, or PHASE/TASK
        item: String,
        /// Whether the milestone passes; null reopens it
        #[arg(long, value_parser = ["true", "false", "null"])]
        passes: String,
        /// How many lines of code the milestone took
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        actual_loc: Option<i32>,
        /// Text to add to the milestone's notes
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
    },
    /// Record where the work was left off
    Checkpoint {
        #[command(flatten)]
        target: Target,
        /// What the next session needs to know
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: String,
    },
    /// Pause a sprint
    Pause {
        #[command(flatten)]
        target: Target,
        /// Where the work was left off
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
    },
    /// Mark a sprint as in progress
    Resume(Target),
    /// Mark a sprint as completed
    Complete(Target),
    /// Move a sprint into the archive
    Archive(Target),
    /// Restore a sprint from the archive
    Unarchive(Target),
}

#[derive(Args)]
pub struct Target {
    /// The sprint's ID, or its file
    #[arg(value_name = "ID")]
    sprint: String,
    #[command(flatten)]
    write: Write,
}

pub fn run(project: &Project, here: &Path, command: Command) -> Result<Report> {
    let own = |typed: &str| project.own_path(here, typed);
    let advance = |Target { sprint, write }, step| {
        sprints::advance(project, &own(&sprint), &step, write.mode())
    };
    let saved = match command {
        Command::List => {
            let sprints = sprints::list(project);
            let lines = report::table_or(
                &sprints.iter().map(row).collect::<Vec<_>>(),
                "There are no sprints.",
            );
            return Ok(Report::new(json!({ "sprints": sprints }), lines));
        }
        Command::Show { sprint } => {
            let (view, file) = (sprints::show(project, &own(&sprint)), here.join(&sprint));
            let is_elsewhere =
                file.is_file() && view.as_ref().is_err_and(|error| error.code == "not-found");
            return if is_elsewhere { sprints::show_file(project, &file) } else { view }.map(show);
        }
        Command::New { id, title, milestones, plan, days, to, write } => {
            let items = milestones.iter().map(|text| milestone(text)).collect();
            let new =
                NewSprint { id: id.unwrap_or_default(), title, plan, estimated_days: days, items };
            sprints::create(
                project,
                &new,
                to.map(|to| Handing { to, from: None }).as_ref(),
                write.mode(),
            )
        }
        Command::Hand { target: Target { sprint, write }, to } => {
            sprints::hand(project, &own(&sprint), &Handing { to, from: None }, write.mode())
        }
        Command::Milestone { target: Target { sprint, write }, item, passes, actual_loc, note } => {
            let mark = Mark { passes: passes.parse().ok(), actual_loc, note };
            sprints::mark(project, &own(&sprint), &item, &mark, write.mode())
        }
        Command::Checkpoint { target, note } => advance(target, Step::Checkpoint(note)),
        Command::Pause { target, note } => advance(target, Step::Pause(note)),
        Command::Resume(target) => advance(target, Step::Resume),
        Command::Complete(target) => advance(target, Step::Complete),
        Command::Archive(target) => advance(target, Step::Archive),
        Command::Unarchive(target) => advance(target, Step::Unarchive),
    }?;
    Ok(Report::new(&saved, report::saved(&saved.saved)))
}

pub fn row(row: &SprintRow) -> [String; 4] {
    let remark = row.fault.as_ref().map(|fault| &fault.message).or(row.contradiction.as_ref());
    let about = [
        row.title.clone(),
        row.is_archived.then(|| "(archived)".to_owned()),
        remark.map(|text| format!("({text})")),
    ];
    let about: Vec<_> = about.into_iter().flatten().collect();
    let tally = match row.total {
        0 if row.fault.is_none() => "no milestones in a format that Baton understands".to_owned(),
        total => format!("{} of {total}", row.done),
    };
    [row.id.clone(), word(row.state), tally, about.join(" ")]
}

fn milestone(text: &str) -> NewItem {
    let mut parts = text.split(" | ").map(|part| part.trim().to_owned());
    let description = parts.next().unwrap_or_default();
    let (sizes, criteria): (Vec<_>, _) = parts.partition(|part| part.parse::<u32>().is_ok());
    NewItem {
        description,
        estimated_loc: sizes.first().and_then(|size| size.parse().ok()),
        criteria,
        dependencies: Vec::new(),
    }
}

fn show(SprintView { row: own, sprint, .. }: SprintView) -> Report {
    let mut lines = vec![row(&own).join("  ")];
    let facts = [("plan", &sprint.plan), ("left off", &own.checkpoint), ("next", &own.next)];
    lines.extend(
        facts.iter().filter_map(|(label, text)| Some(format!("{label}: {}", text.as_ref()?))),
    );
    for item in sprint.all_items() {
        let indent = if item.place.len() == 2 { "" } else { "  " };
        lines.push(format!("{indent}[{}] {}: {}", word(item.state), item.id, item.title));
        let after = (!item.dependencies.is_empty())
            .then(|| format!("after: {}", item.dependencies.join(", ")));
        let criteria = item.criteria.iter().map(|text| format!("criterion: {text}"));
        let notes = item.notes.iter().map(|text| format!("note: {text}"));
        lines.extend(
            after.into_iter().chain(criteria).chain(notes).map(|line| format!("{indent}  {line}")),
        );
    }
    Report::new(&own, lines)
        .with("items", &sprint.items)
        .with("velocity", &sprint.velocity)
        .with("plan", &sprint.plan)
        .with("notes", &sprint.notes)
}
