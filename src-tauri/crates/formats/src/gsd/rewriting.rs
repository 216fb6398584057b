//! Changing single lines of a file, and leaving every other byte alone.

use std::ops::Range;

use crate::Diagnostic;
use crate::markdown::unfinished_merge;
use crate::text::{Text, lines_in, with_line_feeds};

/// `edit` gets each line with its number, and returns what takes its place, if anything. An empty
/// text removes the line.
pub(super) fn lines(
    bytes: &[u8],
    mut edit: impl FnMut(u32, &str) -> Option<String>,
) -> Result<Vec<u8>, Diagnostic> {
    let text = Text::decode(bytes)?;
    unfinished_merge(&text).map_or(Ok(()), Err)?;
    let source = with_line_feeds(&text.content);
    let mut last_end = 0;
    let edits =
        lines_in(&source, 0..source.len()).zip(1..).filter_map(|((start, line), number)| {
            let above = std::mem::replace(&mut last_end, start + line.len());
            let new = edit(number, line)?.replace('\n', text.newline());
            Some((if new.is_empty() { above } else { start }..start + line.len(), new))
        });
    let mut content = text.content.clone();
    for (span, new) in Vec::<(Range<usize>, _)>::from_iter(edits).into_iter().rev() {
        content.replace_range(span, &new);
    }
    Ok(text.encode_markdown(&content))
}

/// A table's row, with those cells replaced for which `edit` has a text, given their place.
pub(super) fn cells(row: &str, edit: impl Fn(usize) -> Option<String>) -> String {
    let cells = row.split('|').enumerate().map(|(at, cell)| {
        let new = at.checked_sub(1).and_then(&edit).filter(|new| new != cell.trim());
        new.map_or(cell.to_owned(), |new| format!(" {new} "))
    });
    Vec::from_iter(cells).join("|")
}

/// Nothing, unless the line is a table's row.
pub(super) fn cells_of(line: &str) -> Vec<&str> {
    let row = line.trim().strip_prefix('|').into_iter();
    row.flat_map(|row| row.trim_end_matches('|').split('|'))
        .map(|cell| cell.trim().trim_matches('*'))
        .collect()
}
