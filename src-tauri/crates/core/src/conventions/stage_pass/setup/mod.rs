//! Starting a project from a goal.

use std::path::Path;

use baton_formats::date::When;
use baton_formats::handoff::{NextSession, Update};
use baton_formats::id::{Id, Kind};
use baton_formats::markdown::escape;
use baton_formats::{config, plan};
use baton_store::change::{Change, Edit};
use baton_store::git::{self, identity_obstacle};
use baton_store::{Folder, Obstacle};
use serde::Deserialize;
use specta::Type;

use crate::base::environment::Environment;
use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::conventions::stage_pass::assembly;
use crate::conventions::stage_pass::layout::{HANDOFF, POINTER};
use crate::ledger::questions;
use crate::workspace::places::{CONFIG, RAW};
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved, Written};

pub(crate) const STAGE_PLAN_TEMPLATE: (&str, &str) =
    ("stage-plan/_template.md", include_str!("templates/stage-plan.md"));
pub(crate) const ARTIFACT_TEMPLATE: (&str, &str) =
    ("artifacts/_template.md", include_str!("templates/artifact.md"));
pub(crate) const CONVENTIONS: &str = include_str!("templates/conventions.md");
const FIRST_PLAN: &str = "plans/PLAN-v1.md";

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct NewProject {
    pub goal: String,
    pub name: Option<String>,
    pub deadline: Option<String>,
    /// Each is a title, perhaps with its exit criteria after a colon.
    pub stages: Vec<String>,
    pub workspace: Storage,
}

/// Where the raw inputs are kept.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Storage {
    /// In git, with everything else.
    #[default]
    Tracked,
    /// In shared storage outside git.
    External,
    /// On each machine alone.
    Ignored,
}

/// Creates the folder and the repository if need be, then starts the project there.
pub(crate) fn init_at(
    path: &Path,
    environment: Environment,
    open: fn(Folder, Environment) -> Project,
    new: &NewProject,
    mode: Mode,
) -> Result<Written> {
    let files = files(new, &environment)?;
    if mode == Mode::DryRun && !path.exists() {
        return Ok(unsaved(files));
    }
    let is_new = !path.exists();
    let project = open(Folder::create(path)?, environment);
    if project.repo().is_err_and(|obstacle| obstacle == Obstacle::NoRepository) {
        if let Some(obstacle) = identity_obstacle(&project.folder) {
            if is_new {
                // Only an empty folder can be removed so.
                let _ = std::fs::remove_dir(path);
            }
            return Err(obstacle.into());
        }
        match mode {
            Mode::DryRun => return Ok(unsaved(files)),
            Mode::Save => git::init(&project.folder)?,
        }
    }
    init(&project, new, mode)
}

/// Adds the files that are missing, and overwrites none.
pub fn init(project: &Project, new: &NewProject, mode: Mode) -> Result<Written> {
    assembly::write(project, mode, |work| {
        if let Some(first) = work.plans.values().next() {
            return Err(Error::conflict(
                "already-started",
                format!("This project already has a plan: {}.", first.path),
                "To change the goal, draft the next version of the plan.",
            ));
        }
        let mut draft = Draft::from(Change { subject: subject(), ..Change::default() });
        for (mut path, bytes) in files(new, &project.environment)? {
            if path == "AGENTS.md" && project.folder.exists(&path) {
                path = "stage-plan/README.md".to_owned();
            }
            match project.folder.exists(&path) || project.folder.link_target(&path).is_some() {
                true => draft
                    .remarks
                    .push(format!("{path} already exists, so Baton has not changed it.")),
                false => draft.change.edits.push(Edit::new(path, None, Some(bytes))),
            }
        }
        Ok((draft, Some(Id::new(Kind::Plan, 1)), FIRST_PLAN.to_owned()))
    })
}

fn subject() -> String {
    "[PLAN-v1] first version".to_owned()
}

fn unsaved(files: Vec<(String, Vec<u8>)>) -> Written {
    let files = files
        .into_iter()
        .map(|(path, _)| crate::workspace::saving::SavedFile { path, changes: Vec::new() })
        .collect();
    Written {
        id: Some(Id::new(Kind::Plan, 1)),
        path: FIRST_PLAN.to_owned(),
        saved: Saved { subject: subject(), files, dry_run: true, ..Saved::default() },
    }
}

fn files(new: &NewProject, environment: &Environment) -> Result<Vec<(String, Vec<u8>)>> {
    let first = Id::new(Kind::Plan, 1);
    let next = NextSession {
        id: Id::new(Kind::StagePlan, 1),
        planned: Some((Some(Id::new(Kind::Stage, 1)), None)),
    };
    let handoff = baton_formats::handoff::edit(
        None,
        &Update { current_plan: Some(first), next: Some(next), ..Update::default() },
    );
    let (storage, raw_file, raw_text, raw_policy) = match new.workspace {
        Storage::Tracked => ("tracked", ".gitkeep", "", "They are committed with everything else."),
        Storage::External => (
            "external",
            ".gitignore",
            "*\n!.gitignore\n",
            "They are kept in shared storage, not in git. Note here where that is.",
        ),
        Storage::Ignored => (
            "ignored",
            ".gitignore",
            "*\n!.gitignore\n",
            "Git ignores them, so each machine has its own copy.",
        ),
    };
    let files: [(&str, Vec<u8>); 11] = [
        (FIRST_PLAN, first_plan(new, environment)?.into()),
        (POINTER, plan::point_to(None, first).map_err(|fault| Error::unreadable(POINTER, &fault))?),
        (STAGE_PLAN_TEMPLATE.0, STAGE_PLAN_TEMPLATE.1.into()),
        (ARTIFACT_TEMPLATE.0, ARTIFACT_TEMPLATE.1.into()),
        (
            "workspace/README.md",
            format!(
                "# Workspace\n\n`raw/` holds the inputs, which are never edited. {raw_policy}\n"
            )
            .into(),
        ),
        (&format!("{RAW}/{raw_file}"), raw_text.into()),
        (&format!("{}/{}/.gitkeep", questions::FOLDERS[0], questions::FOR_PEOPLE), Vec::new()),
        (&format!("{}/{}/.gitkeep", questions::FOLDERS[0], questions::FOR_AGENTS), Vec::new()),
        (HANDOFF, handoff.map_err(|fault| Error::unreadable(HANDOFF, &fault))?),
        (
            CONFIG,
            format!(
                "{:#}\n",
                serde_json::json!({ "format": config::FORMAT, "workspace": storage })
            )
            .into(),
        ),
        ("AGENTS.md", CONVENTIONS.into()),
    ];
    Ok(files.map(|(path, bytes)| (path.to_owned(), bytes)).into())
}

fn first_plan(new: &NewProject, environment: &Environment) -> Result<String> {
    let (goal, today) = (escape(&required("goal", &new.goal)?), environment.today());
    let name = optional(&new.name).map(|name| format!(" — {}", escape(name))).unwrap_or_default();
    let deadline = optional(&new.deadline).map(|text| {
        let day = When::find(text, Some(today)).and_then(|when| when.day());
        day.ok_or_else(|| {
            Error::failed(
                "bad-date",
                format!("The deadline “{text}” is not a clear date."),
                "Write it like 30 June 2027, or 2027-06-30.",
            )
        })
    });
    let constraints =
        deadline.transpose()?.map(|day| format!("\n- Deadline: {day}\n")).unwrap_or_default();
    let mut stages: Vec<_> =
        new.stages.iter().map(|stage| stage.trim()).filter(|stage| !stage.is_empty()).collect();
    if stages.is_empty() {
        stages.push("Reach the goal: The project goal is met.");
    }
    let stages = stages.iter().zip(1..).map(|(stage, number)| {
        let (title, criteria) =
            stage.split_once(": ").map_or((*stage, String::new()), |(title, criteria)| {
                (title, format!("\n**Exit criteria:** {}\n", escape(criteria)))
            });
        format!("\n### {} — {}\n{criteria}", Id::new(Kind::Stage, number), escape(title))
    });
    Ok(format!(
        "# PLAN-v1{name}\n\n**Version:** 1\n**Frozen-at:** {today}\n\n## Project goal\n\n{goal}\n\n## Constraints\n{constraints}\n## Stages\n{}\n## Risks\n",
        stages.collect::<String>()
    ))
}

/// The project's own template, or else Baton's.
pub(crate) fn template(project: &Project, (path, built_in): (&str, &str)) -> Result<Vec<u8>> {
    Ok(project.read_if_present(path)?.unwrap_or_else(|| built_in.into()))
}
