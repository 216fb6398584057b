//! Plans and stage-plans in a report and in a brief.

mod brief;
mod pass;
mod plans;

use baton_formats::markdown::Block;
use baton_formats::stage_plan::{CONTEXT_SECTION, HANDOFF_SECTION};
use baton_formats::words::count;

pub(super) use pass::result_of;
pub(super) use plans::diff;

use super::lookup::find;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::model::column::Column;
use crate::report::contribution::{Contribution, Slot};
use crate::report::model::{Audience, Section};
use crate::report::sources::Sources;
use crate::report::text;
use crate::report::text::{bullets, heading, plain};

/// Of the passes whose notes are given in full.
const MOST_PASSES: usize = 30;

pub(super) fn contribute(sources: &Sources, work: &Work, summary: &mut Contribution) {
    if sources.audience == Audience::Agent {
        return brief::of_project(sources, work, summary);
    }
    summary.plan_changes.extend(plans::changes(sources));
    work.passes.iter().for_each(|pass| add_spot_checks(work, pass, summary));
    if sources.audience == Audience::Colleague {
        summary.add(
            Slot::OneByOne,
            Section::new("The stage-plans, one by one", one_by_one(sources, work)),
        );
    }
}

pub(super) fn account_for(sources: &Sources, work: &Work, pass: &Pass, summary: &mut Contribution) {
    if sources.audience == Audience::Agent {
        return brief::of_pass(sources, work, pass, summary);
    }
    let section = |keys| sources.section_of(&pass.file.path, keys, 2);
    let about = std::iter::once(pass::standing(work, pass).paragraph());
    summary.add(
        Slot::Assignment,
        Section::new(pass.full_name(), about.chain(section(pass::GOAL_SECTION))),
    );
    summary.add(Slot::Outcome, Section::new("Handoff", section(HANDOFF_SECTION)));
    summary.add(Slot::Outcome, Section::new("Results", pass::results(sources, work, pass)));
    summary.add(
        Slot::Feedback,
        Section::new("What reviewers said", bullets(pass::remarks(sources, work, pass))),
    );
    summary.add(Slot::Context, Section::new("Context", section(CONTEXT_SECTION)));
    add_spot_checks(work, pass, summary);
}

fn add_spot_checks(work: &Work, pass: &Pass, summary: &mut Contribution) {
    let checks = work.reviews.spot_checks(work.artifacts_of(pass));
    if checks.wrong > 0 {
        let all = count((checks.right + checks.wrong) as usize, "row");
        summary.add_risk(
            pass.full_name(),
            format!("A spot check found {} of {all} to be wrong", checks.wrong),
            true,
        );
    }
}

fn one_by_one(sources: &Sources, work: &Work) -> Vec<Block> {
    let open = work
        .passes
        .iter()
        .rev()
        .filter(|pass| matches!(pass.column, Column::InProgress | Column::Review));
    let closed = sources
        .closed()
        .into_iter()
        .filter(|item| item.numbered_id().is_some() && item.location.is_none());
    let all: Vec<_> = open.chain(closed.filter_map(|item| find(work, &item.path).ok())).collect();
    let mut blocks = Vec::new();
    for pass in all.iter().take(MOST_PASSES) {
        blocks.extend([heading(plain(pass.full_name())), pass::standing(work, pass).paragraph()]);
        blocks.extend(sources.section_of(&pass.file.path, HANDOFF_SECTION, 3));
        blocks.extend(pass::results(sources, work, pass));
        blocks.extend(bullets(pass::remarks(sources, work, pass)));
    }
    blocks.extend(text::earlier(all.len().saturating_sub(MOST_PASSES), "stage-plans"));
    blocks
}
