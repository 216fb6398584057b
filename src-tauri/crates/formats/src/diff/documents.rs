//! The diff of two versions of any Markdown document, by section and then by word.

use serde::Serialize;
use specta::Type;

use super::Change;
use super::blocks::{all_marked, diff_blocks, marked_words};
use super::marks::{marked_blocks, marked_text};
use super::sections::{Section, pair, sections};
use super::words::diff_runs;
use crate::markdown::{Block, Content, Document, Mark, Run, for_each_block};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[non_exhaustive]
pub struct DocumentDiff {
    /// In the order of the new version, with a removed section after the one that it used to follow.
    pub sections: Vec<SectionDiff>,
}

/// A heading of either version, and what stands between it and the next heading of any level.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[non_exhaustive]
pub struct SectionDiff {
    /// `Moved` if only its place, its level or its number changed.
    pub change: Change,
    /// Its place, its level or its number changed, whether or not its words did.
    pub is_moved: bool,
    /// 0, with no title, for the front matter and the text above the first heading.
    pub level: u8,
    pub title: Vec<Run>,
    pub old_line: Option<u32>,
    pub new_line: Option<u32>,
    pub blocks: Vec<Block>,
}

/// Wrapping, emphasis, rules and HTML comments are no change. A document that could not be read
/// counts as empty, so look at its `diagnostics` first.
pub fn diff_documents(old: &Document, new: &Document) -> DocumentDiff {
    let (old, new) = (sections(old), sections(new));
    let pairs = pair(&old, &new);
    let is_reordered = pairs.reordered();
    let sections = pairs.side_by_side().into_iter().filter_map(|sides| match sides {
        (Some(0), _) if old[0].blocks.is_empty() || new[0].blocks.is_empty() => {
            let sides = [(&old[0], Mark::Removed), (&new[0], Mark::Added)];
            let (section, mark) = sides.into_iter().find(|(own, _)| !own.blocks.is_empty())?;
            Some(one_sided(section, mark))
        }
        (Some(from), Some(to)) => Some(compare(&old[from], &new[to], is_reordered[from])),
        (Some(from), None) => Some(one_sided(&old[from], Mark::Removed)),
        (None, to) => Some(one_sided(&new[to?], Mark::Added)),
    });
    DocumentDiff { sections: sections.collect() }
}

impl SectionDiff {
    /// As plain text, with the marks of `git diff --word-diff`.
    pub fn marked_text(&self) -> String {
        let heading = format!("{} {}", "#".repeat(self.level.into()), marked_text(&self.title));
        format!("{heading}\n{}", marked_blocks(&self.blocks)).trim().to_owned()
    }
}

fn compare(old: &Section, new: &Section, is_reordered: bool) -> SectionDiff {
    let title = diff_runs(old.title, new.title);
    let mut blocks = diff_blocks(&old.blocks, &new.blocks);
    name_ticks(&mut blocks);
    let is_retitled = title.iter().any(|run| run.mark.is_some());
    let is_renumbered = is_retitled && old.name == new.name && old.number != new.number;
    let is_moved = is_reordered || is_renumbered || old.level != new.level;
    let is_reworded = (is_retitled && !is_renumbered) || !marked_words(&blocks).is_empty();
    let change = match (is_reworded, is_moved) {
        (true, _) => Change::Changed,
        (false, true) => Change::Moved,
        (false, false) => Change::Same,
    };
    let (old_line, new_line) = (Some(old.line), Some(new.line));
    SectionDiff { change, is_moved, level: new.level, title, old_line, new_line, blocks }
}

/// `diff_blocks` marks all the words of a box that was only ticked, as if they were new.
fn name_ticks(blocks: &mut [Block]) {
    for_each_block(blocks, &mut |block| {
        let Content::List { items, .. } = &mut block.content else { return };
        for item in items {
            if let Some(is_ticked) = item.checked
                && let Some(Block { mark: None, content: Content::Paragraph { text }, .. }) =
                    item.blocks.first_mut()
                && text.iter().all(|run| run.mark == Some(Mark::Added))
            {
                text.iter_mut().for_each(|run| run.mark = None);
                let word = Run::plain(if is_ticked { "(ticked)" } else { "(unticked)" });
                text.extend([Run::plain(" "), Run { mark: Some(Mark::Added), ..word }]);
            }
        }
    });
}

fn one_sided(section: &Section, mark: Mark) -> SectionDiff {
    let is_added = mark == Mark::Added;
    SectionDiff {
        change: if is_added { Change::Added } else { Change::Removed },
        is_moved: false,
        level: section.level,
        title: section.title.iter().map(|run| Run { mark: Some(mark), ..run.clone() }).collect(),
        old_line: (!is_added).then_some(section.line),
        new_line: is_added.then_some(section.line),
        blocks: all_marked(&section.blocks, mark),
    }
}
