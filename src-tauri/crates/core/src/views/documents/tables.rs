//! A long table, a page at a time.

use baton_formats::markdown::{Content, Row, Table, descendants};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::error::Result;
use crate::workspace::content::{Parsed, parse};
use crate::workspace::links;
use crate::workspace::project::Project;

/// A table of at most this many rows is sent whole.
const FIRST_PAGE: usize = 15;

#[derive(Debug, Clone, Deserialize, Type)]
pub struct RowsRequest {
    pub path: String,
    /// The line on which the table starts. A data file has only the one table.
    pub table_line: u32,
    pub page_size: u32,
    pub page: u32,
    /// Asks for whichever page has the row on this line.
    pub with_line: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Rows {
    pub page: u32,
    pub rows: Vec<Row>,
}

pub fn rows(project: &Project, request: &RowsRequest) -> Result<Rows> {
    let parsed = parse(project, &request.path)?;
    let all = match &*parsed {
        Parsed::Table(table, _) => table.rows.as_slice(),
        Parsed::Markdown(document) => {
            let table =
                descendants(&document.blocks).into_iter().find_map(|block| match &block.content {
                    Content::Table { table } if block.line == request.table_line => {
                        Some(table.rows.as_slice())
                    }
                    _ => None,
                });
            table.unwrap_or_default()
        }
    };
    let size = request.page_size.max(1) as usize;
    let with_line = request
        .with_line
        .map(|line| all.partition_point(|row| row.line <= line).saturating_sub(1) / size);
    // The table may have shrunk under the reader.
    let page = with_line.unwrap_or(request.page as usize).min(all.len().saturating_sub(1) / size);
    let mut rows: Vec<_> = all.iter().skip(page * size).take(size).cloned().collect();
    for run in rows.iter_mut().flat_map(|row| &mut row.cells).flatten() {
        run.link = run.link.take().and_then(|link| links::resolve(project, &request.path, link));
    }
    Ok(Rows { page: page as u32, rows })
}

pub(super) fn first_page(table: &Table) -> Table {
    Table {
        head: table.head.clone(),
        rows: table.rows.iter().take(FIRST_PAGE).cloned().collect(),
        ..*table
    }
}
