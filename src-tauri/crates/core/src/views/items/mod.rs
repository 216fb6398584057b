//! Items of every convention: listing them, showing one, and moving it on.

mod close;
mod drafting;
mod editing;
mod judging;
mod moves;
mod order;
mod page;
mod reordering;
mod table;
mod trace;

use baton_formats::markdown::Block;
use serde::Serialize;
use specta::Type;

pub use close::{ItemClosePreview, ItemCloseRequest, Stopped, close, preview_close, sign_off};
pub use editing::{ItemEdit, cancel, edit, reopen};
pub use judging::{Judgement, judge};
pub use moves::{
    AwaitedItem, ItemMoved, TickRequest, comment, hand_in, line_of_box, send_back, start, tick,
    wait,
};
pub use order::{Turn, TurnState, order, order_of_tasks};
pub use page::{ItemDetails, show};
pub use reordering::{CardPlace, reorder};
pub use table::{ItemSorting, SortedBy, as_csv, overdue, sorted};
pub use trace::{Traced, TracedCommit, trace};

use crate::base::error::{Error, Result};
use crate::base::page::Page;
use crate::ledger::elsewhere::{self, Elsewhere};
use crate::ledger::items::Items;
use crate::model::about::About;
use crate::model::column::Column;
use crate::model::item::Item;
use crate::registry;
use crate::views::board::{self, ItemFilter};
use crate::views::cards::ItemCard;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ItemList {
    /// Of all that fit, on any page.
    pub total: u32,
    pub items: Vec<Item>,
    /// Why the list may lag behind, and what other branches have that cannot be shown.
    pub remarks: Vec<String>,
}

/// Every convention that Baton knows.
pub fn conventions() -> Vec<About> {
    registry::ALL.iter().map(|convention| *convention.about()).collect()
}

pub fn list(
    project: &Project,
    filter: &ItemFilter,
    column: Option<Column>,
    page: Page,
) -> Result<ItemList> {
    let known: Vec<_> = conventions().iter().map(|about| about.name).collect();
    if let Some(name) = filter.convention.as_deref().filter(|name| !known.contains(name)) {
        let message = format!("Baton does not know a convention called {name}.");
        return Err(Error::failed(
            "not-found",
            message,
            format!("The conventions that it knows are: {}.", known.join(", ")),
        ));
    }
    let items = elsewhere::all_items(project);
    let mut fitting = filter.apply(&items);
    fitting.retain(|item| column.is_none_or(|column| item.column == column));
    Ok(ItemList {
        total: fitting.len() as u32,
        remarks: [board::caveats(&items), Elsewhere::of(project).remarks()].concat(),
        items: page.of(fitting.into_iter()).cloned().collect(),
    })
}

/// `target` is a key, or an ID or a path that only one item has, here and in every operation.
pub fn find(project: &Project, target: &str) -> Result<Item> {
    Items::of(project).find(target).cloned()
}

pub fn card(project: &Project, target: &str) -> Result<ItemCard> {
    let items = Items::of(project);
    Ok(ItemCard::of(project, &items, items.find(target)?))
}

/// What its agent has said of the work.
pub fn handoff(project: &Project, target: &str) -> Result<Vec<Block>> {
    Ok(super::handoff::of(project, Items::of(project).find(target)?))
}

/// The item that a file or folder belongs to, if it belongs to just one.
pub fn at(project: &Project, path: &str) -> Option<Item> {
    Items::of(project).at(path).cloned()
}
