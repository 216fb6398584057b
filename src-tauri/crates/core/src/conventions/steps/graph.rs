//! The steps, joined by their `Input` headers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use baton_formats::date::Time;
use baton_formats::status::Phase;
use baton_formats::step::{Severity, Step, Tally, Tests};
use serde::Serialize;
use specta::Type;

use super::layout;
use super::rewritten::Rewritten;
use super::staleness::Ages;
use crate::base::finding::{Finding, Rule};
use crate::base::paths;
use crate::workspace::file::File;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Default, Serialize, Type)]
#[serde(rename = "StepNode")]
pub struct Node {
    pub path: String,
    pub title: String,
    pub state: State,
    /// The status as written, with its note.
    pub status: Option<String>,
    pub generated: Option<Time>,
    pub command: Option<String>,
    pub inputs: Vec<String>,
    /// The inputs that have changed since it was written.
    pub changed_inputs: Vec<String>,
    pub missing_inputs: Vec<String>,
    /// Its inputs lead back to itself.
    pub is_in_cycle: bool,
    pub boxes: Tally,
    pub tests: Option<Tests>,
    pub findings: Vec<(Severity, u32)>,
    /// How many of those are critical or high.
    pub blocking_findings: u32,
    pub approval: Option<Approval>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Type)]
#[serde(rename = "StepState", rename_all = "kebab-case")]
pub enum State {
    Complete,
    Partial,
    Blocked,
    Stale,
    #[default]
    Unknown,
    /// An input that does not exist.
    Missing,
    /// An input that is no step, such as a source file.
    Source,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename = "StepApproval", rename_all = "kebab-case")]
pub enum Approval {
    Undecided,
    Ready,
    NeedsRevision,
}

/// Every step after its inputs, as far as there is no cycle.
pub fn workflow(project: &Project) -> Arc<Vec<Node>> {
    let snapshot = project.snapshot();
    let build = || {
        let mut nodes: BTreeMap<_, _> = layout::steps(&snapshot)
            .map(|(file, step)| (file.path.clone(), Node::of(project, file, step)))
            .collect();
        let inputs: BTreeSet<_> = nodes.values().flat_map(|node| node.inputs.clone()).collect();
        let ages = std::cell::LazyCell::new(|| Ages::of(project, &snapshot, &inputs));
        let rewritten = Rewritten::of(project);
        for node in nodes.values_mut() {
            let present = node.inputs.iter().filter(|input| !node.missing_inputs.contains(input));
            node.changed_inputs =
                present.filter(|input| ages.is_newer(input, &node.path)).cloned().collect();
            let is_rewritten = rewritten.contains(&node.path);
            if is_rewritten {
                node.approval = Some(Approval::Undecided);
            }
            if (is_rewritten || !node.changed_inputs.is_empty()) && node.state != State::Blocked {
                node.state = State::Stale;
            }
        }
        for path in inputs {
            let state = if project.folder.exists(&path) { State::Source } else { State::Missing };
            let title = paths::file_name(&path).to_owned();
            nodes.entry(path.clone()).or_insert(Node { path, title, state, ..Node::default() });
        }
        in_order(nodes)
    };
    snapshot.derived.get_or(build)
}

pub(crate) fn findings(project: &Project) -> Vec<Finding> {
    let (snapshot, mut findings) = (project.snapshot(), Vec::new());
    for node in workflow(project).iter() {
        let line = snapshot
            .file(&node.path)
            .and_then(|file| Some(file.reading::<Step>()?.inputs.first()?.line))
            .unwrap_or(1);
        findings.extend(node.missing_inputs.iter().map(|input| {
            let message = format!("This step's input {input} does not exist");
            Rule::StepInputMissing.at(
                &node.path,
                line,
                message,
                "Correct the path, or run the step that writes it.",
            )
        }));
        findings.extend(node.is_in_cycle.then(|| {
            Rule::StepCycle.at(
                &node.path,
                line,
                "This step depends on itself through its inputs",
                "Name only earlier artifacts as inputs.",
            )
        }));
    }
    findings
}

/// As an agent wrote it: from the root, from beside `from`, or from `artifacts/`.
pub(super) fn resolve(project: &Project, from: &str, written: &str) -> String {
    let tries =
        [paths::parent(from), layout::ARTIFACTS, ""].map(|base| baton_store::join(base, written));
    let is_step_name = paths::is_markdown(written) && !written.contains('/');
    let fallback = tries[if is_step_name { 1 } else { 2 }].clone().unwrap_or(written.to_owned());
    tries
        .into_iter()
        .flatten()
        .find(|path| path != from && project.folder.exists(path))
        .unwrap_or(fallback)
}

impl Node {
    fn of(project: &Project, file: &File, step: &Step) -> Self {
        let mut inputs = Vec::new();
        for written in step.inputs.iter().map(|input| input.value.as_str()) {
            // Of a pattern, the folder is what can be followed.
            let written =
                written.split_once('*').map_or(written, |(start, _)| paths::parent(start));
            let path = resolve(project, &file.path, written);
            // Words such as "Node.js" look like a file's name too.
            let is_meant = project.folder.exists(&path)
                || written.contains('/')
                || paths::is_markdown(written);
            let holds_itself = file.path.starts_with(&format!("{path}/"));
            inputs.extend(
                (is_meant && !written.is_empty() && !holds_itself && !inputs.contains(&path))
                    .then_some(path),
            );
        }
        let status = step.status.as_ref().filter(|_| file.fault().is_none());
        Self {
            path: file.path.clone(),
            title: file.title(),
            state: match status.map(|status| (status.word.as_str(), status.phase())) {
                Some(("blocked", _)) => State::Blocked,
                Some(("partial", _) | (_, Phase::Open)) => State::Partial,
                Some((_, Phase::Done)) => State::Complete,
                _ => State::Unknown,
            },
            status: status
                .map(|status| format!("{} {}", status.word, status.note).trim_end().to_owned()),
            generated: step.generated,
            command: step.command.clone(),
            missing_inputs: inputs
                .iter()
                .filter(|path| !project.folder.exists(path))
                .cloned()
                .collect(),
            boxes: step.boxes,
            tests: step.tests,
            findings: step.findings.clone().unwrap_or_default(),
            blocking_findings: (step.findings.iter().flatten())
                .filter_map(|(severity, many)| severity.is_blocking().then_some(many))
                .sum(),
            approval: step.approval.as_ref().map(|approval| match approval.verdict() {
                Some(true) => Approval::Ready,
                Some(false) => Approval::NeedsRevision,
                None => Approval::Undecided,
            }),
            inputs,
            ..Self::default()
        }
    }
}

fn in_order(mut nodes: BTreeMap<String, Node>) -> Vec<Node> {
    let mut ordered = Vec::new();
    loop {
        let is_free = |node: &&Node| !node.inputs.iter().any(|input| nodes.contains_key(input));
        let free: Vec<_> = nodes.values().filter(is_free).map(|node| node.path.clone()).collect();
        if free.is_empty() {
            break;
        }
        ordered.extend(free.iter().filter_map(|path| nodes.remove(path)));
    }
    // What is left is in a cycle, or comes after one.
    let leads_back = |start: &Node| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(node) = open.pop() {
            open.extend(
                node.inputs
                    .iter()
                    .filter(|input| seen.insert(*input))
                    .filter_map(|input| nodes.get(input)),
            );
        }
        seen.contains(&start.path)
    };
    ordered
        .extend(nodes.values().map(|node| Node { is_in_cycle: leads_back(node), ..node.clone() }));
    ordered
}
