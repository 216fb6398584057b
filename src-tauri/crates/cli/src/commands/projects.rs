use std::path::{Path, PathBuf};

use baton_core::formats::words::{count, number};
use baton_core::standing::{self, ProjectStanding};
use baton_core::{Environment, Project, Result, sharing, welcome};
use serde_json::json;

use crate::report::{self, Report};

/// Without folders, it lists those that the window does, and those that are shared.
pub fn run(here: &Path, environment: &Environment, folders: Vec<PathBuf>) -> Result<Report> {
    let mut folders = Vec::from_iter(folders.iter().map(|folder| here.join(folder)));
    if folders.is_empty() {
        folders = welcome::recent(environment);
        let shared = sharing::shared_projects(environment)?;
        folders.extend(Vec::from_iter(shared.into_iter().filter(|root| !folders.contains(root))));
    }
    let (entries, rows): (Vec<_>, Vec<_>) = folders
        .iter()
        .map(|folder| {
            let project = Project::open(folder, environment.clone());
            match project.and_then(|project| {
                project.require_state().map(|()| (standing::of(&project), project))
            }) {
                Ok((standing, project)) => {
                    (json!({ "folder": project.root(), "standing": standing }), row(&standing))
                }
                Err(error) => {
                    let cells = [
                        folder.display().to_string(),
                        String::new(),
                        String::new(),
                        String::new(),
                        error.message.clone(),
                    ];
                    (json!({ "folder": folder, "error": error }), cells)
                }
            }
        })
        .unzip();
    let if_empty =
        "No project has been opened in the window or shared. Name the folders to look at.";
    Ok(Report::new(json!({ "projects": entries }), report::table_or(&rows, if_empty)))
}

fn row(standing: &ProjectStanding) -> [String; 5] {
    let ProjectStanding {
        name, goal, pace, done, expected, problem_count, needs_you_count, ..
    } = standing;
    [
        name.clone(),
        format!("{} of {} done", number((*done).into()), number((*expected).into())),
        goal.deadline.map(|day| format!("Due {day}")).unwrap_or_default(),
        pace.as_ref().map_or("", |pace| pace.headline).to_owned(),
        format!(
            "{} waiting for you, {}",
            number((*needs_you_count).into()),
            count(*problem_count as usize, "problem")
        ),
    ]
}
