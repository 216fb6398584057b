//! Two versions of a source file, line by line.

use serde::Serialize;
use similar::{DiffOp, DiffTag};
use specta::Type;

use super::{LineKind, PatchLine, PatchedFile, mark_words, operations};
use crate::markdown::Run;
use crate::words::{count, visible};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[non_exhaustive]
pub struct CodeLine {
    /// A `Remark` stands for the unchanged lines that are left out.
    pub kind: LineKind,
    pub old: Option<u32>,
    pub new: Option<u32>,
    pub runs: Vec<Run>,
}

/// The changed lines, with `context` others around them. A change of line ends alone is none, and
/// characters that could hide or reorder code are spelt out.
pub fn code_lines(before: &str, after: &str, context: usize) -> Vec<CodeLine> {
    /// Words are not marked in a longer one, such as minified code.
    const LONGEST: usize = 2000;
    let (old, new) = (Vec::from_iter(before.lines()), Vec::from_iter(after.lines()));
    let (mut numbers, mut file, mut shown) = (Vec::new(), PatchedFile::default(), 0);
    let mut add = |kind, old: Option<usize>, new: Option<usize>, text: String| {
        numbers.push([old, new].map(|at| at.map(|at| at as u32 + 1)));
        file.lines.push(PatchLine { kind, runs: vec![Run::plain(text)] });
    };
    let left_out = |lines: usize| format!("{} not shown", count(lines, "unchanged line"));
    for group in similar::group_diff_ops(operations(&old, &new), context) {
        for (tag, from, to) in group.iter().map(DiffOp::as_tag_tuple) {
            if tag != DiffTag::Insert && from.start > shown {
                add(LineKind::Remark, None, None, left_out(from.start - shown));
            }
            shown = shown.max(from.end);
            if tag == DiffTag::Equal {
                from.zip(to).for_each(|(was, is)| {
                    add(LineKind::Same, Some(was), Some(is), visible(new[is]))
                });
                continue;
            }
            from.for_each(|was| add(LineKind::Removed, Some(was), None, visible(old[was])));
            to.for_each(|is| add(LineKind::Added, None, Some(is), visible(new[is])));
        }
    }
    if shown < old.len() && old != new {
        add(LineKind::Remark, None, None, left_out(old.len() - shown));
    }
    if file.lines.iter().all(|line| line.runs[0].text.len() < LONGEST) {
        mark_words(&mut file);
    }
    let numbered = |(PatchLine { kind, runs }, [old, new]): (PatchLine, [_; 2])| CodeLine {
        kind,
        old,
        new,
        runs,
    };
    file.lines.into_iter().zip(numbers).map(numbered).collect()
}

pub fn removed_and_added<'a>(before: &'a str, after: &'a str) -> (Vec<&'a str>, Vec<&'a str>) {
    let (old, new) = (Vec::from_iter(before.lines()), Vec::from_iter(after.lines()));
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for (tag, from, to) in operations(&old, &new).iter().map(DiffOp::as_tag_tuple) {
        if tag != DiffTag::Equal {
            removed.extend(&old[from]);
            added.extend(&new[to]);
        }
    }
    (removed, added)
}
