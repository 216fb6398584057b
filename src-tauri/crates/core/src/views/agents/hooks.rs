//! Answering an agent's hooks. Each function gives the answer in that agent's form, or none, which
//! leaves the agent and its own permission prompts as they are.

use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use baton_formats::agents::{Agent, HookInput};
use baton_formats::words::slug;
use serde_json::Value;

use super::{ending, gate, screening};
use crate::base::environment::Environment;
use crate::base::error::Error;
use crate::workspace::project::Project;

/// After the wait, for recording its result. It is within every agent's limit.
const LAST_MOMENT: Duration = Duration::from_secs(7);

pub struct Hook {
    agent: Agent,
    input: Result<HookInput, String>,
    here: PathBuf,
    environment: Environment,
}

impl Hook {
    /// `directory` stands in for the agent's folder, if the input names none.
    pub fn new(agent: Agent, input: &[u8], directory: &Path, mut environment: Environment) -> Self {
        let input = HookInput::read(input);
        let named =
            input.as_ref().ok().and_then(HookInput::folder).map(|folder| directory.join(folder));
        environment.actor.get_or_insert_with(|| agent.name().to_owned());
        let here = named.filter(|folder| folder.is_dir()).unwrap_or(directory.to_owned());
        Self { agent, input, here, environment }
    }
}

/// It waits for a person for at most `limit`, or else for as long as is safe with this agent.
pub fn before_tool(
    Hook { agent, input, here, environment }: &Hook,
    limit: Option<Duration>,
) -> Option<Value> {
    let limit = limit.unwrap_or(agent.safe_wait()).min(gate::LONGEST_WAIT);
    let deadline = Instant::now() + limit;
    let call = match input.as_ref().map_err(String::clone).and_then(HookInput::call) {
        Ok(call) => call,
        Err(cause) => {
            return screening::unreadable(&cause, here, environment)
                .map(|why| agent.denial(&why.to_string()));
        }
    };
    // A remote or a lock may hang, and an agent lets a call go on if its hook gives no answer.
    let (sender, verdict) = channel();
    let (here, environment) = (here.clone(), environment.clone());
    std::thread::spawn(move || {
        sender.send(gate::admit(&call, &here, &environment, deadline, &|_| {}))
    });
    let verdict =
        verdict.recv_timeout(limit.max(agent.safe_wait()) + LAST_MOMENT).unwrap_or_else(|_| {
            Err(Error::refused(
                "timeout",
                "Baton could not judge it in time.",
                "Make the same call again.",
            ))
        });
    match verdict {
        Ok(false) => None,
        Ok(true) => agent.permission("A person has approved this call, for this one time."),
        Err(error) => Some(agent.denial(&format!("Baton has denied this call. {error}"))),
    }
}

/// If the end cannot be recorded, the window shows the action as one with an unknown result.
pub fn after_tool(Hook { input, here, environment, .. }: &Hook) {
    if let Ok(input) = input
        && let Ok(call) = input.call()
    {
        let _ = gate::settle(&call, here, environment, input.has_failed());
    }
}

/// It does not object again when the agent says that it is a repeat. If the agent does not say, or the
/// same session would hear the same words again, it lets every second attempt pass.
pub fn before_stop(Hook { agent, input, here, environment }: &Hook) -> Option<Value> {
    let (input, project) = (input.as_ref().ok()?, Project::open(here, environment.clone()).ok()?);
    let (repo, note) =
        (project.repo().ok()?, format!("kept-going-{}", slug(&project.actor(), "agent")));
    let objection =
        (input.is_repeat() != Some(true)).then(|| ending::objection(&project)).flatten();
    let occasion = objection.as_ref().and_then(|reason| match input.is_repeat() {
        None => Some("any".to_owned()),
        Some(_) => input.session().map(|session| format!("{session} {reason}")),
    });
    let is_repeat = occasion.as_ref().is_some_and(|occasion| repo.note(&note) == *occasion);
    repo.set_note(&note, &occasion.filter(|_| !is_repeat).unwrap_or_default()).ok()?;
    objection.filter(|_| !is_repeat).map(|reason| agent.objection(&reason))
}
