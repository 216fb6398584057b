//! Finding verify blocks: under a heading or a bold label that starts with Verify or Verification.

use std::ops::Range;

use regex::regex;

use super::statements::is_block_vocabulary;
use crate::markdown::Document;
use crate::text::lines_in;

pub(super) struct Place {
    /// With its heading or label.
    pub span: Range<usize>,
    pub body_start: usize,
}

pub(super) fn places(document: &Document) -> Vec<Place> {
    let is_named = |title: &str| {
        regex!(r"(?i)^[^\p{L}]*(?:verify|verification)(?:[^\p{L}]|block|$)").is_match(title)
    };
    let place = |section: &crate::markdown::Section| Place {
        span: section.start..section.body.end,
        body_start: section.body.start,
    };
    let headed = document.body_sections().iter().filter(|section| is_named(&section.title));
    let mut places: Vec<_> = headed.map(place).chain(labelled(document)).collect();
    if places.is_empty() {
        places.extend(document.title().filter(|title| is_named(&title.title)).map(place));
    }
    places.sort_by_key(|place| place.span.start);
    // A place that holds several is only their common heading; one that holds one is that block.
    let holds = |outer: &Place, index: usize| {
        places.get(index).is_some_and(|inner| inner.span.start < outer.span.end)
    };
    let is_common: Vec<_> =
        places.iter().enumerate().map(|(index, place)| holds(place, index + 2)).collect();
    let mut places: Vec<_> = places
        .into_iter()
        .zip(is_common)
        .filter(|(_, is_common)| !is_common)
        .map(|(place, _)| place)
        .collect();
    places.dedup_by(|inner, outer| inner.span.start < outer.span.end);
    places
}

fn labelled(document: &Document) -> impl Iterator<Item = Place> {
    // "**Verify** the totals" is a step's first word, so a label needs a colon or a line to itself.
    let label = regex!(
        r"(?im)^[^\p{L}\n|#]*?(?:\*\*|__)[^\p{L}\n*]*(?:verify|verification)(?:[^\p{L}\n*_][^\n*]*?)??(?:[:.](?:\*\*|__)|(?:\*\*|__)(?: \([^)\n]*\))?[ \t]*(?:[:—–]|\r?$))"
    );
    label.find_iter(&document.visible).map(|found| Place {
        span: found.start()..end_of_labelled(&document.visible, found.range()),
        body_start: found.end(),
    })
}

/// A labelled block runs to the next heading, rule, or label that is about something else.
fn end_of_labelled(visible: &str, label: Range<usize>) -> usize {
    let mut follows_gap = false;
    for (start, line) in lines_in(visible, label.start..visible.len()).skip(1) {
        let other = regex!(r"^(?:\*\*|__)([^*]+)(?:\*\*|__)(.*)").captures(line).filter(|found| {
            let is_count =
                found[2].trim_start_matches([':', ' ']).starts_with(|c: char| c.is_ascii_digit());
            let is_next_block = found[1].to_lowercase().contains("verif");
            is_next_block || (follows_gap && !is_count && !is_block_vocabulary(&found[1]))
        });
        if other.is_some() || regex!(r"^(?:#{1,6}\s|[-*_]{3,}\s*$)").is_match(line) {
            return start;
        }
        follows_gap = line.trim().is_empty();
    }
    visible.len()
}
