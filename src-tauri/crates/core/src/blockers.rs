//! Questions for people, and notes for the next agent.

use std::sync::Arc;
use std::time::Duration;

use baton_formats::id::Id;
use baton_formats::markdown::{escape, escape_lines};
use baton_formats::words::slug;
use baton_store::change::{Change, Edit};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::input::{optional, required};
use crate::layout::{self, AGENT_NOTES, QUESTIONS, Role};
use crate::saving::{Draft, edited};
use crate::snapshot::{File, Snapshot};
use crate::{Error, Mode, Project, Result, Written, handoff, stage_plans, waiting};

#[derive(Debug, Clone, Serialize, Type)]
pub struct Blocker {
    pub path: String,
    pub title: String,
    pub is_for_agents: bool,
    pub is_open: bool,
    pub addressee: Option<String>,
    pub blocks: Vec<Id>,
    #[specta(type = Option<String>)]
    pub raised_at: Option<Date>,
    pub answer: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct NewBlocker {
    pub title: String,
    pub text: Option<String>,
    pub addressee: Option<String>,
    /// The stage-plans that cannot go on without an answer.
    pub blocks: Vec<String>,
    pub is_for_agents: bool,
}

/// The open ones first.
pub fn list(project: &Project) -> Vec<Blocker> {
    let mut blockers: Vec<_> =
        project.snapshot().blockers().filter_map(|(file, _)| Blocker::of(file)).collect();
    blockers.sort_by_key(|blocker| (!blocker.is_open, blocker.is_for_agents));
    blockers
}

pub fn raise(project: &Project, new: &NewBlocker, mode: Mode) -> Result<Written> {
    project.write(mode, |snapshot| {
        let blocks = new
            .blocks
            .iter()
            .map(|target| stage_plans::find(snapshot, target).map(|pass| pass.id.to_string()));
        let edit =
            file(project, &NewBlocker { blocks: blocks.collect::<Result<_>>()?, ..new.clone() })?;
        let subject = format!(
            "[blocker] {}: {}",
            layout::file_name(layout::parent(&edit.path)),
            required("title", &new.title)?
        );
        Ok(with_handoff(project, snapshot, subject, edit, true))
    })
}

/// Fills or adds the Answer section, and sets the status to resolved.
pub fn answer(project: &Project, target: &str, text: &str, mode: Mode) -> Result<Written> {
    project.write(mode, |snapshot| {
        let Blocker { path, title, is_open, answer, .. } = find(snapshot, target)?;
        required("answer", text)?;
        if !is_open {
            return Err(Error::conflict(
                "already-answered",
                format!("“{title}” is settled already."),
                "Read its answer. If it is wrong, raise a new question.",
            ));
        }
        let before = project.read(&path)?;
        let after = edited(&path, &before, |editor| {
            match answer {
                // What somebody has begun to write there stays.
                Some(_) => editor.add_bullet(&["answer"], "Answer", text),
                None => editor.set_section(&["answer"], "Answer", text),
            }
            editor.set_status("resolved")?;
            editor.set_field("Answered-by", &project.actor(), &["status"])
        })?;
        Ok(with_handoff(
            project,
            snapshot,
            format!("[blocker] answer: {title}"),
            Edit::new(path, Some(before), Some(after)),
            false,
        ))
    })
}

/// Like `answer`, for an agent, which must not answer what was asked of a person.
pub fn settle(project: &Project, target: &str, text: &str, mode: Mode) -> Result<Written> {
    let note = find(&project.snapshot(), target)?;
    if !note.is_for_agents {
        let message = format!("“{}” is a question for a person.", note.title);
        return Err(Error::refused("not-a-note", message, "Wait for their answer."));
    }
    answer(project, &note.path, text, mode)
}

/// Returns when it is settled, or at once if it already is.
pub fn wait(project: &Arc<Project>, target: &str, limit: Duration) -> Result<Blocker> {
    waiting::until(project, limit, &format!("answered {target}"), || {
        Ok(Some(find(&project.snapshot(), target)?).filter(|blocker| !blocker.is_open))
    })
}

/// A new blocker's file, under a name that is still free.
pub(crate) fn file(project: &Project, new: &NewBlocker) -> Result<Edit> {
    let title = required("title", &new.title)?;
    let stem = format!(
        "{}/{}",
        if new.is_for_agents { AGENT_NOTES } else { QUESTIONS },
        slug(&title, "question")
    );
    let names = std::iter::once(format!("{stem}.md"))
        .chain((2..).map(|number| format!("{stem}-{number}.md")));
    let is_taken = |path: &String| project.folder.exists(path) || layout::role(path) == Role::Other;
    let path = names.into_iter().find(|path| !is_taken(path)).unwrap_or_default();
    let fields = [
        ("Status", Some("open".to_owned())),
        ("From", Some(project.actor())),
        ("For", optional(&new.addressee).map(str::to_owned)),
        ("Blocks", Some(new.blocks.join(", ")).filter(|blocks| !blocks.is_empty())),
        ("Raised-at", Some(project.environment.today().to_string())),
    ];
    let header: String = fields
        .into_iter()
        .filter_map(|(label, value)| Some(format!("**{label}:** {}\n", escape(&value?))))
        .collect();
    let heading = if new.is_for_agents { "Note" } else { "Question" };
    let body = optional(&new.text)
        .map(|text| format!("\n## {heading}\n\n{}\n", escape_lines(text).join("\n")))
        .unwrap_or_default();
    let bytes = edited(&path, format!("# T\n\n{header}{body}").as_bytes(), |editor| {
        editor.set_title("", &title);
        Ok(())
    })?;
    Ok(Edit::new(path, None, Some(bytes)))
}

impl Blocker {
    pub(crate) fn of(file: &File) -> Option<Self> {
        let blocker = file.blocker()?;
        Some(Self {
            path: file.path.clone(),
            title: file.title(),
            is_for_agents: layout::role(&file.path) == Role::AgentNote,
            is_open: blocker.is_open,
            addressee: blocker.addressee.clone(),
            blocks: blocker.blocks.clone(),
            raised_at: blocker.raised_on(),
            answer: blocker.answer.clone(),
        })
    }
}

/// By its path, or the end of it.
fn find(snapshot: &Snapshot, target: &str) -> Result<Blocker> {
    let target =
        format!("/{}", target.replace('\\', "/").trim_start_matches("./").trim_end_matches(".md"));
    let is_named = |file: &&File| {
        let path = format!("/{}", file.path.trim_end_matches(".md"));
        path.ends_with(&target) || target.ends_with(&path)
    };
    match snapshot
        .blockers()
        .map(|(file, _)| file)
        .filter(is_named)
        .filter_map(Blocker::of)
        .collect::<Vec<_>>()[..]
    {
        [ref one] => Ok(one.clone()),
        _ => Err(Error::failed(
            "not-found",
            format!("No one blocker is at {}.", &target[1..]),
            "`baton blocker list` shows their paths.",
        )),
    }
}

fn with_handoff(
    project: &Project,
    snapshot: &Snapshot,
    subject: String,
    edit: Edit,
    is_open: bool,
) -> (Draft, Option<Id>, String) {
    let path = edit.path.clone();
    let mut draft = Change { subject, edits: vec![edit], ..Change::default() }.into();
    handoff::update_if_present(project, snapshot, &mut draft, |update| {
        handoff::set_blocker(update, &path, is_open)
    });
    (draft, None, path)
}
