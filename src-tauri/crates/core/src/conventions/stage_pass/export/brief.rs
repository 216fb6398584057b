//! What an agent needs to know of its stage-plan.

use baton_formats::markdown::{Block, text_of_blocks};
use baton_formats::stage_plan::{CONTEXT_SECTION, HANDOFF_SECTION};

use super::pass;
use crate::conventions::stage_pass::progress;
use crate::conventions::stage_pass::rules::{self, Moment};
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::ledger::leases;
use crate::model::column::Column;
use crate::model::item::full_name;
use crate::report::contribution::{Contribution, Slot};
use crate::report::model::Section;
use crate::report::sources::Sources;
use crate::report::text::{Line, bold, borrowed, bullets, heading, plain};

pub(super) fn of_pass(sources: &Sources, work: &Work, pass: &Pass, summary: &mut Contribution) {
    summary.told.extend(work.reviews.send_backs(pass.id).iter().map(|sent| sent.note_path.clone()));
    let sections = [
        (Slot::Assignment, "Your stage-plan", assignment(sources, work, pass)),
        (Slot::Feedback, "What reviewers said", feedback(sources, work, pass)),
        (Slot::Context, "Context", context_of(sources, work, pass)),
        (Slot::WorkSoFar, "Your work so far", work_so_far(sources, work, pass)),
        (Slot::RestOfItem, "The rest of your stage-plan", rest_of(sources, pass)),
    ];
    for (slot, title, blocks) in sections {
        summary.add_text(slot, title, blocks, &format!("baton sp show {}", pass.id));
    }
}

pub(super) fn of_project(sources: &Sources, work: &Work, summary: &mut Contribution) {
    if let Some(file) = work.current_plan().and_then(|(id, _)| work.plans.get(&id)) {
        let planned =
            [sources.section_of(&file.path, &["constraints"], 2), frozen_labels(sources, work)]
                .concat();
        summary.add_text(
            Slot::Constraints,
            "Constraints",
            planned,
            "baton show plans/PLAN-current.md",
        );
        let advice = plain("No stage-plan is free to work on. Create the next one with ")
            .code("baton sp new")
            .plain(".");
        summary.add(Slot::Idle, Section::new("Your stage-plan", [advice.paragraph()]));
    }
    summary.add_text(Slot::LastHandoff, "Last handoff", last_handoff(sources), "baton status");
}

/// As the project describes them, if it has a section for that.
fn frozen_labels(sources: &Sources, work: &Work) -> Vec<Block> {
    let plan = work.current_plan().and_then(|(id, _)| work.plans.get(&id));
    let files =
        ["AGENTS.md", "CLAUDE.md"].into_iter().filter_map(|path| work.file(path)).chain(plan);
    let headings = ["statefamil", "labelfamil", "famil", "frozenlabel", "label"];
    let mut sections = files.map(|file| sources.section_of(&file.path, &headings, 2));
    let is_frozen = |blocks: &Vec<Block>| {
        !blocks.is_empty()
            && (!work.families.is_empty()
                || text_of_blocks(blocks).to_lowercase().contains("frozen"))
    };
    let described = sections.find(is_frozen).unwrap_or_default();
    let mut families = work.families.clone();
    families.dedup();
    let rule = |family: &baton_formats::families::Family| {
        plain(format!(
            "The {} labels are frozen after {}. To change a label, record the change in an \
             apply-log.",
            family.name,
            work.stage_in_words(family.frozen_after)
        ))
    };
    bullets(families.iter().map(rule)).into_iter().chain(described).collect()
}

fn assignment(sources: &Sources, work: &Work, pass: &Pass) -> Vec<Block> {
    let (id, lease) = (pass.id, leases::held(sources.project, &pass.id.to_string()));
    let first = match (pass.column, lease) {
        (Column::Done | Column::Superseded, _) => plain("It is closed."),
        (_, Some(lease)) if lease.holder != sources.project.actor() => {
            plain(format!("{} is working on it, so leave it to them.", lease.holder))
        }
        (Column::Review, _) => {
            plain("It is waiting for review: ").code(format!("baton sp wait {id}"))
        }
        (_, Some(lease)) => plain("You have reserved it. Close it with ")
            .code(format!("baton sp close {id} --fence {}", lease.fence)),
        (Column::UpNext, None) => plain("Begin with ")
            .code(format!("baton lease claim {id}"))
            .plain(" and ")
            .code(format!("baton sp start {id}")),
        (_, None) => plain("Begin with ").code(format!("baton lease claim {id}")),
    };
    let time_box = pass.plan().time_box.as_ref().map(|time| format!("Time limit: {time}"));
    let name = bold(pass.full_name()).plain(" ").code(&pass.file.path);
    let lines = [name, pass::standing(work, pass).then(time_box), first];
    let goal = sources.section_of(&pass.file.path, pass::GOAL_SECTION, 2);
    let questions = work.questions_for(pass);
    let blocked =
        questions.map(|file| bold("It is waiting for an answer to:").then(Some(file.title())));
    bullets(lines.into_iter().chain(blocked)).into_iter().chain(goal).collect()
}

fn feedback(sources: &Sources, work: &Work, pass: &Pass) -> Vec<Block> {
    // A note stays until the close: the first edit after it does not prove that all is mended.
    let sent = work.reviews.send_backs(pass.id).iter().rev();
    let sent = sent.map(|sent| {
        bold(if sent.is_in_force { "Sent back:" } else { "Sent back earlier:" })
            .quoting(Some(&sent.note))
    });
    Vec::from_iter(bullets(sent.chain(pass::remarks(sources, work, pass))))
}

fn context_of(sources: &Sources, work: &Work, pass: &Pass) -> Vec<Block> {
    let criteria = work.stage_of(pass).and_then(|stage| stage.exit_criteria.as_ref());
    let criteria = criteria.map(|text| bold("The stage ends when:").then(Some(text)).paragraph());
    sources.section_of(&pass.file.path, CONTEXT_SECTION, 2).into_iter().chain(criteria).collect()
}

fn last_handoff(sources: &Sources) -> Vec<Block> {
    let Some(last) = &progress::last_handoff(sources.project) else { return Vec::new() };
    let name = bold(full_name(&last.card.id.to_string(), &last.card.title)).paragraph();
    let notes = last.notes.iter().map(|notes| plain(notes).paragraph());
    std::iter::once(name).chain(borrowed(&last.blocks, 2)).chain(notes).collect()
}

fn work_so_far(sources: &Sources, work: &Work, pass: &Pass) -> Vec<Block> {
    if pass.column == Column::UpNext {
        return Vec::new();
    }
    let shared = work.artifacts_of(pass).iter().filter(|file| !sources.is_withheld(&file.path));
    let artifacts = shared.map(|file| {
        let verdict = work.verdict(file).map(|verdict| verdict.headline);
        Line::default().code(&file.path).then(verdict.as_ref())
    });
    let findings = rules::of_pass_in_full(sources.project, work, pass, Moment::AtClose);
    let errors = findings.iter().filter(|finding| finding.is_error());
    let errors = errors.map(|finding| {
        bold("Before it can be closed:").then(Some(sources.message_of(&finding.clone().into())))
    });
    let handoff = sources.section_of(&pass.file.path, HANDOFF_SECTION, 2);
    sources.listed(0, errors.chain(artifacts)).into_iter().chain(handoff).collect()
}

fn rest_of(sources: &Sources, pass: &Pass) -> Vec<Block> {
    let document = sources.document(&pass.file.path);
    let told = [CONTEXT_SECTION, HANDOFF_SECTION, pass::GOAL_SECTION];
    let told = told.map(|keys| document.section(keys).map(|section| section.start));
    let level = document.body_sections().first().map(|section| section.level);
    let sections = document.body_sections().iter();
    let rest = sections.filter(|one| Some(one.level) == level && !told.contains(&Some(one.start)));
    let blocks = rest.flat_map(|section| {
        let blocks = borrowed(document.blocks_in(&section.body), 3);
        (!blocks.is_empty()).then(|| heading(plain(&section.title))).into_iter().chain(blocks)
    });
    blocks.collect()
}
