//! Spot checks: rows drawn at random, and a person's verdict on each.

use baton_formats::markdown::cell_texts;
use baton_formats::record::Review;
use baton_formats::verify;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::error::{Error, Result};
use crate::base::input::optional;
use crate::base::paths;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::rows::{NamedRow, named_rows};
use crate::conventions::stage_pass::{assembly, results};
use crate::ledger::reviews::{draft, version_of};
use crate::workspace::content::result_rows;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Written};

#[derive(Debug, Clone, Serialize, Type)]
pub struct DrawnRow {
    pub id: String,
    pub line: u32,
    /// Each column's heading and value.
    pub cells: Vec<(String, String)>,
}

#[derive(Debug, Clone, Deserialize, Type)]
pub struct NewJudgement {
    pub item: String,
    /// The values that the person saw. If the row has changed since, nothing is recorded.
    pub seen: Option<Vec<String>>,
    pub is_right: bool,
    pub note: Option<String>,
}

/// The file that holds an artifact's items, which may be a data file beside it.
pub fn file_with_items(project: &Project, path: &str) -> String {
    let recounts =
        if paths::is_markdown(path) { results::recounts(project, path) } else { Vec::new() };
    recounts.into_iter().find_map(|recount| recount.path).unwrap_or(path.to_owned())
}

/// Rows that neither the author quoted nor anybody has judged, as far as there are enough of those.
pub fn draw(project: &Project, path: &str, count: u32) -> Result<Vec<DrawnRow>> {
    let blocks =
        if paths::is_markdown(path) { verify::blocks(&project.document(path)) } else { Vec::new() };
    let work = work_of(project);
    let judged = work.reviews.judgements(path);
    let quoted: Vec<_> =
        blocks.iter().flat_map(|block| &block.samples).map(|sample| &sample.id).collect();
    result_rows(project, path, |table| {
        let mut rows = named_rows(table);
        rows.truncate(table.items().len());
        fastrand::shuffle(&mut rows);
        rows.sort_by_cached_key(|row| {
            (judged.iter().any(|one| one.line == row.line), quoted.contains(&&row.name))
        });
        rows.truncate(count as usize);
        rows.sort_by_key(|row| row.line);
        let drawn = |row: NamedRow| DrawnRow {
            id: row.name,
            line: row.line,
            cells: cell_texts(&table.head).into_iter().zip(row.cells).collect(),
        };
        rows.into_iter().map(drawn).collect()
    })
}

/// A row is named by its ID, or as `line 12`. A later verdict on a row replaces the earlier one.
pub fn judge(project: &Project, path: &str, new: &NewJudgement, mode: Mode) -> Result<Written> {
    assembly::write(project, mode, |work| {
        let row = row_meant(path, result_rows(project, path, named_rows)?, new)?;
        let (version, note) = (version_of(project, path)?, optional(&new.note).map(str::to_owned));
        let review = Review::Sample {
            path: path.to_owned(),
            version,
            item: row.name.clone(),
            row: row.cells,
            is_right: new.is_right,
            note,
        };
        let what =
            format!("spot check: {} is {}", row.name, if new.is_right { "right" } else { "wrong" });
        let pass = work.pass_with(path).map(|pass| pass.id);
        Ok((
            draft(project, work, pass.map(|id| id.to_string()), what, review),
            pass,
            path.to_owned(),
        ))
    })
}

fn row_meant(path: &str, mut rows: Vec<NamedRow>, new: &NewJudgement) -> Result<NamedRow> {
    let item = &new.item;
    rows.retain(|row| {
        (row.name == *item || format!("line {}", row.line) == *item)
            && new.seen.as_ref().is_none_or(|seen| *seen == row.cells)
    });
    match &rows[..] {
        [_] => Ok(rows.remove(0)),
        [] if new.seen.is_some() => {
            Err(baton_store::Error::Changed { path: path.to_owned() }.into())
        }
        [] => Err(Error::failed(
            "not-found",
            format!("{path} has no row {item}."),
            "`baton artifact draw` shows rows with their IDs.",
        )),
        several => {
            let lines = several.iter().take(5).map(|row| format!("“line {}”", row.line));
            Err(Error::failed(
                "ambiguous",
                format!("{path} has {} rows called {item}.", several.len()),
                format!("Choose a row by its line: {}.", Vec::from_iter(lines).join(", ")),
            ))
        }
    }
}
