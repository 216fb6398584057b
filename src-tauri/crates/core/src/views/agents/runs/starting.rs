//! All that a run needs before its agent starts: a place, a name, a lease and a prompt.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use baton_formats::version::digest;
use baton_formats::words::slug;
use baton_store::presence::{self, Presence};
use baton_store::programs;
use baton_store::run_files::RunFiles;
use serde::Deserialize;
use specta::Type;

use super::launchers::{NO_AGENT, launchers};
use super::{Run, RunOutcome, with_files};
use crate::base::environment::Environment;
use crate::base::error::{Error, Result};
use crate::base::input::optional;
use crate::ledger::{elsewhere, leases};
use crate::model::item::Item;
use crate::registry;
use crate::views::agents::command::own_command;
use crate::views::items;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

/// It is renewed while the run lives, and so ends soon after a crash.
pub(super) const LEASE_TIME: Duration = Duration::from_secs(600);
const MOST_KEPT: usize = 100;

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[non_exhaustive]
pub struct NewRun {
    pub target: String,
    pub agent: Option<String>,
    /// Stands in for the command in the settings. The page cannot give one.
    #[serde(skip)]
    pub command: Vec<String>,
    pub has_own_worktree: bool,
    pub message: Option<String>,
}

/// Its agent starts with `conduct`.
pub struct StartedRun {
    pub run: Run,
    pub(super) project: Arc<Project>,
    pub(super) files: RunFiles,
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<String>,
    pub(super) baton: PathBuf,
    pub(super) prompt: String,
    pub(super) message: Option<String>,
    pub(super) silence: Duration,
    pub(super) _presence: Presence,
}

/// For an agent that a person starts in another program.
pub fn prompt(item: &Item, brief: &str) -> String {
    let Item { id, key, .. } = item;
    format!(
        "Work on {id} in this project. First reserve it with Baton's tool `lease`, or with `baton lease claim {key}`. \
         {ENDING}\n\n{brief}"
    )
}

const ENDING: &str =
    "Before you stop, check your evidence and write a handoff. Leave the closing to a person.";

/// `brief` gives the text for an item's key, in the project that the agent will work in.
pub fn start(
    project: &Project,
    new: &NewRun,
    brief: impl Fn(&Project, &str) -> Result<String>,
) -> Result<StartedRun> {
    let (settings, repo) = (launchers(&project.environment)?, project.repo()?);
    let (agent, command) = match new.command.first() {
        Some(program) => {
            let name = new
                .agent
                .clone()
                .unwrap_or_else(|| slug(crate::base::paths::stem(program), "agent"));
            (name, new.command.clone())
        }
        None => settings.choose(new.agent.as_deref())?,
    };
    let program = programs::find(&command[0]).ok_or_else(|| {
        Error::failed(
            "no-agent",
            format!("The program {} is not installed on this computer.", command[0]),
            NO_AGENT,
        )
    })?;
    let baton = own_command()?;
    let item = elsewhere::all_items(project).find(&new.target)?.clone();
    if item.is_closed() {
        let message = format!("{} is closed, so there is nothing for an agent to do.", item.id);
        return Err(Error::conflict(
            "already-closed",
            message,
            "Choose a card that is still open.",
        ));
    }

    // Until its state is written, no other start may count the runs.
    let turn = RunFiles::lock(&repo)?;
    let earlier = with_files(project);
    let live = Vec::from_iter(earlier.iter().map(|(run, _)| run).filter(|run| run.is_live()));
    if let Some(other) = live.iter().find(|run| run.key == item.key) {
        let message = format!("{} is already working on {}.", other.actor, item.id);
        return Err(Error::conflict("running", message, "Write to that agent, or stop it first."));
    }
    if live.len() >= settings.limit as usize {
        let message = format!(
            "As many agents as your settings allow are already running, which is {}.",
            settings.limit
        );
        return Err(Error::refused(
            "too-many-runs",
            message,
            "Wait for one to finish, or raise the limit under Settings.",
        ));
    }
    let mut names =
        (1..).map(|number| if number == 1 { agent.clone() } else { format!("{agent}-{number}") });
    let actor = names.find(|name| live.iter().all(|run| run.actor != *name)).unwrap_or_default();
    for (at, (run, files)) in earlier.iter().enumerate().filter(|(_, (run, _))| !run.is_live()) {
        if run.outcome == RunOutcome::Interrupted && run.key == item.key {
            let _ = leases::release(project, &item.name, run.fence, Mode::Save);
            presence::forget(&repo, &run.presence());
        }
        if at >= MOST_KEPT {
            files.clone().remove();
        }
    }

    let environment = Environment {
        actor: Some(actor.clone()),
        is_one_command: false,
        ..project.environment.clone()
    };
    let own = registry::open_folder(project.folder.clone(), environment.clone());
    let fence = leases::claim(&own, &item.name, LEASE_TIME, Mode::Save)?.fence;
    let prepare = || {
        let (there, branch) = match workplace(project, &item, new.has_own_worktree)? {
            Some((folder, branch)) => (registry::open_folder(folder, environment), branch),
            None => (own, None),
        };
        items::find(&there, item.key.as_str()).map_err(|error| Error {
            hint: "A worktree holds only what is committed. Run the agent without one, or commit the card first.".to_owned(),
            ..error
        })?;
        match items::start(&there, item.key.as_str(), Mode::Save) {
            Err(error) if error.code != "already-started" => return Err(error),
            _ => {}
        }
        let prompt = format!(
            "Work on {} in this folder, with the tools of the MCP server `baton`. It is already started, and reserved \
             for you with the fencing number {fence}. {ENDING} Do not wait for the review.\n\n{}",
            item.id,
            brief(&there, item.key.as_str())?
        );
        let began = project.environment.now();
        let id = format!("{:016}", jiff::Timestamp::now().as_microsecond());
        let run = Run {
            id,
            key: item.key.clone(),
            agent,
            actor,
            began,
            branch,
            fence,
            outcome: RunOutcome::Working,
            detail: None,
            output: None,
        };
        let started = StartedRun {
            _presence: Presence::announce(&repo, &run.presence())?,
            files: RunFiles::create(&repo, &run.id)?,
            project: Arc::new(there),
            arguments: command[1..].to_vec(),
            message: optional(&new.message).map(str::to_owned),
            silence: Duration::from_secs(settings.silence_seconds.into()),
            run,
            program,
            baton,
            prompt,
        };
        started.save().map(|()| started)
    };
    let started =
        prepare().inspect_err(|_| drop(leases::release(project, &item.name, fence, Mode::Save)));
    drop(turn);
    started
}

/// Work that has begun on another branch goes on there. `None` is the open folder.
fn workplace(
    project: &Project,
    item: &Item,
    wants_own: bool,
) -> Result<Option<(baton_store::Folder, Option<String>)>> {
    let (repo, location) = (project.repo()?, item.location.as_ref());
    if let Some((folder, location)) =
        location.and_then(|location| Some((location.worktree.as_ref()?, location)))
    {
        return Ok(Some((baton_store::Folder::open(folder.as_ref())?, location.branch.clone())));
    }
    if let Some(location) = location.filter(|location| location.is_fetched) {
        let message = format!(
            "The work on {} is on {}, which is a colleague's branch.",
            item.id, location.name
        );
        return Err(Error::conflict(
            "elsewhere",
            message,
            "Leave it to them, or merge that branch first.",
        ));
    }
    let own = || wants_own.then(|| format!("agent/{}", slug(&item.id, "work")));
    let Some(branch) = location.and_then(|location| location.branch.clone()).or_else(own) else {
        return Ok(None);
    };
    let data = project.environment.folders.data.as_ref().ok_or_else(|| {
        Error::failed(
            "no-folder",
            "This system has no folder for Baton's data.",
            "Run the agent without a worktree.",
        )
    })?;
    let place = data.join(format!(
        "worktrees/{:.8}/{}",
        digest(repo.location().as_bytes()),
        slug(&branch, "work")
    ));
    Ok(Some((repo.worktree_for(&branch, &place)?, Some(branch))))
}
