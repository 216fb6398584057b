//! The plan's frozen versions, and the difference between any two.

mod bump;

use baton_formats::diff::{PlanDiff, diff_plans};
use baton_formats::id::{Id, Kind};
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

pub use bump::{Draft, Source, bump, check_draft, draft, form, preview, with_form};
pub(crate) use bump::{frozen_content, point_to};

use crate::base::error::{Error, Result};
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::work::Work;
use crate::workspace::file::File;
use crate::workspace::links;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Version {
    pub id: Id,
    pub path: String,
    pub goal: Option<String>,
    #[specta(type = Option<String>)]
    pub frozen_at: Option<Date>,
    /// What its author says has changed since the version before.
    pub declared: Option<String>,
    pub is_current: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Comparison {
    pub from: Id,
    pub to: Id,
    /// The versions that lead from the older of the two to the newer.
    pub steps: Vec<Version>,
    #[serde(flatten)]
    pub diff: PlanDiff,
}

/// The oldest first.
pub fn list(project: &Project) -> Vec<Version> {
    let work = work_of(project);
    work.plans.iter().filter_map(|(id, file)| version(&work, *id, file)).collect()
}

/// `to` is the current version unless given, and `from` the one before `to`.
pub fn compare(project: &Project, from: Option<&str>, to: Option<&str>) -> Result<Comparison> {
    let work = work_of(project);
    let named = |name: &str| {
        Id::typed(Kind::Plan, name)
            .filter(|id| work.plans.contains_key(id))
            .ok_or_else(|| not_found(&work, name))
    };
    let to = to.map_or_else(
        || work.current_plan().map(|(id, _)| id).ok_or_else(|| not_found(&work, "plan")),
        named,
    )?;
    let before = || work.plans.range(..to).next_back().map(|(id, _)| *id);
    let first_version = || {
        Error::failed(
            "one-version",
            format!("{to} is the first version, so there is nothing to compare it with."),
            "A comparison needs two versions in plans/.",
        )
    };
    let from = from.map_or_else(|| before().ok_or_else(first_version), named)?;
    let between = work.plans.range(from.min(to)..=from.max(to)).skip(1);
    let steps: Vec<_> = between.filter_map(|(id, file)| version(&work, *id, file)).collect();
    let declared: Vec<_> = steps.iter().filter_map(|step| step.declared.as_deref()).collect();
    let read = |id: Id| {
        crate::base::input::readable(&work.plans[&id].path, &project.read(&work.plans[&id].path)?)
    };
    let mut diff = diff_plans(&read(from)?, &read(to)?, &declared.join("\n"));
    for part in &mut diff.parts {
        links::resolve_links(project, &work.plans[&to].path, &mut part.blocks);
    }
    Ok(Comparison { from, to, steps, diff })
}

fn version(work: &Work, id: Id, file: &File) -> Option<Version> {
    let plan = file.plan()?;
    Some(Version {
        id,
        path: file.path.clone(),
        goal: plan.goal.clone(),
        frozen_at: plan.frozen_on(),
        declared: plan.declared.clone(),
        is_current: work.current_plan().is_some_and(|(current, _)| current == id),
    })
}

fn not_found(work: &Work, name: &str) -> Error {
    let hint = match work.plans.keys().map(Id::to_string).collect::<Vec<_>>() {
        versions if versions.is_empty() => {
            "The first version belongs in plans/PLAN-v1.md.".to_owned()
        }
        versions => format!("The project's plans are: {}.", versions.join(", ")),
    };
    Error::failed("not-found", format!("This project has no {name}."), hint)
}
