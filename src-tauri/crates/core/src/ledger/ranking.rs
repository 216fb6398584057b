//! `.baton/order/`: the order into which people have dragged the cards.
//!
//! Each change writes a new file and deletes those that it has seen. So clones and branches always
//! merge, and where two people have reordered at once, the later list comes first.

use std::cmp::Reverse;
use std::collections::HashMap;

use baton_store::change::Edit;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::ledger::review_notes;
use crate::model::item::{Item, ItemKey};
use crate::workspace::file::Facts;
use crate::workspace::project::Project;

pub(crate) const FOLDER: &str = ".baton/order";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Order {
    pub at: Timestamp,
    pub keys: Vec<ItemKey>,
}

impl Facts for Order {
    const NAME: &'static str = "order";
}

pub(crate) struct Ranking {
    places: HashMap<ItemKey, usize>,
}

impl Ranking {
    pub fn of(project: &Project) -> Self {
        let snapshot = project.snapshot();
        let files = snapshot.below(FOLDER).iter();
        let mut orders = Vec::from_iter(files.filter_map(|file| file.reading::<Order>()));
        orders.sort_by_key(|order| Reverse(order.at));
        let mut places = HashMap::new();
        for (place, key) in orders.iter().flat_map(|order| &order.keys).enumerate() {
            places.entry(key.clone()).or_insert(place);
        }
        Self { places }
    }

    pub fn has(&self, item: &Item) -> bool {
        self.places.contains_key(&item.key)
    }

    /// The cards that were put in order, then the others by priority and by due date.
    pub fn rank(&self, item: &Item) -> impl Ord + Copy + use<> {
        let place = self.places.get(&item.key).copied().unwrap_or(usize::MAX);
        (place, item.urgency(), item.due.is_none(), item.due)
    }

    pub fn sorted<'a>(&self, items: impl IntoIterator<Item = &'a Item>) -> Vec<&'a Item> {
        let mut items = Vec::from_iter(items);
        items.sort_by_cached_key(|item| self.rank(item));
        items
    }
}

/// The edits that make `keys` the whole order.
pub(crate) fn replace(project: &Project, keys: Vec<ItemKey>) -> Result<Vec<Edit>> {
    let order = Order { at: project.environment.now(), keys };
    let new = review_notes::named_by_content(FOLDER, &order);
    let snapshot = project.snapshot();
    let old = snapshot.below(FOLDER).iter().filter(|file| file.path != new.path);
    let old = old.map(|file| Ok(Edit::new(&file.path, Some(project.read(&file.path)?), None)));
    let mut edits = old.collect::<Result<Vec<_>>>()?;
    edits.extend((!order.keys.is_empty() && snapshot.file(&new.path).is_none()).then_some(new));
    Ok(edits)
}
