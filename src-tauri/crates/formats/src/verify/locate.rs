//! Finding verify blocks by a heading or a label, and the places where one without a name could be.

use std::ops::Range;

use regex::regex;

use super::spelling::has_number_words;
use super::statements::{is_block_vocabulary, mentions_samples};
use super::vocabulary::{may_name_a_block, names_a_block};
use crate::markdown::{Content, Document};
use crate::text::lines_in;

pub(super) struct Place {
    /// With its heading or label.
    pub span: Range<usize>,
    pub body_start: usize,
}

pub(super) fn places(document: &Document) -> Vec<Place> {
    let place = |section: &crate::markdown::Section| Place {
        span: section.start..section.body.end,
        body_start: section.body.start,
    };
    let headed = document.body_sections().iter().filter(|section| names_a_block(&section.title));
    let mut places: Vec<_> = headed
        .map(place)
        .chain(labelled(document))
        .chain(otherwise_labelled(document, names_a_block))
        .collect();
    if places.is_empty() {
        places.extend(document.title().filter(|title| has_own_name(&title.title)).map(place));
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

/// Whether it begins with the method's own word.
pub(super) fn has_own_name(title: &str) -> bool {
    regex!(r"(?i)^[^\p{L}]*(?:<summary>)?[^\p{L}]*(?:verify|verification)(?:[^\p{L}]|block|$)")
        .is_match(title)
}

/// Where a block may be that does not call itself one, the likeliest first: under a heading or label
/// such as "Checks", in one of the last sections, or after the last table or list.
pub(super) fn guesses(document: &Document) -> Vec<Place> {
    const TRIED: usize = 4;
    let sections = document.body_sections().iter().rev();
    let hinted = sections.clone().filter(|section| may_name_a_block(&section.title)).take(TRIED);
    let place = |section: &crate::markdown::Section| Place {
        span: section.start..section.body.end,
        body_start: section.body.start,
    };
    let end = document.visible.len();
    let blocks = &document.blocks[document.blocks.len().saturating_sub(2 * TRIED)..];
    let after_items = blocks.windows(2).rev().filter(|pair| {
        matches!(pair[0].content, Content::Table { .. } | Content::List { .. } | Content::Rule)
            || pair[1].span.end == blocks[blocks.len() - 1].span.end
    });
    let tails = after_items
        .map(|pair| Place { span: pair[1].span.start..end, body_start: pair[1].span.start });
    // What follows a rule is not the section's own.
    let has_rule_inside = |section: &crate::markdown::Section| {
        let own = document.blocks_in(&section.body);
        own.iter().rev().skip(1).any(|block| matches!(block.content, Content::Rule))
    };
    hinted
        .map(place)
        .chain(otherwise_labelled(document, may_name_a_block).take(TRIED))
        .chain(sections.take(TRIED).filter(|section| !has_rule_inside(section)).map(place))
        .chain(tails)
        .collect()
}

/// From one of the last lines that begins like a block's name, in whatever markup, or else speaks of
/// samples and has the numbers too.
pub(super) fn by_last_lines(document: &Document) -> Option<Place> {
    const TRIED: usize = 12;
    let text = &document.text.content;
    let from = text[..text.floor_char_boundary(text.len().saturating_sub(3000))]
        .rfind('\n')
        .map_or(0, |at| at + 1);
    let mut lines = Vec::from_iter(
        lines_in(text, from..text.len()).filter(|(_, line)| !line.trim().is_empty()),
    );
    lines.drain(..lines.len().saturating_sub(TRIED));
    let opening = regex!(
        r"^[#> ]*(?:<\w+>|\[!\w+\]|[^\p{L}\p{N}|\\#-])*(\p{Han}{1,2}|\p{L}+)(?:</\w+>| \([^()]*\)|[\]】* ])*([:：]|$|\u{3000}|\w+=|計)?"
    );
    let named = lines.iter().find_map(|(start, line)| {
        let found = opening.captures(line)?;
        let (name, mark) = (found.get(1)?, found.get(2)?);
        let body =
            if mark.as_str().contains(char::is_alphanumeric) { mark.start() } else { mark.end() };
        may_name_a_block(name.as_str()).then_some((*start, start + body))
    });
    let with_samples = || {
        lines.last().filter(|(_, line)| mentions_samples(line)).map(|(start, _)| (*start, *start))
    };
    let (start, body_start) = named.or_else(with_samples)?;
    let numbers = regex!(r"(?:^|[^\p{Latin}0-9_./-])[0-9]+|[一二两三四五六七八九十]+")
        .find_iter(&text[body_start..]);
    let is_hidden = document.blocks.iter().all(|block| !block.span.contains(&start));
    (numbers.count() >= 3 && !is_hidden).then_some(Place { span: start..text.len(), body_start })
}

/// Under a `<summary>`, or a label that is not bold or not in English.
fn otherwise_labelled(
    document: &Document,
    is_named: fn(&str) -> bool,
) -> impl Iterator<Item = Place> {
    let label = regex!(
        r"(?m)<summary> ?(?:<\w+>)?([^<\n:：(—]{2,60})[:：—]?(?:</\w+>)*[:：—]?|^[> ]*(?:(?:\*\*|__)([^*\n|]{2,50})(?:\*\*|__)[ \t]*(?:[:：—–]|\r?$)|(?:\*\*|__)([^*\n|]{2,50})[:：.](?:\*\*|__)|[*_]?([^\s|*_#>&0-9-][^\n|:：—–*&]{1,28}?) ?(?:[:：]|[—–] ))"
    );
    let found = label.captures_iter(&document.visible).filter_map(move |found| {
        let (whole, name) = (found.get(0)?, found.iter().skip(1).flatten().next()?);
        let is_bare = found.get(4).is_some();
        let end = match found.get(1) {
            _ if !is_named(name.as_str()) || (is_bare && name.as_str().split(' ').count() > 2) => {
                return None;
            }
            Some(_) => document.visible[whole.end()..]
                .find("</details>")
                .map_or(document.visible.len(), |at| whole.end() + at),
            None => end_of_labelled(&document.visible, whole.range()),
        };
        let has_counts = regex!(r"[0-9][^0-9]+[0-9]")
            .is_match(&document.text.content[whole.end()..end])
            || has_number_words(&document.text.content[whole.end()..end]);
        (has_counts || !is_bare)
            .then_some(Place { span: whole.start()..end, body_start: whole.end() })
    });
    found.take(200)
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
