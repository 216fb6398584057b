//! How far each stage is, and where the last session stopped.

use baton_formats::id::Id;
use baton_formats::markdown::{Block, text_of_blocks};
use baton_formats::stage_plan::HANDOFF_SECTION;
use baton_formats::status::Phase;
use baton_formats::words;
use serde::Serialize;
use specta::Type;

use super::reviews;
use super::stage_plans::Card;
use crate::conventions::stage_pass::assembly::work_of;
use crate::model::column::Column;
use crate::model::goal::Met;
use crate::workspace::links;
use crate::workspace::project::Project;

/// Superseded passes count for nothing.
#[derive(Debug, Clone, Serialize, Type)]
pub struct StageProgress {
    /// `None` for the passes that belong to no stage of the current plan.
    pub id: Option<Id>,
    pub title: String,
    pub closed: u32,
    pub passes: u32,
    pub estimated: Option<u32>,
    pub exit_criteria: Option<String>,
    pub met: Option<Met>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct LastHandoff {
    pub card: Card,
    /// The stage-plan's handoff section.
    pub blocks: Vec<Block>,
    /// The notes in `HANDOFF.json`, unless they only repeat that section.
    pub notes: Option<String>,
    pub next: Option<Card>,
}

pub fn stages(project: &Project) -> Vec<StageProgress> {
    let work = &*work_of(project);
    let planned = work.current_plan().into_iter().flat_map(|(_, plan)| &plan.stages);
    let empty = |id, title: &str, estimated| StageProgress {
        id,
        title: title.to_owned(),
        closed: 0,
        passes: 0,
        estimated,
        exit_criteria: None,
        met: None,
    };
    let mut stages: Vec<_> = planned
        .map(|stage| StageProgress {
            exit_criteria: stage.exit_criteria.clone(),
            met: reviews::met(work, Some(stage)),
            ..empty(Some(stage.id), &stage.title, stage.estimated_sessions)
        })
        .collect();
    stages.push(empty(
        None,
        if stages.is_empty() { "All stage-plans" } else { "Not in any stage of this plan" },
        None,
    ));
    for pass in work.passes.iter().filter(|pass| pass.phase() != Phase::Superseded) {
        let id = work.stage_of(pass).map(|stage| stage.id);
        if let Some(stage) = stages.iter_mut().find(|stage| stage.id == id) {
            stage.passes += 1;
            stage.closed += u32::from(pass.column == Column::Done);
        }
    }
    stages.retain(|stage| stage.id.is_some() || stage.passes > 0);
    stages
}

pub fn last_handoff(project: &Project) -> Option<LastHandoff> {
    let work = &*work_of(project);
    let handoff = work.handoff.as_ref();
    let named = handoff.and_then(|handoff| handoff.last);
    // Within one day, only HANDOFF.json knows which close came last.
    let done = work.passes.iter().filter(|pass| pass.column == Column::Done);
    let pass = done.max_by_key(|pass| (pass.closed_on(), Some(pass.id) == named))?;
    let document = project.document(&pass.file.path);
    let mut blocks = document
        .section(HANDOFF_SECTION)
        .map_or(Vec::new(), |section| document.blocks_in(&section.body).to_vec());
    blocks.retain(|block| !words::is_placeholder(&block.text()));
    links::resolve_links(project, &pass.file.path, &mut blocks);
    document.show_typed_as_prose(&mut blocks);
    let is_new =
        |notes: &String| !words::key(&text_of_blocks(&blocks)).contains(&words::key(notes));
    let next = handoff.and_then(|handoff| {
        work.passes_numbered(handoff.next?).iter().find(|pass| !pass.is_closed())
    });
    Some(LastHandoff {
        card: Card::of(project, work, pass),
        notes: handoff.and_then(|handoff| handoff.notes.clone()).filter(is_new),
        next: next.map(|pass| Card::of(project, work, pass)),
        blocks,
    })
}
