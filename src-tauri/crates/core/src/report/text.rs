//! Building a summary's paragraphs, lists and tables.

use baton_formats::markdown::{
    Block, Content, Document, Item, Link, Row, Run, Style, Table, for_each_block, for_each_run,
    present,
};
use baton_formats::words::{label, number, one_line, says_nothing};
use jiff::civil::Date;

use crate::report::model::{Part, Summary};

/// Styled words on one line.
#[derive(Debug, Clone, Default)]
pub(crate) struct Line(pub Vec<Run>);

pub(crate) fn plain(text: impl AsRef<str>) -> Line {
    Line::default().plain(text)
}

pub(crate) fn bold(text: impl AsRef<str>) -> Line {
    Line::default().bold(text)
}

impl Line {
    pub fn plain(self, text: impl AsRef<str>) -> Self {
        self.styled(text.as_ref(), Style::default())
    }

    pub fn bold(self, text: impl AsRef<str>) -> Self {
        self.styled(text.as_ref(), Style { bold: true, ..Style::default() })
    }

    pub fn code(self, text: impl AsRef<str>) -> Self {
        self.styled(text.as_ref(), Style { code: true, ..Style::default() })
    }

    /// Adds a sentence, if there is one.
    pub fn then(self, sentence: Option<impl AsRef<str>>) -> Self {
        match sentence {
            Some(text) => self.plain(format!(" {}", ended(text.as_ref()))),
            None => self,
        }
    }

    /// Adds what somebody typed, to the letter: with its line breaks, and with no full stop.
    pub fn quoting(mut self, typed: Option<impl AsRef<str>>) -> Self {
        self.0
            .extend(typed.map(|text| {
                Run::plain(format!(" {}", text.as_ref().trim().replace("\r\n", "\n")))
            }));
        self
    }

    pub fn paragraph(self) -> Block {
        block(Content::Paragraph { text: self.0 })
    }

    fn styled(mut self, text: &str, style: Style) -> Self {
        self.0.push(Run { style, ..Run::plain(text.replace(['\r', '\n'], " ")) });
        self
    }
}

/// With a full stop, unless it has its own end.
pub(crate) fn ended(text: &str) -> String {
    let text = one_line(text);
    if text.ends_with(['.', '?', '!', '…', '。', '？', '！']) { text } else { text + "." }
}

/// Such as "4 May 2026".
pub fn in_words(day: Date) -> String {
    day.strftime("%-d %B %Y").to_string()
}

pub(crate) fn block(content: Content) -> Block {
    Block { line: 0, span: 0..0, mark: None, content }
}

pub(crate) fn heading(line: Line) -> Block {
    block(Content::Heading { level: 3, text: line.0 })
}

pub(crate) fn bullets(lines: impl IntoIterator<Item = Line>) -> Option<Block> {
    let item =
        |line: Line| Item { line: 0, checked: None, mark: None, blocks: vec![line.paragraph()] };
    let items: Vec<_> = lines.into_iter().map(item).collect();
    (!items.is_empty()).then(|| block(Content::List { start: None, items }))
}

pub(crate) fn table<const N: usize>(head: [&str; N], rows: Vec<[Line; N]>) -> Option<Block> {
    let row =
        |cells: [Line; N]| Row { line: 0, mark: None, cells: cells.map(|cell| cell.0).into() };
    let table = Table {
        head: head.map(|title| plain(title).0).into(),
        row_count: rows.len() as u32,
        rows: rows.into_iter().map(row).collect(),
        last_line: 0,
    };
    (!table.rows.is_empty()).then(|| block(Content::Table { table }))
}

/// What a person typed, with their line breaks. Nothing but a run of bullets is read as Markdown.
pub(crate) fn paragraphs(typed: &str) -> Vec<Block> {
    let point = |line: &str| line.strip_prefix("- ").or(line.strip_prefix("• ")).map(plain);
    let lines = Vec::from_iter(typed.lines().filter(|line| !line.trim().is_empty()));
    let groups = lines.chunk_by(|one, next| point(one).is_some() && point(next).is_some());
    let blocks = groups.filter_map(|group| match group {
        [line] => Some(plain(*line).paragraph()),
        _ => bullets(group.iter().filter_map(|line| point(line))),
    });
    blocks.collect()
}

/// Blocks of a project's file, fit to stand below a heading at `level` and away from the project.
pub(crate) fn borrowed<'a>(blocks: impl IntoIterator<Item = &'a Block>, level: u8) -> Vec<Block> {
    let mut blocks = present(blocks.into_iter().cloned().collect());
    blocks.retain(|block| !says_nothing(&block.text()));
    let levels = blocks.iter().filter_map(|block| match block.content {
        Content::Heading { level, .. } => Some(level),
        _ => None,
    });
    let highest = levels.min().unwrap_or(1);
    for_each_block(&mut blocks, &mut |block| {
        if let Content::Heading { level: own, .. } = &mut block.content {
            *own = (level + 1 + own.saturating_sub(highest)).min(6);
        }
    });
    for_each_run(&mut blocks, &mut |run| {
        run.link =
            run.link.take().filter(|link| matches!(link, Link::Web(_)) || link.role().is_some());
    });
    blocks
}

/// No page has room for lists within lists without end, and typst would give up on them.
pub(crate) fn flatten_depths(summary: &mut Summary) {
    fn flatten(blocks: &mut [Block], room: u8) {
        for block in blocks {
            match &mut block.content {
                Content::List { .. } | Content::Quote { .. } if room == 0 => {
                    *block = plain(block.text()).paragraph();
                }
                Content::List { items, .. } => {
                    items.iter_mut().for_each(|item| flatten(&mut item.blocks, room - 1));
                }
                Content::Quote { blocks } => flatten(blocks, room - 1),
                _ => {}
            }
        }
    }
    for part in summary.sections.iter_mut().flat_map(|section| &mut section.parts) {
        if let Part::Text { blocks } = part {
            flatten(blocks, 5);
        }
    }
}

/// A state as people would write it: "Changes requested".
pub(crate) fn in_own_words(state: impl serde::Serialize) -> String {
    label(serde_json::json!(state).as_str().unwrap_or_default())
}

pub(crate) fn earlier(how_many: usize, what: &str) -> Option<Block> {
    let text = format!("Earlier {what} not shown here: {}.", number(how_many as u64));
    (how_many > 0).then(|| plain(text).paragraph())
}

/// Markdown from a value in a data file. Its lines are not the file's, so none of its boxes can be ticked.
pub(crate) fn embedded(markdown: &str) -> Vec<Block> {
    // A line first, so that a rule at the top does not read as front matter.
    let mut blocks = present(Document::read(format!("<!-- -->\n\n{markdown}").as_bytes()).blocks);
    for_each_block(&mut blocks, &mut |block| {
        block.line = 0;
        match &mut block.content {
            Content::List { items, .. } => items.iter_mut().for_each(|item| item.line = 0),
            Content::Heading { level, .. } => *level = (*level).max(4),
            _ => {}
        }
    });
    blocks
}
