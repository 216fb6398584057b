//! A document's tables, lists and sections, each with the headings above it.

use std::ops::Range;

use regex::regex;

use super::{Holds, Layout, Listing, data, in_a_row, lines, lists, records, tables};
use crate::markdown::{Block, Content, Document, text_of};
use crate::words::one_line;

/// What stands above a part.
#[derive(Default)]
struct Above {
    /// With their levels. A label such as `**Keep:**` is the lowest.
    headings: Vec<(u8, String)>,
    paragraph: String,
}

const LABEL: u8 = 7;

pub(super) fn of(document: &Document, skipped: &[Range<usize>]) -> Vec<Listing> {
    let is_skipped = |start: usize| skipped.iter().any(|span| span.contains(&start));
    let (mut parts, mut above) = (Vec::new(), Above::default());
    let mut paragraphs = Vec::new();
    let title = document.title().map(|title| title.start);
    let mut blocks = flattened(&document.blocks);
    blocks.retain(|block| !is_skipped(block.span.start));
    for block in &blocks {
        let source = &document.text.content[block.span.clone()];
        let found = match &block.content {
            Content::Heading { level, text } => {
                above.enter(
                    *level,
                    if title == Some(block.span.start) { String::new() } else { text_of(text) },
                );
                continue;
            }
            Content::Table { table } => vec![tables::of(table)],
            Content::Paragraph { .. } if source.starts_with("<table") => {
                vec![tables::in_html(source, block.line)]
            }
            Content::List { items, .. } => lists::of(items),
            Content::Code { text } => data::in_code(&text_of(text), block.line),
            _ => Vec::new(),
        };
        let found = match &block.content {
            Content::Paragraph { .. } | Content::Code { .. } if found.is_empty() => lines::of(
                document,
                block.span.start
                    ..skipped
                        .iter()
                        .map(|span| span.start)
                        .find(|start| block.span.contains(start))
                        .unwrap_or(block.span.end),
            ),
            _ => found,
        };
        if let (Content::Paragraph { text }, true) = (&block.content, found.is_empty()) {
            paragraphs.extend(lines::of_paragraph(text, block.line).map(|part| above.placed(part)));
            above.note(
                &text_of(text),
                text.iter().all(|run| run.style.bold || !run.text.contains(char::is_alphabetic)),
            );
        }
        parts.extend(found.into_iter().map(|part| above.placed(part)));
    }
    parts.extend(records::of(&blocks));
    parts.extend(in_a_row::of(document, &is_skipped));
    parts.extend(Listing::joined(&Vec::from_iter(&paragraphs)).filter(|all| all.items.len() > 2));
    parts.extend(sections(document, &is_skipped));
    parts
}

/// A quotation only frames what is in it.
fn flattened(blocks: &[Block]) -> Vec<&Block> {
    blocks
        .iter()
        .flat_map(|block| match &block.content {
            Content::Quote { blocks } => flattened(blocks),
            _ => vec![block],
        })
        .collect()
}

impl Above {
    fn enter(&mut self, level: u8, title: String) {
        self.headings.retain(|(own, _)| *own < level);
        self.headings.push((level, title));
        self.paragraph.clear();
    }

    fn note(&mut self, paragraph: &str, is_bold: bool) {
        let summary = regex!(r"<summary>(.*?)</summary>").captures(paragraph);
        let words = summary
            .as_ref()
            .map_or(paragraph, |found| found.get(1).map_or("", |text| text.as_str()))
            .trim();
        let is_label = summary.is_some() || is_bold || words.ends_with([':', '：']);
        if is_label && words.len() < 100 {
            self.enter(
                LABEL,
                regex!(r"</?\w+>")
                    .replace_all(words, "")
                    .trim_end_matches([':', '：', ' '])
                    .to_owned(),
            );
        } else {
            self.paragraph = crate::words::shortened(words, 600);
        }
    }

    fn placed(&self, mut part: Listing) -> Listing {
        let mut titles = self
            .headings
            .iter()
            .rev()
            .map(|(_, title)| one_line(title))
            .filter(|title| !title.is_empty());
        let (nearest, outer) =
            (titles.next().unwrap_or_default(), titles.next().unwrap_or_default());
        for item in 0..part.items.len() {
            part.set(item, ("Group", Holds::Group), &nearest);
            part.set(item, ("Section", Holds::Group), &outer);
        }
        Listing { introduction: format!("{outer}\n{nearest}\n{}", self.paragraph), ..part }
    }
}

/// A section for each item: those of one level that have IDs, and those that share a field.
fn sections(document: &Document, is_skipped: &impl Fn(usize) -> bool) -> Vec<Listing> {
    let all = document.body_sections();
    let mut found = Vec::new();
    for level in 1..=6 {
        let places: Vec<_> = (0..all.len())
            .filter(|at| all[*at].level == level && !is_skipped(all[*at].start))
            .collect();
        if places.len() < 2 {
            continue;
        }
        let mut part = lists::of_lines(
            places.iter().map(|at| (all[*at].line, all[*at].title.clone(), None)).collect(),
        );
        part.layout = Layout::Sections;
        let (mut parent, mut passed) = ("", 0);
        for (item, at) in places.into_iter().enumerate() {
            let section = &all[at];
            parent = all[passed..at]
                .iter()
                .rfind(|outer| outer.level < level)
                .map_or(parent, |outer| &outer.title);
            passed = at;
            let blocks = document.blocks_in(&section.body);
            let end = blocks
                .iter()
                .map(|block| block.span.start)
                .find(|start| is_skipped(*start))
                .unwrap_or(section.body.end);
            for field in document.fields_in(section.body.start..end).into_iter().take(20) {
                part.set(item, (&field.label, Holds::Value), &field.value);
            }
            let paragraphs = blocks.iter().filter(|block| {
                block.span.start < end && matches!(block.content, Content::Paragraph { .. })
            });
            part.set(
                item,
                ("Body", Holds::Words),
                &Vec::from_iter(paragraphs.take(3).map(Block::text)).join("\n"),
            );
            part.set(item, ("Group", Holds::Group), parent);
        }
        let filled =
            |column: usize| part.items.iter().filter(|item| !item.cell(column).is_empty()).count();
        let fields = (1..part.columns.len()).filter(|at| part.columns[*at].holds == Holds::Value);
        let shared =
            fields.max_by_key(|column| filled(*column)).filter(|column| filled(*column) > 1);
        let coded = part.narrowed(|item| super::shape_of(part.id_of(item)).is_some());
        found.push(match shared {
            _ if coded.items.len() > 1 => coded,
            Some(column) => part.narrowed(|item| !item.cell(column).is_empty()),
            None => part,
        });
    }
    found
}
