//! One project among all of a person's: where it stands, and what in it needs them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use baton_formats::version::digest;
use baton_formats::words::slug;
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use crate::base::cache::locked;
use crate::model::column::Column;
use crate::model::goal::Goal;
use crate::model::pace::Pace;
use crate::views::needs::ProjectNeed;
use crate::views::{check, overview, queue};
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ProjectStanding {
    pub name: String,
    pub goal: Goal,
    #[specta(type = String)]
    pub today: Date,
    pub days_left: Option<i32>,
    pub pace: Option<Pace>,
    pub done: u32,
    pub expected: u32,
    pub problem_count: u32,
    pub warning_count: u32,
    pub needs_you: Vec<ProjectNeed>,
    /// Including those that are not listed.
    pub needs_you_count: u32,
}

/// A change in one project has every project asked again, so each keeps its answers for each reader.
#[derive(Default)]
struct Known(Mutex<HashMap<PersonAndDay, Arc<ProjectStanding>>>);

type PersonAndDay = (Option<String>, Date);

pub fn of(project: &Project) -> Arc<ProjectStanding> {
    let (known, today) = (project.snapshot().derived.get::<Known>(), project.environment.today());
    let mut known = locked(&known.0);
    let own = known.entry((project.named_actor(), today));
    Arc::clone(own.or_insert_with(|| Arc::new(worked_out(project, today))))
}

pub fn name_of(project: &Project) -> String {
    overview::name_of(project)
}

/// Names a project in a web address, and does not give its path away.
pub fn id_of(root: &Path) -> String {
    let name = root.file_name().unwrap_or_default().to_string_lossy();
    let name = slug(&name.replace(|letter: char| !letter.is_ascii(), " "), "project");
    // Windows takes either slash.
    let plain = PathBuf::from_iter(root.components());
    format!("{name}-{:.6}", digest(plain.as_os_str().as_encoded_bytes()))
}

fn worked_out(project: &Project, today: Date) -> ProjectStanding {
    let findings = check::all(project).findings;
    let problem_count = findings.iter().filter(|finding| finding.is_error()).count() as u32;
    let overview = overview::assemble(project, findings, queue::queue(project).unwrap_or_default());
    ProjectStanding {
        name: name_of(project),
        goal: overview.goal,
        today,
        days_left: overview.days_left,
        pace: overview.pace,
        done: overview.counts.get(&Column::Done).copied().unwrap_or(0),
        expected: overview.progress.expected,
        problem_count,
        warning_count: overview.warning_count,
        needs_you: overview.needs_you,
        needs_you_count: overview.needs_you_count,
    }
}
