//! A document in pieces that can be moved whole: sections, paragraphs and list items.

use std::ops::RangeInclusive;

use super::{Block, Content, Document};

#[derive(Debug, Clone, PartialEq)]
pub struct Passage {
    /// A heading's are those of its whole section.
    pub lines: RangeInclusive<u32>,
    /// A list item comes as a list of one.
    pub block: Block,
}

impl Document {
    /// All but the title, in order.
    pub fn passages(&self) -> Vec<Passage> {
        let last_line =
            |end: usize| self.lines.number_at(self.text.content[..end].trim_end().len());
        let mut passages = Vec::new();
        for block in self
            .blocks
            .iter()
            .filter(|block| self.title().is_none_or(|title| title.start != block.span.start))
        {
            let section = self.sections.iter().find(|section| section.start == block.span.start);
            let last = last_line(section.map_or(block.span.end, |section| section.body.end));
            let Content::List { start, items } = &block.content else {
                passages.push(Passage {
                    lines: block.line..=last.max(block.line),
                    block: block.clone(),
                });
                continue;
            };
            for (at, item) in items.iter().enumerate() {
                let content = Content::List {
                    start: start.map(|start| start + at as u64),
                    items: vec![item.clone()],
                };
                let end = items.get(at + 1).map_or(last, |next| next.line - 1).max(item.line);
                passages.push(Passage {
                    lines: item.line..=end,
                    block: Block { line: item.line, span: block.span.clone(), mark: None, content },
                });
            }
        }
        passages
    }

    /// As written, without their line ends.
    pub fn source_lines(&self) -> Vec<&str> {
        self.text.lines()
    }

    /// Each with its line end.
    pub(super) fn line_spans(&self) -> Vec<std::ops::Range<usize>> {
        self.lines.spans(self.text.content.len())
    }
}
