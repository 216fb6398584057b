//! Items that stand in a row after their label, such as `keep: K-1, K-2, K-5`, in a list, a table or
//! a paragraph.

use regex::regex;

use super::{Holds, Layout, Listing, ids_in, lists, shape_of};
use crate::markdown::{Document, plain};
use crate::text::lines_in;

/// One listing of IDs, and one of names.
pub(super) fn of(document: &Document, is_skipped: &impl Fn(usize) -> bool) -> Vec<Listing> {
    let coded = read(document, is_skipped, only_ids).and_then(|listing| {
        let shape = listing.shape()?;
        Some(listing.narrowed(|item| shape_of(listing.id_of(item)).as_ref() == Some(&shape)))
    });
    // Under a heading that is a bucket, any table's last column would pass for names.
    let named = || {
        let mut listing =
            read(document, is_skipped, only_names).filter(|listing| !listing.has_ids())?;
        listing
            .columns
            .iter_mut()
            .filter(|column| column.head == "Section")
            .for_each(|column| column.holds = Holds::Words);
        Some(listing)
    };
    Vec::from_iter(coded.or_else(named))
}

fn read(
    document: &Document,
    is_skipped: &impl Fn(usize) -> bool,
    split: fn(&str, bool) -> Option<Vec<String>>,
) -> Option<Listing> {
    const MOST_LINES: usize = 2000;
    let mut listing = Listing { layout: Layout::Rows, ..lists::of_lines(Vec::new()) };
    let (mut heading, mut parent, mut has_several) = (String::new(), String::new(), false);
    let lines = lines_in(&document.visible, 0..document.visible.len()).take(MOST_LINES);
    for (start, line) in lines.filter(|(start, _)| !is_skipped(*start)) {
        if line.starts_with('#') && line.contains("# ") {
            heading = plain(line.trim_start_matches('#'));
            continue;
        }
        let bare = line.replace(['*', '`'], "");
        let pieces: Vec<_> = bare
            .split(['|', ':', '：', '—', '→'])
            .map(|piece| piece.trim().trim_start_matches(['-', '+', ' ']))
            .filter(|piece| !piece.is_empty())
            .collect();
        let Some(first) = pieces.first() else { continue };
        let is_nested = line.starts_with([' ', '\t']);
        if !is_nested {
            (*first).clone_into(&mut parent);
        }
        let is_table_head = || regex!(r"^[^\n]*\n\|? ?:?--").is_match(&document.visible[start..]);
        let is_value = |at: usize| at > 0 && pieces.len() <= 3 && at + 1 == pieces.len();
        let found = pieces
            .iter()
            .enumerate()
            .find_map(|(at, piece)| Some((at, split(piece, is_value(at))?)));
        let Some((at, ids)) =
            found.filter(|(at, ids)| (*at > 0 || ids.len() > 1) && !is_table_head())
        else {
            continue;
        };
        has_several |= ids.len() > 1;
        for id in ids {
            let item = listing.items.len();
            listing
                .items
                .push(super::Listed { line: document.lines.number_at(start), cells: vec![id] });
            listing.set(item, ("Group", Holds::Group), if at == 0 { &heading } else { first });
            listing.set(item, ("Part", Holds::Group), if is_nested { &parent } else { "" });
            listing.set(item, ("Section", Holds::Group), if at == 0 { "" } else { &heading });
        }
    }
    has_several.then_some(listing)
}

fn only_ids(text: &str, _: bool) -> Option<Vec<String>> {
    let words = text
        .trim_end_matches(['.', '。'])
        .split([',', ';', '、', '，', ' '])
        .filter(|word| !word.is_empty() && *word != "and");
    let is_id = |word: &str| ids_in(word).next() == Some(0..word.len());
    words
        .map(|word| is_id(word).then(|| word.to_owned()))
        .collect::<Option<Vec<_>>>()
        .filter(|ids| !ids.is_empty())
}

/// Only what follows a label can be names, and they are too short to be clauses.
fn only_names(text: &str, follows_label: bool) -> Option<Vec<String>> {
    let names =
        text.trim_end_matches(['.', '。']).split([',', ';', '、', '，', '·']).map(str::trim);
    let is_name = |name: &str| {
        name.contains(char::is_alphabetic) && name.split(' ').count() <= 6 && !name.contains(". ")
    };
    names.map(|name| (follows_label && is_name(name)).then(|| name.to_owned())).collect()
}
