//! Running an installed agent on one item, and following that from any Baton on this computer.

mod conducting;
mod launchers;
mod starting;

use baton_formats::agents::{Entry, fold_entries};
use baton_store::run_files::RunFiles;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use specta::Type;

pub use launchers::{Launcher, Launchers, launchers, set_launchers};
pub use starting::{NewRun, StartedRun, prompt, start};

use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::model::item::ItemKey;
use crate::workspace::project::Project;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "AgentRun")]
#[non_exhaustive]
pub struct Run {
    pub id: String,
    pub key: ItemKey,
    pub agent: String,
    /// The name that it works under. A second agent of one kind gets a number.
    pub actor: String,
    #[specta(type = String)]
    pub began: Timestamp,
    /// The branch of its own worktree.
    pub branch: Option<String>,
    pub fence: u32,
    pub outcome: RunOutcome,
    /// What it waits for, or why it ended.
    pub detail: Option<String>,
    /// The last that the agent printed, after a failure.
    pub output: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RunOutcome {
    Working,
    /// For a person's approval.
    Waiting,
    Finished,
    Stopped,
    Failed,
    NeedsSignIn,
    TimedOut,
    /// The Baton that ran it has ended.
    Interrupted,
}

#[derive(Serialize, Deserialize)]
enum Order {
    Say(String),
    Stop,
}

impl Run {
    pub fn is_live(&self) -> bool {
        matches!(self.outcome, RunOutcome::Working | RunOutcome::Waiting)
    }

    fn presence(&self) -> String {
        format!("run-{}", self.id)
    }
}

/// The newest first.
pub fn list(project: &Project) -> Vec<Run> {
    with_files(project).into_iter().map(|(run, _)| run).collect()
}

/// Of a long run, only its end.
pub fn entries(project: &Project, id: &str) -> Result<Vec<Entry>> {
    const MOST_BYTES: u64 = 1 << 20;
    let log = find(project, id)?.1.end_of_log(MOST_BYTES);
    Ok(fold_entries(log.lines().filter_map(|line| serde_json::from_str(line).ok())))
}

/// The agent gets it when its present turn ends.
pub fn say(project: &Project, id: &str, text: &str) -> Result<()> {
    required("message", text)?;
    order(project, id, &Order::Say(text.to_owned()))
}

pub fn stop(project: &Project, id: &str) -> Result<()> {
    order(project, id, &Order::Stop)
}

fn order(project: &Project, id: &str, order: &Order) -> Result<()> {
    let (run, files) = find(project, id)?;
    if !run.is_live() {
        let message = format!("{} is no longer running.", run.actor);
        return Err(Error::conflict("not-running", message, "Start an agent on the card again."));
    }
    Ok(files.add_order(serde_json::json!(order).to_string().as_bytes())?)
}

fn find(project: &Project, id: &str) -> Result<(Run, RunFiles)> {
    with_files(project).into_iter().find(|(run, _)| run.id == id).ok_or_else(|| {
        Error::failed(
            "not-found",
            format!("There is no run {id} on this computer."),
            "Choose another run.",
        )
    })
}

fn with_files(project: &Project) -> Vec<(Run, RunFiles)> {
    let all = project.repo().map(|repo| RunFiles::all(&repo)).unwrap_or_default();
    let read = |files: &RunFiles| serde_json::from_slice::<Run>(&files.state()?).ok();
    let judged = |files: RunFiles| {
        let mut run = read(&files)?;
        if run.is_live() && !project.present().contains(&run.presence()) {
            // It may have ended properly since it was read.
            run = read(&files)?;
            if run.is_live() {
                run.outcome = RunOutcome::Interrupted;
                run.detail = Some("Baton was closed while the agent was working.".to_owned());
            }
        }
        Some((run, files))
    };
    all.into_iter().filter_map(judged).collect()
}
