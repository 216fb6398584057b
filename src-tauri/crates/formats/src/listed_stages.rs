//! A plan's stages where they are the rows of a table or the entries of a list, and no sections.

use std::ops::Range;

use regex::regex;

use crate::id::{Id, Kind};
use crate::markdown::{Block, Content, Document, Item, Row, Run, Table, cell_texts};
use crate::plan::stage_sections;
use crate::words::{key, one_line};

pub(crate) struct ListedStage {
    /// `None` for a row without a number.
    pub id: Option<Id>,
    pub title: String,
    pub line: u32,
    /// With their labels.
    pub fields: Vec<(String, String)>,
}

/// The stages, and the span of their table or list.
pub(crate) fn of(document: &Document) -> Option<(Vec<ListedStage>, Range<usize>)> {
    if stage_sections(document).next().is_some() {
        return None;
    }
    let found = document.blocks.iter().map(|block| {
        let stages: Vec<_> = match &block.content {
            Content::Table { table } => table.rows.iter().map(|row| of_row(table, row)).collect(),
            Content::List { items, .. } => items.iter().map(of_item).collect(),
            _ => Vec::new(),
        };
        (stages, block.span.clone())
    });
    let numbered =
        |stages: &[ListedStage]| stages.iter().filter(|stage| stage.id.is_some()).count();
    let under_heading = document.section(&["stage"]).map(|section| section.body.clone());
    let lists = found.filter(|(stages, _)| numbered(stages) * 2 > stages.len());
    lists.max_by_key(|(stages, span)| {
        (under_heading.as_ref().is_some_and(|body| body.contains(&span.start)), numbered(stages))
    })
}

fn of_row(table: &Table, row: &Row) -> ListedStage {
    let mut fields: Vec<_> =
        cell_texts(&table.head).into_iter().zip(cell_texts(&row.cells)).collect();
    let leading =
        |cell: &str| Id::leading(Kind::Stage, cell).map(|(id, rest)| (id, rest.to_owned()));
    let found =
        fields.iter().take(2).enumerate().find_map(|(at, (_, cell))| Some((at, leading(cell)?)));
    let (id, rest) = found.as_ref().map(|(_, own)| own.clone()).unzip();
    fields.drain(..fields.len().min(found.map_or(1, |(at, _)| at + 1)));
    let title = rest
        .filter(|rest| !rest.is_empty())
        .or_else(|| (!fields.is_empty()).then(|| fields.remove(0).1));
    ListedStage { id, title: title.unwrap_or_default(), line: row.line, fields }
}

fn of_item(item: &Item) -> ListedStage {
    let text = item.text();
    let (id, rest) = Id::leading(Kind::Stage, text.lines().next().unwrap_or_default())
        .map_or((None, text.as_str()), |(id, rest)| (Some(id), rest));
    let (title, more) = regex!(r"[:.(] ?| [-–—] ")
        .find(rest)
        .map_or((rest, ""), |end| (&rest[..end.start()], &rest[end.end()..]));
    let labelled =
        regex!(r"(?i)\b(exit(?: criteri\w+)?|done when|estimated sessions?|status|goal):? ");
    let field = |line: &str| {
        let marks: Vec<_> = labelled
            .captures_iter(line)
            .filter_map(|found| found.get(0).zip(found.get(1)))
            .collect();
        let ends = marks.iter().skip(1).map(|(mark, _)| mark.start()).chain([line.len()]);
        let own = marks.iter().zip(ends).map(|((mark, label), end)| {
            (label.as_str().to_owned(), one_line(&line[mark.end()..end]))
        });
        let before = one_line(&line[..marks.first().map_or(line.len(), |(mark, _)| mark.start())]);
        Vec::from_iter((!before.is_empty()).then(|| (String::new(), before)).into_iter().chain(own))
    };
    let fields = std::iter::once(more).chain(text.lines().skip(1)).flat_map(field).collect();
    ListedStage { id, title: one_line(title), line: item.line, fields }
}

impl ListedStage {
    pub fn value(&self, keys: &[&str]) -> Option<&str> {
        let found = self.fields.iter().find(|(label, value)| {
            !value.is_empty() && keys.iter().any(|start| key(label).starts_with(start))
        });
        found.map(|(_, value)| value.as_str())
    }

    /// What is compared, which its status is no part of.
    pub fn blocks(&self) -> Vec<Block> {
        let block = |(label, value): &(String, String)| {
            let text = if label.is_empty() { value.clone() } else { format!("{label}: {value}") };
            Block {
                line: self.line,
                span: 0..0,
                mark: None,
                content: Content::Paragraph { text: vec![Run::plain(text)] },
            }
        };
        self.fields
            .iter()
            .filter(|(label, value)| key(label) != "status" && !value.is_empty())
            .map(block)
            .collect()
    }
}
