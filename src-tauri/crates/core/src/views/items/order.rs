//! What waits for what, and what can start now.

use std::collections::HashSet;

use serde::Serialize;
use specta::Type;

use crate::base::error::Result;
use crate::ledger::elsewhere;
use crate::model::check::TaskBox;
use crate::model::column::Column;
use crate::model::item::{Item, ItemKey};
use crate::registry;
use crate::views::board::ItemFilter;
use crate::workspace::project::Project;

/// An item, or one of an item's tasks.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct Turn {
    /// An item's key, or a task's ID.
    pub key: String,
    pub id: String,
    pub title: String,
    pub state: TurnState,
    pub waits_for: Vec<String>,
    /// The item that it is, or that it is a task of.
    pub item: ItemKey,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TurnState {
    Finished,
    UnderWay,
    /// Nothing that it waits for is unfinished.
    Ready,
    Waiting,
}

/// The unfinished items that fit, and whatever they wait for directly.
pub fn order(project: &Project, filter: &ItemFilter) -> Vec<Turn> {
    let items = elsewhere::all_items(project);
    let parts_of = |item: &Item| {
        let key = item.key.clone();
        items
            .all
            .iter()
            .filter(move |part| part.parent.as_ref() == Some(&key) && part.is_outstanding())
    };
    let parents: HashSet<_> = items.all.iter().filter_map(|item| item.parent.as_ref()).collect();
    let turn = |item: &Item| {
        let parts = Vec::from_iter(
            parents.contains(&item.key).then(|| parts_of(item)).into_iter().flatten(),
        );
        let is_held = item.is_blocked
            || !item.questions.is_empty()
            || items.awaited_by(item).next().is_some();
        Turn {
            state: match item.column {
                _ if !item.is_outstanding() => TurnState::Finished,
                Column::InProgress | Column::Review if !item.is_blocked && !item.is_untouched => {
                    TurnState::UnderWay
                }
                _ if is_held || item.column == Column::Other || !parts.is_empty() => {
                    TurnState::Waiting
                }
                _ => TurnState::Ready,
            },
            waits_for: item
                .depends_on
                .iter()
                .chain(parts.iter().map(|part| &part.key))
                .map(ItemKey::to_string)
                .collect(),
            key: item.key.to_string(),
            id: item.id.clone(),
            title: item.title.clone(),
            item: item.key.clone(),
        }
    };
    let fitting: HashSet<_> =
        filter.apply(&items).into_iter().map(|item| item.key.as_str()).collect();
    ahead(items.all.iter().map(turn).collect(), |turn| fitting.contains(turn.key.as_str()))
}

/// The same for an item's tasks. It is empty unless some wait for others.
pub fn order_of_tasks(project: &Project, target: &str) -> Result<Vec<Turn>> {
    let item = super::find(project, target)?;
    let boxes = registry::of(&item).boxes(project, &item);
    let open = boxes.iter().filter(|one| !one.is_ticked && !one.is_optional);
    let open: HashSet<_> = open.filter_map(|one| one.id.as_ref()).collect();
    let turn = |one: &TaskBox| {
        let id = one.id.clone()?;
        Some(Turn {
            state: match one {
                TaskBox { is_ticked: true, .. } => TurnState::Finished,
                TaskBox { is_under_way: true, .. } => TurnState::UnderWay,
                _ if one.waits_for.iter().any(|other| open.contains(other)) => TurnState::Waiting,
                _ => TurnState::Ready,
            },
            title: one
                .text
                .strip_prefix(&id)
                .unwrap_or(&one.text)
                .trim_start_matches([' ', '.', ':'])
                .to_owned(),
            waits_for: one.waits_for.clone(),
            item: item.key.clone(),
            key: id.clone(),
            id,
        })
    };
    let has_order = !item.is_closed() && boxes.iter().any(|one| !one.waits_for.is_empty());
    let shown = boxes.iter().filter(|one| has_order && (one.is_ticked || !one.is_optional));
    Ok(ahead(shown.filter_map(turn).collect(), |_| true))
}

fn ahead(mut turns: Vec<Turn>, is_wanted: impl Fn(&Turn) -> bool) -> Vec<Turn> {
    let open = turns.iter().filter(|turn| turn.state != TurnState::Finished && is_wanted(turn));
    let kept: HashSet<_> =
        open.flat_map(|turn| turn.waits_for.iter().chain([&turn.key])).cloned().collect();
    turns.retain(|turn| kept.contains(&turn.key));
    turns
}
