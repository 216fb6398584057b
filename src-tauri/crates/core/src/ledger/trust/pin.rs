//! The first approver that this user trusts for a project. It is kept in the user's settings
//! folder, out of reach of whatever writes project files.

use baton_formats::text::Text;
use baton_formats::version::digest;
use serde::{Deserialize, Serialize};

use super::Person;
use crate::base::error::Result;
use crate::workspace::project::Project;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Pin {
    /// The ID of the first approver's record.
    pub first: String,
    /// All such records that existed then. Any further one is a change.
    pub seen: Vec<String>,
    /// By a person, rather than on first sight.
    pub is_confirmed: bool,
}

impl Pin {
    /// Pins a sole first approver on first sight. Of several, a person has to choose.
    pub(crate) fn of(project: &Project, firsts: &[Person]) -> Option<Self> {
        match (project.environment.folders.read(&file_name(project)), firsts) {
            (Ok(None), [only]) => {
                let pin = Self {
                    first: only.id.clone(),
                    seen: vec![only.id.clone()],
                    is_confirmed: false,
                };
                // Without a settings folder every sight is the first.
                let _ = pin.save(project);
                Some(pin)
            }
            (Ok(None), _) => None,
            // A damaged pin fits nobody, so that a person has to look.
            (stored, _) => {
                let text = Text::preview(&stored.ok().flatten().unwrap_or_default());
                Some(serde_json::from_str(&text).unwrap_or_default())
            }
        }
    }

    pub fn confirm(project: &Project, first: &str, firsts: &[Person]) -> Result<()> {
        let seen = firsts.iter().map(|other| other.id.clone()).chain([first.to_owned()]).collect();
        Self { first: first.to_owned(), seen, is_confirmed: true }.save(project)?;
        project.refresh_git();
        Ok(())
    }

    fn save(&self, project: &Project) -> Result<()> {
        let mut json = serde_json::json!(self);
        json["location"] = location(project).into();
        Ok(project
            .environment
            .folders
            .write(&file_name(project), format!("{json:#}\n").as_bytes())?)
    }
}

fn file_name(project: &Project) -> String {
    format!("trust/{}.json", digest(location(project).as_bytes()))
}

fn location(project: &Project) -> String {
    project.repo().map_or_else(|_| project.root().display().to_string(), |repo| repo.location())
}
