//! What a card shows: a stage-plan, a feature, a task. It may be a file, a folder or part of a file.

use std::fmt;

use baton_formats::id::{Id, Kind};
use baton_formats::{Diagnostic, words};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::model::about::About;
use crate::model::column::Column;
use crate::model::location::Location;

/// The convention's name and the item's ID, such as `backlog-md:TASK-4`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Type)]
pub struct ItemKey(String);

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "WorkItem")]
#[non_exhaustive]
pub struct Item {
    pub key: ItemKey,
    pub convention: &'static str,
    pub id: String,
    pub title: String,
    /// Its file or folder.
    pub path: String,
    pub column: Column,
    /// In the convention's own words.
    pub status: Option<String>,
    /// What its author added to that.
    pub status_note: Option<String>,
    /// By the convention's own measure, whatever a person has said of it.
    pub is_finished: bool,
    pub tasks: Tally,
    /// A `Group`'s key.
    pub group: Option<String>,
    pub labels: Vec<String>,
    /// Whom it is for.
    pub owner: Option<String>,
    pub priority: Option<String>,
    #[specta(type = Option<String>)]
    pub due: Option<Date>,
    #[specta(type = Option<String>)]
    pub closed_on: Option<Date>,
    pub parent: Option<ItemKey>,
    /// The items that have to be finished first.
    pub depends_on: Vec<ItemKey>,
    /// Its status says that it cannot go on.
    pub is_blocked: bool,
    /// The paths of the open questions that it waits for.
    #[serde(skip)]
    pub(crate) questions: Vec<String>,
    /// The reviewer's note, while the item has not changed since it was sent back.
    pub sent_back: Option<String>,
    /// It is in Done, and nobody has accepted it in Baton.
    pub is_unreviewed: bool,
    pub acceptance: Option<Acceptance>,
    /// The other branch or worktree that this state of it is from.
    pub location: Option<Location>,
    /// The file that says how far it is, and where in that file it begins.
    pub file: String,
    pub line: u32,
    /// Other items are in that file too.
    #[serde(skip)]
    pub(crate) shares_file: bool,
    /// The boxes that stop a close. A cancelled one is neither done nor open.
    pub open_tasks: u32,
    /// How many of its `PersonCheck`s have not passed.
    pub open_checks: u32,
    /// Names its content apart from its status and its title, alike on every machine.
    #[serde(skip)]
    pub(crate) version: String,
    /// What leases, questions and approvals call it.
    #[serde(skip)]
    pub(crate) name: String,
    /// Other IDs that people may type for it.
    #[serde(skip)]
    pub(crate) aliases: Vec<String>,
    /// The convention names it as the one to work on next.
    #[serde(skip)]
    pub(crate) is_in_hand: bool,
    /// Its status puts it in progress, but nobody has begun, so it can still be started.
    #[serde(skip)]
    pub(crate) is_untouched: bool,
    /// Its format has a status that says when it is started and closed, and not only boxes.
    #[serde(skip)]
    pub(crate) has_own_status: bool,
    /// That status cannot say that it is started, so only Baton's log does.
    #[serde(skip)]
    pub(crate) lacks_start: bool,
    /// Its file is an export, which may lag behind. This names its state there.
    #[serde(skip)]
    pub(crate) exported_as: Option<String>,
    /// That status itself asks for a review, which answers a send-back.
    #[serde(skip)]
    pub(crate) is_handed_in: bool,
    /// Why it cannot be read.
    #[serde(skip)]
    pub(crate) fault: Option<Diagnostic>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename = "ItemTally")]
#[non_exhaustive]
pub struct Tally {
    pub done: u32,
    pub total: u32,
}

/// A person's close.
#[derive(Debug, Clone, Serialize, Deserialize, Type)]
#[serde(rename = "ItemAcceptance")]
#[non_exhaustive]
pub struct Acceptance {
    pub by: Option<String>,
    pub note: Option<String>,
    /// Why it was closed although checks failed.
    pub forced_because: Option<String>,
    pub has_changed_since: bool,
}

/// The ID and the title, or the title alone if it only repeats the ID.
pub(crate) fn full_name(id: &str, title: &str) -> String {
    if words::key(id) == words::key(title) { title.to_owned() } else { format!("{id} {title}") }
}

/// Enough of an item to name it and lead to it.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ItemLink {
    pub key: ItemKey,
    pub id: String,
    pub title: String,
    pub column: Column,
}

/// A file that an item's page shows.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ItemDocument {
    pub title: String,
    pub path: String,
}

impl ItemDocument {
    pub(crate) fn file(title: impl Into<String>, path: &str) -> Self {
        Self { title: title.into(), path: path.to_owned() }
    }
}

impl ItemKey {
    pub(crate) fn new(convention: &str, id: &str) -> Self {
        Self([convention, ":", id].concat())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The convention's name and the ID.
    pub fn parts(&self) -> (&str, &str) {
        self.0.split_once(':').unwrap_or_default()
    }
}

impl fmt::Display for ItemKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Item {
    /// A file that nobody has begun, for a convention to fill in.
    pub(crate) fn new(about: &About, id: &str, title: String, path: &str) -> Self {
        let key = ItemKey::new(about.name, id);
        Self {
            name: key.to_string(),
            key,
            convention: about.name,
            id: id.to_owned(),
            title,
            path: path.to_owned(),
            column: Column::UpNext,
            status: None,
            status_note: None,
            is_finished: false,
            tasks: Tally::default(),
            group: None,
            labels: Vec::new(),
            owner: None,
            priority: None,
            due: None,
            closed_on: None,
            parent: None,
            depends_on: Vec::new(),
            is_blocked: false,
            questions: Vec::new(),
            sent_back: None,
            is_unreviewed: false,
            acceptance: None,
            location: None,
            file: path.to_owned(),
            line: 1,
            shares_file: false,
            open_tasks: 0,
            open_checks: 0,
            lacks_start: false,
            exported_as: None,
            version: String::new(),
            aliases: Vec::new(),
            is_in_hand: false,
            is_untouched: false,
            has_own_status: true,
            is_handed_in: false,
            fault: None,
        }
    }

    pub fn link(&self) -> ItemLink {
        let Self { key, id, title, column, .. } = self;
        ItemLink { key: key.clone(), id: id.clone(), title: title.clone(), column: *column }
    }

    /// Such as "SP-003 Pack the boxes".
    pub fn full_name(&self) -> String {
        full_name(&self.id, &self.title)
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.column.is_closed()
    }

    /// From 0 for the most urgent. An item without a priority counts as medium.
    pub(crate) fn urgency(&self) -> u8 {
        match self.priority.as_deref().map(str::to_lowercase).as_deref() {
            Some("critical" | "urgent" | "p0") => 0,
            Some("high" | "p1") => 1,
            Some("low" | "p3") => 3,
            Some("p4") => 4,
            _ => 2,
        }
    }

    pub(crate) fn is_started_by_log(&self) -> bool {
        !self.has_own_status || self.lacks_start
    }

    /// Whether it still holds up the items that depend on it.
    pub(crate) fn is_outstanding(&self) -> bool {
        !self.is_finished && !self.is_closed()
    }

    /// For the records and answers of the first release, which have room for no other ID.
    pub(crate) fn numbered_id(&self) -> Option<Id> {
        Id::leading(Kind::StagePlan, &self.name).map(|(id, _)| id)
    }
}

impl Tally {
    /// Of boxes, given whether each is ticked.
    pub(crate) fn of(ticks: impl Iterator<Item = bool>) -> Self {
        ticks
            .fold(Self::default(), |sum, is_ticked| sum + Self { done: is_ticked.into(), total: 1 })
    }
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { done: self.done + other.done, total: self.total + other.total }
    }
}
