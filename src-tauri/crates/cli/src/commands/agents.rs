use std::io::{Read, Write as _};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use baton_core::agents::runs::{self, NewRun, RunOutcome};
use baton_core::agents::{self, Agent};
use baton_core::formats::agents::{Entry, MOST_HOOK_BYTES};
use baton_core::{Environment, Error, Project, Result, cancellable};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::options::{Write, duration, one_of};
use crate::report::{self, Report};

#[derive(Args)]
pub struct SetUp {
    /// Set this agent up, with hooks that apply the policy to its own tools; may be repeated
    #[arg(long = "for", value_name = "AGENT", value_parser = one_of::<Agent>(Agent::NAMES))]
    agents: Vec<Agent>,
    #[command(flatten)]
    write: Write,
}

#[derive(Subcommand)]
pub enum Hook {
    /// Deny a tool call, hold it until a person has decided, or let it pass
    BeforeTool {
        #[command(flatten)]
        caller: Caller,
        /// How long to wait for a person, such as 9m [default: less than the agent's own limit]
        #[arg(long, value_parser = duration)]
        timeout: Option<Duration>,
    },
    /// Record how an approved tool call ended
    AfterTool(Caller),
    /// Keep the agent from ending, once, if its handoff is missing or its evidence fails
    Stop(Caller),
}

#[derive(Args)]
pub struct Caller {
    /// The agent whose hook this is
    #[arg(long, value_parser = one_of::<Agent>(Agent::NAMES))]
    agent: Agent,
}

#[derive(Args)]
pub struct Run {
    /// The item's key or ID
    key: String,
    /// The agent's name in your settings [default: the first that is installed]
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Give the agent a branch and a worktree of its own
    #[arg(long)]
    worktree: bool,
    /// What to tell the agent besides the brief
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    message: Option<String>,
    /// A command that speaks the Agent Client Protocol, in place of the one in your settings
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<String>,
}

pub fn set_up(project: &Project, SetUp { agents, write }: SetUp) -> Result<Report> {
    let saved = agents::set_up_for(project, &agents, write.mode())?;
    let lines = match saved.files.is_empty() {
        true => vec!["Everything is already set up.".to_owned()],
        false => report::saved_showing(&saved, true),
    };
    Ok(Report::new(saved, lines))
}

/// The answer is on standard output. Some agents take any other exit code than 0 for a mere warning.
pub fn hook(directory: &Path, environment: Environment, hook: Hook) -> ExitCode {
    let mut input = Vec::new();
    let _ = std::io::stdin().take(MOST_HOOK_BYTES + 1).read_to_end(&mut input);
    let of = |Caller { agent }| agents::Hook::new(agent, &input, directory, environment);
    let answer = match hook {
        Hook::BeforeTool { caller, timeout } => agents::before_tool(&of(caller), timeout),
        Hook::Stop(caller) => agents::before_stop(&of(caller)),
        Hook::AfterTool(caller) => {
            agents::after_tool(&of(caller));
            None
        }
    };
    match answer.map_or(Ok(()), |answer| writeln!(std::io::stdout(), "{answer}")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::from(2),
    }
}

pub fn run(project: &Project, here: &Path, as_json: bool, arguments: Run) -> Result<Report> {
    let mut new = NewRun::default();
    Run {
        key: new.target,
        agent: new.agent,
        worktree: new.has_own_worktree,
        message: new.message,
        command: new.command,
    } = arguments;
    if let Some(program) = new.command.first_mut().filter(|program| program.contains('/')) {
        *program = std::path::absolute(here.join(&*program))
            .map_or(program.clone(), |path| path.display().to_string());
    }
    let started = runs::start(project, &new, baton_export::brief_for_run)?;
    let is_stopped = Arc::new(AtomicBool::new(false));
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        let _ = signal_hook::flag::register(signal, Arc::clone(&is_stopped));
    }
    let show = |entry: &Entry| {
        if !as_json {
            let _ = std::io::stderr().write_all(in_words(entry).as_bytes());
        }
    };
    let run = cancellable(is_stopped, || started.conduct(show));
    let line = format!("The run of {} has ended: {}.", run.actor, report::word(run.outcome));
    let lines = Vec::from_iter([line].into_iter().chain(run.detail.clone()));
    if run.outcome == RunOutcome::Finished {
        return Ok(Report::new(run, lines));
    }
    let hint = "Its work so far is kept. Run an agent again, and it will carry on from the brief.";
    let error =
        Error { output: run.output.clone(), ..Error::refused("run-ended", lines.join(" "), hint) };
    Ok(Report::failed(json!(run), error))
}

fn in_words(entry: &Entry) -> String {
    let text = match entry {
        Entry::Message { text } => text.clone(),
        Entry::Note { text } | Entry::FromPerson { text } => format!("\n[{text}]\n"),
        Entry::Tool { title: Some(title), status, .. } => {
            format!("\n[{title}: {}]\n", status.as_deref().unwrap_or("pending"))
        }
        Entry::Plan { steps } => {
            steps.iter().map(|step| format!("\n- {} ({})\n", step.content, step.status)).collect()
        }
        _ => String::new(),
    };
    crate::terminal::printable(&text)
}
