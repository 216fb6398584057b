use std::path::Path;

use baton_core::steps::{self, Gate, Node, Verdict};
use baton_core::{Project, Result};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::options::Write;
use crate::report::{self, Report, word};

#[derive(Subcommand)]
pub enum Command {
    /// List the workflow's steps, with each step after its inputs
    List,
    /// Tick the box on a line of a step's artifact
    Tick {
        #[command(flatten)]
        target: Target,
        /// The box's line
        line: u32,
        /// Untick the box instead
        #[arg(long)]
        off: bool,
    },
    /// As a person, tick "Ready to proceed" in a step's Approval section
    Approve {
        #[command(flatten)]
        target: Target,
        /// The reason for your decision
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
    },
    /// As a person, tick "Needs revision"
    Revise {
        #[command(flatten)]
        target: Target,
        /// What has to change
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: String,
    },
}

#[derive(Args)]
pub struct Target {
    /// The step's path, or its name in artifacts/
    file: String,
    #[command(flatten)]
    write: Write,
}

pub fn run(project: &Project, here: &Path, command: Command) -> Result<Report> {
    let decide = |Target { file, write }, is_ready, note| {
        steps::decide(project, &project.own_path(here, &file), is_ready, &note, None, write.mode())
    };
    let written = match command {
        Command::List => {
            let nodes = steps::workflow(project);
            let lines = report::table_or(
                &nodes.iter().map(row).collect::<Vec<_>>(),
                "There are no steps in artifacts/.",
            );
            return Ok(Report::new(json!({ "steps": nodes }), lines));
        }
        Command::Tick { target: Target { file, write }, line, off } => {
            steps::tick(project, &project.own_path(here, &file), line, !off, None, write.mode())
        }
        Command::Approve { target, note } => decide(target, true, note),
        Command::Revise { target, note } => decide(target, false, Some(note)),
    };
    written.map(report::written)
}

pub fn gate(project: &Project, name: Option<String>) -> Result<Report> {
    let Some(name) = name else {
        let gates = steps::gates(project);
        let rows = gates.iter().map(|gate| [gate.name.clone(), tally(gate)]);
        return Ok(Report::new(
            json!({ "gates": gates }),
            report::table_or(&rows.collect::<Vec<_>>(), "No gates have been declared."),
        ));
    };
    let gate = steps::gate(project, &name)?;
    let mut lines = Vec::new();
    for condition in &gate.conditions {
        lines.push(format!(
            "{:9}  {}\n{:9}  {}.",
            word(condition.state),
            condition.text,
            "",
            condition.message
        ));
        lines.extend(condition.next_step.iter().map(|next| format!("{:9}  next: {next}", "")));
    }
    let summary = format!("{}: {}.", gate.name, tally(&gate));
    lines.push(summary.clone());
    let hint = gate
        .conditions
        .iter()
        .find_map(|condition| condition.next_step.as_deref())
        .unwrap_or("Add a condition to the gate.");
    Ok(Report::new(&gate, lines).refused_if(!gate.passed, "gate-failed", summary, hint))
}

pub fn row(node: &Node) -> [String; 3] {
    let facts = [
        (!node.inputs.is_empty()).then(|| format!("from {}", node.inputs.join(", "))),
        node.is_in_cycle.then(|| "in a cycle".to_owned()),
        (node.boxes.total > 0)
            .then(|| format!("{} of {} ticked", node.boxes.done, node.boxes.total)),
        node.tests.map(|tests| format!("{} passed, {} failed", tests.passed, tests.failed)),
        node.approval.map(word),
    ];
    [
        word(node.state),
        node.path.clone(),
        facts.into_iter().flatten().collect::<Vec<_>>().join("; "),
    ]
}

fn tally(gate: &Gate) -> String {
    let met = gate.conditions.iter().filter(|condition| condition.state == Verdict::Passed).count();
    format!(
        "{}, with {met} of {} conditions met",
        if gate.passed { "passes" } else { "does not pass" },
        gate.conditions.len()
    )
}
