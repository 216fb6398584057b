use baton_core::commit_prefix::{commit_prefix, set_commit_prefix};
use baton_core::sync::{self, ClaimsPlace, Coordination};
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
    /// ref or branch. With branch, the team's shared claims are kept on the branch baton-claims, for a
    /// host that takes only branches
    Claims,
    /// A prefix for the subjects of Baton's commits, such as chore:, if a hook requires one; "" for
    /// no prefix
    CommitPrefix,
}

pub fn run(project: &Project, command: Command) -> Result<Report> {
    match command {
        Command::Show => Ok(show(project)),
        Command::Set { key: Key::Coordination, value, write } => {
            let coordination: Coordination = one_of(&value, "coordination", "local or remote")?;
            let saved = sync::set_coordination(project, coordination, write.mode())?;
            Ok(changed(&saved, &value).with("coordination", coordination))
        }
        Command::Set { key: Key::Claims, value, write } => {
            let place: ClaimsPlace = one_of(&value, "claims", "ref or branch")?;
            let saved = sync::set_claims_place(project, place, write.mode())?;
            Ok(changed(&saved, &value).with("claims", place))
        }
        Command::Set { key: Key::CommitPrefix, value, write } => {
            let saved = set_commit_prefix(project, &value, write.mode())?;
            Ok(changed(&saved, "that")
                .with("commit_prefix", Some(value.trim()).filter(|prefix| !prefix.is_empty())))
        }
    }
}

fn one_of<T: serde::de::DeserializeOwned>(value: &str, setting: &str, choices: &str) -> Result<T> {
    serde_json::from_value(value.into()).map_err(|_| {
        Error::failed(
            "usage",
            format!("The {setting} setting cannot be “{value}”."),
            format!("Set it to {choices}."),
        )
    })
}

fn show(project: &Project) -> Report {
    let (coordination, prefix) = (sync::coordination(project), commit_prefix(project).prefix);
    let mut lines = vec![format!("coordination: {}", word(coordination))];
    let place = sync::claims_place(project);
    lines.extend((place == ClaimsPlace::Branch).then(|| "claims: branch".to_owned()));
    lines.extend(prefix.iter().map(|prefix| format!("commit-prefix: {prefix}")));
    Report::new(
        json!({ "coordination": coordination, "claims": place, "commit_prefix": prefix }),
        lines,
    )
}

fn changed(saved: &Saved, value: &str) -> Report {
    let lines = if saved.files.is_empty() {
        vec![format!("The setting is already {value}.")]
    } else {
        report::saved(saved)
    };
    Report::new(saved, lines)
}
