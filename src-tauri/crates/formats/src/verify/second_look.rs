//! A look at a block that seems not to add up, by its numbers alone.
//!
//! If it states the number of items, and beside each of their labels the right count, then the fault
//! is more likely in how Baton has read it.

use std::collections::HashMap;

use regex::regex;

use super::counts::counts_in;
use super::spelling::normalised;
use super::statements::mentions_samples;
use crate::listing::{Listing, label_columns};
use crate::words::find_word;

/// `text` is the block as written.
pub(super) fn bears_out(text: &str, listing: &Listing) -> bool {
    let lines =
        text.lines().take(200).map(|line| normalised(&line.replace(['*', '`'], "")).to_lowercase());
    let lines = Vec::from_iter(
        lines.filter(|line| !mentions_samples(line.split(':').next().unwrap_or(line))),
    );
    // A sum that the block works out says nothing of what it takes the total to be.
    let states_size = lines
        .iter()
        .filter(|line| !regex!(r"^\W*\|\W*(?:total|sum)|\+").is_match(line))
        .any(|line| {
            counts_in(line)
                .iter()
                .any(|count| count.value == listing.items.len() as u64 && !count.is_rough)
        });
    let of_column = |(column, labels): (usize, Vec<String>)| {
        let mut counted: HashMap<&str, u64> = HashMap::new();
        listing.items.iter().for_each(|item| *counted.entry(item.cell(column)).or_default() += 1);
        let beside = Vec::from_iter(labels.iter().map(|label| {
            let found = lines.iter().filter_map(|line| counts_beside(line, &label.to_lowercase()));
            (counted[label.as_str()], Vec::from_iter(found))
        }));
        let is_counted =
            beside.iter().filter(|(_, found)| !found.is_empty()).count() * 2 >= labels.len();
        let agrees = |side: usize| {
            beside.iter().all(|(count, found)| found.iter().any(|both| both[side] == Some(*count)))
        };
        is_counted.then(|| agrees(0) || agrees(1))
    };
    let verdicts = Vec::from_iter(label_columns(listing).into_iter().filter_map(of_column));
    states_size && !verdicts.is_empty() && verdicts.iter().all(|agrees| *agrees)
}

/// The counts right before and right after a label.
fn counts_beside(line: &str, label: &str) -> Option<[Option<u64>; 2]> {
    let start = find_word(line, label)?;
    let (end, counts) = (start + label.len(), counts_in(line));
    let is_near = |between: &str| {
        between.len() < 12 && !between.contains(|c: char| c.is_alphanumeric() || ",;".contains(c))
    };
    let before = counts
        .iter()
        .rfind(|count| count.span.end <= start)
        .filter(|count| is_near(&line[count.span.end..start]));
    let after = counts
        .iter()
        .find(|count| count.span.start >= end)
        .filter(|count| is_near(&line[end..count.span.start]));
    Some([before, after].map(|count| count.map(|count| count.value)))
        .filter(|both| both != &[None, None])
}
