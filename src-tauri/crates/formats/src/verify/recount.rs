//! Counting the Result table again, to see whether the block describes it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Grouping, Outcome};
use crate::markdown::{Content, Document, Table, cell_texts, descendants, text_of};
use crate::words::{self, number};

#[derive(Default)]
pub(super) struct Recount {
    pub disagreement: Option<String>,
    pub note: Option<String>,
}

pub(super) fn recount(
    document: &Document,
    block: &Range<usize>,
    total: Option<u64>,
    groupings: &[Grouping],
) -> Recount {
    let Some(section) = document.section(&["result"]) else { return Recount::default() };
    let tables =
        descendants(document.blocks_in(&section.body)).into_iter().filter_map(|found| match &found
            .content
        {
            Content::Table { table } if !block.contains(&found.span.start) => Some(table),
            _ => None,
        });
    let tables: Vec<_> = tables.collect();
    let Some(table) = tables.iter().find(|table| Some(u64::from(table.row_count)) == total) else {
        let off = groupings.iter().find(|grouping| grouping.outcome == Outcome::Off);
        let agrees =
            off.filter(|off| tables.iter().any(|table| u64::from(table.row_count) == off.sum));
        return Recount {
            note: agrees.map(|off| {
                format!("The Result table also has {}.", words::count(off.sum as usize, "row"))
            }),
            disagreement: None,
        };
    };
    let mut result = Recount::default();
    for grouping in groupings.iter().filter(|grouping| grouping.outcome != Outcome::Unclear) {
        let mut columns: Vec<_> = (0..table.head.len())
            .filter_map(|column| differences(table, column, grouping))
            .collect();
        columns.sort_by_key(Vec::len);
        match columns.first() {
            Some(differences) if !differences.is_empty() => {
                let listed = differences.join("; ");
                result.note = Some(format!("Counting the Result table again gives {listed}."));
                result.disagreement = Some(format!("it has {listed}"));
                break;
            }
            Some(_) => {
                result.note =
                    Some("Counting the Result table again gives the same numbers.".to_owned())
            }
            None => {}
        }
    }
    result
}

/// How a column's counts differ from the grouping's; `None` if it is not that grouping's column.
fn differences(table: &Table, column: usize, grouping: &Grouping) -> Option<Vec<String>> {
    let names: Vec<_> = grouping.buckets.iter().map(|bucket| words::key(&bucket.name)).collect();
    let mut counted = vec![0u64; names.len()];
    let mut unnamed: BTreeMap<String, u64> = BTreeMap::new();
    for row in &table.rows {
        let cell = row.cells.get(column).map(|cell| text_of(cell)).unwrap_or_default();
        let without_remark = cell.split(['(', ':', '—', ',']).next().unwrap_or_default();
        let position = |text: &str| {
            names.iter().position(|name| !name.is_empty() && *name == words::key(text))
        };
        match position(&cell).or_else(|| position(without_remark)) {
            Some(bucket) => counted[bucket] += 1,
            None => *unnamed.entry(words::key(without_remark)).or_default() += 1,
        }
    }
    let is_headed_alike = cell_texts(&table.head).get(column).is_some_and(|head| {
        let head = words::key(head);
        !head.is_empty() && words::key(&grouping.label).ends_with(&head)
    });
    let named: u64 = counted.iter().sum();
    if named == 0 || (named * 2 <= u64::from(table.row_count) && !is_headed_alike) {
        return None;
    }
    // The table may say "dropped" where the block says "drop", or spell out what "other" gathers.
    let unseen = grouping.buckets.iter().zip(&counted).filter(|(_, counted)| **counted == 0);
    let is_renamed =
        unseen.map(|(bucket, _)| bucket.count).sum::<u64>() == unnamed.values().sum::<u64>();
    let differing = grouping
        .buckets
        .iter()
        .zip(counted)
        .filter(|(bucket, counted)| bucket.count != *counted && !(is_renamed && *counted == 0));
    Some(
        differing
            .map(|(bucket, counted)| {
                format!("{} “{}”, not {}", number(counted), bucket.name, number(bucket.count))
            })
            .collect(),
    )
}
