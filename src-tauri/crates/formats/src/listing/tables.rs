//! A table's rows as items, without its totals and the rows that only head a group.

use regex::regex;

use super::{Column, Holds, Listed, Listing, shape_of};
use crate::markdown::{Run, Table, cell_texts, plain};
use crate::text::Lines;

pub(super) fn of(table: &Table) -> Listing {
    let rows = table.rows.iter().map(|row| Listed { line: row.line, cells: corrected(&row.cells) });
    let mut listing = of_rows(cell_texts(&table.head), rows);
    listing.is_abridged |= table.rows.len() < table.row_count as usize;
    listing
}

/// In "~~keep~~ drop", only the correction counts.
fn corrected(cells: &[Vec<Run>]) -> Vec<String> {
    let mut texts = cell_texts(cells);
    let with_struck =
        texts.iter_mut().zip(cells).filter(|(_, runs)| runs.iter().any(|run| run.style.struck));
    for (text, runs) in with_struck {
        let standing = String::from_iter(
            runs.iter().filter(|run| !run.style.struck).map(|run| run.text.as_str()),
        );
        if standing.contains(char::is_alphanumeric) {
            standing.trim().clone_into(text);
        }
    }
    texts
}

/// A table in HTML that begins on `line`. Its first row is its head.
pub(super) fn in_html(html: &str, line: u32) -> Listing {
    let lines = Lines::of(html);
    let mut rows = regex!(r"(?s)<tr\b.*?</tr>").find_iter(html).map(|row| {
        let line = line + lines.number_at(row.start()) - 1;
        let cells = regex!(r"(?s)<t[dh]\b[^>]*>(.*?)</t[dh]>").captures_iter(row.as_str());
        let words = |cell: regex::Captures| plain(&regex!(r"<[^>]*>").replace_all(&cell[1], " "));
        Listed { line, cells: cells.map(words).collect() }
    });
    of_rows(rows.next().unwrap_or_default().cells, rows)
}

pub(super) fn of_rows(heads: Vec<String>, rows: impl Iterator<Item = Listed>) -> Listing {
    let width = heads.len();
    let mut listing = Listing {
        columns: heads.into_iter().map(|head| Column::new(head, Holds::Value)).collect(),
        ..Listing::default()
    };
    let (mut group, mut totals) = (String::new(), Vec::new());
    for mut row in rows {
        row.cells.resize(width, String::new());
        let mut filled = row.cells.iter().filter(|cell| !cell.is_empty());
        let Some(first) = filled.next() else { continue };
        let rest: Vec<_> = filled.collect();
        if is_ellipsis(first) {
            listing.is_abridged = true;
        } else if is_total_row(first, &rest) {
            totals.push(row);
        } else if rest.is_empty() && width > 2 && shape_of(first).is_none() {
            group.clone_from(first);
        } else {
            listing.items.push(row);
            listing.set(listing.items.len() - 1, ("Part", Holds::Group), &group);
        }
    }
    // Of several, each may be about its own part.
    listing.footer = totals.pop().filter(|_| totals.is_empty());
    listing.id_column = id_column(&listing, width);
    // A first column may name its group only in the group's first row.
    let blanks = listing.items.iter().filter(|item| item.cell(0).is_empty()).count();
    if listing.id_column > 0 && blanks * 3 >= listing.items.len() {
        for at in 1..listing.items.len() {
            if listing.items[at].cell(0).is_empty() {
                listing.items[at].cells[0] = listing.items[at - 1].cell(0).to_owned();
            }
        }
    }
    listing
}

pub(super) fn is_ellipsis(text: &str) -> bool {
    text.starts_with(['…', '.', '⋮', '(', '+', '['])
        && regex!(r"^[(\[]?(?:…|\.\.\.|⋮)(?:$|[ )\]])|^[(+\[] ?[0-9,]+ (?:more|other|further)")
            .is_match(text)
}

pub(crate) fn is_total_word(text: &str) -> bool {
    regex!(r"(?i)^[^\p{L}]*(?:(?:grand |sub-?|sous-)?tota(?:ls?|le|ux|is)|sum|summe|gesamt\w*|insgesamt|zwischensumme|soma|suma|somme|overall|итого|всего|сумма|合计|合計|总计|總計|小计|小計|計|Σ)(?:$|[^\p{L}0-9_./-])").is_match(text)
}

pub(crate) fn is_average_word(text: &str) -> bool {
    regex!(r"(?i)^[^\p{L}]*(?:(?:average|avg|mean|median|m[ée]dia|promedio|moyenne)\b|durchschnitt|mittelwert|средн|平均)").is_match(text)
}

/// "Total Energies" is a customer: a totals row has numbers and gaps beside its word, or nothing else in that cell.
fn is_total_row(first: &str, rest: &[&String]) -> bool {
    let is_figure = |cell: &&String| {
        cell.contains(|c: char| c.is_ascii_digit()) || !cell.contains(char::is_alphabetic)
    };
    let is_bare = || !first.trim_matches(|c: char| !c.is_alphabetic()).contains(' ');
    let ends_in_total = || regex!(r"(?i)\b(?:sub-?)?totals?\W*$").is_match(first);
    (is_total_word(first) && is_bare())
        || (rest.iter().all(is_figure)
            && (is_total_word(first) || is_average_word(first) || ends_in_total()))
}

/// One that is headed as the ID, else the first of codes, else the first of names, else the first.
fn id_column(listing: &Listing, width: usize) -> usize {
    let cells = |column: usize| listing.items.iter().take(50).map(move |item| item.cell(column));
    let rows = cells(0).count();
    let is_row_number = |column: usize| {
        let is_headed = regex!(r"(?i)^(?:#|n[°º]?|no\.?|nr\.?|№|row|rank|序号|)$")
            .is_match(&listing.columns[column].head);
        is_headed
            && cells(column)
                .all(|cell| cell.len() < 4 && cell.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_varied = |column: &usize| {
        cells(*column).collect::<std::collections::HashSet<_>>().len() * 3 >= rows * 2
    };
    let is_id =
        |column: &usize| regex!(r"(?i)(?:^|[ _-])id$").is_match(&listing.columns[*column].head);
    let content = || (0..width).filter(|column| !is_row_number(*column));
    let is_coded = |column: &usize| {
        cells(*column).all(|cell| shape_of(cell).is_some()) && (rows < 6 || is_varied(column))
    };
    let is_day = |column: &usize| {
        cells(*column).all(|cell| regex!(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}").is_match(cell))
    };
    (content().filter(is_id).find(is_varied))
        .or_else(|| content().take(1).find(is_coded))
        .or_else(|| content().filter(|column| !is_day(column)).find(is_varied))
        .unwrap_or(0)
}
