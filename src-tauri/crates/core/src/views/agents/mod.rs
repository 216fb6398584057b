//! Telling a project's coding agents about Baton: instructions, the MCP server, a hook and skills.

use baton_formats::{Diagnostic, agent_tools};
use baton_store::change::{Change, Edit};

use crate::base::error::{Error, Result};
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved};

const SKILLS: [(&str, &str); 3] = [
    ("baton-plan-sprint", include_str!("skills/plan-sprint.md")),
    ("baton-execute-sprint", include_str!("skills/execute-sprint.md")),
    ("baton-check-inbox", include_str!("skills/check-inbox.md")),
];

type Addition = fn(Option<&[u8]>) -> Result<Vec<u8>, Diagnostic>;

/// With everything in place already, the result lists no file and nothing is committed.
pub fn set_up(project: &Project, mode: Mode) -> Result<Saved> {
    let writer = project.writer(mode)?;
    let subject = "[workspace] set up agents: instructions, MCP server, hook and skills".to_owned();
    let mut draft = Draft::from(Change { subject, ..Change::default() });
    let section: Addition = |file| agent_tools::with_section(file, include_str!("section.md"));
    let instructions = instruction_files(project).into_iter().map(|path| (path, section));
    let settings: [(&str, Addition); 2] = [
        (".mcp.json", agent_tools::with_server),
        (".claude/settings.json", agent_tools::with_hook),
    ];
    for (path, add) in instructions.chain(settings) {
        let before = project.read_if_present(path)?;
        let after = add(before.as_deref()).map_err(|fault| Error::unreadable(path, &fault))?;
        draft.change.edits.push(Edit::new(path, before, Some(after)));
    }
    for (name, text) in SKILLS {
        let path = format!(".claude/skills/{name}/SKILL.md");
        // One that exists may have been adapted by the team.
        if !project.folder.exists(&path) {
            draft.change.edits.push(Edit::new(path, None, Some(text.into())));
        }
    }
    draft.change.edits.retain(|edit| edit.before != edit.after);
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
    if !baton_store::user::is_installed("baton") {
        let remark =
            "Agents need the baton command, which is not installed on this computer's PATH yet.";
        draft.remarks.push(remark.to_owned());
    }
    match draft.change.edits.is_empty() {
        true => {
            Ok(Saved { remarks: draft.remarks, dry_run: mode == Mode::DryRun, ..Saved::default() })
        }
        false => project.save_with(writer.as_ref(), draft),
    }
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
