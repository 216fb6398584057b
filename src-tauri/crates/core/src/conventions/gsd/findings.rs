//! Where a phase's evidence falls short, and where the roadmap says more than that evidence.

use baton_formats::words::count;

use super::layout::ROADMAP;
use super::phases::{Phase, Verdict};
use crate::model::item::Item;
use crate::model::problem::Problem;

const VERIFY: &str = "Ask an agent to verify the phase.";

/// GSD closes no phase without a pass.
pub(super) fn unverified(phase: Phase, item: &Item) -> Option<Problem> {
    let (cause, remedy) = lack(phase.verdict())?;
    Some(Problem::error("phase-unverified", item, baton_formats::words::capitalised(cause), remedy))
}

pub(super) fn overstated(phase: Phase, item: &Item) -> Vec<Problem> {
    let Some(line) = phase.ticked_at() else { return Vec::new() };
    let unverified = lack(phase.verdict())
        .map(|(cause, remedy)| ("phase-ticked-unverified", cause.to_owned(), remedy));
    let open = item.open_tasks as usize;
    let unexecuted = (open > 0).then(|| {
        let cause = format!("it has {} without a summary", count(open, "plan"));
        (
            "phase-ticked-unexecuted",
            cause,
            "Ask an agent to carry out the remaining plans, or to mark them as superseded in GSD.",
        )
    });
    let problems = unverified.into_iter().chain(unexecuted).map(|(rule, cause, remedy)| {
        Problem::error(
            rule,
            item,
            format!("Phase {} is ticked in the roadmap, but {cause}", item.id),
            remedy,
        )
        .at(ROADMAP, line)
    });
    problems.collect()
}

pub(super) fn failed_truths(phase: Phase, item: &Item) -> Vec<Problem> {
    let passed = phase.report().filter(|(_, report)| report.status.as_deref() == Some("passed"));
    let problems = passed.into_iter().flat_map(|(file, report)| {
        report.failed.iter().map(|(line, truth)| {
            let message = format!(
                "Its verification report says that it passed, but lists this as failed: {truth}"
            );
            Problem::error("truth-failed", item, message, VERIFY).at(&file.path, *line)
        })
    });
    problems.collect()
}

fn lack(verdict: Verdict) -> Option<(&'static str, &'static str)> {
    Some(match verdict {
        Verdict::Passed => return None,
        Verdict::Missing => ("it has no verification report", VERIFY),
        Verdict::Stale => ("its work has changed since it was verified", VERIFY),
        Verdict::NeedsPerson => (
            "its verification is waiting for a person to carry out tests",
            "Try each test listed on the phase's page.",
        ),
        Verdict::Gaps => (
            "its verification found gaps",
            "Ask an agent to fill the gaps and verify the phase again.",
        ),
        Verdict::Unclear => (
            "the front matter of its verification report has no status that GSD recognises",
            VERIFY,
        ),
    })
}
