//! Sprints that keep their work in `sessions` or `progress`, where no list of milestones is.

use serde_json::Value;

use super::{ITEM_KEYS, Item, ItemState, items_in, state_of};
use crate::json::{self, Object};
use crate::words::{key, label};

/// Nothing if neither holds what looks like work. Counts and percentages are none.
pub(super) fn items(file: &Object) -> Vec<Item> {
    let found = ["sessions", "progress", "tasks"]
        .into_iter()
        .filter_map(|name| Some(within(json::member(file, name)?, name)));
    // Sessions may only tell of the past, so the list with the most open work counts.
    let open = |items: &Vec<Item>| {
        (items.iter().filter(|item| item.state != ItemState::Done).count(), items.len())
    };
    found.max_by_key(open).unwrap_or_default()
}

fn within(value: &Value, name: &str) -> Vec<Item> {
    let place = [name.to_owned()];
    let members = || value.as_object().into_iter().flatten();
    let nested = members().find(|(own, list)| {
        (ITEM_KEYS.contains(&own.as_str()) || *own == "tasks")
            && (list.is_array() || list.is_object())
    });
    if let Some((own, list)) = nested {
        return items_in(list, &[name.to_owned(), own.clone()]);
    }
    let values = || members().map(|(_, own)| own).chain(value.as_array().into_iter().flatten());
    let mut items = items_in(value, &place);
    let has_work = values().any(is_work);
    let mut are_work = values().map(|own| has_work && own.is_object());
    items.retain(|_| are_work.next() == Some(true));
    if items.is_empty() {
        members().flat_map(|(name, own)| named(name, own)).collect()
    } else {
        items
    }
}

fn is_work(value: &Value) -> bool {
    let has = |own: &Object| {
        ["status", "passes", "done", "tasks"].iter().any(|key| json::member(own, key).is_some())
            || own.get("completed").is_some_and(Value::is_boolean)
    };
    value.as_object().is_some_and(has)
}

/// A list that is named after a state, or a name with its state. Such items cannot be marked.
fn named(name: &str, value: &Value) -> Vec<Item> {
    let state_in = |word: &str| match key(word)
        .trim_start_matches("tasks")
        .trim_end_matches("tasks")
        .trim_end_matches("milestones")
    {
        "remaining" | "next" | "open" | "blocked" | "deferred" | "upcoming" => {
            Some(ItemState::Open)
        }
        "" => None,
        word => Some(state_of(&word.into())).filter(|state| *state != ItemState::Unknown),
    };
    let item = |id: String, title: String, state| Item { id, title, state, ..Item::default() };
    match (value, state_in(name)) {
        (Value::Array(list), Some(state)) => {
            let titles = list
                .iter()
                .map(|own| Item::of(own, String::new(), Vec::new()).title)
                .filter(|title| !title.is_empty());
            titles.map(|title| item(title.clone(), title, state)).collect()
        }
        (Value::String(word), _) if !["status", "state", "overall"].contains(&name) => {
            let is_numbered = name.contains(char::is_numeric);
            let state = state_in(word).or(is_numbered.then_some(ItemState::Unknown));
            let as_written = Some(word.clone()).filter(|_| state == Some(ItemState::Unknown));
            Vec::from_iter(
                state.map(|state| Item { as_written, ..item(name.to_owned(), label(name), state) }),
            )
        }
        _ => Vec::new(),
    }
}
