//! Putting a card before or after another in its column.

use baton_store::change::Change;
use serde::Deserialize;
use specta::Type;

use super::moves::ItemMoved;
use crate::base::error::{Error, Result};
use crate::ledger::elsewhere;
use crate::ledger::ranking::{self, Ranking};
use crate::model::item::Item;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(tag = "kind", content = "other", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CardPlace {
    First,
    Before(String),
    After(String),
    /// Its priority and its due date decide again.
    ByPriority,
}

pub fn reorder(
    project: &Project,
    target: &str,
    place: &CardPlace,
    mode: Mode,
) -> Result<ItemMoved> {
    let (saved, item) = project.save(mode, |_| {
        let (items, ranking) = (elsewhere::all_items(project), Ranking::of(project));
        let item = items.find(target)?;
        if item.is_closed() {
            let message =
                format!("{} is closed, and closed cards are in the order of their dates.", item.id);
            return Err(Error::refused(
                "already-closed",
                message,
                "Only open cards can be reordered.",
            ));
        }
        let open = ranking.sorted(items.all.iter().filter(|one| !one.is_closed()));
        let (mut column, others): (Vec<_>, Vec<_>) =
            open.into_iter().partition(|one| one.column == item.column);
        let was = column.iter().position(|one| one.key == item.key);
        column.retain(|one| one.key != item.key);
        let at = match place {
            CardPlace::First => Some(0),
            CardPlace::Before(other) => Some(place_of(&column, item, items.find(other)?)?),
            CardPlace::After(other) => Some(place_of(&column, item, items.find(other)?)? + 1),
            CardPlace::ByPriority => None,
        };
        if at.map_or(!ranking.has(item), |at| Some(at) == was) {
            let message = format!("{} is already in that place.", item.id);
            return Err(Error::conflict("already-so", message, "Nothing was changed."));
        }
        // The cards above it get a place too, or it would not stay below them.
        let placed = column.iter().filter(|one| ranking.has(one)).count();
        column.truncate(placed.max(at.unwrap_or(0)));
        at.into_iter().for_each(|at| column.insert(at, item));
        let all = others.into_iter().filter(|one| ranking.has(one)).chain(column);
        let change = Change {
            subject: format!("[{}] reorder: {}", item.id, item.title),
            edits: ranking::replace(project, all.map(|one| one.key.clone()).collect())?,
            ..Change::default()
        };
        Ok((change.into(), item.clone()))
    })?;
    Ok(ItemMoved::of(project, item, Vec::new(), saved))
}

fn place_of(column: &[&Item], moved: &Item, other: &Item) -> Result<usize> {
    column.iter().position(|one| one.key == other.key).ok_or_else(|| {
        let message = format!("{} is not another card in the column of {}.", other.id, moved.id);
        Error::refused("other-column", message, "A card can be reordered only within its column.")
    })
}
