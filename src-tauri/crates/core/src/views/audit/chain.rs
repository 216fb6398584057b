//! The chain of records behind an action, from its task to its checks.

use baton_formats::record::{Begin, Denial, Guard, Kind, Outcome, Record, Verdict};
use baton_formats::words::{command_line, visible};
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

use crate::ledger::approvals;
use crate::ledger::records::{Ending, Ledger};
use crate::workspace::places::path_of;

const REVOKED: &str = "Revoked";

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "AuditStep")]
pub struct Step {
    pub kind: StepKind,
    /// The record's.
    pub id: String,
    pub path: String,
    #[specta(type = String)]
    pub at: Timestamp,
    pub by: String,
    pub text: String,
    pub details: Vec<String>,
    /// Whether it went well, where that can be said.
    pub is_good: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename = "AuditStepKind", rename_all = "kebab-case")]
pub enum StepKind {
    Task,
    Observation,
    Proposal,
    Decision,
    Begin,
    Finish,
    Reconcile,
    Verification,
    Denial,
    Acceptance,
}

/// Each step comes after those that it rests on, whatever the clocks said.
pub(super) fn of(ledger: &Ledger, key: &str) -> Vec<Step> {
    let mut steps = Vec::new();
    for begin in ledger.begins.get(key).into_iter().flatten() {
        // It could not have begun after a revocation.
        let (revocations, before): (Vec<_>, _) =
            grounds(ledger, &begin.body.task, &begin.body.proposal)
                .into_iter()
                .partition(|step| step.text == REVOKED);
        steps.extend(before);
        steps.push(began(begin));
        let mut ends: Vec<_> = ledger.ends.get(&begin.id).into_iter().flatten().collect();
        ends.sort_by_key(|end| end.follows.len());
        steps.extend(ends.into_iter().map(ended));
        let mut checks: Vec<_> = ledger
            .verifications
            .get(key)
            .into_iter()
            .flatten()
            .filter(|check| check.body.begin == begin.id)
            .collect();
        checks.sort_by_key(|check| (check.follows.len(), check.at));
        steps.extend(checks.into_iter().map(|check| {
            let text = format!(
                "Check {}: {}",
                if check.body.passed { "passed" } else { "failed" },
                check.body.check
            );
            Step {
                is_good: Some(check.body.passed),
                ..Step::of(StepKind::Verification, check, text, [check.body.evidence.clone()])
            }
        }));
        steps.extend(revocations);
    }
    steps.extend(super::matters::accepted(ledger, key).map(|(record, accepted)| {
        Step::of(StepKind::Acceptance, record, "Problem accepted".to_owned(), [accepted.note])
    }));
    let mut denials: Vec<_> = ledger.denials.get(key).into_iter().flatten().collect();
    denials.sort_by_key(|denial| denial.at);
    for denial in denials {
        let grounds = grounds(ledger, &denial.body.task, &denial.body.proposal);
        // Nothing rests on a denial, so only the clock can place it.
        for step in grounds.into_iter().chain([denied(denial)]) {
            if !steps.iter().any(|known| known.id == step.id) {
                steps.insert(
                    steps.iter().rposition(|known| known.at <= step.at).map_or(0, |last| last + 1),
                    step,
                );
            }
        }
    }
    let mut seen = std::collections::HashSet::new();
    steps.retain(|step| seen.insert(step.id.clone()));
    steps
}

/// The task, and the proposal with its evidence and decisions, after those that it replaces.
fn grounds(ledger: &Ledger, task: &Option<String>, proposal: &Option<String>) -> Vec<Step> {
    let task = task.as_ref().and_then(|id| ledger.tasks.get(id)).map(|task| {
        let scope = listed("May write to", &task.body.scope);
        Step {
            by: task.body.requester.clone(),
            ..Step::of(StepKind::Task, task, format!("Task: {}", task.body.objective), scope)
        }
    });
    let find = |id: &Option<String>| ledger.proposals.get(id.as_ref()?);
    let proposals: Vec<_> =
        std::iter::successors(find(proposal), |newer| find(&newer.body.replaces)).collect();
    let mut steps = Vec::from_iter(task);
    for proposal in proposals.into_iter().rev() {
        let observations =
            proposal.body.observations.iter().filter_map(|id| ledger.observations.get(id));
        steps.extend(observations.map(|seen| {
            Step::of(
                StepKind::Observation,
                seen,
                format!("Read {}", seen.body.source),
                [seen.body.summary.clone()],
            )
        }));
        steps.push(Step::of(
            StepKind::Proposal,
            proposal,
            format!("Requested: {}", proposal.body.action),
            [proposal.body.reason.clone()],
        ));
        steps.extend(approvals::decisions(ledger, &proposal.id).into_iter().map(|decision| {
            Step {
                kind: StepKind::Decision,
                path: path_of(&format!("{}/{}.json", Kind::Decision.name(), decision.id)),
                text: match decision.verdict {
                    Verdict::Grant => "Approved",
                    Verdict::Reject => "Rejected",
                    Verdict::RequestChanges => "Asked for changes",
                    Verdict::Revoke => REVOKED,
                }
                .to_owned(),
                is_good: (decision.verdict != Verdict::RequestChanges)
                    .then_some(decision.verdict == Verdict::Grant && decision.distrust.is_none()),
                details: decision.note.into_iter().chain(decision.distrust).collect(),
                id: decision.id,
                at: decision.at,
                by: decision.by,
            }
        }));
    }
    steps
}

fn began(record: &Record<Begin>) -> Step {
    let Begin { attempt, inputs, resources, lease, command, .. } = &record.body;
    let names: Vec<_> = resources.iter().map(|resource| resource.name.clone()).collect();
    let details = [
        (!command.is_empty()).then(|| format!("Command: {}", command_line(command))),
        listed("Will write to", &names),
        listed("Inputs", inputs),
        lease.as_ref().map(|lease| {
            format!("Under the reservation of {}, number {}", lease.name, lease.fence)
        }),
    ];
    let text =
        if *attempt > 1 { format!("Began again, attempt {attempt}") } else { "Began".to_owned() };
    Step::of(StepKind::Begin, record, text, details.into_iter().flatten())
}

fn ended(record: &Record<Ending>) -> Step {
    let Ending { end, is_reconciliation } = &record.body;
    let (kind, text) = match (is_reconciliation, end.outcome) {
        (_, Outcome::Unknown) => (StepKind::Finish, "Ended, result unknown"),
        (false, Outcome::Succeeded) => (StepKind::Finish, "Succeeded"),
        (false, Outcome::Failed) => (StepKind::Finish, "Failed"),
        (true, Outcome::Succeeded) => (StepKind::Reconcile, "Recorded as having worked"),
        (true, Outcome::Failed) => (StepKind::Reconcile, "Recorded as not having worked"),
    };
    let details = [end.error.clone(), end.note.clone(), listed("Outputs", &end.outputs)];
    Step {
        is_good: Some(end.outcome == Outcome::Succeeded),
        ..Step::of(kind, record, text.to_owned(), details.into_iter().flatten())
    }
}

fn denied(record: &Record<Denial>) -> Step {
    let why = match record.body.policy {
        Guard::RunOnce => "an action can only run once",
        Guard::Approval => "it has no valid approval",
        Guard::NeedsApproval => "it needs an approval",
        Guard::Scope => "it is outside the task's scope",
        Guard::StopCondition => "the task has stopped",
        Guard::Fence => "the agent does not have the reservation",
        Guard::SignOff => "it needs a person's sign-off",
    };
    Step {
        is_good: Some(false),
        ..Step::of(StepKind::Denial, record, format!("Denied: {why}"), [record.body.reason.clone()])
    }
}

fn listed(label: &str, items: &[String]) -> Option<String> {
    (!items.is_empty()).then(|| format!("{label}: {}", items.join(", ")))
}

impl Step {
    fn of<B>(
        kind: StepKind,
        record: &Record<B>,
        text: String,
        details: impl IntoIterator<Item = String>,
    ) -> Self {
        let folder = match kind {
            StepKind::Task => Kind::Task,
            StepKind::Observation => Kind::Observation,
            StepKind::Proposal => Kind::Proposal,
            StepKind::Decision => Kind::Decision,
            StepKind::Verification => Kind::Verification,
            StepKind::Begin
            | StepKind::Finish
            | StepKind::Reconcile
            | StepKind::Denial
            | StepKind::Acceptance => Kind::Action,
        };
        Self {
            kind,
            id: record.id.clone(),
            path: path_of(&format!("{}/{}.json", folder.name(), record.id)),
            at: record.at,
            by: record.by.clone(),
            text: visible(&text),
            details: details.into_iter().map(|detail| visible(&detail)).collect(),
            is_good: None,
        }
    }
}
