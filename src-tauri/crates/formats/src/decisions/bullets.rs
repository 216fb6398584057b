//! A log that is a plain list.

use jiff::civil::Date;
use regex::regex;

use super::{Entry, Heading, headings, is_template, tables};
use crate::markdown::{Block, Content, Document, text_of_blocks};
use crate::words::{one_line, says_nothing};

pub(super) struct Bullet {
    pub entry: Entry,
    pub last_line: u32,
    /// The date and level of the heading above it, if that is a date alone.
    pub day_heading: Option<(Date, u8)>,
}

/// Beside entries of another form, a bullet is only one if it begins with a date or an ID.
pub(super) fn of(document: &Document) -> Vec<Bullet> {
    let entries = headings(document);
    let is_only_form = entries.is_empty() && tables(document).next().is_none();
    let bullets = document.blocks.iter().flat_map(|block| {
        let items = match &block.content {
            Content::List { items, .. } => &items[..],
            _ => &[],
        };
        let section = document.sections[..document.sections.partition_point(|section| section.start < block.span.start)].last();
        let within = entries[..entries.partition_point(|entry| entry.start < block.span.start)].last();
        let is_other = !items.is_empty()
            && (within.is_some_and(|entry| entry.body.contains(&block.span.start))
                || section.is_some_and(|section| is_template(&section.title) || regex!(r"(?i)^\W*(?:how |usage|rules|instructions|about|contents|open questions|legend)").is_match(&section.title)));
        let day_heading = section.and_then(|section| Some((section.title.trim().parse().ok()?, section.level)));
        let end = document.lines.number_at(document.text.content[..block.span.end].trim_end().len());
        items.iter().enumerate().filter(move |_| !is_other).filter_map(move |(at, item)| {
            let mut entry = entry_of(&item.blocks, item.line, is_only_form)?;
            entry.date = entry.date.or(day_heading.map(|(day, _)| day));
            Some(Bullet { entry, last_line: items.get(at + 1).map_or(end, |next| next.line - 1), day_heading })
        })
    });
    bullets.collect()
}

fn entry_of(blocks: &[Block], line: u32, may_be_plain: bool) -> Option<Entry> {
    let (first, rest) = blocks.split_first()?;
    let words = one_line(&first.text());
    let heading = Heading::of(&words).or(may_be_plain.then_some(Heading {
        lead: "",
        id: None,
        title: &words,
        tail: None,
    }))?;
    if says_nothing(heading.title) || words.trim_start_matches(['[', '(']).starts_with("YYYY") {
        return None;
    }
    let details = rest.iter().flat_map(|block| match &block.content {
        Content::List { items, .. } => {
            items.iter().map(|item| text_of_blocks(&item.blocks)).collect()
        }
        _ => vec![block.text()],
    });
    let fields =
        details.map(|text| match regex!(r"(?s)^([\w ]{2,24}): (.+)").captures(text.trim()) {
            Some(found) => (found[1].to_owned(), found[2].to_owned()),
            None => ("Note".to_owned(), text.trim().to_owned()),
        });
    let mut entry = Entry {
        id: heading.id.map(str::to_owned),
        title: heading.title.to_owned(),
        line,
        ..Entry::default()
    };
    entry.date = [Some(heading.lead), heading.tail]
        .into_iter()
        .flatten()
        .find_map(|text| entry.day_in(text));
    Some(entry.with(fields.collect()))
}
