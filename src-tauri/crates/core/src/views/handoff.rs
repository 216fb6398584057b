//! What an item's agent has said of its own work.

use baton_formats::markdown::{Block, text_of_blocks};
use baton_formats::source::claims_passing_tests;
use baton_formats::stage_plan::HANDOFF_SECTION;
use baton_formats::words::is_placeholder;

use crate::base::paths;
use crate::ledger::item_log::{ItemLog, MoveKind};
use crate::model::item::Item;
use crate::report::text::paragraphs;
use crate::workspace::project::Project;

/// The closing section of its own file, then the note with which it was handed in again.
pub(crate) fn of(project: &Project, item: &Item) -> Vec<Block> {
    let document =
        (paths::is_markdown(&item.file) && !item.shares_file).then(|| project.document(&item.file));
    let written = document.iter().flat_map(|document| {
        let headings = [HANDOFF_SECTION, &["finalsummary"], &["implementationnotes"]];
        let sections = headings.into_iter().filter_map(|keys| document.section(keys));
        let mut bodies = sections.map(|section| document.blocks_in(&section.body));
        bodies.find(|blocks| !is_placeholder(&text_of_blocks(blocks))).unwrap_or_default().to_vec()
    });
    let snapshot = project.snapshot();
    let handed_in =
        ItemLog::of(&snapshot, item).last().filter(|last| last.what == MoveKind::HandIn);
    written
        .chain(handed_in.and_then(|last| last.note.as_deref()).map(paragraphs).unwrap_or_default())
        .collect()
}

/// Whether the agent says that the tests pass, or that they do not.
pub(crate) fn claim_about_tests(project: &Project, item: &Item) -> Option<bool> {
    claims_passing_tests(&text_of_blocks(&of(project, item)))
}
