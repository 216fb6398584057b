//! Where a workflow keeps its steps and gates.

use baton_formats::gate::Condition;
use baton_formats::id::{Id, Kind};
use baton_formats::step::Step;
use serde::{Deserialize, Serialize};

use crate::base::paths;
use crate::workspace::file::{Facts, File};
use crate::workspace::snapshot::Files;

pub(super) const ARTIFACTS: &str = "artifacts";
pub(crate) const SKILLS: &str = ".claude/skills";

/// The conditions of a skill that declares a gate.
#[derive(Serialize, Deserialize)]
pub(super) struct Skill(pub Vec<Condition>);

impl Facts for Skill {
    const NAME: &'static str = "skill";
}

impl Facts for Step {
    const NAME: &'static str = "step";
}

pub(super) fn steps(files: &Files) -> impl Iterator<Item = (&File, &Step)> {
    files.with()
}

/// A Markdown artifact in no stage-plan's folder, unless it is what all steps share.
pub(super) fn is_step(path: &str) -> bool {
    let Some(inside) = path.strip_prefix("artifacts/") else { return false };
    let is_in_pass = inside
        .split_once('/')
        .is_some_and(|(folder, _)| Id::leading(Kind::StagePlan, folder).is_some());
    !is_in_pass
        && paths::is_markdown(path)
        && !paths::is_template(path)
        && !paths::stem(path).eq_ignore_ascii_case("readme")
        && !["context.md", "constraints.md"].contains(&inside)
}

pub(super) fn is_skill(path: &str) -> bool {
    paths::file_name(path) == "SKILL.md" && paths::parent(paths::parent(path)) == SKILLS
}
