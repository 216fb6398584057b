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
        let hint = format!(
            "A gate is declared in {CONFIG}, or under Prerequisites in {SKILLS}/NAME/SKILL.md. On \
             the command line, `baton gate` lists the gates."
        );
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
        _ if path.is_none() => {
            (Verdict::Unchecked, "This condition does not name an artifact".to_owned(), REWORD)
        }
        _ if !exists => (
            Verdict::Failed,
            "The file does not exist yet".to_owned(),
            "Run the step that writes it.",
        ),
        (Test::Unknown(words), _) => {
            (Verdict::Unchecked, format!("Baton does not understand “{words}”"), REWORD)
        }
        (Test::Exists, _) => (Verdict::Passed, "The file exists".to_owned(), ""),
        (_, None) => (
            Verdict::Unchecked,
            "The file cannot be read as a step's artifact".to_owned(),
            "Look for the cause under Problems and warnings. On the command line, run `baton \
             check`.",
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

const REWRITTEN: &str = "The file was rewritten after it was approved";
const DECIDE_AGAIN: &str = "A person needs to decide again under Approvals.";
const REWORD: &str = "Check the condition yourself, or reword it as one of these: exists, \
    complete, all boxes ticked, no failed tests, no blocking findings, approved, not stale.";

fn judge(test: &Test, step: &Step, node: &Node) -> Judged {
    use Verdict::*;
    let says = |verdict, message: &str, next_step| (verdict, message.to_owned(), next_step);
    match test {
        Test::Complete => match step.status.as_ref() {
            None => says(
                Unchecked,
                "The file does not state a status",
                "Ask the agent to add “Status: complete” to the file.",
            ),
            Some(status) if status.is_in_doubt() => says(
                Unchecked,
                "The file's status is unclear",
                "Ask the agent to state the status clearly.",
            ),
            Some(status)
                if status.word != "partial"
                    && status.phase() == baton_formats::status::Phase::Done =>
            {
                says(Passed, "The step is complete", "")
            }
            Some(status) => {
                (Failed, format!("The step's status is {}", status.word), "Finish that step.")
            }
        },
        Test::Ticked => match (step.boxes.done, step.boxes.total) {
            (_, 0) => says(
                Unchecked,
                "The file has no checklist",
                "Ask the agent to write the step's checklist.",
            ),
            (done, total) => (
                if done == total { Passed } else { Failed },
                format!("{done} of {total} boxes are ticked"),
                "Finish the remaining work, and tick its boxes.",
            ),
        },
        Test::NoFailedTests => match step.tests {
            Some(tests) if tests.failed > 0 => (
                Failed,
                format!("{} failed", count(tests.failed as usize, "test")),
                "Fix the failures, and run the tests again.",
            ),
            Some(tests) if tests.passed > 0 && !tests.is_unclear => (
                Passed,
                format!("{} passed, and none failed", count(tests.passed as usize, "test")),
                "",
            ),
            Some(_) => says(
                Unchecked,
                "The file's test counts are zero, or are not all numbers",
                "Run the tests, and fill in the counts.",
            ),
            None => says(
                Unchecked,
                "The file has no table of passed and failed tests",
                "Ask the agent to add a table with the columns Pass and Fail.",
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
                (0, 0) if step.findings.is_some() => {
                    says(Passed, "The review found no blocking problems", "")
                }
                (0, _) => says(
                    Unchecked,
                    "Baton cannot tell how severe the review's problems are",
                    "Ask the agent to list the problems in a table, each as critical, high, medium \
                     or low.",
                ),
                (blocking, _) => (
                    Failed,
                    format!("The review found {}", count(blocking, "blocking problem")),
                    "Fix the problems, and run the review again.",
                ),
            }
        }
        Test::Approved => match step.approval.as_ref().map(|approval| approval.verdict()) {
            None => says(
                Unchecked,
                "The file has no Approval section",
                "Ask the agent to add an Approval section with the box “Ready to proceed”.",
            ),
            Some(None) => says(
                Failed,
                "No one has decided on this step yet",
                "A person needs to decide under Approvals.",
            ),
            Some(Some(false)) => says(
                Failed,
                "The step needs revision",
                "Revise the file, then untick “Needs revision” to ask for approval again.",
            ),
            Some(Some(true)) if node.approval != Some(Approval::Ready) => {
                says(Failed, REWRITTEN, DECIDE_AGAIN)
            }
            Some(Some(true)) => says(Passed, "The step is approved", ""),
        },
        _ if !node.changed_inputs.is_empty() => (
            Failed,
            format!("{} changed after this file was written", node.changed_inputs.join(", ")),
            "Run that step again.",
        ),
        _ if node.state == State::Stale => says(Failed, REWRITTEN, DECIDE_AGAIN),
        _ if !node.missing_inputs.is_empty() => {
            says(Unchecked, "One of the step's inputs is missing", "Correct the file's Input line.")
        }
        _ if step.inputs.is_empty() => {
            says(Unchecked, "The file does not name any input", "Add an Input line to the file.")
        }
        _ => says(Passed, "No input has changed since the file was written", ""),
    }
}
