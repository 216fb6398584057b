//! Which agents this computer has, and whether Baton's set-up for each would work.

use std::process::{Command, Stdio};

use baton_formats::agents::Agent;
use baton_store::programs;
use serde::Serialize;
use specta::Type;

use super::setup;
use crate::base::environment::Environment;
use crate::base::error::{Error, Result};
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct AgentStandings {
    pub agents: Vec<AgentStanding>,
    /// Why agents cannot use the `baton` on the PATH.
    pub command_fault: Option<&'static str>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct AgentStanding {
    pub agent: Agent,
    pub title: &'static str,
    pub is_installed: bool,
    /// Its files hold all that a set-up would add.
    pub is_set_up: bool,
    /// Why its files cannot be read.
    pub fault: Option<String>,
    /// What the person has to do in the agent itself.
    pub reminder: Option<&'static str>,
}

pub fn standings(project: &Project) -> AgentStandings {
    let standing = |agent: Agent| {
        let edits = setup::edits(project, &[agent]);
        AgentStanding {
            agent,
            title: agent.title(),
            is_installed: agent.programs().iter().any(|name| programs::find(name).is_some()),
            is_set_up: edits.as_ref().is_ok_and(Vec::is_empty),
            fault: edits.err().map(|error| error.to_string()),
            reminder: setup::reminder(agent),
        }
    };
    AgentStandings { agents: Agent::ALL.map(standing).into(), command_fault: command_fault() }
}

pub(super) fn command_fault() -> Option<&'static str> {
    let Some(program) = programs::find("baton") else {
        return Some(
            "Agents need the baton command, which is not installed on this computer's PATH yet.",
        );
    };
    let status = Command::new(program)
        .args(["hook", "--help"])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    (!status.is_ok_and(|status| status.success())).then_some(
        "The baton command on this computer's PATH is too old to answer an agent's hooks.",
    )
}

/// It returns what the person still has to do, if anything.
pub fn put_on_path(environment: &Environment) -> Result<Option<String>> {
    let (folder, is_listed) = programs::put_on_path(&environment.folders, &own_command()?)?;
    Ok((!is_listed).then(|| {
        format!(
            "The command is now in {}, but that folder is not on the PATH yet. Most Linux systems add it when you \
             next log in. Elsewhere, add it to the PATH yourself.",
            folder.display()
        )
    }))
}

pub(super) fn own_command() -> Result<std::path::PathBuf> {
    programs::own_command().ok_or_else(|| {
        let message = "The baton command was not installed together with this program.";
        Error::failed("no-command", message, "Install Baton again from its package.")
    })
}
