//! A Markdown file as the protocol uses it: a title, header fields and named sections.

mod edit;
mod edit_lines;
mod fields;
mod inline;
mod parse;
mod passages;
mod present;
mod role;
pub(crate) mod scan;
mod tree;
mod typed;

use std::ops::Range;

use regex::regex;

pub use edit::Editor;
pub use fields::Field;
pub use inline::{escape, escape_lines, plain, verbatim};
pub(crate) use inline::{escape_heading, plain_keeping_code, unescape_lines};
pub use passages::Passage;
pub use present::{fold_details, present, take_footnotes};
pub use role::{Alert, Role};
pub use tree::{
    Block, Content, Item, Link, Mark, Row, Run, Style, Table, cell_texts, descendants,
    for_each_block, for_each_run, for_each_text, text_of, text_of_blocks,
};

use crate::date::When;
use crate::id::{Id, Kind};
use crate::status::Status;
use crate::text::{Lines, Text, conflict_start, lines_in, with_line_feeds};
use crate::yaml::FrontMatter;
use crate::{Diagnostic, Located, words};

#[derive(Debug)]
pub struct Document {
    pub text: Text,
    pub blocks: Vec<Block>,
    pub sections: Vec<Section>,
    pub header: Vec<Field>,
    pub diagnostics: Vec<Diagnostic>,
    /// The text with fenced code and comments blanked out, at the same offsets.
    pub(crate) visible: String,
    pub(crate) lines: Lines,
}

#[derive(Debug, Clone)]
pub struct Section {
    pub title: String,
    pub level: u8,
    pub line: u32,
    pub start: usize,
    /// From the end of the heading to the next heading of the same or a higher level.
    pub body: Range<usize>,
    key: String,
}

impl Document {
    /// Always returns: what cannot be read is in `diagnostics`.
    pub fn read(bytes: &[u8]) -> Self {
        Text::decode(bytes).map(Self::parse).unwrap_or_else(|diagnostic| Self {
            diagnostics: vec![diagnostic],
            ..Self::parse(Text::from(""))
        })
    }

    pub fn parse(text: Text) -> Self {
        let source = normalised(&text.content);
        let lines = Lines::of(&source);
        let front_matter = 0..FrontMatter::end_in(&source);
        let mut diagnostics = Vec::new();
        let body = blank(&source, std::slice::from_ref(&front_matter));
        let (blocks, visible) = match parse::parse(&body, &lines) {
            Ok(parsed) => (parsed.blocks, blank(&source, &parsed.hidden)),
            Err(diagnostic) => {
                diagnostics.push(diagnostic);
                (Vec::new(), blank(&source, std::slice::from_ref(&(0..source.len()))))
            }
        };
        if let Some(start) = conflict_start(&visible) {
            diagnostics.push(Diagnostic::conflict_markers(lines.number_at(start)));
        }
        let sections = sections(&blocks, source.len());
        let mut document =
            Self { text, blocks, sections, header: Vec::new(), diagnostics, visible, lines };
        document.header = fields::in_front_matter(&document.visible);
        let header_end = document.body_sections().first().map_or(source.len(), |first| first.start);
        document.header.extend(document.fields_in(front_matter.end..header_end));
        if let Some(section) = document.section(&["metadata", "header"]) {
            document.header.extend(document.fields_in(section.body.clone()));
        }
        document
    }

    /// The heading that names the whole file.
    pub fn title(&self) -> Option<&Section> {
        let first = self.sections.first()?;
        let starts_with_id = Id::all_in(&first.title).next().is_some_and(|(id, span)| {
            id.kind != Kind::Stage && !first.title[..span.start].contains(char::is_alphanumeric)
        });
        (first.level == 1 || starts_with_id).then_some(first)
    }

    /// The title without its leading ID, from the heading or else from a `Title` field.
    pub fn name(&self, kind: Kind) -> Option<String> {
        let titles = [self.title().map(|title| title.title.as_str()), self.value("title")];
        let names = titles
            .into_iter()
            .flatten()
            .map(|title| Id::leading(kind, title).map_or(title, |(_, rest)| rest));
        names.map(words::one_line).find(|name| !name.is_empty())
    }

    /// Every section but the title.
    pub fn body_sections(&self) -> &[Section] {
        &self.sections[usize::from(self.title().is_some())..]
    }

    /// The first section whose heading starts with one of `keys`, which are tried in order.
    pub fn section(&self, keys: &[&str]) -> Option<&Section> {
        keys.iter().find_map(|key| self.body_sections().iter().find(|section| section.is(key)))
    }

    /// Nested ones too.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        descendants(&self.blocks).into_iter().filter_map(|block| match &block.content {
            Content::Table { table } => Some(table),
            _ => None,
        })
    }

    pub fn blocks_in(&self, span: &Range<usize>) -> &[Block] {
        let from = self.blocks.partition_point(|block| block.span.start < span.start);
        let to = self.blocks.partition_point(|block| block.span.start < span.end);
        &self.blocks[from..to.max(from)]
    }

    /// The blocks after the title and the header's fields, and any in the header that hold more.
    pub fn body(&self) -> Vec<&Block> {
        let is_field = |start: usize| {
            self.header.iter().any(|field| (field.span.start..=field.span.end).contains(&start))
        };
        let is_header = |block: &&Block| {
            let mut lines = lines_in(&self.visible, block.span.clone());
            self.title().is_some_and(|title| title.start == block.span.start)
                || (!matches!(block.content, Content::Code { .. })
                    && lines.all(|(start, line)| line.trim().is_empty() || is_field(start)))
        };
        let body = self.blocks.iter().filter(|block| !is_header(block));
        body.skip_while(|block| block.content == Content::Rule).collect()
    }

    /// The first line outside `skipped` on which `word` stands, preferring a table's row.
    pub fn line_with(&self, word: &str, skipped: &[Range<usize>]) -> Option<u32> {
        let source = with_line_feeds(&self.text.content);
        let mut holding = lines_in(&source, 0..source.len()).filter(|(start, line)| {
            let is_skipped = |at: usize| skipped.iter().any(|span| span.contains(&(start + at)));
            words::find_word(line, word).is_some_and(|at| !is_skipped(at))
        });
        let starts_row = |line: &str| {
            line.split('|').nth(1).is_some_and(|cell| words::find_word(cell, word).is_some())
        };
        let first = holding.next()?;
        let (start, _) = std::iter::once(first)
            .chain(holding)
            .find(|(_, line)| starts_row(line))
            .unwrap_or(first);
        Some(self.lines.number_at(start))
    }

    /// The table under Result or, failing that, the longest one outside `skipped`.
    pub fn main_table(&self, skipped: &[Range<usize>]) -> Option<&Table> {
        let result = self.section(&["result"]).map(|section| &section.body);
        let tables =
            descendants(&self.blocks).into_iter().filter_map(|block| match &block.content {
                Content::Table { table }
                    if !skipped.iter().any(|span| span.contains(&block.span.start)) =>
                {
                    Some((block, table))
                }
                _ => None,
            });
        let best = tables.max_by_key(|(block, table)| {
            (result.is_some_and(|body| body.contains(&block.span.start)), table.row_count)
        });
        best.map(|(_, table)| table)
    }

    /// The plans, stages and stage-plans that the text names.
    pub fn mentions(&self) -> Vec<Id> {
        let written = Id::all_in(&self.visible).filter(|(id, span)| {
            id.kind != Kind::Artifact && self.visible[span.clone()].contains('-')
        });
        let ids: std::collections::BTreeSet<_> = written.map(|(id, _)| id).collect();
        ids.into_iter().collect()
    }

    /// Its lines with `spans` cut out, and without those that are blank.
    pub(crate) fn lines_without(&self, spans: impl Iterator<Item = Range<usize>>) -> Vec<String> {
        let mut spans: Vec<_> = spans.collect();
        spans.sort_by_key(|span| span.start);
        let (mut kept, mut from) = (String::new(), 0);
        for span in spans {
            kept.push_str(&self.text.content[from..span.start.max(from)]);
            from = from.max(span.end);
        }
        kept.push_str(&self.text.content[from..]);
        let lines = kept.split(['\r', '\n']).map(str::trim_end);
        lines.filter(|line| !line.is_empty()).map(str::to_owned).collect()
    }

    pub fn fields_in(&self, span: Range<usize>) -> Vec<Field> {
        fields::in_body(self, span)
    }

    /// A header field by its `words::key`, preferring one that is filled in.
    pub fn field(&self, key: &str) -> Option<&Field> {
        let mut named = self.header.iter().filter(|field| field.key == key);
        named.clone().find(|field| field.filled().is_some()).or_else(|| named.next())
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.field(key)?.filled()
    }

    pub fn status(&self) -> Option<Status> {
        Status::parse(self.value("status")?)
    }

    pub fn reference(&self, key: &str, kind: Kind) -> Option<Located<Id>> {
        self.located(key, |value| Id::named_by(kind, value))
    }

    pub fn date(&self, key: &str) -> Option<Located<When>> {
        self.located(key, |value| When::find(value, None))
    }

    fn located<T>(&self, key: &str, read: impl Fn(&str) -> Option<T>) -> Option<Located<T>> {
        let field = self.field(key)?;
        Some(Located { value: read(field.filled()?)?, line: field.line })
    }
}

impl Section {
    /// Whether the heading starts with `key`, after any emoji or numbering.
    pub fn is(&self, key: &str) -> bool {
        self.key.starts_with(key)
    }
}

/// The markers of a merge conflict outside code, found without parsing the whole text.
pub fn unfinished_merge(text: &Text) -> Option<Diagnostic> {
    text.content
        .contains("<<<<<<<")
        .then(|| scan::Scan::of(&with_line_feeds(&text.content)).conflict())?
}

fn sections(blocks: &[Block], end: usize) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    for block in blocks {
        let Content::Heading { level, text } = &block.content else { continue };
        while let Some(index) = open.pop_if(|index| sections[*index].level >= *level) {
            sections[index].body.end = block.span.start;
        }
        let title = words::one_line(&text_of(text));
        let key = words::key(&title).trim_start_matches(char::is_numeric).to_owned();
        open.push(sections.len());
        let (line, start, body) = (block.line, block.span.start, block.span.end..end);
        sections.push(Section { title, level: *level, line, start, body, key });
    }
    sections
}

/// The blocks of a piece of Markdown, which has no header or front matter.
pub(crate) fn blocks_of(markdown: &str) -> Result<Vec<Block>, Diagnostic> {
    let source = normalised(markdown);
    parse::parse(&source, &Lines::of(&source)).map(|parsed| parsed.blocks)
}

/// `text` as Markdown expects it, at the same offsets: no lone returns, and no no-break space after
/// a heading's or bullet's mark, which word processors put there.
fn normalised(text: &str) -> String {
    let text = with_line_feeds(text);
    regex!(r"(?m)^( *(?:#{1,6}|[-*+]|[0-9]+\.))\x{A0}").replace_all(&text, "$1  ").into_owned()
}

/// `source` with `spans`, which are in order, turned into spaces. Line ends and offsets stay.
fn blank(source: &str, spans: &[Range<usize>]) -> String {
    let mut result = String::with_capacity(source.len());
    for span in spans {
        let start = span.start.max(result.len());
        result.push_str(&source[result.len()..start]);
        let hidden = source[start..span.end.max(start)].bytes();
        result.extend(
            hidden.map(|byte| if matches!(byte, b'\r' | b'\n') { char::from(byte) } else { ' ' }),
        );
    }
    result.push_str(&source[result.len()..]);
    result
}
