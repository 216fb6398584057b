//! Spot checks: rows drawn at random, and a person's verdict on each.

use baton_formats::markdown::{Row, Table, cell_texts};
use baton_formats::record::Review;
use baton_formats::verify;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{draft, version_of};
use crate::documents::result_rows;
use crate::input::optional;
use crate::{Error, Mode, Project, Result, Written, layout};

#[derive(Debug, Clone, Serialize, Type)]
pub struct DrawnRow {
    pub id: String,
    pub line: u32,
    /// Each column's heading and value.
    pub cells: Vec<(String, String)>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Judgement {
    pub path: String,
    pub item: String,
    pub row: Vec<String>,
    pub line: u32,
    pub is_right: bool,
    pub note: Option<String>,
    pub by: String,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Type)]
pub struct SpotChecks {
    pub right: u32,
    pub wrong: u32,
}

#[derive(Debug, Clone, Deserialize, Type)]
pub struct NewJudgement {
    pub item: String,
    /// The values that the person saw. If the row has changed since, nothing is recorded.
    pub seen: Option<Vec<String>>,
    pub is_right: bool,
    pub note: Option<String>,
}

/// Rows that neither the author quoted nor anybody has judged, as far as there are enough of those.
pub fn draw(project: &Project, path: &str, count: u32) -> Result<Vec<DrawnRow>> {
    let blocks = if layout::is_markdown(path) {
        verify::blocks(&project.document(path))
    } else {
        Vec::new()
    };
    let snapshot = project.snapshot();
    let judged = snapshot.reviews.judgements(path).iter().map(|judgement| &judgement.item);
    let used: Vec<_> = blocks
        .iter()
        .flat_map(|block| &block.samples)
        .map(|sample| &sample.id)
        .chain(judged)
        .collect();
    result_rows(project, path, |table| {
        let mut rows: Vec<_> = table.items().iter().collect();
        fastrand::shuffle(&mut rows);
        let column = table.id_column();
        rows.sort_by_cached_key(|row| used.contains(&&item_of(row, column)));
        rows.truncate(count as usize);
        rows.sort_by_key(|row| row.line);
        let drawn = |row: &Row| DrawnRow {
            id: item_of(row, column),
            line: row.line,
            cells: cell_texts(&table.head).into_iter().zip(cell_texts(&row.cells)).collect(),
        };
        rows.into_iter().map(drawn).collect()
    })
}

pub fn judge(project: &Project, path: &str, new: &NewJudgement, mode: Mode) -> Result<Written> {
    project.write(mode, |snapshot| {
        let rows = result_rows(project, path, |table| rows_of(table, &new.item))?;
        let row = match &new.seen {
            Some(seen) => rows
                .into_iter()
                .find(|row| row == seen)
                .ok_or_else(|| baton_store::Error::Changed { path: path.to_owned() }.into()),
            None => rows.into_iter().next().ok_or_else(|| {
                Error::failed(
                    "not-found",
                    format!("{path} has no row {}.", new.item),
                    "`baton artifact draw` shows rows with their IDs.",
                )
            }),
        }?;
        let (version, note) = (version_of(project, path)?, optional(&new.note).map(str::to_owned));
        let review = Review::Sample {
            path: path.to_owned(),
            version,
            item: new.item.clone(),
            row,
            is_right: new.is_right,
            note,
        };
        let what =
            format!("spot check: {} is {}", new.item, if new.is_right { "right" } else { "wrong" });
        let pass = snapshot.pass_with(path).map(|pass| pass.id);
        Ok((
            draft(project, snapshot, pass.map(|id| id.to_string()), what, review),
            pass,
            path.to_owned(),
        ))
    })
}

fn rows_of(table: &Table, item: &str) -> Vec<Vec<String>> {
    let column = table.id_column();
    table
        .rows
        .iter()
        .filter(|row| item_of(row, column) == item)
        .map(|row| cell_texts(&row.cells))
        .collect()
}

fn item_of(row: &Row, column: usize) -> String {
    let own =
        row.cells.get(column).map(|cell| baton_formats::markdown::text_of(cell).trim().to_owned());
    own.filter(|id| !id.is_empty()).unwrap_or_else(|| format!("line {}", row.line))
}
