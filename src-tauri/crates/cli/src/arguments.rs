//! The command line. The doc comments here are its help text.

use std::path::PathBuf;

use baton_core::Error;
use baton_core::formats::words::one_line;
use clap::{Parser, Subcommand};

use crate::commands::{
    actions, approvals, approvers, artifacts, audit, blockers, config, context, current_task,
    decisions, export, inbox, items, leases, memory, plans, policy, setup, specs, sprints,
    stage_plans, steps, sync, tasks, tests, timeline,
};
use crate::options::Write;

const AFTER_HELP: &str = "\
Words:
  item          What a card shows: a stage-plan, or another tool's feature, change, phase, spec,
                issue or task. Its key is CONVENTION:ID; the ID alone will do if only one item has it
  stage-plan    One session's work, also called a pass; its column says how far it is
  artifact      A file that a pass produces; the last, with the lens apply-log, lists what changed
  verify block  An artifact's last section, with lines such as “Total items: 7”,
                “By verdict: keep 4, drop 3” and “Random samples (3): B-2, B-5, B-7”
  fence         The number that a lease's claim returns, which proves that you still hold it
  AILANG        The agent toolkit whose files hold the sprints and messages

Exit codes:
  0  Done, or the check holds
  1  A rule says no
  2  Wrong usage, unusable input, or a failure of the disk, git or the network
  3  Conflict: someone else holds it, did it or changed it";

/// Read, check and move on the work that agents keep in a git repository
#[derive(Parser)]
#[command(name = "baton", version, after_help = AFTER_HELP)]
pub struct Arguments {
    /// Run as if started in DIR
    #[arg(
        short = 'C',
        global = true,
        value_name = "DIR",
        default_value = ".",
        hide_default_value = true
    )]
    pub directory: PathBuf,
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Who acts [default: BATON_ACTOR, else git's user name]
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
    /// As an agent, start here: your work, what people said and what binds you
    Brief(export::Brief),
    /// Show the goal, the progress and what waits for a person
    Status,
    /// List, start, tick, close or send back the items of any convention
    #[command(subcommand)]
    Item(items::Command),
    /// List, open, start, close, send back, sign off or supersede stage-plans
    #[command(subcommand)]
    Sp(stage_plans::Command),
    /// List, declare or run the project's tests
    #[command(subcommand)]
    Test(tests::Command),
    /// List, compare or freeze the plan's versions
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
    /// List a workflow's steps, tick their boxes, or decide on one
    #[command(subcommand)]
    Step(steps::Command),
    /// Check whether a step may run; exits 1 if not. Without a name, list the gates
    Gate {
        /// The step or skill that is to run
        name: Option<String>,
    },
    /// Show the shared context and constraints, add a decision, or change the focus
    Context {
        #[command(subcommand)]
        command: Option<context::Command>,
    },
    /// List, add or retire the decisions that bind later sessions
    #[command(subcommand)]
    Decision(decisions::Command),
    /// Show or set what the loop is doing
    CurrentTask {
        #[command(subcommand)]
        command: Option<current_task::Command>,
    },
    /// See what a new session loads; write notes, promote them, and prune
    Memory {
        #[command(subcommand)]
        command: Option<memory::Command>,
    },
    /// Ask a person to approve a write
    Propose(approvals::Propose),
    /// Check or wait for an approval; as a person, decide on one
    #[command(subcommand)]
    Approval(approvals::Command),
    /// Do something at most once, within the policy, and on record
    #[command(subcommand)]
    Action(actions::Command),
    /// Claim an item, or anything else, so that nobody else works on it
    #[command(subcommand)]
    Lease(leases::Command),
    /// Record what is asked for, with its scope and stop conditions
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
        /// What you have to say
        #[arg(long, allow_hyphen_values = true)]
        text: String,
        /// The passage, as the file has it
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        quote: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Find the files that hold every one of these words, with or without accents
    Search {
        /// The words
        #[arg(required = true)]
        text: Vec<String>,
        /// The most results to show
        #[arg(long, default_value_t = 50)]
        limit: u32,
    },
    /// Print one of the project's state files
    Show {
        /// From the project's root, or an artifact's ID such as A-04 or SP-002/A-01
        path: String,
    },
    /// Write a summary for someone who has no Baton
    Export(export::Export),
    /// Serve the agent's commands over MCP, on standard input and output
    Mcp,
    /// Add Baton's instructions, MCP server, session hook and skills to the project, and commit
    SetupAgents(Write),
    /// Show the git history as the project's story, the newest first
    Timeline(timeline::Arguments),
    /// Check the verify block of a Markdown file; exits 0 if it is ok or unchecked
    Verify {
        /// The file's path
        file: PathBuf,
    },
    /// List broken rules; exits 1 if any is an error
    Check,
    /// Carry out a finding's remedy, where it takes no judgement; `check` says where
    Fix {
        /// The path that the finding names
        path: String,
        #[command(flatten)]
        write: Write,
    },
    /// Take back the last change that you made here with Baton, with a new commit
    Undo {
        /// The "operation" that a write returned, to undo that one and no other
        operation: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Make again what your last undo took back
    Redo {
        #[command(flatten)]
        write: Write,
    },
    /// Get the team's changes and send yours; uncommitted work is never touched
    Sync(sync::Sync),
    /// Join a team: copy its project from a remote
    Clone(sync::CloneArguments),
    /// Make an empty repository, or one that has this project, the team's remote
    Connect {
        /// Its address
        url: String,
        #[command(flatten)]
        write: Write,
    },
    /// Turn team sync on or off, or give the subjects of commits a prefix
    #[command(subcommand)]
    Config(config::Command),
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

pub fn usage_error(usage: &clap::Error) -> Error {
    let text = usage.render().to_string();
    let message = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    Error::failed("usage", one_line(message), "`baton --help` lists the commands and their flags.")
}
