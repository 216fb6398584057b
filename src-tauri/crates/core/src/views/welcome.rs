//! The projects that a person has opened before.

use std::path::{Path, PathBuf};

use baton_store::user::Settings;
use serde::Serialize;
use specta::Type;

use crate::base::environment::Environment;
use crate::base::error::Result;
use crate::views::overview;
use crate::workspace::project::Project;

const REMEMBERED: usize = 30;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Glance {
    pub name: String,
    pub goal: Option<String>,
    pub needs_you_count: u32,
}

/// Those that are still there, the latest first.
pub fn recent(environment: &Environment) -> Vec<PathBuf> {
    Settings::load(&environment.folders)
        .recent_projects
        .into_iter()
        .filter(|path| path.is_dir())
        .collect()
}

pub fn glance(environment: &Environment, path: &Path) -> Result<Glance> {
    let project = Project::open(path, environment.clone())?;
    project.require_state()?;
    let overview = overview::project_overview(&project);
    Ok(Glance {
        name: overview::project_summary(&project).name,
        goal: overview.goal.text,
        needs_you_count: overview.needs_you_count,
    })
}

pub fn remember(project: &Project) -> Result<()> {
    Ok(Settings::update(&project.environment.folders, |settings| {
        settings.recent_projects.retain(|path| path != project.root());
        settings.recent_projects.insert(0, project.root().to_owned());
        settings.recent_projects.truncate(REMEMBERED);
    })?)
}

pub fn forget(environment: &Environment, path: &Path) -> Result<()> {
    Ok(Settings::update(&environment.folders, |settings| {
        settings.recent_projects.retain(|recent| recent != path)
    })?)
}
