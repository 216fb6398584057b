//! Each agent's settings files, with Baton's MCP server and hooks added. All else in them stays.

use serde_json::{Value, json};
use toml_edit::{Array, DocumentMut, Item, Table, value};

use super::{Agent, PASSED_ON};
use crate::Diagnostic;
use crate::agent_tools::{open, with_session_hook, wrong_type};
use crate::json::Editor;
use crate::text::{Text, line_at};

/// The agent's limit for a hook, and how long the hook waits within it.
const LIMIT_SECONDS: u32 = 600;
const WAIT: &str = "9m";

type Edited = Result<Vec<u8>, Diagnostic>;

#[derive(Clone, Copy)]
pub struct SettingsFile {
    pub path: &'static str,
    add: fn(Agent, &str, Option<&[u8]>) -> Edited,
}

impl SettingsFile {
    /// `name` is the one that the agent works under.
    pub fn with_baton(&self, agent: Agent, name: &str, file: Option<&[u8]>) -> Edited {
        (self.add)(agent, name, file)
    }
}

impl Agent {
    /// The first one holds its MCP servers.
    pub fn settings_files(self) -> [SettingsFile; 2] {
        let (servers, hooks) = match self {
            Self::Claude => (".mcp.json", ".claude/settings.json"),
            Self::Codex => (".codex/config.toml", ".codex/hooks.json"),
            Self::Gemini => (".gemini/settings.json", ".gemini/settings.json"),
            Self::Cursor => (".cursor/mcp.json", ".cursor/hooks.json"),
            Self::Copilot => (".mcp.json", ".github/hooks/baton.json"),
        };
        let add = if self == Self::Codex { with_toml_server } else { with_server };
        [SettingsFile { path: servers, add }, SettingsFile { path: hooks, add: with_hooks }]
    }

    /// The file that Gemini CLI takes its instructions from, given its settings.
    pub fn gemini_instructions(settings: Option<&[u8]>) -> String {
        let named = open_for(Self::Gemini, settings)
            .ok()
            .and_then(|editor| editor.get(&["context", "fileName"]));
        let named = named.unwrap_or_default();
        named.as_str().or(named[0].as_str()).unwrap_or("GEMINI.md").to_owned()
    }

    /// The events before a tool, after it and at the end, and the tools that matter.
    fn events(self) -> ([&'static str; 3], Option<&'static str>) {
        let usual = ["PreToolUse", "PostToolUse", "Stop"];
        match self {
            Self::Claude => (usual, Some("Bash|PowerShell|Write|Edit|MultiEdit|NotebookEdit")),
            Self::Codex => (usual, Some("Bash|apply_patch")),
            Self::Gemini => (
                ["BeforeTool", "AfterTool", "AfterAgent"],
                Some("write_file|replace|run_shell_command"),
            ),
            Self::Cursor => (["preToolUse", "postToolUse", "stop"], None),
            Self::Copilot => (["preToolUse", "postToolUse", "agentStop"], None),
        }
    }

    fn hook(self, command: &str, matcher: Option<&str>) -> Value {
        let timeout = if self == Self::Gemini { LIMIT_SECONDS * 1000 } else { LIMIT_SECONDS };
        let hooks = json!([{ "type": "command", "command": command, "timeout": timeout }]);
        match (self, matcher) {
            (Self::Cursor, _) => json!({ "command": command, "timeout": timeout }),
            (Self::Copilot, _) => {
                json!({ "type": "command", "bash": command, "powershell": command, "timeoutSec": timeout })
            }
            (_, Some(matcher)) => json!({ "matcher": matcher, "hooks": hooks }),
            (_, None) => json!({ "hooks": hooks }),
        }
    }
}

/// The name that a JSON file of servers already gives to Baton's, if it is a plain word.
pub fn server_name(file: Option<&[u8]>) -> Option<String> {
    let arguments = open_for(Agent::Gemini, file).ok()?.get(&["mcpServers", "baton", "args"])?;
    let mut from_flag = arguments.as_array()?.iter().skip_while(|word| *word != "--as");
    let name = from_flag.nth(1)?.as_str()?;
    let is_plain = name.chars().all(|sign| sign.is_ascii_alphanumeric() || "-_.".contains(sign));
    (is_plain && !name.is_empty()).then(|| name.to_owned())
}

/// An entry that somebody has changed is theirs to keep.
fn with_server(agent: Agent, name: &str, file: Option<&[u8]>) -> Edited {
    let (mut editor, path) = (open_for(agent, file)?, ["mcpServers", "baton"]);
    let mut server = json!({ "type": "stdio", "command": "baton", "args": ["--as", name, "mcp"] });
    if agent == Agent::Gemini {
        server["env"] = json!({ "SSH_AUTH_SOCK": "$SSH_AUTH_SOCK" });
    }
    match editor.get(&path) {
        None => editor.set_value(&path, server),
        Some(own) if own["args"] == json!(["mcp"]) => {
            editor.set_value(&["mcpServers", "baton", "args"], server["args"].take())
        }
        Some(_) => {}
    }
    editor
        .get(&path)
        .map(|_| editor.into_bytes())
        .ok_or_else(|| wrong_type("mcpServers", "an object"))
}

fn with_toml_server(_: Agent, name: &str, file: Option<&[u8]>) -> Edited {
    let text = Text::decode(file.unwrap_or_default())?;
    let mut document: DocumentMut =
        text.content.parse().map_err(|fault: toml_edit::TomlError| {
            let line = line_at(&text.content, fault.span().map_or(0, |span| span.start));
            let cause = format!("it is not valid TOML ({})", fault.message().trim());
            Diagnostic::new(line, cause, "Correct that line, then try again.")
        })?;
    let servers = document.entry("mcp_servers").or_insert_with(|| {
        let mut table = Table::new();
        table.set_implicit(true);
        Item::Table(table)
    });
    let servers =
        servers.as_table_like_mut().ok_or_else(|| wrong_type("mcp_servers", "a table"))?;
    if servers.contains_key("baton") {
        return Ok(file.unwrap_or_default().to_vec());
    }
    let server = Table::from_iter([
        ("command", value("baton")),
        ("args", value(Array::from_iter(["--as", name, "mcp"]))),
        ("env_vars", value(Array::from_iter(PASSED_ON))),
        // These tools are its only way to save, and with nobody to ask it would cancel each call.
        ("default_tools_approval_mode", value("approve")),
    ]);
    servers.insert("baton", Item::Table(server));
    let edited = document.to_string().replace("\r\n", "\n").replace('\n', text.newline());
    Ok(text.encode_markdown(&edited))
}

fn with_hooks(agent: Agent, name: &str, file: Option<&[u8]>) -> Edited {
    let with_brief =
        (agent == Agent::Claude).then(|| with_session_hook(file, Some(name))).transpose()?;
    let mut editor = open_for(agent, with_brief.as_deref().or(file))?;
    if matches!(agent, Agent::Cursor | Agent::Copilot) && editor.get(&["version"]).is_none() {
        editor.set_value(&["version"], 1.into());
    }
    let (events, tools) = agent.events();
    let actor = if name == agent.name() { String::new() } else { format!(" --as {name}") };
    let steps = [
        ("before-tool", format!(" --timeout {WAIT}"), tools),
        ("after-tool", String::new(), tools),
        ("stop", String::new(), None),
    ];
    for (event, (step, flags, matcher)) in events.into_iter().zip(steps) {
        let (path, own) = (["hooks", event], format!(" hook {step} "));
        let has_it =
            |editor: &Editor| editor.get(&path).is_some_and(|all| all.to_string().contains(&own));
        if !has_it(&editor) {
            let command = format!("baton{own}--agent {}{actor}{flags}", agent.name());
            editor.push(&path, agent.hook(&command, matcher));
        }
        if !has_it(&editor) {
            return Err(wrong_type("hooks", &format!("an object whose {event} is a list")));
        }
    }
    Ok(editor.into_bytes())
}

/// Of these agents, only Gemini CLI allows comments in its JSON.
fn open_for(agent: Agent, file: Option<&[u8]>) -> Result<Editor, Diagnostic> {
    match Text::decode(file.unwrap_or_default())? {
        text if agent == Agent::Gemini && !text.content.trim().is_empty() => {
            Editor::open_commented(text)
        }
        _ => open(file),
    }
}
