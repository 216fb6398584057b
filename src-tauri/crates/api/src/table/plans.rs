//! The plan's versions, and the steps and gates of a workflow.

use baton_core::Mode::Save;

use baton_core::formats::diff::PlanDiff;
use baton_core::formats::plan_form::PlanForm;
use baton_core::plans::{self, Comparison, Draft, Source, Version};
use baton_core::steps::{self, Gate, Node};
use baton_core::{Project, Written, documents};
use serde::Serialize;
use specta::Type;

use crate::operation::rows;

rows! {
    Read[Project] plans() -> Vec<Version>, for Reviewer = |project| plans::list(project);
    Read[Project] compare_plans(from: String, to: String) -> Comparison, for Reviewer =
        |project| plans::compare(project, Some(&from), Some(&to));
    Read[Project] plan_draft() -> Draft, for Reviewer = |project| plans::draft(project);
    Read[Project] preview_plan(text: String, summary: String) -> PlanDiff, for Reviewer =
        |project| plans::preview(project, &text, &summary);
    Read[] plan_form(text: String) -> PlanForm, for Reviewer = | | plans::form(&text);
    /// The draft's text, with what the form changes in it.
    Read[] apply_plan_form(text: String, form: PlanForm) -> String, for Reviewer = | | plans::with_form(&text, &form);
    Read[Project] check_plan_draft(text: String) -> (), for Reviewer = |project| plans::check_draft(project, &text);
    Write freeze_plan(source: Source, summary: String) -> Written, for Lead =
        |project| plans::bump(project, &source, &summary, Save);

    Read[Project] workflow() -> Vec<WorkflowNode>, for Reviewer = |project| workflow(project);
    Read[Project] gates() -> Vec<Gate>, for Reviewer = |project| steps::gates(project);
    Write tick(path: String, line: u32, is_ticked: bool, seen: String) -> Written, for Lead =
        |project| steps::tick(project, &path, line, is_ticked, Some(&seen), Save);
    Write decide_step(path: String, is_ready: bool, note: Option<String>, seen: String) -> Written, for Reviewer =
        |project| steps::decide(project, &path, is_ready, &note, Some(&seen), Save);
}

#[derive(Serialize, Type)]
struct WorkflowNode {
    #[serde(flatten)]
    node: Node,
    /// An input may also be a folder, or be missing.
    is_file: bool,
}

fn workflow(project: &Project) -> Vec<WorkflowNode> {
    let is_file = |path: &str| documents::location(project, path).is_ok_and(|at| at.is_file());
    let node = |node: &Node| WorkflowNode { is_file: is_file(&node.path), node: node.clone() };
    steps::workflow(project).iter().map(node).collect()
}
