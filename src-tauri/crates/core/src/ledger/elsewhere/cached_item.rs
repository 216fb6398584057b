//! An item as the cache holds it. Its own JSON leaves out what only core needs.

use baton_formats::Diagnostic;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::model::column::Column;
use crate::model::item::{Acceptance, Item, ItemKey, Tally};
use crate::model::location::Location;
use crate::workspace::project::Project;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Item")]
pub(super) struct CachedItem {
    key: ItemKey,
    #[serde(skip)]
    convention: &'static str,
    id: String,
    title: String,
    path: String,
    column: Column,
    status: Option<String>,
    status_note: Option<String>,
    is_finished: bool,
    tasks: Tally,
    group: Option<String>,
    labels: Vec<String>,
    owner: Option<String>,
    priority: Option<String>,
    due: Option<Date>,
    closed_on: Option<Date>,
    parent: Option<ItemKey>,
    depends_on: Vec<ItemKey>,
    is_blocked: bool,
    questions: Vec<String>,
    sent_back: Option<String>,
    is_unreviewed: bool,
    acceptance: Option<Acceptance>,
    #[serde(skip)]
    location: Option<Location>,
    file: String,
    line: u32,
    shares_file: bool,
    open_tasks: u32,
    open_checks: u32,
    lacks_start: bool,
    exported_as: Option<String>,
    version: String,
    name: String,
    aliases: Vec<String>,
    is_in_hand: bool,
    is_untouched: bool,
    has_own_status: bool,
    is_handed_in: bool,
    fault: Option<Diagnostic>,
}

/// With the two fields that are not cached.
pub(super) fn restored(project: &Project, item: &Item, location: &Location) -> Item {
    let mut names = project.readers.iter().map(|reader| reader.about().name);
    let convention = names.find(|name| *name == item.key.parts().0).unwrap_or_default();
    Item { convention, location: Some(location.clone()), ..item.clone() }
}
