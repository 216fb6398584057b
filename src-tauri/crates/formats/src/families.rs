//! State families: the labels that a project gives its items, and the stage after which they stand.

use regex::regex;
use serde::{Deserialize, Serialize};

use crate::id::{Id, Kind};
use crate::markdown::{Document, Table, cell_texts};
use crate::words::key;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Family {
    /// `severity` for `severity-*`.
    pub name: String,
    pub frozen_after: Id,
}

/// An item's value in one family, and the line that gives it.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub item: String,
    pub value: String,
    pub line: u32,
}

/// The families in a conventions file that ever freeze.
pub fn frozen_families(document: &Document) -> Vec<Family> {
    let mut families = Vec::new();
    for table in document.tables() {
        let column = |name: &str| {
            cell_texts(&table.head).iter().position(|head| key(head).starts_with(name))
        };
        let Some((family, frozen)) = column("family").zip(column("frozen")) else { continue };
        families.extend(table.rows.iter().filter_map(|row| {
            let cells = cell_texts(&row.cells);
            let name = cells.get(family)?.trim_end_matches(['*', '-', '_', ':']).to_lowercase();
            Some(Family { name, frozen_after: Id::named_by(Kind::Stage, cells.get(frozen)?)? })
                .filter(|family| !family.name.is_empty())
        }));
    }
    let listed = regex!(
        r"(?im)^[\s>*+-]*`?(\p{L}[\p{L}_]*)(?:[-_:]\*?[`*:\s]|`).*?\bfrozen (?:after|at|since|from) (?:stage )?(S-?[0-9]+)"
    );
    families.extend(listed.captures_iter(&document.visible).filter_map(|found| {
        Some(Family {
            name: found[1].to_lowercase(),
            frozen_after: Id::named_by(Kind::Stage, &found[2])?,
        })
    }));
    families
}

impl Family {
    /// From a column headed with the family's name, or from cells such as `severity-high`.
    pub fn labels_in(&self, table: &Table) -> Vec<Label> {
        let id_column = table.id_column();
        let own_column =
            cell_texts(&table.head).iter().position(|head| key(head) == key(&self.name));
        let prefixed = |word: &str| {
            Some(key(word
                .to_lowercase()
                .strip_prefix(&self.name)?
                .strip_prefix(['-', '_', ':'])?))
        };
        let labels = table.items().iter().filter_map(|row| {
            let cells = cell_texts(&row.cells);
            let value = match own_column {
                Some(column) => cells
                    .get(column)
                    .and_then(|cell| cell.split('(').next())
                    // More words than that are a remark, not a label.
                    .filter(|cell| cell.split_whitespace().count() <= 2)
                    .map(|cell| prefixed(cell).unwrap_or_else(|| key(cell))),
                // In "was severity-low, now severity-high", the last one holds.
                None => cells
                    .iter()
                    .enumerate()
                    .filter(|(column, _)| *column != id_column)
                    .flat_map(|(_, cell)| cell.split([' ', ',', ';']))
                    .filter_map(prefixed)
                    .next_back(),
            };
            let item = cells
                .get(id_column)
                .filter(|item| !item.is_empty() && own_column != Some(id_column))?;
            Some(Label {
                item: item.clone(),
                value: value.filter(|value| !value.is_empty())?,
                line: row.line,
            })
        });
        labels.collect()
    }
}
