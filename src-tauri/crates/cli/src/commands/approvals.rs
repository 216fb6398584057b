use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use baton_core::Page;
use baton_core::approvals::{
    self, Approval, NewDecision, NewProposal, ProposalDetails, State, Verdict,
};
use baton_core::{Project, Result, clock_time, short};
use clap::{Args, Subcommand};
use serde_json::json;

use super::branches::at;
use super::claims::read_fresh;
use crate::options::{Timeout, Write, duration};
use crate::person::Key;
use crate::report::{self, Report, table, word};

#[derive(Args)]
pub struct Propose {
    /// What you want to do, in a sentence that a person can decide on
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    action: String,
    /// Why you want to do it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
    /// What the action writes: a file, a folder, an item, branch:NAME, or KIND:NAME for anything
    /// outside the project; may be repeated
    #[arg(long = "resource", value_name = "PATH")]
    resources: Vec<String>,
    /// The task that the proposal belongs to
    #[arg(long, value_name = "ID")]
    task: Option<String>,
    /// An observation's ID, as evidence; may be repeated
    #[arg(long = "observation", value_name = "ID")]
    observations: Vec<String>,
    /// A unified diff to show; the files that it names become resources
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
    /// The proposal that this one replaces
    #[arg(long, value_name = "ID")]
    replaces: Option<String>,
    #[command(flatten)]
    write: Write,
    /// The only command that the approval will allow, through `baton action run`
    #[arg(last = true)]
    command: Vec<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List what is waiting for a person's decision, most urgent first
    List {
        /// List every proposal instead, newest first
        #[arg(long)]
        all: bool,
    },
    /// Show a proposal and its decisions
    Show {
        /// The proposal's ID, or its first few characters
        id: String,
    },
    /// Say whether a proposal is approved; exits 0 only if the approval is valid
    Check {
        /// The proposal's ID, or its first few characters
        id: String,
    },
    /// Wait until a person decides; exits 0 only if the approval is valid
    Wait {
        /// The proposal's ID, or its first few characters
        id: String,
        #[command(flatten)]
        wait: Timeout,
    },
    /// Approve a proposal for one use
    Grant {
        #[command(flatten)]
        decision: Decision,
        /// How long the approval lasts
        #[arg(long, default_value = "24h", value_parser = duration)]
        expires: Duration,
    },
    /// Reject a proposal
    Reject(Decision),
    /// Send a proposal back, saying in --note what has to change
    RequestChanges(Decision),
    /// Withdraw an approval permanently
    Revoke(Decision),
}

#[derive(Args)]
pub struct Decision {
    /// The proposal's ID, or its first few characters
    id: String,
    #[command(flatten)]
    key: Key,
    /// A note for the agent
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    #[command(flatten)]
    write: Write,
}

pub fn propose(project: &Project, here: &Path, arguments: Propose) -> Result<Report> {
    let Propose { action, reason, resources, task, observations, patch, replaces, write, command } =
        arguments;
    let patch = patch.map(|file| approvals::read_patch(&here.join(file))).transpose()?;
    let resources = project.own_resources(here, &resources);
    let new =
        NewProposal { action, reason, task, observations, resources, patch, command, replaces };
    approvals::propose_from(project, here, &new, write.mode())
        .map(|made| report::created("proposal", made))
}

pub fn run(project: &Arc<Project>, here: &Path, command: Command) -> Result<Report> {
    let decide = |verdict, Decision { id, key, note, write }, lasts: Duration| {
        let new = NewDecision { verdict, note, seconds: lasts.as_secs(), seen: None };
        let project = &*at(project, &id)?;
        let decided = approvals::decide(project, &id, &new, &key.unlock(here)?, write.mode())?;
        let state = approvals::last_known(project, &decided.id)?.state;
        Ok(report::recorded(decided).with("state", state))
    };
    match command {
        Command::List { all: false } => read_fresh(project, || queue(project)),
        Command::List { all: true } => read_fresh(project, || history(project)),
        Command::Show { id } => {
            read_fresh(project, || approvals::details(&*at(project, &id)?, &id).map(show))
        }
        Command::Check { id } => {
            approvals::check(project, &id).map(|approval| state(approval, "not-approved"))
        }
        Command::Wait { id, wait } => approvals::wait(project, &id, wait.timeout).map(|approval| {
            let code = if approval.state == State::Pending { "timeout" } else { "not-approved" };
            state(approval, code)
        }),
        Command::Grant { decision, expires } => decide(Verdict::Grant, decision, expires),
        Command::Reject(decision) => decide(Verdict::Reject, decision, Duration::ZERO),
        Command::RequestChanges(decision) => {
            decide(Verdict::RequestChanges, decision, Duration::ZERO)
        }
        Command::Revoke(decision) => decide(Verdict::Revoke, decision, Duration::ZERO),
    }
}

fn state(approval: Approval, code: &'static str) -> Report {
    let mut lines = vec![format!("{}: {}", word(approval.state), approval.message)];
    lines.extend(approval.note.iter().map(|note| format!("note: {note}")));
    lines.push(format!("next: {}", approval.next_step()));
    Report::new(&approval, lines).refused_if(
        approval.state != State::Valid,
        code,
        approval.message.clone(),
        approval.next_step(),
    )
}

fn queue(project: &Project) -> Result<Report> {
    let queue = approvals::queue(project)?;
    let lines = report::table_or(
        &queue.iter().map(request).collect::<Vec<_>>(),
        "Nothing is waiting for a decision.",
    );
    Ok(Report::new(json!({ "requests": queue }), lines))
}

pub fn request(request: &approvals::Request) -> [String; 3] {
    let id = if request.kind == approvals::RequestKind::Proposal {
        short(&request.id)
    } else {
        &request.id
    };
    let about: Vec<_> = request.by.as_deref().into_iter().chain(request.remark).collect();
    let about = if about.is_empty() { String::new() } else { format!(" ({})", about.join("; ")) };
    [word(request.kind), id.to_owned(), format!("{}{about}", request.title)]
}

fn history(project: &Project) -> Result<Report> {
    let proposals = approvals::list(project, Page::ALL)?;
    let rows = proposals.iter().map(|row| {
        [short(&row.id).to_owned(), word(row.state), row.by.clone(), row.action.clone()]
    });
    let lines =
        report::table_or(&rows.collect::<Vec<_>>(), "Nobody has requested an approval yet.");
    Ok(Report::new(json!({ "proposals": proposals }), lines))
}

fn show(details: ProposalDetails) -> Report {
    let view = &details.view;
    let mut rows = vec![
        ["proposal".to_owned(), view.approval.id.clone()],
        ["state".to_owned(), format!("{}: {}", word(view.approval.state), view.approval.message)],
        ["by".to_owned(), format!("{}, {}", view.by, clock_time(view.at))],
        ["action".to_owned(), view.action.clone()],
        ["reason".to_owned(), view.reason.clone()],
    ];
    let mut add = |label: &str, texts: Vec<String>| {
        rows.extend(texts.into_iter().map(|text| [label.to_owned(), text]))
    };
    add(
        "task",
        view.task
            .iter()
            .map(|task| format!("{} {}", short(&task.id), task.assignment.objective))
            .collect(),
    );
    add("warning", Vec::from_iter(view.obstacle.clone()));
    add("replaces", view.replaces.iter().map(|old| short(&old.id).to_owned()).collect());
    add(
        "evidence",
        view.evidence.iter().map(|seen| format!("{}: {}", seen.source, seen.summary)).collect(),
    );
    add(
        "resource",
        view.resources
            .iter()
            .map(|resource| format!("{} ({})", resource.name, word(resource.kind)))
            .collect(),
    );
    add("command", Vec::from_iter(view.command.clone()));
    add("folder", Vec::from_iter(details.folder.clone()));
    add("where", details.location.iter().map(|location| location.in_words()).collect());
    add("deletes", details.deleted.clone());
    for decision in &view.decisions {
        let said = [decision.note.as_deref(), decision.distrust.as_deref()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>();
        add(
            &word(decision.verdict),
            vec![format!("{}, {}. {}", decision.by, clock_time(decision.at), said.join(" "))],
        );
    }
    let patch =
        view.patch.iter().map(|patch| format!("\n{}", baton_core::formats::words::visible(patch)));
    let lines = table(&rows).into_iter().chain(patch).collect();
    Report::new(&details, lines)
        .with("pictures", Vec::from_iter(details.pictures.iter().map(|picture| &picture.path)))
}
