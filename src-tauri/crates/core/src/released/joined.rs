//! Operations in which one convention needs another, or needs the registry.

use std::path::Path;

use baton_formats::json::Object;
use baton_formats::sprint::NewSprint;
use baton_store::change::Edit;

use crate::base::environment::Environment;
use crate::base::error::Result;
use crate::conventions::memory::layout::{MEMORY, SOUL};
use crate::conventions::messages;
use crate::conventions::sprints::{self, Handing, SprintSaved};
use crate::conventions::stage_pass::setup::{self, NewProject};
use crate::registry;
use crate::workspace::places::TOOLS;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Written};

/// What to tell someone whose folder holds none of it. `items::conventions` has the whole list.
pub const LOOKED_FOR: [(&str, &str); 8] = [
    ("plans/PLAN-v1.md", "The agreed versions of the plan"),
    ("stage-plan/SP-001-….md", "One stage-plan for each handoff"),
    ("artifacts/SP-001/", "What each stage-plan produced"),
    ("workspace/blockers/", "Questions for people and notes for agents"),
    (".planning/HANDOFF.json", "Where the last agent stopped"),
    (".ailang/state/", "AILANG's sprints and messages"),
    ("artifacts/plan.md, …", "What each step of a workflow wrote"),
    (
        "MEMORY.md, DECISION_LOG.md, current-task.json",
        "What an agent remembers from one run to the next",
    ),
];

/// The files of a session's load that are treated apart, which `memory::Load` only gives by path.
pub const MEMORY_FILES: [(&str, &str); 3] =
    [("curated", MEMORY), ("values", SOUL), ("tools", TOOLS)];

/// Creates the folder and the repository if need be, then starts the project there.
pub fn init_at(
    path: &Path,
    environment: Environment,
    new: &NewProject,
    mode: Mode,
) -> Result<Written> {
    setup::init_at(path, environment, registry::open_folder, new, mode)
}

/// Without an ID, it is named after its title.
pub fn create_sprint(
    project: &Project,
    new: &NewSprint,
    handing: Option<&Handing>,
    mode: Mode,
) -> Result<SprintSaved> {
    handed(project, handing, || sprints::create(project, new, handing, post, mode))
}

pub fn hand_sprint(
    project: &Project,
    target: &str,
    handing: &Handing,
    mode: Mode,
) -> Result<SprintSaved> {
    handed(project, Some(handing), || sprints::hand(project, target, handing, post, mode))
}

/// The name is looked up before the message makes it known.
fn handed(
    project: &Project,
    handing: Option<&Handing>,
    save: impl FnOnce() -> Result<SprintSaved>,
) -> Result<SprintSaved> {
    let doubt = handing.and_then(|handing| messages::doubt_about(project, &handing.to));
    let mut sprint = save()?;
    sprint.saved.remarks.extend(doubt);
    Ok(sprint)
}

fn post(project: &Project, from: &str, to: &str, payload: Object) -> Result<(String, Edit)> {
    messages::letter_file(project, from, to, payload, None)
}
