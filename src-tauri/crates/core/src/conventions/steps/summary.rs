//! The workflow in a report and in a brief.

use baton_formats::words::count;

use super::{Approval, Node, State, Verdict, gates, workflow};
use crate::base::environment::{day_of, instant};
use crate::report::contribution::{Contribution, Slot};
use crate::report::model::{Audience, Bar};
use crate::report::sources::Sources;
use crate::report::text::{Line, bold};

pub(super) fn add(sources: &Sources, summary: &mut Contribution) {
    let nodes = workflow(sources.project);
    let total = nodes.iter().filter(|node| node.state != State::Source).count();
    let complete: Vec<_> = nodes.iter().filter(|node| node.state == State::Complete).collect();
    summary.bars.extend((total > 0 && super::is_used(&sources.snapshot)).then(|| {
        let detail = format!("{} of {}", complete.len(), count(total, "step"));
        Bar::new("Workflow".to_owned(), complete.len() as u32, total as u32, detail)
    }));
    let is_told = |node: &&Node| {
        node.approval.is_none_or(|one| one == Approval::Ready)
            && sources.period.covers_day(node.generated.and_then(instant).map(day_of))
            && !sources.is_withheld(&node.path)
    };
    let titles: Vec<_> =
        complete.into_iter().filter(is_told).map(|node| node.title.as_str()).collect();
    summary
        .finished
        .extend((!titles.is_empty()).then(|| bold("Steps:").then(Some(titles.join("; ")))));
    add_problems(sources, summary);
    if sources.audience != Audience::Stakeholder {
        summary.add_text(
            Slot::Schedules,
            "Gates",
            sources.listed(0, gate_lines(sources)),
            "baton gate",
        );
    }
}

fn gate_lines(sources: &Sources) -> Vec<Line> {
    let lines = gates(sources.project).into_iter().map(|gate| {
        let unmet = gate.conditions.into_iter().filter(|one| one.state != Verdict::Passed);
        let verdict = if gate.passed { "Open" } else { "Not open" };
        unmet.fold(bold(format!("{}:", gate.name)).then(Some(verdict)), |line, condition| {
            line.then(Some(match condition.path {
                Some(path) if sources.is_withheld(&path) => {
                    "A file that is not shared does not meet the conditions".to_owned()
                }
                Some(path) => format!("{path}: {}", condition.message),
                None => condition.message,
            }))
        })
    });
    lines.collect()
}

fn add_problems(sources: &Sources, summary: &mut Contribution) {
    for node in workflow(sources.project).iter() {
        let failed = node.tests.as_ref().map_or(0, |tests| tests.failed as usize);
        let severe = node.blocking_findings as usize;
        let troubles = [
            (node.state == State::Blocked).then(|| "It is blocked.".to_owned()),
            (node.state == State::Stale).then(|| match node.changed_inputs.is_empty() {
                true => "It was rewritten after it was approved.".to_owned(),
                false => "Its inputs have changed since it was written.".to_owned(),
            }),
            (failed > 0).then(|| format!("{} failed.", count(failed, "test"))),
            (severe > 0).then(|| format!("It has {}.", count(severe, "severe problem"))),
        ];
        let troubles: Vec<_> = troubles.into_iter().flatten().collect();
        if !troubles.is_empty() {
            summary.add_risk(sources.title_of(&node.path), troubles.join(" "), failed + severe > 0);
        }
    }
}
