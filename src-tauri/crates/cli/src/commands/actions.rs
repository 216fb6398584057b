use std::path::Path;

use baton_core::actions::{self, Acted, ActionView, Launch, NewAction, NewVerification, Outcome};
use baton_core::{Mode, Project, Result, audit, clock_time};
use clap::{Args, Subcommand};
use serde_json::json;

use super::claims::read_fresh;
use crate::options::{Write, one_of};
use crate::person::Key;
use crate::report::{self, Report, word};

#[derive(Subcommand)]
pub enum Command {
    /// Record that you are about to act, if the key is available and the policy allows the action
    Begin(Begin),
    /// Record the result of an action that you began
    Finish(End),
    /// Record the result of an action that was left with an unknown result
    Reconcile(End),
    /// Begin an action, run a command and record the result, at most once for this key
    Run {
        #[command(flatten)]
        begin: Begin,
        /// The command to run, which finds the approved patch in the file named by BATON_PATCH.
        /// Without a command, that patch is applied.
        #[arg(last = true)]
        command: Vec<String>,
    },
    /// As an approver, accept the problem that the audit found with an action
    Accept {
        /// The action's idempotency key
        #[arg(value_name = "KEY")]
        action: String,
        /// Why the problem is acceptable
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: String,
        #[command(flatten)]
        key: Key,
        #[command(flatten)]
        write: Write,
    },
    /// Show whether an action has run, and how it ended
    Show {
        /// The action's idempotency key
        key: String,
    },
}

#[derive(Args)]
pub struct Begin {
    /// A name for the action that is the same in every session, such as load-batch-2
    key: String,
    /// The approved proposal; this action uses up the approval
    #[arg(long, value_name = "ID")]
    proposal: Option<String>,
    /// The task whose scope and stop conditions apply [default: the proposal's]
    #[arg(long, value_name = "ID")]
    task: Option<String>,
    /// What the action writes, in the same form as for `propose`; may be repeated
    #[arg(long = "resource", value_name = "PATH")]
    resources: Vec<String>,
    /// An input that the action uses, for the record; may be repeated
    #[arg(long = "input", value_name = "TEXT", allow_hyphen_values = true)]
    inputs: Vec<String>,
    /// The lease that covers the action
    #[arg(long, value_name = "NAME")]
    lease: Option<String>,
    /// That lease's fencing number
    #[arg(long, value_name = "N")]
    fence: Option<u32>,
    #[command(flatten)]
    write: Write,
}

#[derive(Args)]
pub struct End {
    /// The action's idempotency key
    key: String,
    /// How the action ended
    #[arg(long, value_parser = one_of::<Outcome>(&["succeeded", "failed", "unknown"]))]
    outcome: Outcome,
    /// What the action produced, for the next agent; may be repeated
    #[arg(long = "output", value_name = "TEXT", allow_hyphen_values = true)]
    outputs: Vec<String>,
    /// What went wrong
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    error: Option<String>,
    /// How you know
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    #[command(flatten)]
    write: Write,
}

#[derive(Args)]
pub struct Verification {
    /// The action's key
    key: String,
    /// What was checked
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    check: String,
    /// The result of the check
    #[arg(long, value_parser = ["passed", "failed"])]
    result: String,
    /// What was seen
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    evidence: String,
    #[command(flatten)]
    write: Write,
}

pub fn run(project: &Project, here: &Path, as_json: bool, command: Command) -> Result<Report> {
    let new = |Begin { key, proposal, task, resources, inputs, lease, fence, write }, command| {
        let resources = project.own_resources(here, &resources);
        (NewAction { key, proposal, task, resources, inputs, lease, fence, command }, write.mode())
    };
    let end = |End { key, outcome, outputs, error, note, write },
               record: fn(&Project, &str, &actions::Report, Mode) -> Result<Acted>| {
        record(project, &key, &actions::Report { outcome, outputs, error, note }, write.mode())
            .map(|ended| acted(&ended))
    };
    // A restarted agent learns from the refusal itself how the earlier attempt ended.
    let refused = |key: &str, error| {
        let earlier = actions::show(project, key).map_or(json!({}), |earlier| json!(earlier));
        Report::failed(earlier, error)
    };
    match command {
        Command::Begin(begin) => {
            let (new, mode) = new(begin, Vec::new());
            Ok(actions::begin(project, &new, mode)
                .map_or_else(|error| refused(&new.key, error), |begun| acted(&begun)))
        }
        Command::Run { begin, command } => {
            let (new, mode) = new(begin, command);
            let launch = Launch { directory: here.to_owned(), keeps_stdout: as_json };
            Ok(actions::run(project, &new, &launch, mode)
                .map_or_else(|error| refused(&new.key, error), |ran| after_run(&ran)))
        }
        Command::Finish(report) => end(report, actions::finish),
        Command::Reconcile(report) => end(report, |project, key, report, mode| {
            actions::reconcile(project, key, None, report, mode)
        }),
        Command::Accept { action, note, key, write } => {
            audit::accept(project, &action, &note, None, &key.unlock(here)?, write.mode())
                .map(report::recorded)
        }
        Command::Show { key } => read_fresh(project, || actions::show(project, &key).map(show)),
    }
}

pub fn verify(
    project: &Project,
    Verification { key, check, result, evidence, write }: Verification,
) -> Result<Report> {
    let new = NewVerification { check, passed: result == "passed", evidence };
    actions::verify(project, &key, &new, write.mode()).map(report::recorded)
}

fn acted(acted: &Acted) -> Report {
    Report::new(acted, report::saved(&acted.saved))
}

fn after_run(ran: &Acted) -> Report {
    let (code, what, hint) = match ran.outcome {
        Outcome::Unknown => (
            "outcome-unknown",
            "was interrupted",
            "Find out whether it worked, then run `baton action reconcile`.",
        ),
        _ => (
            "action-failed",
            "failed",
            "You can run the action again with the same key. If it needs an approval, ask for a \
             new one.",
        ),
    };
    let has_failed = ran.outcome != Outcome::Succeeded && !ran.saved.dry_run;
    acted(ran).refused_if(has_failed, code, format!("{} {what}.", ran.key), hint)
}

fn show(action: ActionView) -> Report {
    let state = if action.is_running { "running".to_owned() } else { word(action.outcome) };
    let mut lines = vec![format!(
        "{}: {state} (attempt {}, started by {} at {})",
        action.key,
        action.attempt,
        action.by,
        clock_time(action.began)
    )];
    let orphan = Vec::from_iter(
        action.orphan.map(|id| format!("its command is still running, as process {id}")),
    );
    let (failure, note) =
        (Vec::from_iter(action.failure.clone()), Vec::from_iter(action.note.clone()));
    for (label, texts) in [
        ("warning", &orphan),
        ("output", &action.outputs),
        ("error", &failure),
        ("note", &note),
        ("changed", &action.changed),
    ] {
        lines.extend(texts.iter().map(|text| format!("{label}: {text}")));
    }
    Report::new(&action, lines)
}
