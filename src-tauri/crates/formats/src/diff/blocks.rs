//! Lines up blocks, list items and table rows, then diffs the words of those that correspond.

use std::mem::discriminant;

use similar::DiffTag;

use super::Vocabulary;
use super::words::diff_runs;
use crate::markdown::{
    Block, Content, Item, Mark, Row, Run, Table, cell_texts, for_each_block, for_each_run,
};

/// Less alike than this, two pieces are a removal and an addition, not an edit.
const ALIKE: f32 = 0.35;
/// How far ahead to look for a piece's counterpart, which keeps a rewrite from taking n² steps.
const LOOKAHEAD: usize = 20;

pub fn diff_blocks(old: &[Block], new: &[Block]) -> Vec<Block> {
    merge(old, new)
}

/// The changed blocks of a diff, each under its heading, and of a table only the changed rows.
pub fn changes_only(blocks: Vec<Block>) -> Vec<Block> {
    let (mut kept, mut heading) = (Vec::new(), None);
    for mut block in blocks {
        if marked_words(std::slice::from_ref(&block)).is_empty() {
            heading = Some(block)
                .filter(|block| matches!(block.content, Content::Heading { .. }))
                .or(heading);
            continue;
        }
        if let Content::Table { table } = &mut block.content {
            table.rows.retain(|row| row.cells.iter().flatten().any(|run| run.mark.is_some()));
            table.row_count = table.rows.len() as u32;
        }
        kept.extend(heading.take().filter(|_| !matches!(block.content, Content::Heading { .. })));
        kept.push(block);
    }
    kept
}

pub(super) fn all_marked(blocks: &[Block], mark: Mark) -> Vec<Block> {
    blocks.iter().map(|block| block.marked(mark)).collect()
}

/// The text of each marked run.
pub(super) fn marked_words(blocks: &[Block]) -> Vec<String> {
    let mut words = Vec::new();
    for_each_run(&mut blocks.to_vec(), &mut |run| words.extend(run.mark.map(|_| run.text.clone())));
    words
}

trait Piece: Clone {
    fn words(&self) -> String;
    fn marked(&self, mark: Mark) -> Self;
    fn edited_to(&self, new: &Self) -> Self;
    /// How alike two pieces are, given how alike their words are.
    fn likeness(&self, _new: &Self, of_words: f32) -> f32 {
        of_words
    }
}

fn merge<T: Piece>(old: &[T], new: &[T]) -> Vec<T> {
    let texts = |pieces: &[T]| {
        pieces.iter().map(|piece| crate::words::one_line(&piece.words())).collect::<Vec<_>>()
    };
    let mut merged = Vec::new();
    for operation in super::operations(&texts(old), &texts(new)) {
        let (tag, from, to) = operation.as_tag_tuple();
        match tag {
            DiffTag::Equal => {
                merged.extend(old[from].iter().zip(&new[to]).map(|(old, new)| old.edited_to(new)))
            }
            _ => merge_changed(&old[from], &new[to], &mut merged),
        }
    }
    merged
}

fn merge_changed<T: Piece>(old: &[T], new: &[T], merged: &mut Vec<T>) {
    let vocabularies = |pieces: &[T]| {
        pieces.iter().map(|piece| Vocabulary::of(&piece.words())).collect::<Vec<_>>()
    };
    let (old_words, new_words) = (vocabularies(old), vocabularies(new));
    let likeness = |from: usize, to: usize| {
        old[from].likeness(&new[to], old_words[from].likeness(&new_words[to]))
    };
    let mut next = 0;
    for (from, piece) in old.iter().enumerate() {
        let candidates = (next..new.len().min(next + LOOKAHEAD)).rev();
        let best = candidates.max_by(|a, b| likeness(from, *a).total_cmp(&likeness(from, *b)));
        let counterpart = best.filter(|to| {
            let has_better_match = (from + 1..old.len().min(from + LOOKAHEAD))
                .any(|later| likeness(later, *to) > likeness(from, *to));
            likeness(from, *to) >= ALIKE && !has_better_match
        });
        match counterpart {
            Some(to) => {
                merged.extend(new[next..to].iter().map(|added| added.marked(Mark::Added)));
                merged.push(piece.edited_to(&new[to]));
                next = to + 1;
            }
            None => merged.push(piece.marked(Mark::Removed)),
        }
    }
    merged.extend(new[next..].iter().map(|added| added.marked(Mark::Added)));
}

impl Piece for Block {
    fn words(&self) -> String {
        self.text()
    }

    fn marked(&self, mark: Mark) -> Self {
        let mut blocks = [self.clone()];
        for_each_block(&mut blocks, &mut |block| block.mark = Some(mark));
        for_each_run(&mut blocks, &mut |run| run.mark = (!run.text.is_empty()).then_some(mark));
        let [block] = blocks;
        block
    }

    fn edited_to(&self, new: &Self) -> Self {
        let content = match (&self.content, &new.content) {
            (Content::Heading { text: old, .. }, Content::Heading { level, text }) => {
                Content::Heading { level: *level, text: diff_runs(old, text) }
            }
            (Content::Paragraph { text: old }, Content::Paragraph { text }) => {
                Content::Paragraph { text: diff_runs(old, text) }
            }
            (Content::Code { text: old }, Content::Code { text }) => {
                Content::Code { text: diff_runs(old, text) }
            }
            (Content::Quote { blocks: old }, Content::Quote { blocks }) => {
                Content::Quote { blocks: merge(old, blocks) }
            }
            (Content::List { items: old, .. }, Content::List { start, items }) => {
                Content::List { start: *start, items: merge(old, items) }
            }
            (Content::Table { table: old }, Content::Table { table }) => {
                let rows = merge(&old.rows, &table.rows);
                Content::Table { table: Table::new(diff_cells(&old.head, &table.head), rows) }
            }
            (_, same_words) => same_words.clone(),
        };
        Self { line: new.line, span: new.span.clone(), mark: None, content }
    }

    fn likeness(&self, new: &Self, of_words: f32) -> f32 {
        match (&self.content, &new.content) {
            (old, new) if discriminant(old) != discriminant(new) => 0.0,
            // Their items are compared one by one, so even a mostly new list can keep one.
            (Content::List { .. } | Content::Table { .. }, _) => of_words.max(ALIKE),
            _ => of_words,
        }
    }
}

impl Piece for Item {
    fn words(&self) -> String {
        self.text()
    }

    fn marked(&self, mark: Mark) -> Self {
        Self { mark: Some(mark), blocks: all_marked(&self.blocks, mark), ..*self }
    }

    fn edited_to(&self, new: &Self) -> Self {
        let mut blocks = merge(&self.blocks, &new.blocks);
        // A box has no words of its own to mark.
        if self.checked != new.checked && marked_words(&blocks[..blocks.len().min(1)]).is_empty() {
            blocks
                .iter_mut()
                .take(1)
                .for_each(|first| *first = Block { mark: None, ..first.marked(Mark::Added) });
        }
        Self { blocks, ..*new }
    }
}

impl Piece for Row {
    fn words(&self) -> String {
        cell_texts(&self.cells).join(" | ")
    }

    fn marked(&self, mark: Mark) -> Self {
        let mut cells = self.cells.clone();
        cells.iter_mut().flatten().for_each(|run| run.mark = Some(mark));
        Self { line: self.line, mark: Some(mark), cells }
    }

    fn edited_to(&self, new: &Self) -> Self {
        Self { cells: diff_cells(&self.cells, &new.cells), ..*new }
    }
}

fn diff_cells(old: &[Vec<Run>], new: &[Vec<Run>]) -> Vec<Vec<Run>> {
    let cell = |cells: &[Vec<Run>], column: usize| cells.get(column).cloned().unwrap_or_default();
    (0..old.len().max(new.len()))
        .map(|column| diff_runs(&cell(old, column), &cell(new, column)))
        .collect()
}
