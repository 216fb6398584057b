use std::path::{Path, PathBuf};

use baton_core::setup::{self, NewProject, Storage};
use baton_core::{Environment, Mode, Result};
use clap::Args;

use crate::options::Write;
use crate::report::{self, Report};

#[derive(Args)]
pub struct Arguments {
    /// The project's folder
    dir: PathBuf,
    /// What the project should achieve, with a number or a date
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    goal: String,
    /// The project's name
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    name: Option<String>,
    /// The deadline, such as 2027-06-30
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    deadline: Option<String>,
    /// A stage, as "Title" or "Title: exit criteria"; may be repeated
    #[arg(long = "stage", value_name = "TEXT")]
    stages: Vec<String>,
    /// Where the raw inputs are kept: in git, in shared storage, or separately on each computer
    #[arg(long, value_parser = ["tracked", "external", "ignored"], default_value = "tracked")]
    workspace: String,
    #[command(flatten)]
    write: Write,
}

pub fn run(here: &Path, environment: Environment, arguments: Arguments) -> Result<Report> {
    let Arguments { dir, goal, name, deadline, stages, workspace, write } = arguments;
    let workspace = match workspace.as_str() {
        "external" => Storage::External,
        "ignored" => Storage::Ignored,
        _ => Storage::Tracked,
    };
    setup::init_at(
        &here.join(dir),
        environment,
        &NewProject { goal, name, deadline, stages, workspace },
        write.mode(),
    )
    .map(report::written)
}

/// Prints every line that it adds, also when it is no dry run.
pub fn sample(folder: &Path, environment: &Environment, mode: Mode) -> Result<Report> {
    let path = baton_core::sample::create(folder, environment, mode)?.display().to_string();
    let line = match mode {
        Mode::DryRun => format!("Would write the sample project into {path}"),
        Mode::Save => format!(
            "Wrote the sample project into {path}\nOpen that folder in the window, or run `baton status` in it."
        ),
    };
    Ok(Report::new(
        serde_json::json!({ "path": path, "dry_run": mode == Mode::DryRun }),
        vec![line],
    ))
}
