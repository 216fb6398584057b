use baton_core::commit_prefix::{commit_prefix, set_commit_prefix};
use baton_core::sync::{self, Coordination};
use baton_core::{Error, Project, Result, Saved};
use clap::{Subcommand, ValueEnum};
use serde_json::json;

use crate::options::Write;
use crate::report::{self, Report, word};

#[derive(Subcommand)]
pub enum Command {
    /// Show the settings that can be set here
    Show,
    /// Change a setting, and commit
    Set {
        /// The setting
        key: Key,
        /// Its new value
        value: String,
        #[command(flatten)]
        write: Write,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Key {
    /// local or remote. With remote, two computers can never take the same lease, key, approval or
    /// number
    Coordination,
    /// A prefix for the subjects of Baton's commits, such as chore:, if a hook requires one; "" for
    /// no prefix
    CommitPrefix,
}

pub fn run(project: &Project, command: Command) -> Result<Report> {
    match command {
        Command::Show => Ok(show(project)),
        Command::Set { key: Key::Coordination, value, write } => {
            let coordination: Coordination = serde_json::from_value(value.as_str().into())
                .map_err(|_| {
                    Error::failed(
                        "usage",
                        format!("The coordination setting cannot be “{value}”."),
                        "Set it to local or remote.",
                    )
                })?;
            let saved = sync::set_coordination(project, coordination, write.mode())?;
            Ok(changed(&saved, &value).with("coordination", coordination))
        }
        Command::Set { key: Key::CommitPrefix, value, write } => {
            let saved = set_commit_prefix(project, &value, write.mode())?;
            Ok(changed(&saved, "that")
                .with("commit_prefix", Some(value.trim()).filter(|prefix| !prefix.is_empty())))
        }
    }
}

fn show(project: &Project) -> Report {
    let (coordination, prefix) = (sync::coordination(project), commit_prefix(project).prefix);
    let mut lines = vec![format!("coordination: {}", word(coordination))];
    lines.extend(prefix.iter().map(|prefix| format!("commit-prefix: {prefix}")));
    Report::new(json!({ "coordination": coordination, "commit_prefix": prefix }), lines)
}

fn changed(saved: &Saved, value: &str) -> Report {
    let lines = if saved.files.is_empty() {
        vec![format!("The setting is already {value}.")]
    } else {
        report::saved(saved)
    };
    Report::new(saved, lines)
}
