//! A workflow whose steps each read earlier artifacts and write their own.

mod convention;
mod deciding;
mod gates;
mod graph;
mod layout;
mod rewritten;
mod staleness;
mod summary;

use baton_formats::markdown::Block;
use baton_formats::step::{Step, version_of};
use serde::Serialize;
use specta::Type;

pub(crate) use convention::Steps;
pub use deciding::{decide, tick};
pub use gates::{Gate, Verdict, gate, gates};
pub use graph::{Approval, Node, State, workflow};

use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::workspace::file::File;
use crate::workspace::links;
use crate::workspace::project::Project;
use crate::workspace::snapshot::Snapshot;

/// What a step's page leads with.
#[derive(Debug, Clone, Serialize, Type)]
pub struct StepView {
    #[serde(flatten)]
    pub node: Node,
    pub blocked_on: Vec<Block>,
    pub recovery: Vec<Block>,
    /// The lines of the Approval section's boxes, which only a decision ticks.
    pub approval_lines: Vec<u32>,
    /// The paths of all its versions in order, if there are several.
    pub versions: Vec<String>,
    /// Names its content, for a tick or a decision on what was seen.
    pub version: String,
}

pub(crate) fn view(project: &Project, path: &str) -> Option<StepView> {
    let snapshot = project.snapshot();
    let file = snapshot.file(path)?;
    let step = file.reading::<Step>()?;
    let node = workflow(project).iter().find(|node| node.path == path)?.clone();
    let document = project.document(path);
    let under = |keys: &[&str]| {
        let section = document.section(keys).filter(|_| node.state == State::Blocked);
        let mut blocks =
            section.map_or(Vec::new(), |section| document.blocks_in(&section.body).to_vec());
        links::resolve_links(project, path, &mut blocks);
        blocks
    };
    let boxes =
        step.approval.iter().flat_map(|approval| [Some(&approval.ready), approval.revise.as_ref()]);
    Some(StepView {
        blocked_on: under(&["blockedon", "blockedby"]),
        recovery: under(&["recovery"]),
        approval_lines: boxes.flatten().map(|one| one.line).collect(),
        versions: Some(versions(&snapshot, path)).filter(|all| all.len() > 1).unwrap_or_default(),
        version: file.entry.version.0.clone(),
        node,
    })
}

pub(crate) fn is_used(snapshot: &Snapshot) -> bool {
    let declares_gate = |file: &File| file.reading::<layout::Skill>().is_some();
    layout::steps(snapshot).next().is_some()
        || !snapshot.config.gates.is_empty()
        || snapshot.below(layout::SKILLS).iter().any(declares_gate)
}

/// Those with an Approval section on whose present text nobody has decided, unless a later version has
/// replaced them.
fn undecided<'a>(
    project: &Project,
    snapshot: &'a Snapshot,
) -> impl Iterator<Item = (&'a File, &'a Step)> {
    let rewritten = rewritten::Rewritten::of(project);
    layout::steps(snapshot).filter(move |(file, step)| {
        let is_open = step.approval.as_ref().is_some_and(|approval| approval.verdict().is_none());
        (is_open || rewritten.contains(&file.path))
            && file.fault().is_none()
            && versions(snapshot, &file.path).last() == Some(&file.path)
    })
}

/// `target` is a path from the root or from `artifacts/`, with or without `.md`.
fn path_of(project: &Project, target: &str) -> Result<String> {
    let snapshot = project.snapshot();
    let tries = [target.to_owned(), format!("{}/{target}", layout::ARTIFACTS)]
        .into_iter()
        .flat_map(|path| [format!("{path}.md"), path]);
    let found = tries
        .into_iter()
        .find(|path| snapshot.file(path).is_some_and(|file| file.reading::<Step>().is_some()));
    found.ok_or_else(|| {
        Error::failed(
            "not-found",
            format!("There is no step {target}."),
            "Look for the step under Artifacts. On the command line, use `baton step list`.",
        )
    })
}

fn versions(snapshot: &Snapshot, path: &str) -> Vec<String> {
    let name = |path| (paths::parent(path), version_of(paths::stem(path)).0);
    let mut all: Vec<_> = layout::steps(snapshot)
        .map(|(file, _)| file.path.as_str())
        .filter(|other| name(other) == name(path))
        .collect();
    all.sort_by_key(|other| version_of(paths::stem(other)).1);
    all.into_iter().map(str::to_owned).collect()
}
