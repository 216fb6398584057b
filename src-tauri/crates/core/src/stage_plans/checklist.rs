//! A close's findings as the short list of checks that a person reads.

use baton_formats::status::Phase;
use baton_formats::verify::State;
use baton_formats::words;
use serde::Serialize;
use specta::Type;

use crate::rules::{Finding, Rule};
use crate::snapshot::{Pass, Snapshot};

#[derive(Debug, Clone, Serialize, Type)]
pub struct Check {
    pub outcome: Outcome,
    pub text: String,
    pub finding: Option<Finding>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Type)]
#[serde(rename = "CheckOutcome", rename_all = "kebab-case")]
pub enum Outcome {
    Failed,
    Warning,
    Unchecked,
    Passed,
}

/// The worst first. Only what was really looked at is listed as passed.
pub(super) fn checklist(snapshot: &Snapshot, pass: &Pass, findings: Vec<Finding>) -> Vec<Check> {
    let plain = |outcome, text: String| Check { outcome, text, finding: None };
    let is_on = |rule: Rule| snapshot.config.levels.get(&words::key(&rule.name())) != Some(&None);
    let holds = |rule: Rule| is_on(rule) && !findings.iter().any(|finding| finding.rule == rule);
    let mut checks = Vec::new();
    match snapshot.verdict_of(pass).map(|(_, verdict)| (verdict.state, verdict.headline.clone())) {
        Some((State::Ok, headline)) => checks.push(plain(Outcome::Passed, headline)),
        Some((State::Unchecked, headline)) => checks.push(plain(Outcome::Unchecked, headline)),
        _ => {}
    }
    if holds(Rule::OutputMissing) && !pass.plan.outputs.is_empty() {
        checks.push(plain(Outcome::Passed, "No promised output is missing".to_owned()));
    }
    if holds(Rule::ApplyLogMissing) {
        checks.push(plain(Outcome::Passed, "An apply-log says what the pass changed".to_owned()));
    }
    let judgements: Vec<_> = snapshot
        .artifacts_of(pass)
        .iter()
        .flat_map(|file| snapshot.reviews.judgements(&file.path))
        .collect();
    for wrong in judgements.iter().filter(|judgement| !judgement.is_right) {
        let why = wrong.note.as_ref().map(|note| format!(": {note}")).unwrap_or_default();
        checks.push(plain(
            Outcome::Warning,
            format!("{} found {} to be wrong{why}", wrong.by, wrong.item),
        ));
    }
    match judgements.iter().filter(|judgement| judgement.is_right).count() {
        0 if judgements.is_empty() => {
            checks.push(plain(Outcome::Unchecked, "Nobody has spot-checked a row yet".to_owned()))
        }
        0 => {}
        right => checks.push(plain(
            Outcome::Passed,
            format!("A spot check found {} right", words::count(right, "row")),
        )),
    }
    if let Some(sent) = snapshot.reviews.send_back(pass.id) {
        checks.push(plain(
            Outcome::Warning,
            format!("It was sent back and has not changed since: {}", sent.note),
        ));
    }
    if pass.phase() == Phase::Planned {
        checks.push(plain(Outcome::Warning, "This stage-plan was never started".to_owned()));
    }
    checks.extend(snapshot.questions_for(pass).map(|file| {
        plain(Outcome::Warning, format!("A question is still open: {}", file.title()))
    }));
    checks.extend(findings.into_iter().map(|finding| Check {
        outcome: if finding.is_error() { Outcome::Failed } else { Outcome::Warning },
        text: finding.message.clone(),
        finding: Some(finding),
    }));
    checks.sort_by_key(|check| check.outcome);
    checks
}
