//! Telling a project's coding agents about Baton: instructions, the MCP server, hooks and skills.

use baton_formats::agents::{Agent, server_name};
use baton_formats::{Diagnostic, agent_tools};
use baton_store::change::{Change, Edit};

use super::command::command_fault;
use crate::base::error::{Error, Result};
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved};

const SKILLS: [(&str, &str); 3] = [
    ("baton-plan-sprint", include_str!("skills/plan-sprint.md")),
    ("baton-execute-sprint", include_str!("skills/execute-sprint.md")),
    ("baton-check-inbox", include_str!("skills/check-inbox.md")),
];

/// For Claude Code alone, and with no hook but the one that prints the brief.
///
/// With everything in place already, the result lists no file and nothing is committed.
pub fn set_up(project: &Project, mode: Mode) -> Result<Saved> {
    set_up_for(project, &[], mode)
}

/// Without any agent, it is `set_up`.
pub fn set_up_for(project: &Project, agents: &[Agent], mode: Mode) -> Result<Saved> {
    let writer = project.writer(mode)?;
    let subject = match agents {
        [] => "[workspace] set up agents: instructions, MCP server, hook and skills".to_owned(),
        _ => format!(
            "[workspace] set up agents: {}",
            Vec::from_iter(agents.iter().map(|one| one.title())).join(", ")
        ),
    };
    let mut draft =
        Draft::from(Change { subject, edits: edits(project, agents)?, ..Change::default() });
    draft.remarks.extend(agents.iter().filter_map(|agent| reminder(*agent)).map(str::to_owned));
    // Settings that somebody has kept out of git often hold a token.
    let existing = draft.change.edits.iter().filter(|edit| edit.before.is_some());
    let existing: Vec<_> =
        existing.map(|edit| project.folder.real_path(&edit.path)).collect::<Result<_, _>>()?;
    let own =
        project.repo()?.uncommitted(&existing.iter().map(String::as_str).collect::<Vec<_>>())?;
    draft.remarks.extend(own.iter().map(|path| {
        format!(
            "{path} has uncommitted changes of yours, so Baton has updated it but not committed it."
        )
    }));
    draft.change.left_out = own.into_iter().collect();
    draft.remarks.extend(command_fault().map(str::to_owned));
    match draft.change.edits.is_empty() {
        true => {
            Ok(Saved { remarks: draft.remarks, dry_run: mode == Mode::DryRun, ..Saved::default() })
        }
        false => project.save_with(writer.as_ref(), draft),
    }
}

pub(super) fn reminder(agent: Agent) -> Option<&'static str> {
    match agent {
        Agent::Codex => {
            Some("Codex skips the hooks until you trust this project and its hooks in Codex.")
        }
        Agent::Gemini => {
            Some("Gemini CLI reads these settings only in a folder that you have told it to trust.")
        }
        _ => None,
    }
}

pub(super) fn edits(project: &Project, agents: &[Agent]) -> Result<Vec<Edit>> {
    let mut files = Files { project, edits: Vec::new() };
    let section = |file: Option<&[u8]>| agent_tools::with_section(file, include_str!("section.md"));
    if agents.is_empty() {
        instruction_files(project).into_iter().try_for_each(|path| files.change(path, section))?;
        files.change(".mcp.json", agent_tools::with_server)?;
        files.change(".claude/settings.json", agent_tools::with_hook)?;
    }
    for agent in agents {
        let settings = agent.settings_files();
        let servers = files.read(settings[0].path)?;
        files.change(&instructions_of(project, *agent, servers.as_deref()), section)?;
        // Two agents that share one file of servers have to share the name in it.
        let name = server_name(servers.as_deref()).unwrap_or(agent.name().to_owned());
        for file in settings {
            files.change(file.path, |bytes| file.with_baton(*agent, &name, bytes))?;
        }
    }
    for (name, text) in
        SKILLS.iter().filter(|_| agents.is_empty() || agents.contains(&Agent::Claude))
    {
        // One that exists may have been adapted by the team.
        let path = format!(".claude/skills/{name}/SKILL.md");
        files.change(&path, |own| Ok(own.unwrap_or(text.as_bytes()).to_vec()))?;
    }
    files.edits.retain(|edit| edit.before != edit.after);
    Ok(files.edits)
}

/// The project's files, as the edits so far would leave them.
struct Files<'a> {
    project: &'a Project,
    edits: Vec<Edit>,
}

impl Files<'_> {
    /// Several names may be links to one file.
    fn place_of(&self, path: &str) -> Option<usize> {
        let real = |path: &str| self.project.folder.real_path(path).ok();
        self.edits.iter().position(|edit| real(&edit.path) == real(path))
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.place_of(path).map_or_else(
            || self.project.read_if_present(path),
            |at| Ok(self.edits[at].after.clone()),
        )
    }

    fn change(
        &mut self,
        path: &str,
        add: impl Fn(Option<&[u8]>) -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<()> {
        let before = self.read(path)?;
        let after = Some(add(before.as_deref()).map_err(|fault| Error::unreadable(path, &fault))?);
        match self.place_of(path) {
            Some(at) => self.edits[at].after = after,
            None => self.edits.push(Edit::new(path, before, after)),
        }
        Ok(())
    }
}

/// A file that imports AGENTS.md leaves the section to that one.
fn instructions_of(project: &Project, agent: Agent, settings: Option<&[u8]>) -> String {
    let own = match agent {
        Agent::Claude if project.folder.exists(".claude/CLAUDE.md") => {
            ".claude/CLAUDE.md".to_owned()
        }
        Agent::Claude => "CLAUDE.md".to_owned(),
        Agent::Gemini => Agent::gemini_instructions(settings),
        _ => return "AGENTS.md".to_owned(),
    };
    let text = project.document(&own).text.content;
    let imports =
        ["@AGENTS.md", "@./AGENTS.md", "@../AGENTS.md"].iter().any(|import| text.contains(import));
    if imports { "AGENTS.md".to_owned() } else { own }
}

/// Each tool reads its own file, so both get the section, unless one is or imports the other.
fn instruction_files(project: &Project) -> Vec<&'static str> {
    let (agents, claude) = ("AGENTS.md", "CLAUDE.md");
    let [real, other] = [agents, claude].map(|path| project.folder.real_path(path).ok());
    let imports = project.document(claude).text.content.contains("@AGENTS.md");
    match (project.folder.exists(agents), project.folder.exists(claude)) {
        (true, true) if real != other && !imports => vec![agents, claude],
        (false, true) if !imports => vec![claude],
        _ => vec![agents],
    }
}
