//! Whether a step may run. A condition that is not understood does not pass.

use std::collections::BTreeMap;

use baton_formats::gate::{Condition, Test};
use baton_formats::step::{Severity, Step};
use baton_formats::words::count;
use serde::Serialize;
use specta::Type;

use super::graph::{Approval, Node, State, resolve, workflow};
use super::layout;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::conventions::steps::layout::SKILLS;
use crate::workspace::places::CONFIG;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Gate {
    pub name: String,
    /// The files that declare it.
    pub sources: Vec<String>,
    pub passed: bool,
    pub conditions: Vec<Checked>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "GateCondition")]
pub struct Checked {
    pub path: Option<String>,
    /// As written.
    pub text: String,
    pub state: Verdict,
    /// What holds, or what is missing.
    pub message: String,
    pub next_step: Option<String>,
    pub exists: bool,
}

/// The worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Type)]
#[serde(rename = "GateVerdict", rename_all = "kebab-case")]
pub enum Verdict {
    Failed,
    Unchecked,
    Passed,
}

/// A name that both the config and a skill declare has the conditions of both.
pub fn gates(project: &Project) -> Vec<Gate> {
    let snapshot = project.snapshot();
    let configured =
        snapshot.config.gates.iter().map(|(name, conditions)| (name.as_str(), CONFIG, conditions));
    let in_skills = snapshot.below(SKILLS).iter().filter_map(|file| match file.reading() {
        Some(layout::Skill(conditions)) => {
            Some((paths::file_name(paths::parent(&file.path)), file.path.as_str(), conditions))
        }
        _ => None,
    });
    let mut gates = BTreeMap::new();
    for (name, source, conditions) in configured.chain(in_skills) {
        let gate = gates.entry(name.to_ascii_lowercase()).or_insert(Gate {
            name: name.to_owned(),
            sources: Vec::new(),
            passed: false,
            conditions: Vec::new(),
        });
        gate.sources.push(source.to_owned());
        gate.conditions.extend(conditions.iter().map(|condition| check(project, condition)));
        gate.passed =
            gate.conditions.iter().map(|checked| checked.state).min() == Some(Verdict::Passed);
    }
    gates.into_values().collect()
}

pub fn gate(project: &Project, name: &str) -> Result<Gate> {
    // A config that cannot be read might add to any gate.
    if let Some(fault) = project.snapshot().file(CONFIG).and_then(|file| file.fault()) {
        return Err(Error::unreadable(CONFIG, fault));
    }
    let found = gates(project)
        .into_iter()
        .find(|gate| gate.name.eq_ignore_ascii_case(name.trim_start_matches('/')));
    found.ok_or_else(|| {
        let hint = format!("`baton gate` lists them. One is declared in {CONFIG}, or under Prerequisites in {SKILLS}/NAME/SKILL.md.");
        Error::failed("not-found", format!("There is no gate {name}."), hint)
    })
}

/// With what it says, and what to do unless it has passed.
type Judged = (Verdict, String, &'static str);

fn check(project: &Project, condition: &Condition) -> Checked {
    let (snapshot, nodes) = (project.snapshot(), workflow(project));
    let path = condition.path.as_ref().map(|written| resolve(project, "", written));
    let exists = path.as_ref().is_some_and(|path| project.folder.exists(path));
    let file = path.as_ref().and_then(|path| snapshot.file(path));
    let step = file.filter(|file| file.fault().is_none()).and_then(|file| file.reading::<Step>());
    let node = nodes.iter().find(|node| Some(&node.path) == path.as_ref());
    let judged = condition.tests.iter().map(|test| match (test, step.zip(node)) {
        _ if path.is_none() => (Verdict::Unchecked, "It names no artifact".to_owned(), REWORD),
        _ if !exists => {
            (Verdict::Failed, "It does not exist yet".to_owned(), "Run the step that writes it.")
        }
        (Test::Unknown(words), _) => {
            (Verdict::Unchecked, format!("Baton does not understand “{words}”"), REWORD)
        }
        (Test::Exists, _) => (Verdict::Passed, "It exists".to_owned(), ""),
        (_, None) => (
            Verdict::Unchecked,
            "It cannot be read as a step's artifact".to_owned(),
            "See what `baton check` finds.",
        ),
        (_, Some((step, node))) => judge(test, step, node),
    });
    // Of those that pass, the last says the most.
    let (state, message, next_step) = judged.rev().min_by_key(|(state, ..)| *state).unwrap_or((
        Verdict::Unchecked,
        String::new(),
        REWORD,
    ));
    let next_step = (state != Verdict::Passed).then(|| next_step.to_owned());
    Checked { path, text: condition.text.clone(), state, message, next_step, exists }
}

const REWRITTEN: &str = "It was rewritten after it was approved";
const DECIDE_AGAIN: &str = "A person decides again under Approvals.";
const REWORD: &str = "Check it yourself, or word it as: exists, complete, all boxes ticked, no failed tests, no blocking findings, approved, not stale.";

fn judge(test: &Test, step: &Step, node: &Node) -> Judged {
    use Verdict::*;
    let says = |verdict, message: &str, next_step| (verdict, message.to_owned(), next_step);
    match test {
        Test::Complete => match step.status.as_ref() {
            None => says(Unchecked, "It states no status", "Have the step add Status: complete."),
            Some(status) if status.is_in_doubt() => {
                says(Unchecked, "Its status is in doubt", "Have the step state it plainly.")
            }
            Some(status)
                if status.word != "partial"
                    && status.phase() == baton_formats::status::Phase::Done =>
            {
                says(Passed, "It is complete", "")
            }
            Some(status) => (Failed, format!("Its status is {}", status.word), "Finish that step."),
        },
        Test::Ticked => match (step.boxes.done, step.boxes.total) {
            (_, 0) => says(Unchecked, "It has no boxes", "Have the step write its checklist."),
            (done, total) => (
                if done == total { Passed } else { Failed },
                format!("{done} of {total} boxes are ticked"),
                "Do what is left, and tick it.",
            ),
        },
        Test::NoFailedTests => match step.tests {
            Some(tests) if tests.failed > 0 => (
                Failed,
                format!("{} failed", count(tests.failed as usize, "test")),
                "Mend them, and run the tests again.",
            ),
            Some(tests) if tests.passed > 0 && !tests.is_unclear => (
                Passed,
                format!("{} passed, and none failed", count(tests.passed as usize, "test")),
                "",
            ),
            Some(_) => says(
                Unchecked,
                "Its counts of tests are not all numbers, or are nil",
                "Run the tests, and fill them in.",
            ),
            None => says(
                Unchecked,
                "It has no table that counts passed and failed tests",
                "Have the step write one, with the columns Pass and Fail.",
            ),
        },
        Test::NoFindings(least) => {
            let open = |is_meant: &dyn Fn(Severity) -> bool| -> usize {
                node.findings
                    .iter()
                    .filter(|(severity, _)| is_meant(*severity))
                    .map(|(_, many)| *many as usize)
                    .sum()
            };
            match (
                open(&|severity| severity <= *least),
                open(&|severity| severity == Severity::Unknown),
            ) {
                (0, 0) if step.findings.is_some() => says(Passed, "No finding blocks", ""),
                (0, _) => says(
                    Unchecked,
                    "The severity of its findings cannot be told",
                    "Have them put in a table, as critical, high, medium or low.",
                ),
                (blocking, _) => (
                    Failed,
                    format!("It has {}", count(blocking, "blocking finding")),
                    "Mend them, and review again.",
                ),
            }
        }
        Test::Approved => match step.approval.as_ref().map(|approval| approval.verdict()) {
            None => says(
                Unchecked,
                "It has no Approval section",
                "Have the step add one, with the box “Ready to proceed”.",
            ),
            Some(None) => {
                says(Failed, "Nobody has decided on it yet", "A person decides under Approvals.")
            }
            Some(Some(false)) => {
                says(Failed, "It needs revision", "Revise it, and untick that box to ask again.")
            }
            Some(Some(true)) if node.approval != Some(Approval::Ready) => {
                says(Failed, REWRITTEN, DECIDE_AGAIN)
            }
            Some(Some(true)) => says(Passed, "It is approved", ""),
        },
        _ if !node.changed_inputs.is_empty() => (
            Failed,
            format!("{} changed after it was written", node.changed_inputs.join(", ")),
            "Run that step again.",
        ),
        _ if node.state == State::Stale => says(Failed, REWRITTEN, DECIDE_AGAIN),
        _ if !node.missing_inputs.is_empty() => {
            says(Unchecked, "One of its inputs is missing", "Correct its Input line.")
        }
        _ if step.inputs.is_empty() => {
            says(Unchecked, "It names no input", "Give it an Input line.")
        }
        _ => says(Passed, "No input has changed since", ""),
    }
}
