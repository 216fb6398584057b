//! The command line. The doc comments here are its help text.

use std::path::PathBuf;

use baton_core::Mode;
use clap::{Args, Parser, Subcommand};

const EXIT_CODES: &str = "\
Exit codes:
  0  Done, or the check holds
  1  A rule says no
  2  Wrong usage, unusable input, or a failure of the disk or of git
  3  Conflict: someone else holds it, did it or changed it";

/// Read, check and move on the plans, stage-plans and artifacts in a git repository
#[derive(Parser)]
#[command(name = "baton", version, after_help = EXIT_CODES)]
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
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show the goal, the progress and what waits for a person
    Status,
    /// List, start, close or supersede stage-plans
    #[command(subcommand)]
    Sp(StagePlanCommand),
    /// List or compare the plan's versions
    #[command(subcommand)]
    Plan(PlanCommand),
    /// Check the verify block of a Markdown file; exits 0 if it is ok or unchecked
    Verify { file: PathBuf },
    /// List broken rules; exits 1 if any is an error
    Check,
    /// Take back the last change that Baton made here, with a new commit
    Undo {
        /// The "operation" that a write returned, to undo that one and no other
        operation: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Write a sample project, with its git history, into a new or empty folder
    Sample {
        dir: PathBuf,
        #[command(flatten)]
        write: Write,
    },
}

#[derive(Subcommand)]
pub enum StagePlanCommand {
    /// List every stage-plan with its column
    List,
    /// Show a stage-plan, its artifacts, and what a close would find
    Show(Target),
    /// Mark a stage-plan as in progress, and commit
    Start {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        write: Write,
    },
    /// Check a pass, mark it done, update HANDOFF.json, and commit them with its artifacts
    Close {
        #[command(flatten)]
        target: Target,
        /// Close in spite of errors, which are recorded as waived
        #[arg(long, requires = "reason")]
        force: bool,
        /// Why closing in spite of errors is acceptable
        #[arg(long, requires = "force", value_name = "TEXT", allow_hyphen_values = true)]
        reason: Option<String>,
        /// Add a note to the stage-plan's handoff section
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Close a stage-plan unfinished, naming the one that takes its place, and commit
    Supersede {
        #[command(flatten)]
        target: Target,
        /// The stage-plan that carries the work on
        #[arg(long, value_name = "ID")]
        by: String,
        #[command(flatten)]
        write: Write,
    },
}

#[derive(Subcommand)]
pub enum PlanCommand {
    /// List the versions with their goals
    List,
    /// Compare two versions, by stage and by word
    Diff {
        /// Such as v1 [default: the version before B]
        #[arg(value_name = "A")]
        from: Option<String>,
        /// [default: the current version]
        #[arg(value_name = "B")]
        to: Option<String>,
    },
}

#[derive(Args)]
pub struct Target {
    /// Such as SP-007, or the stage-plan's path
    pub id: String,
}

#[derive(Args)]
pub struct Write {
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Write {
    pub fn mode(&self) -> Mode {
        if self.dry_run { Mode::DryRun } else { Mode::Save }
    }
}
