//! The command line. The doc comments here are its help text.

use std::path::PathBuf;

use baton_core::Error;
use baton_core::formats::words::one_line;
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Parser, Subcommand};

use crate::commands::{
    actions, agents, approvals, approvers, artifacts, audit, blockers, config, context,
    current_task, decisions, devices, documents, export, inbox, items, leases, memory, notify,
    path, plans, policy, search, serve, setup, specs, sprints, stage_plans, steps, sync, tasks,
    tests, timeline,
};
use crate::options::Write;

const AFTER_HELP: &str = "\
Words:
  item          What a card shows: a stage-plan, or another tool's feature, change, phase, spec,
                issue or task. Its key is CONVENTION:ID; the ID is enough if only one item has it
  stage-plan    One session's work; its column shows how far the work has got
  artifact      A file that a stage-plan produces. The last one is the change list (apply-log)
  verify block  The evidence section that ends an artifact, with lines such as “Total items: 7”,
                “By verdict: keep 4, drop 3” and “Random samples (3): B-2, B-5, B-7”
  fence         The number that you get when you claim a lease. It proves that the lease is yours
  AILANG        The agent toolkit that defines the files for sprints and messages

Exit codes:
  0  The command succeeded, or the check passed
  1  A rule refused the command, or the check failed
  2  Wrong usage, unusable input, or a failure of the disk, git or the network
  3  Conflict: someone else has reserved, done or changed the same thing";

/// Read, check and update the work that agents keep in a git repository
#[derive(Parser)]
#[command(name = "baton", version, after_help = AFTER_HELP)]
pub struct Arguments {
    /// Run as if started in DIR
    #[arg(
        short = 'C',
        global = true,
        value_name = "DIR",
        default_value = ".",
        hide_default_value = true,
value_parser = OsStringValueParser::new().map(folder)
    )]
    pub directory: PathBuf,
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Who is running the command [default: BATON_ACTOR, or else git's user name]
    #[arg(long = "as", global = true, value_name = "NAME")]
    pub actor: Option<String>,
    /// It comes over MCP, from an agent that may have no shell.
    #[arg(skip)]
    pub is_tool_call: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// As an agent, start here: shows your work, what people have said and the rules to follow
    Brief(export::Brief),
    /// Show the goal, the progress and what is waiting for a person
    Status,
    /// Show where each of your projects stands, and how much in it is waiting for you
    Projects {
        /// The projects' folders [default: those that the window lists, and those that are shared]
        #[arg(value_name = "DIR")]
        folders: Vec<PathBuf>,
    },
    /// List, start, tick, close or send back the items of any convention
    #[command(subcommand)]
    Item(items::Command),
    /// List, create, start, close, send back, sign off or replace stage-plans
    #[command(subcommand)]
    Sp(stage_plans::Command),
    /// List, declare or run the project's tests
    #[command(subcommand)]
    Test(tests::Command),
    /// List, compare or publish versions of the plan
    #[command(subcommand)]
    Plan(plans::Command),
    /// Compare the versions of a spec or plan in git, or list the requirements that have changed
    #[command(subcommand)]
    Spec(specs::Command),
    /// Write an artifact, or spot-check its rows
    #[command(subcommand)]
    Artifact(artifacts::Command),
    /// Ask a person, leave a note for the next agent, answer, or wait for an answer
    #[command(subcommand)]
    Blocker(blockers::Command),
    /// Send, list and acknowledge AILANG messages
    #[command(subcommand)]
    Agent(inbox::Command),
    /// List or open AILANG sprints, and record their progress
    #[command(subcommand)]
    Sprint(sprints::Command),
    /// List a workflow's steps, tick their boxes, or record a decision on a step
    #[command(subcommand)]
    Step(steps::Command),
    /// Check whether a step may run; exits 1 if not. Without a name, list the gates
    Gate {
        /// The step or skill that you want to run
        name: Option<String>,
    },
    /// Show the shared context and constraints, add a decision, or change the focus
    Context {
        #[command(subcommand)]
        command: Option<context::Command>,
    },
    /// List, add or retire the decisions that later sessions must follow
    #[command(subcommand)]
    Decision(decisions::Command),
    /// Show or set the task that a looping agent is working on
    CurrentTask {
        #[command(subcommand)]
        command: Option<current_task::Command>,
    },
    /// See what a new session loads, and write, promote or prune notes
    Memory {
        #[command(subcommand)]
        command: Option<memory::Command>,
    },
    /// Ask a person to approve a change
    Propose(approvals::Propose),
    /// Check or wait for an approval or, as a person, decide on a request
    #[command(subcommand)]
    Approval(approvals::Command),
    /// Carry out an action at most once, within the policy, and keep a record of it
    #[command(subcommand)]
    Action(actions::Command),
    /// Reserve an item, or anything else, so that nobody else works on it
    #[command(subcommand)]
    Lease(leases::Command),
    /// Record a task, with its scope and stop conditions
    #[command(subcommand)]
    Task(tasks::Command),
    /// Record what you have read, as evidence for a proposal
    Observe(tasks::Observe),
    /// Record a check of what an action did
    Verification(actions::Verification),
    /// Show what allowed each action, what it changed, and what is unresolved
    Audit(audit::Arguments),
    /// List, add or remove the people who may approve
    #[command(subcommand)]
    Approver(approvers::Command),
    /// Show or set what needs an approval or a sign-off
    #[command(subcommand)]
    Policy(policy::Command),
    /// Comment on a file, or on a passage of it
    Comment {
        /// The file's path
        file: String,
        /// The text of the comment
        #[arg(long, allow_hyphen_values = true)]
        text: String,
        /// The passage, exactly as it appears in the file
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        quote: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Find the files that contain all of these words, with or without accents
    Search(search::Arguments),
    /// Print one of the project's state files
    Show {
        /// A path from the project's root, or an artifact's ID such as A-04 or SP-002/A-01
        path: String,
    },
    /// Replace the text of a document or an item, merging what others have changed, and commit
    Edit(documents::Edit),
    /// Write a summary for someone who does not have Baton
    Export(export::Export),
    /// Serve the agent's commands over MCP, on standard input and output
    Mcp,
    /// Add Baton's instructions, MCP server, hooks and skills to the project, and commit
    SetupAgents(agents::SetUp),
    /// Answer an agent's hook, on standard input and output
    #[command(subcommand)]
    Hook(agents::Hook),
    /// Start an installed agent on an item, and wait until it has ended
    Run(agents::Run),
    /// Show the project's git history as a timeline, newest first
    Timeline(timeline::Arguments),
    /// Check the evidence (verify block) in a Markdown file; exits 0 if it is ok or unchecked
    Verify {
        /// The file's path
        file: PathBuf,
    },
    /// List problems and warnings; exits 1 if any of them is an error
    Check,
    /// Fix a problem that needs no judgement; `check` says which problems can be fixed this way
    Fix {
        /// The path that `check` gives for the problem
        path: String,
        #[command(flatten)]
        write: Write,
    },
    /// Undo the last change that you made here with Baton, by adding a new commit
    Undo {
        /// The "operation" that a command returned, to undo only that change
        operation: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Redo the change that you last undid
    Redo {
        #[command(flatten)]
        write: Write,
    },
    /// Get the team's changes and send yours; uncommitted work is never touched
    Sync(sync::Sync),
    /// Join a team by copying its project from a remote repository
    Clone(sync::CloneArguments),
    /// Connect to the team's remote repository, which must be empty or contain this project
    Connect {
        /// The repository's address
        url: String,
        #[command(flatten)]
        write: Write,
    },
    /// Serve Baton's page to the browsers and phones that you invite
    Serve(serve::Arguments),
    /// Invite a person's browser or phone, list the devices, or revoke one
    #[command(subcommand)]
    Device(devices::Command),
    /// Have new requests and a daily digest sent to Slack, Teams, ntfy or an email address
    #[command(subcommand)]
    Notify(notify::Command),
    /// Turn team sync on or off, or set a prefix for commit subjects
    #[command(subcommand)]
    Config(config::Command),
    /// Put the baton command on your PATH, or take it off
    #[command(subcommand)]
    Path(path::Command),
    /// Print the script that completes Baton's commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Start a project from a goal; in an existing folder, nothing is overwritten
    Init(setup::Arguments),
    /// Write a sample project, with its git history, into a new or empty folder
    Sample {
        /// The folder
        dir: PathBuf,
        #[command(flatten)]
        write: Write,
    },
}

/// A hook may give a variable that is not set.
fn folder(typed: std::ffi::OsString) -> PathBuf {
    if typed.is_empty() { ".".into() } else { typed.into() }
}

pub fn usage_error(usage: &clap::Error) -> Error {
    let text = usage.render().to_string();
    let message = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    Error::failed("usage", one_line(message), "`baton --help` lists the commands and their flags.")
}
