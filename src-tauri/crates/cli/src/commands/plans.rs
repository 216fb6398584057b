use std::path::{Path, PathBuf};

use baton_core::plans::{self, Source};
use baton_core::{Project, Result, reviews};
use clap::Subcommand;
use serde_json::json;

use crate::options::Write;
use crate::report::{self, Report, table, word};

#[derive(Subcommand)]
pub enum Command {
    /// List the versions with their goals
    List,
    /// Compare two versions, by stage and by word
    Diff {
        /// The older version, such as v1 [default: the version before B]
        #[arg(value_name = "A")]
        from: Option<String>,
        /// The newer version [default: the current version]
        #[arg(value_name = "B")]
        to: Option<String>,
    },
    /// Publish the next version as the agreed plan, and commit it with its diff
    #[command(group = clap::ArgGroup::new("source").required(true).args(["file", "from_edit"]))]
    Bump {
        /// The new version's whole text
        #[arg(long)]
        file: Option<PathBuf>,
        /// An agreed plan that was edited in place; the edit becomes the new version, and the
        /// original is restored
        #[arg(long, value_name = "PATH")]
        from_edit: Option<String>,
        /// What changed, and why
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        summary: String,
        #[command(flatten)]
        write: Write,
    },
    /// Record that a stage's exit criteria, or the goal, are met
    Met {
        /// A stage such as S-02, or "goal"
        target: String,
        /// Record that they are not met after all
        #[arg(long)]
        not: bool,
        /// How you know
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        #[command(flatten)]
        write: Write,
    },
}

pub fn run(project: &Project, here: &Path, command: Command) -> Result<Report> {
    match command {
        Command::List => Ok(list(project)),
        Command::Diff { from, to } => diff(project, from.as_deref(), to.as_deref()),
        Command::Bump { file, from_edit, summary, write } => {
            let source = match from_edit {
                Some(path) => Source::Edit { path: project.own_path(here, &path) },
                None => Source::File(here.join(file.unwrap_or_default())),
            };
            plans::bump(project, &source, &summary, write.mode()).map(report::written)
        }
        Command::Met { target, not, note, write } => {
            reviews::mark(project, &target, !not, &note, write.mode()).map(report::written)
        }
    }
}

fn list(project: &Project) -> Report {
    let versions = plans::list(project);
    let rows = versions.iter().map(|version| {
        let current = if version.is_current { "current" } else { "" };
        [
            version.id.to_string(),
            word(version.frozen_at),
            current.to_owned(),
            version.goal.clone().unwrap_or_default(),
        ]
    });
    let lines = report::table_or(&rows.collect::<Vec<_>>(), "There is no plan yet.");
    Report::new(json!({ "plans": versions }), lines)
}

fn diff(project: &Project, from: Option<&str>, to: Option<&str>) -> Result<Report> {
    let plans::Comparison { from, to, diff, .. } = plans::compare(project, from, to)?;
    let summary = diff.summary.iter().map(|point| {
        [
            format!("  {}", word(point.change)),
            format!("{}{}", point.label, if point.is_undeclared { " (not declared)" } else { "" }),
        ]
    });
    let mut lines = vec![format!(
        "{from} → {to}{}",
        if diff.summary.is_empty() { ": the plan has not changed" } else { "" }
    )];
    lines.extend(table(&summary.collect::<Vec<_>>()));
    let words = diff.marked_text();
    lines.extend((!words.is_empty()).then(|| format!("\n{words}")));
    let summary: Vec<_> = diff.summary.iter().map(|point| json!({ "label": point.label, "change": point.change, "declared": !point.is_undeclared })).collect();
    let json = json!({ "from": from, "to": to, "goal_changed": diff.goal_changed, "stages": diff.stages, "summary": summary, "text": words });
    Ok(Report::new(json, lines))
}
