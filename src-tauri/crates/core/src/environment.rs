//! What an operation takes from outside the project: the user's folders, their name and the clock.

use std::path::PathBuf;

use baton_store::user::{Folders, Settings};
use jiff::ZonedDateTime;
use jiff::civil::Date;

use crate::{Project, Result};

#[derive(Debug, Clone, Default)]
pub struct Environment {
    pub folders: Folders,
    /// Who acts, where that is not simply git's user.
    pub actor: Option<String>,
    /// Stands in for today's date.
    pub today: Option<Date>,
}

impl Environment {
    pub fn of_this_process() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        Self {
            folders: Folders::from_environment(),
            actor: variable("BATON_ACTOR"),
            today: variable("BATON_TODAY").and_then(|date| date.parse().ok()),
        }
    }

    pub fn today(&self) -> Date {
        self.today.unwrap_or_else(|| ZonedDateTime::now().date())
    }

    /// The project that was open last, if it is still there.
    pub fn last_project(&self) -> Option<PathBuf> {
        Settings::load(&self.folders)
            .recent_projects
            .into_iter()
            .next()
            .filter(|path| path.is_dir())
    }

    pub fn remember(&self, project: &Project) -> Result<()> {
        const REMEMBERED: usize = 10;
        Ok(Settings::update(&self.folders, |settings| {
            settings.recent_projects.retain(|path| path != project.root());
            settings.recent_projects.insert(0, project.root().to_owned());
            settings.recent_projects.truncate(REMEMBERED);
        })?)
    }
}
