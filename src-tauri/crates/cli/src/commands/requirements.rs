//! An item's requirements, and the order of the work.

use std::sync::Arc;

use baton_core::formats::diff::Change;
use baton_core::formats::markdown::{Mark, Run};
use baton_core::items::{self, ItemFilter, SpecDelta, Traced, Turn};
use baton_core::{Project, Result};
use clap::Subcommand;
use serde_json::json;

use super::branches::at;
use super::code::Target;
use crate::report::{self, Report, word};

#[derive(Subcommand)]
pub enum Command {
    /// List an item's requirements, each with its tasks, commits and evidence
    Trace(Target),
    /// List the unfinished items, what each one is waiting for, and which can start now
    Order {
        /// List this item's tasks instead
        #[arg(value_name = "KEY")]
        key: Option<String>,
    },
}

pub fn run(project: &Arc<Project>, command: Command) -> Result<Report> {
    match command {
        Command::Trace(Target { key }) => {
            let all = items::trace(&*at(project, &key)?, &key)?;
            let none =
                all.is_empty().then(|| "Nothing in this item cites a requirement.".to_owned());
            Ok(Report::new(
                json!({ "requirements": all }),
                all.iter().flat_map(traced).chain(none).collect(),
            ))
        }
        Command::Order { key } => {
            let turns = match &key {
                Some(key) => items::order_of_tasks(&*at(project, key)?, key)?,
                None => items::order(project, &ItemFilter::default()),
            };
            let lines = report::table_or(
                &Vec::from_iter(turns.iter().map(row)),
                "Nothing is waiting to be done.",
            );
            Ok(Report::new(json!({ "turns": turns }), lines))
        }
    }
}

/// A line for each requirement and scenario that differs.
pub fn delta(delta: &SpecDelta) -> Vec<String> {
    let lines = delta.requirements.iter().flat_map(|one| {
        let was = one.was.as_ref().map(|was| format!(" (was {was})")).unwrap_or_default();
        let what =
            if one.change == Change::Same { "unchanged".to_owned() } else { word(one.change) };
        let scenarios = one.scenarios.iter().map(|own| {
            format!("  scenario {}: {}: {}", word(own.change), own.id, marked(&own.text))
        });
        [format!("{}: {what}: {}{was}: {}", delta.title, one.name, marked(&one.text))]
            .into_iter()
            .chain(scenarios)
    });
    lines.collect()
}

fn marked(runs: &[Run]) -> String {
    let runs = runs.iter().map(|run| match run.mark {
        Some(Mark::Added) => format!("{{+{}+}}", run.text),
        Some(Mark::Removed) => format!("[-{}-]", run.text),
        _ => run.text.clone(),
    });
    String::from_iter(runs).replace('\n', " ")
}

fn traced(one: &Traced) -> Vec<String> {
    let tasks = one
        .tasks
        .iter()
        .map(|task| format!("  task: [{}] {}", if task.is_ticked { 'x' } else { ' ' }, task.text));
    let uncited = one.tasks.is_empty().then(|| "  No task cites this requirement.".to_owned());
    let commits =
        one.commits.iter().map(|own| format!("  commit: {:.8} {}", own.commit, own.subject));
    let evidence = one.evidence.iter().map(|check| format!("  evidence: {}", check.text));
    let head = format!("{} {}", one.id, one.text.lines().next().unwrap_or_default());
    [head].into_iter().chain(tasks).chain(uncited).chain(commits).chain(evidence).collect()
}

fn row(turn: &Turn) -> [String; 3] {
    let after =
        (!turn.waits_for.is_empty()).then(|| format!(" (after {})", turn.waits_for.join(", ")));
    [turn.key.clone(), word(turn.state), turn.title.clone() + &after.unwrap_or_default()]
}
