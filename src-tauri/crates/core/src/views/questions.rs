//! Asking a person something, and answering.

use std::sync::Arc;
use std::time::Duration;

use baton_formats::id::Id;
use baton_store::change::{Change, Edit};

use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::base::paths;
use crate::ledger::elsewhere::{self, Elsewhere, Place};
use crate::ledger::items::Items;
use crate::ledger::questions::{Blocker, NewBlocker, file, find};
use crate::registry;
use crate::views::unsent::Subject;
use crate::views::waiting;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Written, edited};

pub fn raise(project: &Project, new: &NewBlocker, mode: Mode) -> Result<Written> {
    project.write(mode, |_| {
        let items = Items::of(project);
        let blocks =
            new.blocks.iter().map(|target| items.find(target).map(|item| item.name.clone()));
        let edit =
            file(project, &NewBlocker { blocks: blocks.collect::<Result<_>>()?, ..new.clone() })?;
        let subject = format!(
            "[blocker] {}: {}",
            paths::file_name(paths::parent(&edit.path)),
            required("title", &new.title)?
        );
        Ok(followed(project, subject, edit, true))
    })
}

/// Fills or adds the Answer section, and sets the status to resolved.
pub fn answer(project: &Project, target: &str, text: &str, mode: Mode) -> Result<Written> {
    project.write(mode, |snapshot| {
        let Blocker { path, title, is_open, .. } = find(snapshot, target)?;
        required("answer", text)?;
        if !is_open {
            return Err(Error::conflict(
                "already-answered",
                format!("“{title}” has already been answered or dealt with."),
                "Read the answer. If it is wrong, ask a new question.",
            ));
        }
        let before = project.read(&path)?;
        let after = edited(&path, &before, |editor| {
            editor.add_typed(&["answer"], "Answer", text);
            editor.set_status("resolved")?;
            editor.set_field("Answered-by", &project.actor(), &["status"])
        })?;
        Ok(followed(
            project,
            format!("[blocker] answer: {title}"),
            Edit::new(path, Some(before), Some(after)),
            false,
        ))
    })
}

/// The questions and notes that only other branches and worktrees have, each with its project.
pub fn elsewhere(project: &Project) -> Vec<(Blocker, Arc<Project>)> {
    let files = elsewhere::questions(project).into_iter();
    files.filter_map(|(file, there)| Some((Blocker::of(&file)?, there))).collect()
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
    let path = find(&project.snapshot(), target).map_or_else(|_| target.to_owned(), |own| own.path);
    waiting::until(project, limit, &format!("answered {target}"), Subject::File(&path), || {
        let own = match elsewhere::holding(project, target)? {
            Some(there) => find(&there.snapshot(), target),
            None => find(&project.snapshot(), target),
        }?;
        // Once the branch is merged, the person answers the question in their own folder.
        let answered_elsewhere = || {
            let elsewhere = Elsewhere::of(project);
            let has_it = |place: &&Place| {
                place.folder(project).is_some_and(|folder| folder.exists(&own.path))
            };
            let trunks = elsewhere.places().filter(|place| place.location.is_trunk).filter(has_it);
            let mut copies = trunks
                .filter_map(|place| find(&place.open(project).ok()?.snapshot(), &own.path).ok());
            copies.find(|copy| !copy.is_open && copy.title == own.title)
        };
        Ok(if own.is_open { answered_elsewhere() } else { Some(own) })
    })
}

fn followed(
    project: &Project,
    subject: String,
    edit: Edit,
    is_open: bool,
) -> (Draft, Option<Id>, String) {
    let path = edit.path.clone();
    let mut draft = Change { subject, edits: vec![edit], ..Change::default() }.into();
    for convention in registry::ALL {
        convention.follow_question(project, &mut draft, &path, is_open);
    }
    (draft, None, path)
}
