//! What a row of a result is called, so that a verdict is about that row and no other.

use std::collections::HashMap;

use baton_formats::markdown::{Table, cell_texts, text_of};

pub(super) struct NamedRow {
    /// Its ID, which other rows may share. An exact copy of an earlier row is `ID #2`, and so on.
    pub name: String,
    pub line: u32,
    pub cells: Vec<String>,
}

pub(super) fn named_rows(table: &Table) -> Vec<NamedRow> {
    let (column, mut copies) = (table.id_column(), HashMap::new());
    let rows = table.rows.iter().map(|row| {
        let cells = cell_texts(&row.cells);
        let copy = *copies.entry(cells.clone()).and_modify(|copy| *copy += 1).or_insert(1);
        let id = row.cells.get(column).map(|cell| text_of(cell)).unwrap_or_default();
        let name = match (id.trim(), copy) {
            ("", _) => format!("line {}", row.line),
            (id, 1) => id.to_owned(),
            (id, copy) => format!("{id} #{copy}"),
        };
        NamedRow { name, line: row.line, cells }
    });
    rows.collect()
}
