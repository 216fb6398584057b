//! The board: every convention's items in one set of columns, narrowed and cut into lanes.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use baton_formats::words::fold;
use foldhash::{HashMap, HashMapExt, HashSet};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::page::Page;
use crate::contract::convention::Convention;
use crate::ledger::elsewhere::{self, Elsewhere};
use crate::ledger::items::Items;
use crate::ledger::ranking::Ranking;
use crate::model::about::About;
use crate::model::column::Column;
use crate::model::goal::Group;
use crate::model::item::Item;
use crate::registry;
use crate::views::cards::ItemCard;
use crate::workspace::project::Project;

/// A project may give each item its own label. Those with the most open work are kept.
const MOST_LABELS: usize = 30;

/// An empty group, label or owner stands for the items that have none.
#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct ItemFilter {
    pub convention: Option<String>,
    /// A `Group`'s key.
    pub group: Option<String>,
    pub label: Option<String>,
    pub owner: Option<String>,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ItemLane {
    pub column: Column,
    pub title: &'static str,
    pub count: u32,
}

/// What the board can be narrowed by.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ItemFacets {
    /// Those that have items.
    pub conventions: Vec<About>,
    pub groups: Vec<Group>,
    pub labels: Vec<String>,
    pub labels_left_out: u32,
    pub owners: Vec<String>,
    /// Some unfinished item waits for another.
    pub has_order: bool,
    /// What holds for all cards of a convention.
    pub caveats: Vec<String>,
    /// What other branches have that cannot be shown.
    pub remarks: Vec<String>,
}

pub fn lanes(project: &Project, filter: &ItemFilter) -> Vec<ItemLane> {
    let items = elsewhere::all_items(project);
    let shown = filter.apply(&items);
    let lane = |column: Column| {
        let mut own = shown.iter().filter(|item| item.column == column);
        let like = own.clone().next().copied().or(items.all.first());
        let title = match like.filter(|_| column == Column::Superseded) {
            Some(item) => registry::of(item).about().dropped,
            None => column.title(),
        };
        ItemLane { column, title, count: own.by_ref().count() as u32 }
    };
    Column::ALL.map(lane).into()
}

/// Open cards by their `Ranking`, then in their convention's order; closed ones with the latest first.
pub fn cards(project: &Project, filter: &ItemFilter, column: Column, page: Page) -> Vec<ItemCard> {
    let items = elsewhere::all_items(project);
    let mut shown = filter.apply(&items);
    shown.retain(|item| item.column == column);
    if column.is_closed() {
        shown.reverse();
        shown.sort_by_key(|item| Reverse(item.closed_on));
    } else {
        shown = Ranking::of(project).sorted(shown);
    }
    page.of(shown.into_iter()).map(|item| ItemCard::of(project, &items, item)).collect()
}

pub fn facets(project: &Project) -> ItemFacets {
    let items = elsewhere::all_items(project);
    let conventions: Vec<_> = (registry::ALL.iter().map(|one| *one.about()))
        .filter(|about| items.of_convention(about).next().is_some())
        .collect();
    let mut groups: Vec<_> =
        registry::ALL.iter().flat_map(|one| groups_of(project, *one, &items)).collect();
    if !groups.is_empty() && items.all.iter().any(|item| item.group.is_none()) {
        let about = if let [only] = &conventions[..] { only } else { &About::PLAIN };
        groups.push(Group { title: format!("No {}", about.group.one), ..Group::default() });
    }
    let owners = HashSet::from_iter(items.all.iter().map(|item| item.owner.as_deref()));
    let owners = BTreeSet::from_iter(owners.into_iter().map(Option::unwrap_or_default));
    let mut open_in: HashMap<Option<&str>, (u32, u32)> = HashMap::with_capacity(items.all.len());
    for (item, position) in items.all.iter().zip(0..) {
        let own =
            item.labels.iter().map(|label| Some(label.as_str()).filter(|own| !own.is_empty()));
        for label in own.chain(item.labels.is_empty().then_some(None)) {
            let (open, newest) = open_in.entry(label).or_default();
            (*open, *newest) = (*open + u32::from(!item.is_closed()), position);
        }
    }
    let mut labels =
        Vec::from_iter(open_in.into_iter().map(|(label, work)| (Reverse(work), label)));
    let labels_left_out = labels.len().saturating_sub(MOST_LABELS);
    if labels_left_out > 0 {
        labels.select_nth_unstable(MOST_LABELS);
        labels.truncate(MOST_LABELS);
    }
    labels.sort_unstable();
    ItemFacets {
        has_order: items.all.iter().any(|item| {
            item.is_outstanding() && (!item.depends_on.is_empty() || item.parent.is_some())
        }),
        caveats: caveats(&items),
        remarks: Elsewhere::of(project).remarks(),
        conventions,
        owners: owners.into_iter().map(str::to_owned).collect(),
        groups,
        labels_left_out: labels_left_out as u32,
        labels: labels.into_iter().map(|(_, label)| label.unwrap_or_default().to_owned()).collect(),
    }
}

pub(crate) fn caveats(items: &Items) -> Vec<String> {
    let shown =
        registry::ALL.iter().filter(|one| items.of_convention(one.about()).next().is_some());
    shown.filter_map(|one| one.caveat()).collect()
}

/// Those that it plans, then any other that one of its items names.
pub(crate) fn groups_of(
    project: &Project,
    convention: &dyn Convention,
    items: &Items,
) -> Vec<Group> {
    let planned = convention.groups(project);
    let (mut known, mut groups) =
        (HashSet::from_iter(planned.iter().map(|one| &one.key)), planned.clone());
    for key in items.of_convention(convention.about()).filter_map(|item| item.group.as_ref()) {
        if known.insert(key) {
            groups.push(Group { key: key.clone(), title: key.clone(), ..Group::default() });
        }
    }
    groups
}

impl ItemFilter {
    pub(crate) fn apply<'a>(&self, items: &'a Items) -> Vec<&'a Item> {
        let words = fold(&self.text);
        let holds_words = |item: &Item| {
            let text = fold(&format!("{} {} {}", item.id, item.title, item.labels.join(" ")));
            words.split_whitespace().all(|word| text.contains(word))
        };
        let fits = |item: &&Item| {
            self.convention.as_ref().is_none_or(|name| name == item.convention)
                && self
                    .group
                    .as_ref()
                    .is_none_or(|key| item.group.as_deref().unwrap_or_default() == key)
                && self.label.as_ref().is_none_or(|label| {
                    item.labels.contains(label) || (label.is_empty() && item.labels.is_empty())
                })
                && self
                    .owner
                    .as_ref()
                    .is_none_or(|name| item.owner.as_deref().unwrap_or_default() == name)
                && (words.is_empty() || holds_words(item))
        };
        items.all.iter().filter(fits).collect()
    }
}
