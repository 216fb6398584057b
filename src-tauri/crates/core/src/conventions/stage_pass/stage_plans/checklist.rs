//! A close's findings as the short list of checks that a person reads.

use baton_formats::status::Phase;
use baton_formats::verify::State;
use baton_formats::words;
use serde::Serialize;
use specta::Type;

use crate::base::finding::{Finding, Rule};
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::conventions::stage_pass::{flow, layout};
use crate::ledger::{approvals, resources};
use crate::model::check::Outcome;
use crate::workspace::file::File;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Check {
    pub outcome: Outcome,
    pub text: String,
    pub finding: Option<Finding>,
}

/// The worst first. Only what was really looked at is listed as passed.
pub(crate) fn checklist(
    project: &Project,
    work: &Work,
    pass: &Pass,
    findings: Vec<Finding>,
) -> Vec<Check> {
    let plain = |outcome, text: String| Check { outcome, text, finding: None };
    let is_on = |rule: Rule| work.config.levels.get(&words::key(&rule.name())) != Some(&None);
    let holds = |rule: Rule| is_on(rule) && !findings.iter().any(|finding| finding.rule == rule);
    let mut checks = Vec::new();
    let judged = work.verdict_of(pass).map(|(_, judged)| judged);
    checks.extend(judged.and_then(|judged| {
        let outcome = match judged.verdict.state {
            State::Ok | State::Unchecked if judged.failures.is_some() => Outcome::Warning,
            State::Ok if judged.is_recounted => Outcome::Passed,
            State::Ok | State::Unchecked => Outcome::Unchecked,
            _ => return None,
        };
        Some(plain(outcome, judged.verdict.headline.clone()))
    }));
    let followed =
        flow::problems(work, Some(pass)).into_iter().filter_map(|one| one.configured(&work.config));
    checks.extend(followed.map(|problem| plain(Outcome::Warning, problem.message)));
    let is_own = |name: &str| {
        name == pass.id.to_string()
            || work.files_of(pass).any(|file| resources::is_within(&file.path, name))
            || layout::owner_of(name) == Some(pass.id)
    };
    checks.extend(
        approvals::pending_on(project, is_own)
            .into_iter()
            .map(|text| plain(Outcome::Warning, text)),
    );
    if holds(Rule::OutputMissing) && !pass.plan().outputs.is_empty() {
        checks.push(plain(Outcome::Passed, "No promised output is missing".to_owned()));
    }
    if work.artifacts_of(pass).iter().any(File::is_apply_log) {
        checks.push(plain(
            Outcome::Passed,
            "A change list records what this stage-plan changed".to_owned(),
        ));
    }
    let judgements: Vec<_> = work
        .artifacts_of(pass)
        .iter()
        .flat_map(|file| work.reviews.judgements(&file.path))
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
            checks.push(plain(Outcome::Unchecked, "No one has spot-checked a row yet".to_owned()))
        }
        0 => {}
        right => checks.push(plain(
            Outcome::Passed,
            format!("A spot check found {} to be correct", words::count(right, "row")),
        )),
    }
    if let Some(sent) = work.reviews.send_back(pass.id) {
        checks.push(plain(
            Outcome::Warning,
            format!("It was sent back and has not changed since: {}", sent.note),
        ));
    }
    if pass.phase() == Phase::Planned {
        checks.push(plain(Outcome::Warning, "This stage-plan was never started".to_owned()));
    }
    checks.extend(work.questions_for(pass).map(|file| {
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
