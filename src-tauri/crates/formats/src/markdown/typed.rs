//! Text that a person typed: writing it so that it reads back to the letter, and reading it.

use std::ops::Range;

use regex::regex;

use super::inline::{escape, looks_unfilled, verbatim};
use super::{Block, Content, Document, descendants, for_each_block};

impl Document {
    /// The text of each paragraph, item and row in `span`, apart from what a template left unfilled.
    pub fn filled_texts(&self, span: &Range<usize>) -> Vec<String> {
        let is_typed = |block: &Block| {
            matches!(block.content, Content::Code { .. })
                || self.text.content[block.span.clone()].starts_with("&#")
        };
        let leaves = descendants(self.blocks_in(span)).into_iter();
        let leaves = leaves
            .filter(|block| !matches!(block.content, Content::List { .. } | Content::Quote { .. }));
        let texts = leaves.flat_map(|block| match is_typed(block) {
            true => vec![block.text()],
            false => block
                .text()
                .lines()
                .filter(|line| *line != "—" && !looks_unfilled(line))
                .map(str::to_owned)
                .collect(),
        });
        texts.collect()
    }

    /// Makes paragraphs of those of its `blocks` that hold typed text, which is fenced only to keep it
    /// to the letter. Text that is laid out in columns stays as it is.
    pub fn show_typed_as_prose(&self, blocks: &mut [Block]) {
        for_each_block(blocks, &mut |block| {
            let source = self.text.content.get(block.span.clone()).unwrap_or_default();
            let is_typed = regex!(r"^\s*`{3,}text\r?\n").is_match(source);
            let has_columns =
                || regex!(r"\S {3,}\S|\t|(?m:^ {2,}[^-* ])|[│├└]").is_match(&block.text());
            if let Content::Code { text } = &block.content
                && is_typed
                && !has_columns()
            {
                block.content = Content::Paragraph { text: text.clone() };
            }
        });
    }

    /// As `verbatim` gives it. A character that the file's encoding lacks needs an escape, which a
    /// code block would not read.
    pub(super) fn spell_typed(&self, text: &str) -> String {
        match self.text.can_hold(text) {
            true => verbatim(text).join(self.text.newline()),
            false => Vec::from_iter(text.trim().lines().map(escape)).join("<br>"),
        }
    }
}
