//! Commenting on a line of code, answering and resolving, and saying which commits are an item's.

use baton_formats::words::shortened;
use baton_store::change::Change;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::changes::{Extent, commit_named, of_item};
use super::file::line_of;
use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::base::paths;
use crate::ledger::items::Items;
use crate::ledger::review_notes::{self, Note, NoteKind};
use crate::ledger::threads::{self, Thread};
use crate::model::item::Item;
use crate::workspace::places::is_secret;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Saved};

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct NewCodeComment {
    pub path: String,
    /// Without one, it is about the whole file.
    pub line: Option<u32>,
    /// That line as the person saw it. Without it, it is read from the item's newest version of the file.
    pub quote: Option<String>,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "SaidInThread")]
#[non_exhaustive]
pub struct Said {
    /// The thread's.
    pub id: String,
    #[serde(flatten)]
    pub saved: Saved,
}

/// Those on its code and on its documents, the oldest first.
pub fn threads(project: &Project, target: &str) -> Result<Vec<Thread>> {
    Ok(threads::on(project, Items::of(project).find(target)?))
}

pub fn comment(project: &Project, target: &str, new: &NewCodeComment, mode: Mode) -> Result<Said> {
    add(project, target, mode, |item| {
        let words = required("comment", &new.text)?;
        let quote =
            new.quote.clone().map_or_else(|| quoted(project, item, new), |seen| Ok(Some(seen)))?;
        // The note is committed, and read by people who may not read the file.
        let quote = quote.filter(|_| !project.folder.withholding(is_secret).withholds(&new.path));
        let note = Note {
            what: NoteKind::Comment,
            text: Some(new.text.trim().to_owned()),
            path: Some(new.path.clone()),
            line: new.line,
            quote: quote.map(|quote| quote.chars().take(500).collect()),
            ..Note::default()
        };
        Ok((format!("comment on {}: {}", paths::file_name(&new.path), shortened(&words, 60)), note))
    })
}

pub fn reply(
    project: &Project,
    target: &str,
    thread: &str,
    text: &str,
    mode: Mode,
) -> Result<Said> {
    add(project, target, mode, |item| {
        let (words, about) = (required("reply", text)?, Some(find(project, item, thread)?.id));
        let note = Note {
            what: NoteKind::Reply,
            about,
            text: Some(text.trim().to_owned()),
            ..Note::default()
        };
        Ok((format!("reply: {}", shortened(&words, 60)), note))
    })
}

/// Resolves a thread, or opens it again.
pub fn resolve(
    project: &Project,
    target: &str,
    thread: &str,
    is_resolved: bool,
    mode: Mode,
) -> Result<Said> {
    add(project, target, mode, |item| {
        let Thread { id, remarks, resolved_by, .. } = find(project, item, thread)?;
        let (what, verb, state) = if is_resolved {
            (NoteKind::Resolve, "resolve", "resolved")
        } else {
            (NoteKind::Reopen, "reopen", "open")
        };
        if resolved_by.is_some() == is_resolved {
            return Err(Error::conflict(
                "already-so",
                format!("That comment is already {state}."),
                "Nothing was changed.",
            ));
        }
        let words = shortened(&required("comment", &remarks[0].text)?, 60);
        Ok((
            format!("{verb} a comment: {words}"),
            Note { what, about: Some(id), ..Note::default() },
        ))
    })
}

/// Says that a commit is the item's, or that it is not, whatever Baton has taken it for.
pub fn choose_commit(
    project: &Project,
    target: &str,
    commit: &str,
    is_its: bool,
    mode: Mode,
) -> Result<Saved> {
    let said = add(project, target, mode, |_| {
        let commit = commit_named(project, commit)?;
        let (what, verb) =
            if is_its { (NoteKind::AddCommit, "add") } else { (NoteKind::RemoveCommit, "remove") };
        Ok((
            format!("{verb} a commit: {commit:.8}"),
            Note { what, about: Some(commit), ..Note::default() },
        ))
    });
    said.map(|said| said.saved)
}

/// `plan` gives the words for the commit's subject, and the note.
fn add(
    project: &Project,
    target: &str,
    mode: Mode,
    plan: impl FnOnce(&Item) -> Result<(String, Note)>,
) -> Result<Said> {
    let (saved, id) = project.save(mode, |_| {
        let items = Items::of(project);
        let item = items.find(target)?;
        let (what, note) = plan(item)?;
        let thread = optional(&note.about).map(str::to_owned);
        let file = review_notes::file(project, &item.key, note);
        let id = thread.unwrap_or_else(|| paths::stem(&file.path).to_owned());
        let change = Change {
            subject: format!("[{}] {what}", item.id),
            records: vec![file],
            ..Change::default()
        };
        Ok((change.into(), id))
    })?;
    Ok(Said { id, saved })
}

fn find(project: &Project, item: &Item, typed: &str) -> Result<Thread> {
    threads::on(project, item).into_iter().find(|thread| thread.id == typed.trim()).ok_or_else(
        || {
            let message = format!("{} has no comment {typed}.", item.id);
            Error::failed(
                "not-found",
                message,
                "`baton item threads KEY` lists the comments with their IDs.",
            )
        },
    )
}

fn quoted(
    project: &Project,
    item: &Item,
    NewCodeComment { path, line, .. }: &NewCodeComment,
) -> Result<Option<String>> {
    let lacks = |message: String| {
        Error::failed("not-found", message, "`baton item changes KEY` lists the changed files.")
    };
    let files = of_item(project, item.key.as_str(), Extent::All)?.files;
    let file = files
        .iter()
        .rfind(|file| file.sides.path == *path)
        .ok_or_else(|| lacks(format!("{} does not change {path}.", item.id)))?;
    let quote = |line: u32| {
        line_of(project, &file.sides, line)?
            .ok_or_else(|| lacks(format!("{path} has no line {line}.")))
    };
    line.map(quote).transpose()
}
