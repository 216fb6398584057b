//! Which requirements a text names, alone or in a range.

use std::collections::BTreeMap;

use regex::{Captures, regex};

use super::Requirement;

/// Those of `requirements` that `text` cites, in their own order. It reads `FR-001`, `US1`,
/// `User Story 1`, `FR-001/002`, and ranges such as `FR-001–FR-004`, `FR-001..004` or `FR-001 to FR-004`.
pub fn cited<'a>(text: &str, requirements: &'a [Requirement]) -> Vec<&'a Requirement> {
    let mut ranges: BTreeMap<Key, Key> = BTreeMap::new();
    let mut previous: Option<(Key, usize)> = None;
    let mut cite = |first: &Key, last: &Key| {
        let known = ranges.entry(first.clone()).or_insert_with(|| last.clone());
        *known = last.max(known).clone();
    };
    for (mut key, mut width, span) in ids_in(text) {
        let joins = |end: usize| {
            regex!(r"^[*_`\]]* ?(?:[-–—…]|\.{2,3}|to|through|thru) ?[*_`\[]*$")
                .is_match(text.get(end..span.start).unwrap_or_default())
        };
        match previous.take() {
            Some((first, end)) if first.series == key.series && first < key && joins(end) => {
                cite(&first, &key);
            }
            _ => cite(&key, &key),
        }
        let mut end = span.end;
        let short = regex!(
            r"^( ?(?:[-–—…/,]|\.{2,3}|to|through|thru) ?)([0-9]+(?:\.[0-9]+)*)([a-z]?)(?-u:\b)"
        );
        while let Some(found) = short.captures(&text[end..]) {
            // In "FR-001 - 5 retries", the 5 is no ID.
            let is_loose = found[1].contains([' ', ',']);
            if is_loose && (found[2].len() != width || width < 2) {
                break;
            }
            let next = Key::new(&key.series, &found[2], &found[3]);
            let is_range = !found[1].contains(['/', ',']);
            cite(if is_range { &key } else { &next }, &next);
            (key, width, end) = (next, found[2].len(), end + found[0].len());
        }
        previous = Some((key, end));
    }
    let is_cited = |key: Key| ranges.range(..=&key).rev().any(|(_, last)| key <= *last);
    let own_key = |id: &str| ids_in(id).next().filter(|(.., span)| span.len() == id.len());
    let cited = requirements.iter().filter(|requirement| {
        !ranges.is_empty() && own_key(&requirement.id).is_some_and(|(key, ..)| is_cited(key))
    });
    cited.collect()
}

/// An ID in the order of its numbers, so `FR-1` is `FR-001`, and `FR-001a` comes before `FR-002`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    series: String,
    numbers: Vec<u64>,
    suffix: String,
}

impl Key {
    fn new(series: &str, number: &str, suffix: &str) -> Self {
        let numbers = number.split('.').map(|part| part.parse().unwrap_or(u64::MAX)).collect();
        Self { series: series.to_owned(), numbers, suffix: suffix.to_owned() }
    }
}

/// Each ID, with the number of its digits and its place.
fn ids_in(text: &str) -> impl Iterator<Item = (Key, usize, std::ops::Range<usize>)> {
    let id = regex!(
        r"(?:(US-?|(?i-u:user story) )|([A-Z][A-Z0-9]*(?:-[A-Z]+)*-[A-Z]?))([0-9]+(?:\.[0-9]+)*)([a-z]?)"
    );
    id.captures_iter(text).filter_map(move |found: Captures| {
        let span = found.get(0)?.range();
        let is_word = !text[..span.start].ends_with(|c: char| c.is_ascii_alphanumeric())
            && !text[span.end..].starts_with(|c: char| c.is_ascii_alphanumeric());
        let series = found.get(2).map_or("US", |series| series.as_str());
        is_word.then(|| (Key::new(series, &found[3], &found[4]), found[3].len(), span))
    })
}
