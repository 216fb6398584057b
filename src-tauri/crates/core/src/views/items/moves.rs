//! Starting an item, sending it back, ticking its boxes and commenting on it.

use std::sync::Arc;
use std::time::Duration;

use baton_store::change::Change;

use serde::{Deserialize, Serialize};
use specta::Type;

use super::drafting::{
    describe, draft, lock_out_its_tool, require_open, require_readable, require_unchanged,
};
use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::contract::moves::Step;
use crate::ledger::item_log::MoveKind;
use crate::ledger::item_writes::{self, ItemWrite};
use crate::ledger::items::Items;
use crate::ledger::threads::{self, Thread};
use crate::ledger::{comments, elsewhere};
use crate::model::check::TaskBox;
use crate::model::column::Column;
use crate::model::item::{Item, ItemKey};
use crate::model::problem::Problem;
use crate::registry;
use crate::views::waiting;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved};

/// What an operation did to an item.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ItemMoved {
    pub key: ItemKey,
    pub id: String,
    pub path: String,
    /// Where it is now. After a dry run, that is where it was.
    pub column: Column,
    /// What a close found, and went on in spite of.
    pub findings: Vec<Problem>,
    #[serde(flatten)]
    pub saved: Saved,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct TickRequest {
    /// Without one, it is the file that holds the item's own boxes.
    pub path: Option<String>,
    pub line: u32,
    pub is_ticked: bool,
    /// The item's `version` as the person saw it. If it has changed since, the line may be another.
    pub seen: Option<String>,
    /// The reviewer accepts a criterion, which the agent's lease has no say in.
    #[serde(default)]
    pub is_review: bool,
}

#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct AwaitedItem {
    pub key: ItemKey,
    pub id: String,
    pub column: Column,
    /// The reviewer's, on sending it back or closing it.
    pub note: Option<String>,
    /// Who signed it off, so that the agent may close it.
    pub signed_off_by: Option<String>,
    /// Those that are not resolved.
    pub comments: Vec<Thread>,
}

pub fn start(project: &Project, target: &str, mode: Mode) -> Result<ItemMoved> {
    make(project, target, Mover::Worker, mode, |item| {
        require_open(item)?;
        let has_begun =
            matches!(item.column, Column::InProgress | Column::Review) && !item.is_untouched;
        if has_begun && !item.is_blocked {
            let message = format!("{} is already in progress.", item.id);
            return Err(Error::conflict(
                "already-started",
                message,
                "Check that no one else is working on it before you continue.",
            ));
        }
        let mut draft = draft(project, item, &Step::Start)?;
        let items = Items::of(project);
        draft.remarks.extend(
            items
                .awaited_by(item)
                .map(|other| format!("It is still waiting for {}.", other.full_name())),
        );
        let begun = elsewhere::begun_at(project, &item.key).filter(|_| project.visit.is_none());
        draft.remarks.extend(
            begun
                .and_then(|other| other.location)
                .map(|location| format!("Work on it has also begun {}.", location.in_words())),
        );
        Ok(draft)
    })
}

/// It stays out of review until it changes. Work that is in Done unreviewed can be sent back too.
pub fn send_back(project: &Project, target: &str, note: &str, mode: Mode) -> Result<ItemMoved> {
    make(project, target, Mover::Reviewer, mode, |item| {
        if item.is_unreviewed { require_readable(item) } else { require_open(item) }?;
        required("note", note)?;
        if matches!(item.column, Column::UpNext | Column::Other) {
            let message =
                format!("{} is not in progress, so there is nothing to send back.", item.id);
            return Err(Error::refused("not-started", message, "Comment on it instead."));
        }
        draft(project, item, &Step::SendBack { note })
    })
}

/// Answers a send-back where the work lay elsewhere, as in the code, and the item has not changed.
pub fn hand_in(
    project: &Project,
    target: &str,
    note: Option<&str>,
    mode: Mode,
) -> Result<ItemMoved> {
    make(project, target, Mover::Worker, mode, |item| {
        require_open(item)?;
        if item.sent_back.is_none() {
            let message = format!("{} is not waiting to be handed in again.", item.id);
            return Err(Error::conflict(
                "not-sent-back",
                message,
                "A card moves to “Ready for review” automatically once nothing in it is still \
                 open.",
            ));
        }
        if !registry::of(item).about().is_foreign {
            let message = format!("{} goes back to review when one of its files changes.", item.id);
            return Err(Error::refused(
                "unchanged",
                message,
                "Describe what you have changed in one of its files.",
            ));
        }
        let mut change = Change::default();
        let note = note.map(str::trim).filter(|note| !note.is_empty());
        describe(project, item, &mut change, "hand in", Some(MoveKind::HandIn), (note, None))?;
        Ok(change.into())
    })
}

/// The line of one of its own boxes. The name is the word that the box begins with, such as `T002`
/// or `2.1`, or else its place in the list, such as `#2`. Unlike a line, that outlasts a start.
pub fn line_of_box(project: &Project, target: &str, name: &str) -> Result<u32> {
    let item = super::find(project, target)?;
    let boxes = registry::of(&item).boxes(project, &item);
    let is_named = |one: &&TaskBox| {
        one.text
            .split([' ', ':'])
            .next()
            .is_some_and(|first| first.trim_end_matches('.').eq_ignore_ascii_case(name))
    };
    let by_place =
        || boxes.get(name.trim_start_matches('#').parse::<usize>().ok()?.checked_sub(1)?);
    let found = match boxes.iter().filter(is_named).collect::<Vec<_>>()[..] {
        [] => by_place(),
        [only] => Some(only),
        _ => None,
    };
    found.map(|one| one.line).ok_or_else(|| {
        Error::failed(
            "no-box",
            format!("{} does not have exactly one box called {name}.", item.id),
            "`baton item show KEY` lists its boxes.",
        )
    })
}

pub fn tick(
    project: &Project,
    target: &str,
    request: &TickRequest,
    mode: Mode,
) -> Result<ItemMoved> {
    let mover = if request.is_review { Mover::Reviewer } else { Mover::Worker };
    make(project, target, mover, mode, |item| {
        require_readable(item)?;
        require_unchanged(project, item, request.seen.as_deref())?;
        let path = request.path.as_deref().unwrap_or(&item.file);
        if path != item.file
            && !registry::of(item).documents(project, item).iter().any(|one| one.path == path)
        {
            let message = format!("{path} is not one of the documents of {}.", item.id);
            return Err(Error::failed(
                "not-found",
                message,
                "`baton item show KEY` lists its documents.",
            ));
        }
        let mut draft = draft(
            project,
            item,
            &Step::Tick { path, line: request.line, is_ticked: request.is_ticked },
        )?;
        if draft.change.edits.iter().all(|edit| edit.before == edit.after) {
            let state = if request.is_ticked { "ticked" } else { "open" };
            return Err(Error::conflict(
                "already-so",
                format!("That box is already {state}."),
                "Nothing was changed.",
            ));
        }
        let boxes = registry::of(item).boxes(project, item);
        let own = boxes.iter().find(|one| one.path == path && one.line == request.line);
        let said = own.map(|one| {
            format!("{}: {}", if request.is_ticked { "Ticked" } else { "Opened" }, one.text)
        });
        draft.change.body.extend(said.clone());
        // The window shows the box itself.
        draft.remarks.extend(said.filter(|_| request.seen.is_none()));
        Ok(draft)
    })
}

pub fn comment(project: &Project, target: &str, text: &str, mode: Mode) -> Result<ItemMoved> {
    let (saved, item) = project.save(mode, |snapshot| {
        let item = super::find(project, target)?;
        Ok((comments::on_whole(project, snapshot, &item, text)?, item))
    })?;
    Ok(ItemMoved::of(project, item, Vec::new(), saved))
}

/// Returns when the item is closed, sent back or signed off, or at once if it already is.
pub fn wait(project: &Arc<Project>, target: &str, limit: Duration) -> Result<AwaitedItem> {
    waiting::until_said(project, target, limit, verdict_on)
}

fn verdict_on(project: &Project, target: &str) -> Result<Option<AwaitedItem>> {
    let item = super::find(project, target)?;
    let signed_off_by = registry::of(&item).signed_off_by(project, &*project.ledger()?, &item);
    // What its own tool has marked as done still waits for a person.
    let is_over = (item.is_closed() && !item.is_unreviewed)
        || item.sent_back.is_some()
        || signed_off_by.is_some();
    let comments = threads::open_on(project, &item);
    let note = item.sent_back.or(item.acceptance.and_then(|accepted| accepted.note));
    Ok(is_over.then_some(AwaitedItem {
        key: item.key,
        id: item.id,
        column: item.column,
        note,
        signed_off_by,
        comments,
    }))
}

/// Only a worker's move answers to the item's lease.
pub(super) enum Mover {
    Worker,
    Reviewer,
}

pub(super) fn make(
    project: &Project,
    target: &str,
    mover: Mover,
    mode: Mode,
    plan: impl FnOnce(&Item) -> Result<Draft>,
) -> Result<ItemMoved> {
    let _locks = lock_out_its_tool(project, target, mode)?;
    let planned = || {
        let item = super::find(project, target)?;
        Ok::<_, Error>((plan(&item)?, item))
    };
    let (saved, item) = match mover {
        Mover::Reviewer => project.save(mode, |_| planned()),
        Mover::Worker => item_writes::save(project, mode, |_| {
            planned().map(|(draft, item)| (draft, ItemWrite::Progress(item.name.clone()), item))
        }),
    }?;
    Ok(ItemMoved::of(project, item, Vec::new(), saved))
}

impl ItemMoved {
    pub(super) fn of(project: &Project, was: Item, findings: Vec<Problem>, saved: Saved) -> Self {
        let Item { key, id, path, column, .. } =
            Items::of(project).get(&was.key).cloned().unwrap_or(was);
        Self { key, id, path, column, findings, saved }
    }
}
