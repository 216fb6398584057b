//! CSV, TSV and JSONL files as tables.

use serde_json::Value;

use crate::markdown::{Row, Run, Table, cell_texts};
use crate::text::is_too_dense;
use crate::{Diagnostic, json};

/// More columns than this are not a table that anyone reads.
const MAX_COLUMNS: usize = 200;

/// Reading stops after this many cells, of which a row itself counts as one. The table's `row_count`
/// is then greater than the number of its rows.
const MAX_CELLS: usize = 1_500_000;

/// Reads values separated by commas, semicolons, tabs or bars.
pub fn read_delimited(text: &str) -> Table {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Excel's way of naming the separator.
    let declared = regex::regex!(r"\A(?i-u:sep)=([,;\t|])\n")
        .captures(&text)
        .map(|found| found[1].as_bytes()[0]);
    let delimiter = declared.unwrap_or_else(|| likeliest_delimiter(&text));
    let (mut line, mut counted_to) = (1, 0);
    let rows = records(&text, delimiter).skip(usize::from(declared.is_some())).map(|record| {
        // The reader reports a record from the blank lines before it.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let blank = text.as_bytes()[start..].iter().take_while(|byte| **byte == b'\n').count();
        let start = (start + blank).max(counted_to);
        line +=
            text.as_bytes()[counted_to..start].iter().filter(|byte| **byte == b'\n').count() as u32;
        counted_to = start;
        row(line, record.iter().map(str::to_owned))
    });
    let (mut rows, is_cut) =
        first_rows(rows.filter(|row| !cell_texts(&row.cells).concat().starts_with("```")));
    let head = rows.drain(..rows.len().min(header_position(&rows) + 1)).next_back();
    table(head.map(|head| head.cells).unwrap_or_default(), rows, is_cut)
}

/// Spreadsheets put titles and remarks above the header. Those fill far fewer cells than rows do.
fn header_position(rows: &[Row]) -> usize {
    let filled = |row: &Row| cell_texts(&row.cells).iter().filter(|cell| !cell.is_empty()).count();
    let mut widths: Vec<_> = rows.iter().take(30).map(filled).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() * 3 / 4).copied().unwrap_or(0);
    // A header may leave its first cell empty, above a column of row numbers.
    let is_header = |row: &Row| {
        filled(row) + usize::from(cell_texts(&row.cells).first().is_some_and(String::is_empty))
            >= usual.min(2).max(usual * 3 / 4)
    };
    rows.iter().take(30).position(is_header).unwrap_or(0)
}

/// Reads one JSON value a line. A line that is not JSON is shown as written, and reported.
pub fn read_json_lines(text: &str) -> (Table, Option<Diagnostic>) {
    let mut columns: Vec<String> = Vec::new();
    let mut first_fault = None;
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let (rows, is_cut) = first_rows(lines.map(|(line, number)| {
        let value = match is_too_dense(line) {
            true => Err(Diagnostic { line: number, ..Diagnostic::too_dense() }),
            false => serde_json::from_str(line).map_err(|error| json::diagnose(&error, number)),
        };
        let Ok(Value::Object(members)) = value else {
            first_fault = first_fault.take().or(value.err());
            return row(number, [line.to_owned()]);
        };
        for name in members.keys() {
            if columns.len() < MAX_COLUMNS && !columns.contains(name) {
                columns.push(name.clone());
            }
        }
        let cells = columns.iter().map(|name| match members.get(name) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        });
        row(number, cells)
    }));
    (table(row(0, columns).cells, rows, is_cut), first_fault)
}

/// Those that fit into `MAX_CELLS`, and whether there are more.
fn first_rows(rows: impl Iterator<Item = Row>) -> (Vec<Row>, bool) {
    let mut cells = 0;
    let fits = |row: &Row| {
        cells += row.cells.len() + 1;
        cells <= MAX_CELLS
    };
    let kept = rows.take_while(fits).collect();
    (kept, cells > MAX_CELLS)
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader
        .into_records()
        .flatten()
        .filter(|record| record.iter().any(|cell| !cell.trim().is_empty()))
}

/// The separator under which most of the first rows have the same number of cells, above one.
fn likeliest_delimiter(text: &str) -> u8 {
    let evenness = |delimiter: &u8| {
        let widths: Vec<_> =
            records(text, *delimiter).take(20).map(|record| record.len()).collect();
        let alike = |width: &usize| (widths.iter().filter(|other| *other == width).count(), *width);
        widths.iter().filter(|width| **width > 1).map(alike).max()
    };
    [b'|', b'\t', b';', b','].into_iter().max_by_key(evenness).unwrap_or(b',')
}

fn row(line: u32, cells: impl IntoIterator<Item = String>) -> Row {
    Row {
        line,
        mark: None,
        cells: cells.into_iter().take(MAX_COLUMNS).map(|cell| vec![Run::plain(cell)]).collect(),
    }
}

fn table(mut head: Vec<Vec<Run>>, mut rows: Vec<Row>, is_cut: bool) -> Table {
    // A separator at the end of each line makes no column.
    let used = |cells: &[Vec<Run>]| {
        cells
            .iter()
            .rposition(|cell| cell.iter().any(|run| !run.text.is_empty()))
            .map_or(0, |last| last + 1)
    };
    let width = rows.iter().map(|row| used(&row.cells)).max().unwrap_or(0).max(used(&head));
    head.resize(width, Vec::new());
    rows.iter_mut().for_each(|row| row.cells.truncate(width));
    let table = Table::new(head, rows);
    Table { row_count: table.row_count + u32::from(is_cut), ..table }
}

/// CSV as a spreadsheet opens it. A cell that would be taken for a formula gets an apostrophe in front.
pub fn write_spreadsheet<const N: usize>(rows: impl Iterator<Item = [String; N]>) -> Vec<u8> {
    let as_text = |cell: String| {
        if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
    };
    // Without the mark, Excel would not read it as UTF-8.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    // Rows of one length cannot fail to go into memory.
    rows.for_each(|row| drop(writer.write_record(row.map(as_text))));
    writer.into_inner().unwrap_or_default()
}
