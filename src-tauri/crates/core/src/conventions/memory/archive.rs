//! Moving passages out of what a session loads, without losing a line.

use std::ops::RangeInclusive;

use baton_formats::id::Id;
use baton_formats::markdown::{Block, Content};
use baton_formats::words::count;

use super::layout::NOTES;
use super::{drafted, markdown_edit};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::workspace::project::Project;
use crate::workspace::saving::Draft;

pub(super) fn archive_of(path: &str) -> String {
    format!("{NOTES}/archive/{}", paths::file_name(path))
}

/// Every line that is removed is added to the archive, in the same commit.
pub(super) fn move_to_archive(
    project: &Project,
    path: &str,
    ranges: &[RangeInclusive<u32>],
) -> Result<(Draft, Option<Id>, String)> {
    if ranges.is_empty() || archive_of(path) == path {
        return Err(Error::conflict(
            "nothing-to-prune",
            format!("There is nothing in {path} to archive."),
            "Nothing was changed.",
        ));
    }
    let is_chosen = |line| ranges.iter().any(|range| range.contains(&line));
    let mut moved = vec![
        format!(
            "<!-- Moved from {} on {} -->",
            paths::file_name(path),
            project.environment.today()
        ),
        String::new(),
    ];
    let source = markdown_edit(project, path, "", |editor| {
        let document = editor.document();
        // Rows mean nothing without their table's head.
        let is_cut = |block: &&Block| matches!(&block.content, Content::Table { table } if !is_chosen(block.line) && table.rows.iter().any(|row| is_chosen(row.line)));
        let heads = document
            .blocks
            .iter()
            .find(is_cut)
            .map(|table| text_of(&document.source_lines(), &(table.line..=table.line + 1)));
        moved.extend(heads.into_iter().flatten().map(str::to_owned));
        moved.extend(editor.remove_lines(is_chosen));
        Ok(())
    })?;
    while moved.pop_if(|line| line.trim().is_empty()).is_some() {}
    let archive = markdown_edit(project, &archive_of(path), "", |editor| {
        editor.append_lines(None, &moved);
        Ok(())
    })?;
    drafted(
        format!("[memory] prune: {} of {}", count(ranges.len(), "passage"), paths::file_name(path)),
        vec![archive, source],
    )
}

pub(super) fn text_of<'a>(source: &[&'a str], lines: &RangeInclusive<u32>) -> Vec<&'a str> {
    lines.clone().filter_map(|line| source.get(line as usize - 1).copied()).collect()
}
