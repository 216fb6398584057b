//! The items as a sorted list, and that list as a spreadsheet.

use baton_formats::data::write_spreadsheet;
use baton_formats::words::fold;
use serde::Deserialize;
use specta::Type;

use super::ItemList;
use crate::base::page::Page;
use crate::ledger::elsewhere;
use crate::ledger::ranking::Ranking;
use crate::model::column::Column;
use crate::model::field::Field;
use crate::model::item::Item;
use crate::registry;
use crate::views::board::ItemFilter;
use crate::views::cards::ItemCard;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Copy, Default, Deserialize, Type)]
pub struct ItemSorting {
    pub by: SortedBy,
    pub is_reversed: bool,
}

#[derive(Debug, Clone, Copy, Default, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SortedBy {
    #[default]
    Status,
    Title,
    Priority,
    Due,
    Owner,
}

/// Items that have no due date or no owner come last either way.
pub fn sorted(
    project: &Project,
    filter: &ItemFilter,
    sorting: ItemSorting,
    page: Page,
) -> ItemList {
    let items = elsewhere::all_items(project);
    let mut rows = filter.apply(&items);
    let key = |item: &Item| match sorting.by {
        SortedBy::Status => (item.column as u8).to_string(),
        SortedBy::Title => fold(&item.title),
        SortedBy::Priority => item.urgency().to_string(),
        SortedBy::Due => Field::Due.of(item),
        SortedBy::Owner => fold(&Field::Owner.of(item)),
    };
    let ranking = Ranking::of(project);
    rows.sort_by_cached_key(|item| (key(item), item.is_closed(), ranking.rank(item)));
    if sorting.is_reversed {
        rows.reverse();
    }
    rows.sort_by_cached_key(|item| key(item).is_empty());
    ItemList {
        total: rows.len() as u32,
        items: page.of(rows.into_iter()).cloned().collect(),
        remarks: Vec::new(),
    }
}

/// The open items whose day has passed, the longest overdue first.
pub fn overdue(project: &Project) -> Vec<ItemCard> {
    let (items, today) = (elsewhere::all_items(project), project.environment.today());
    let mut late = Vec::from_iter(
        items
            .all
            .iter()
            .filter(|item| !item.is_closed() && item.due.is_some_and(|due| due < today)),
    );
    late.sort_by_key(|item| item.due);
    late.into_iter().map(|item| ItemCard::of(project, &items, item)).collect()
}

pub fn as_csv(items: &[Item]) -> Vec<u8> {
    const HEAD: [&str; 10] = [
        "ID",
        "Title",
        "Status",
        "Priority",
        "Due",
        "Owner",
        "Done",
        "Total",
        "Labels",
        "Convention",
    ];
    let row = |item: &Item| {
        let about = registry::of(item).about();
        [
            item.id.clone(),
            item.title.clone(),
            if item.column == Column::Superseded { about.dropped } else { item.column.title() }
                .to_owned(),
            Field::Priority.of(item),
            Field::Due.of(item),
            Field::Owner.of(item),
            item.tasks.done.to_string(),
            item.tasks.total.to_string(),
            item.labels.join(", "),
            about.title.to_owned(),
        ]
    };
    write_spreadsheet([HEAD.map(str::to_owned)].into_iter().chain(items.iter().map(row)))
}
