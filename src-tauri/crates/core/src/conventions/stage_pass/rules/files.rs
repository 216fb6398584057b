//! The rules that one file breaks by what it says.

use baton_formats::Located;
use baton_formats::config::Level;
use baton_formats::handoff::{self, Handoff};
use baton_formats::id::{Id, Kind};
use baton_formats::stage_plan::StagePlan;
use baton_formats::status::Phase;
use baton_formats::verify::State;

use crate::base::finding::{Finding, Fix, Rule, ambiguous_date};
use crate::base::paths::file_name;
use crate::conventions::stage_pass::facts::{Parsed, PassFacts, PassFile};
use crate::conventions::stage_pass::work::Work;
use crate::ledger::questions;
use crate::workspace::file::File;

pub(super) fn of_file(work: &Work, file: &File) -> Vec<Finding> {
    let path = file.path.as_str();
    if let Some(fault) = file.fault() {
        // Whatever else a broken file seems to say would be a guess.
        let message = format!("{} cannot be read: {}", file_name(path), fault.cause);
        return vec![Rule::Unreadable.at(path, fault.line, message, &fault.remedy)];
    }
    let findings = match &file.facts().parsed {
        Parsed::Plan(id, plan) => super::plans::of_wording(work, path, *id, plan)
            .map(Some)
            .chain([
                ambiguous_date(path, &plan.frozen_at),
                ambiguous_date(path, &plan.unclear_deadline)
                    .filter(|_| super::plans::is_in_play(work, *id)),
            ])
            .collect(),
        Parsed::Handoff(handoff) => stale(work, path, handoff),
        Parsed::Pointer(Some(named)) if !work.plans.contains_key(&named.value) => {
            let message = format!(
                "This file names {} as the current plan, but that version does not exist",
                named.value
            );
            let finding = Rule::PlanPointer.at(
                path,
                named.line,
                message,
                "Name an existing version here, or restore the missing one.",
            );
            vec![Some(Finding {
                fix: (!work.plans.is_empty()).then_some(Fix::PointToNewest),
                ..finding
            })]
        }
        Parsed::StagePlan if let Some(PassFacts { plan, .. }) = file.reading() => vec![
            mismatch(
                work,
                file,
                plan.status.as_ref().is_some_and(|status| status.word == "partial"),
            ),
            context_length(path, plan),
            unknown(work, path, "Plan", &plan.plan),
            unknown(work, path, "Stage", &plan.stage),
            unknown(work, path, "Prev", &plan.prev),
            unknown(work, path, "Closed-by", &plan.closed_by),
            ambiguous_date(path, &plan.opened_at),
            ambiguous_date(path, &plan.closed_at),
        ],
        Parsed::Artifact(artifact) => vec![
            mismatch(work, file, artifact.is_partial()),
            incomplete(work, file).filter(|_| {
                artifact.is_complete()
                    && work.pass_with(path).is_none_or(|pass| pass.checked_by().is_none())
                    && crate::conventions::stage_pass::layout::pass_of(path).is_some()
            }),
            artifact.lens.as_ref().filter(|_| artifact.mixes_lenses).map(|lens| {
                Rule::LensMixed.at(
                    path,
                    lens.line,
                    format!("This artifact covers several topics at once: {}", lens.value),
                    "Give each topic an artifact of its own.",
                )
            }),
            unknown(work, path, "Parent", &artifact.parent),
            ambiguous_date(path, &artifact.created_at),
        ],
        _ => Vec::new(),
    };
    findings.into_iter().flatten().collect()
}

fn mismatch(work: &Work, file: &File, is_partial: bool) -> Option<Finding> {
    let verdict = work.verdict(file).filter(|verdict| verdict.state == State::Mismatch)?;
    let remedy =
        "Ask the agent to recount the items, then correct the result or its evidence section.";
    let finding = Rule::VerifyMismatch.at(&file.path, verdict.line, &verdict.headline, remedy);
    Some(match is_partial && verdict.is_only_short {
        true => Finding {
            level: Level::Warning,
            remedy: "The stage-plan says that it is only partly done. Create another stage-plan \
                for the rest."
                .to_owned(),
            ..finding
        },
        false => finding,
    })
}

fn incomplete(work: &Work, file: &File) -> Option<Finding> {
    let (line, message) = match work.verdict(file) {
        None => (1, format!("“{}” is marked complete, but has no evidence section", file.title())),
        Some(verdict) if verdict.state == State::Incomplete => {
            (verdict.line, verdict.headline.clone())
        }
        Some(_) => return None,
    };
    Some(Rule::VerifyIncomplete.at(
        &file.path,
        line,
        message,
        "End the artifact with the total, the count for each category and the IDs of three \
         samples.",
    ))
}

fn unknown(
    work: &Work,
    path: &str,
    field: &str,
    reference: &Option<Located<Id>>,
) -> Option<Finding> {
    let Located { value: id, line } = reference.as_ref()?;
    let exists = match id.kind {
        Kind::Plan => work.plans.contains_key(id),
        Kind::Stage => work.plans.values().any(|file| {
            file.fault().is_some()
                || file.plan().is_some_and(|plan| plan.stages.iter().any(|stage| stage.id == *id))
        }),
        Kind::StagePlan | Kind::Artifact => !work.passes_numbered(*id).is_empty(),
    };
    (!exists).then(|| {
        Rule::ReferenceUnknown.at(
            path,
            *line,
            format!("The {field} field refers to {id}, which does not exist"),
            "Correct the ID, or create what it refers to.",
        )
    })
}

fn context_length(path: &str, plan: &StagePlan) -> Option<Finding> {
    const FAR_TOO_LONG: u32 = 30;
    let context = plan.context.as_ref()?;
    let message = match (plan.status.as_ref()?.phase(), context.value) {
        // One that is only planned may have to wait for its context until the pass before it ends.
        (Phase::Open, 0) => {
            "This stage-plan's context section is empty, so the next agent has nothing to start \
             from"
                .to_owned()
        }
        (Phase::Open | Phase::Planned, lines) if lines > FAR_TOO_LONG => {
            format!("This stage-plan's context section is {lines} lines long")
        }
        _ => return None,
    };
    Some(Rule::SpContextLength.at(
        path,
        context.line,
        message,
        "Say in 5 to 15 lines what a newcomer has to know.",
    ))
}

fn stale(work: &Work, path: &str, handoff: &Handoff) -> Vec<Option<Finding>> {
    let current = work.current_plan().map(|(id, _)| id);
    let old_plan = handoff.current_plan.zip(current).filter(|(named, current)| named != current);
    let is_closed = |id: &Id| matches!(work.passes_numbered(*id), [pass] if pass.is_closed());
    let settled = questions::all(work).filter(|(file, blocker)| {
        !blocker.is_open && handoff.blockers.contains(&handoff::stem(&file.path))
    });
    let faults = (old_plan
        .map(|(named, current)| format!("refers to {named}, but the current plan is {current}"))
        .into_iter())
    .chain(
        handoff
            .next
            .filter(is_closed)
            .map(|next| format!("sends the next agent to {next}, which is closed")),
    )
    .chain(settled.map(|(file, _)| {
        format!("lists “{}” as open, but that has been dealt with", file.title())
    }));
    let finding = |fault| {
        Rule::HandoffStale.at(
            path,
            1,
            format!("The handoff file {fault}"),
            "Bring the handoff file up to date. Its notes will be kept.",
        )
    };
    faults.map(|fault| Some(finding(fault).with(Fix::RefreshHandoff))).collect()
}
