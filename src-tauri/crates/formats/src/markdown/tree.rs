//! Markdown as typed blocks. Raw HTML is kept as text, so nothing in a tree can run or load.

use std::ops::Range;

use serde::Serialize;
use specta::Type;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Block {
    pub line: u32,
    #[serde(skip)]
    pub span: Range<usize>,
    pub mark: Option<Mark>,
    pub content: Content,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Content {
    Heading { level: u8, text: Vec<Run> },
    Paragraph { text: Vec<Run> },
    List { start: Option<u64>, items: Vec<Item> },
    Quote { blocks: Vec<Block> },
    Code { text: Vec<Run> },
    Table { table: Table },
    Rule,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Item {
    pub line: u32,
    pub checked: Option<bool>,
    pub mark: Option<Mark>,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Table {
    pub head: Vec<Vec<Run>>,
    /// The first rows, or all of them.
    pub rows: Vec<Row>,
    pub row_count: u32,
    pub last_line: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Row {
    pub line: u32,
    pub mark: Option<Mark>,
    pub cells: Vec<Vec<Run>>,
}

/// A stretch of text in one style.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Type)]
pub struct Run {
    pub text: String,
    pub style: Style,
    pub link: Option<Link>,
    pub mark: Option<Mark>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Type)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub struck: bool,
    pub code: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Link {
    /// An http, https or mailto address.
    Web(String),
    File(String),
    /// An image in the project. One on the web is a `Web` link, and is never loaded.
    Image(String),
    /// A line of a file in the project, as in `src/login.ts:42`. With line 0, it holds a `Role`.
    Line(String, u32),
}

/// What a diff says about a piece of a document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Added,
    Removed,
}

impl Run {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Appends this run, joining it to the last one if they look alike.
    pub fn push_to(self, runs: &mut Vec<Run>) {
        match runs.last_mut() {
            Some(last)
                if (last.style, &last.link, last.mark) == (self.style, &self.link, self.mark) =>
            {
                last.text.push_str(&self.text);
            }
            _ => runs.push(self),
        }
    }
}

impl Link {
    /// `None` for every other scheme, such as `javascript:` or `file:`.
    pub fn classify(target: &str) -> Option<Self> {
        let target = target.trim();
        if regex::regex!(r"^(?i-u:https?://|mailto:)").is_match(target) {
            return Some(Self::Web(target.to_owned()));
        }
        let path = target.split(['#', '?']).next().unwrap_or_default();
        let is_local = !path.is_empty() && !path.contains(':') && !path.starts_with("//");
        let decoded = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
        is_local.then(|| Self::File(decoded.replace('\\', "/")))
    }
}

impl Block {
    /// The block's words, one paragraph, item or row to a line.
    pub fn text(&self) -> String {
        match &self.content {
            Content::Heading { text, .. }
            | Content::Paragraph { text }
            | Content::Code { text } => text_of(text),
            Content::List { items, .. } => join_lines(items.iter().map(Item::text)),
            Content::Quote { blocks } => text_of_blocks(blocks),
            Content::Table { table } => {
                let rows = table.rows.iter().map(|row| &row.cells);
                join_lines(
                    std::iter::once(&table.head)
                        .chain(rows)
                        .map(|cells| cell_texts(cells).join(" ")),
                )
            }
            Content::Rule => String::new(),
        }
    }
}

impl Item {
    pub fn text(&self) -> String {
        text_of_blocks(&self.blocks)
    }
}

impl Table {
    /// The column that names each row's item: one headed ID, or else the first that is no row number.
    pub fn id_column(&self) -> usize {
        let heads = cell_texts(&self.head);
        let is_id = |head: &String| regex::regex!(r"(?i)(?:^|[ _-])id$").is_match(head);
        let is_content =
            |head: &String| !regex::regex!(r"(?i)^(?:#|n|no\.?|nr\.?|№|row)$").is_match(head);
        heads.iter().position(is_id).or_else(|| heads.iter().position(is_content)).unwrap_or(0)
    }

    /// The rows without a closing "Total".
    pub fn items(&self) -> &[Row] {
        let is_footer = |row: &Row| {
            cell_texts(&row.cells).iter().find(|cell| !cell.is_empty()).is_some_and(|first| {
                matches!(crate::words::key(first).as_str(), "total" | "totals" | "grandtotal")
            })
        };
        self.rows
            .split_last()
            .filter(|(last, _)| is_footer(last))
            .map_or(&self.rows, |(_, items)| items)
    }

    pub(crate) fn new(head: Vec<Vec<Run>>, rows: Vec<Row>) -> Self {
        let last_line = rows.last().map_or(0, |row| row.line);
        Self { head, row_count: rows.len() as u32, last_line, rows }
    }
}

pub fn text_of(runs: &[Run]) -> String {
    runs.iter().map(|run| run.text.as_str()).collect()
}

pub fn text_of_blocks(blocks: &[Block]) -> String {
    join_lines(blocks.iter().map(Block::text))
}

pub fn cell_texts(cells: &[Vec<Run>]) -> Vec<String> {
    cells.iter().map(|cell| text_of(cell).trim().to_owned()).collect()
}

fn join_lines(lines: impl Iterator<Item = String>) -> String {
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Every block, outer ones first.
pub fn descendants(blocks: &[Block]) -> Vec<&Block> {
    let mut found = Vec::new();
    for block in blocks {
        found.push(block);
        match &block.content {
            Content::List { items, .. } => {
                found.extend(items.iter().flat_map(|item| descendants(&item.blocks)));
            }
            Content::Quote { blocks } => found.extend(descendants(blocks)),
            _ => {}
        }
    }
    found
}

/// Calls `visit` on every block, outer ones first.
pub fn for_each_block(blocks: &mut [Block], visit: &mut impl FnMut(&mut Block)) {
    for block in blocks {
        visit(block);
        match &mut block.content {
            Content::List { items, .. } => {
                items.iter_mut().for_each(|item| for_each_block(&mut item.blocks, visit));
            }
            Content::Quote { blocks } => for_each_block(blocks, visit),
            _ => {}
        }
    }
}

pub fn for_each_run(blocks: &mut [Block], visit: &mut impl FnMut(&mut Run)) {
    for_each_text(blocks, &mut |runs| runs.iter_mut().for_each(&mut *visit));
}

/// Calls `visit` on the runs of each paragraph, heading, code block and cell.
pub fn for_each_text(blocks: &mut [Block], visit: &mut impl FnMut(&mut Vec<Run>)) {
    for_each_block(blocks, &mut |block| match &mut block.content {
        Content::Heading { text, .. } | Content::Paragraph { text } | Content::Code { text } => {
            visit(text)
        }
        Content::Table { table } => {
            let cells = table.rows.iter_mut().flat_map(|row| &mut row.cells);
            table.head.iter_mut().chain(cells).for_each(&mut *visit);
        }
        Content::List { .. } | Content::Quote { .. } | Content::Rule => {}
    });
}
