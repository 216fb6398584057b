//! Acknowledging, marking as unread and archiving, which only rename.

use baton_formats::words::count;
use baton_store::change::{Change, Edit};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::database::Database;
use super::home::Home;
use super::letters::{Letter, find, letters};
use super::reading::bytes_of;
use super::slot::{DEAD_LETTERS, USER};
use super::{Filter, State};
use crate::base::error::{Error, Result};
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Saved, describe};

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(rename = "InboxSelection", tag = "kind", content = "of", rename_all = "kebab-case")]
pub enum Selection {
    /// Keys or IDs. It is a conflict if none of them has to move.
    These(Vec<String>),
    All(Filter),
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Marked {
    /// Of the first message.
    pub id: Option<String>,
    pub count: u32,
    #[serde(flatten)]
    pub saved: Saved,
}

pub fn mark(project: &Project, selection: &Selection, state: State, mode: Mode) -> Result<Marked> {
    let is_behind = |letter: &Letter| match state {
        State::Unread => letter.slot.state != state,
        _ => letter.slot.state < state,
    };
    let choose = |letters: &[Letter]| -> Result<Vec<String>> {
        let chosen: Vec<_> = match selection {
            Selection::These(names) => {
                names.iter().map(|name| find(letters, name, is_behind)).collect::<Result<_>>()?
            }
            Selection::All(filter) => {
                // Nobody has seen what a broken message says, and it may yet be completed.
                let is_seen =
                    |letter: &&Letter| state != State::Read || letter.file.fault().is_none();
                // An agent's mail is consumed by being read, so that takes naming its inbox.
                let is_named = |letter: &&Letter| {
                    letter.slot.inbox == USER || filter.mailbox.as_ref() == Some(&letter.slot.inbox)
                };
                let is_own = |letter: &&Letter| {
                    letter.slot.state != State::Unread
                        || letter.slot.inbox == DEAD_LETTERS
                        || is_named(letter)
                };
                letters.iter().filter(filter.test(project)).filter(is_seen).filter(is_own).collect()
            }
        };
        let moving = chosen.iter().filter(|letter| is_behind(letter) && !letter.is_blocker());
        match (Vec::from_iter(moving.map(|letter| letter.key.clone())), chosen.first()) {
            (keys, Some(first)) if keys.is_empty() && matches!(selection, Selection::These(_)) => {
                Err(already(first))
            }
            (keys, _) => Ok(keys),
        }
    };
    // The home inbox needs no repository, so the lock is taken only for the project's messages.
    let is_own = |key: &String| !key.starts_with("~/");
    let needs_lock = choose(&letters(project))?.iter().any(is_own);
    let writer = if needs_lock { project.writer(mode)? } else { None };
    let letters = letters(project);
    let keys: std::collections::HashSet<_> = choose(&letters)?.into_iter().collect();
    let (at_home, own): (Vec<_>, Vec<_>) = letters
        .iter()
        .filter(|letter| keys.contains(&letter.key))
        .partition(|letter| letter.is_home);

    let mut saves = Vec::new();
    if !own.is_empty() {
        saves.push(project.save_with(writer.as_ref(), change(project, &own, state)?.into())?);
    }
    let (stored, files): (Vec<&Letter>, Vec<_>) =
        at_home.iter().partition(|letter| letter.row.is_some());
    if !files.is_empty() {
        saves.push(save_at_home(project, change(project, &files, state)?, mode)?);
    }
    if let Some(database) = Database::of(project).filter(|_| !stored.is_empty()) {
        let rows = Vec::from_iter(
            stored.iter().filter_map(|letter| Some((letter.row.as_deref()?, state))),
        );
        saves.push(database.save(project, subject(&stored, state), None, &rows, mode)?);
    }
    // One undo must not seem to take back several changes.
    let joined = saves.into_iter().reduce(|all, next| Saved {
        files: [all.files, next.files].concat(),
        commit: next.commit.or(all.commit),
        operation: None,
        ..all
    });
    let id = own.iter().chain(&at_home).next().map(|letter| letter.slot.id.clone());
    let saved = joined.unwrap_or(Saved { dry_run: mode == Mode::DryRun, ..Saved::default() });
    Ok(Marked { id, count: keys.len() as u32, saved })
}

pub(super) fn save_at_home(project: &Project, change: Change, mode: Mode) -> Result<Saved> {
    let home = Home::of(project).ok_or_else(|| {
        Error::failed(
            "no-home",
            "There is no home folder separate from the project.",
            "Leave out `--home`.",
        )
    })?;
    if mode == Mode::Save {
        let written = change.write_edits(&home.folder);
        project.refresh();
        written?;
    }
    let mut saved =
        Saved { dry_run: mode == Mode::DryRun, ..describe(change, Vec::new(), Vec::new()) };
    saved.files.iter_mut().for_each(|file| file.path.insert_str(0, "~/"));
    Ok(saved)
}

pub(super) fn moves(project: &Project, letter: &Letter, state: State) -> Result<Vec<Edit>> {
    let (bytes, folder) = (bytes_of(project, letter)?, letter.folder(project));
    let mut slot = letter.slot.clone();
    slot.state = state;
    let deleted = |path: &String| Edit::new(path, Some(bytes.clone()), None);
    let mut edits: Vec<_> =
        letter.copies.iter().filter(|path| **path != slot.path()).map(deleted).collect();
    if letter.copies.contains(&slot.path()) {
        edits.push(deleted(&letter.file.path));
        return Ok(edits);
    }
    // An earlier message may have had the same name. The source is looked at last, since a
    // racing process may just have moved this very one there.
    for number in (2..).take(1000) {
        if !folder.exists(&slot.path()) {
            break;
        }
        slot.id = format!("{}-{number}", letter.slot.id);
    }
    edits.extend(Edit::moving(&letter.file.path, &slot.path(), bytes));
    Ok(edits)
}

fn change(project: &Project, letters: &[&Letter], state: State) -> Result<Change> {
    let edits =
        letters.iter().map(|letter| moves(project, letter, state)).collect::<Result<Vec<_>>>()?;
    Ok(Change { subject: subject(letters, state), edits: edits.concat(), ..Change::default() })
}

fn subject(letters: &[&Letter], state: State) -> String {
    let verb = match state {
        State::Unread => "unack",
        State::Read => "ack",
        State::Archived => "archive",
    };
    let what = match letters {
        [one] => one.header.subject.clone(),
        _ => count(letters.len(), "message"),
    };
    format!("[message] {verb}: {what}")
}

fn already(letter: &Letter) -> Error {
    if letter.is_blocker() {
        return Error::failed(
            "not-a-message",
            format!("{} is a question or a note, not a message.", letter.key),
            "Answer it, or mark it as dealt with, instead.",
        );
    }
    let (code, word) = match letter.slot.state {
        State::Unread => ("already-unread", "unread"),
        State::Read => ("already-read", "acknowledged"),
        State::Archived => ("already-archived", "archived"),
    };
    Error::conflict(
        code,
        format!("{} is already {word}.", letter.slot.id),
        "Someone else may be dealing with this message.",
    )
}
