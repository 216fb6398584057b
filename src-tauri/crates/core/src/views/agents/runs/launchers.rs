//! The commands that start agents. They are the user's own settings, and never a project's.

use std::collections::BTreeMap;

use baton_formats::test_commands::words_of;
use baton_formats::text::Text;
use baton_formats::words::command_line;
use baton_store::programs;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::environment::Environment;
use crate::base::error::{Error, Result};

const FILE: &str = "agents.json";

/// Each agent's name, its title and the command with which it speaks the Agent Client Protocol.
const KNOWN: [(&str, &str, &str); 7] = [
    ("claude", "Claude Code", "claude-agent-acp"),
    ("codex", "Codex", "codex-acp"),
    ("gemini", "Gemini CLI", "gemini --acp"),
    ("cursor", "Cursor", "cursor-agent acp"),
    ("copilot", "Copilot", "copilot --acp"),
    ("opencode", "opencode", "opencode acp"),
    ("goose", "goose", "goose acp"),
];

#[derive(Debug, Clone, Serialize, Deserialize, Type)]
#[serde(rename = "AgentLaunchers")]
#[non_exhaustive]
pub struct Launchers {
    pub agents: Vec<Launcher>,
    /// How many may run at once in one project.
    pub limit: u32,
    /// An agent that reports nothing for this long is ended.
    pub silence_seconds: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize, Type)]
#[serde(rename = "AgentLauncher")]
#[non_exhaustive]
pub struct Launcher {
    pub name: String,
    pub title: String,
    /// Its words are split as a shell would split them, but no shell runs it.
    pub command: String,
    pub is_installed: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    commands: BTreeMap<String, String>,
    limit: u32,
    silence_seconds: u32,
}

impl Default for Stored {
    fn default() -> Self {
        Self { commands: BTreeMap::new(), limit: 3, silence_seconds: 900 }
    }
}

pub fn launchers(environment: &Environment) -> Result<Launchers> {
    let Stored { mut commands, limit, silence_seconds } = stored(environment)?;
    let launcher = |name: &str, title: &str, command: String| Launcher {
        name: name.to_owned(),
        title: title.to_owned(),
        is_installed: words_of(&command).and_then(|words| programs::find(words.first()?)).is_some(),
        command,
    };
    let known = KNOWN.map(|(name, title, usual)| {
        launcher(name, title, commands.remove(name).unwrap_or(usual.to_owned()))
    });
    let own = commands.into_iter().map(|(name, command)| launcher(&name, &name, command));
    Ok(Launchers { agents: known.into_iter().chain(own).collect(), limit, silence_seconds })
}

fn stored(environment: &Environment) -> Result<Stored> {
    let unreadable = |cause: String| {
        let path = environment.folders.in_config(FILE).unwrap_or_default();
        let message = format!("The agent settings in {} cannot be read: {cause}.", path.display());
        Error::failed("unreadable", message, "Correct that file, or delete it to start again.")
    };
    let bytes = environment.folders.read(FILE)?.unwrap_or("{}".into());
    let text = Text::decode(&bytes).map_err(|fault| unreadable(fault.cause))?;
    serde_json::from_str(&text.content).map_err(|cause| unreadable(cause.to_string()))
}

/// An empty command removes an agent of the user's own, or restores a known one's usual command.
pub fn set_launchers(environment: &Environment, wanted: &Launchers) -> Result<()> {
    let mut commands = BTreeMap::new();
    for Launcher { name, command, .. } in
        wanted.agents.iter().filter(|one| !one.command.trim().is_empty())
    {
        let command = command_line(&split(command)?);
        if !KNOWN.iter().any(|known| known.0 == name && known.2 == command) {
            commands.insert(name.clone(), command);
        }
    }
    let stored = Stored {
        commands,
        limit: wanted.limit.max(1),
        silence_seconds: wanted.silence_seconds.max(1),
    };
    Ok(environment.folders.write(FILE, format!("{:#}\n", serde_json::json!(stored)).as_bytes())?)
}

impl Launchers {
    /// The agent's name and its command. Without a name, it is the first that is installed.
    pub(super) fn choose(&self, name: Option<&str>) -> Result<(String, Vec<String>)> {
        let fits = |one: &&Launcher| name.map_or(one.is_installed, |name| one.name == name);
        let chosen = self.agents.iter().find(fits).ok_or_else(|| {
            let message = name
                .map_or("No agent that Baton can start is installed.".to_owned(), |name| {
                    format!("Baton has no command for an agent called {name}.")
                });
            Error::failed("no-agent", message, NO_AGENT)
        })?;
        Ok((chosen.name.clone(), split(&chosen.command)?))
    }
}

pub(super) const NO_AGENT: &str = "Install the agent, or give its command under Settings. \
    With `baton run`, you can also put the command after `--`.";

fn split(command: &str) -> Result<Vec<String>> {
    words_of(command).ok_or_else(|| {
        let message = format!("“{command}” cannot be read as a command.");
        Error::failed("bad-command", message, "Check that each quotation mark is closed.")
    })
}
