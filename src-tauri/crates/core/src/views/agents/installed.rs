//! Which agents this computer has, and whether Baton's set-up for each would work.

use baton_formats::agents::Agent;
use baton_store::programs;
use serde::Serialize;
use specta::Type;

use super::command::command_fault;
use super::setup;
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
