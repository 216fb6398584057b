//! The `baton` command, which agents start as their MCP server and their hooks.

use std::process::{Command, Stdio};

use baton_store::programs;

use crate::base::environment::Environment;
use crate::base::error::{Error, Result};

pub(super) fn command_fault() -> Option<&'static str> {
    let Some(program) = programs::find("baton") else {
        return Some(
            "Agents need the baton command, which is not installed on this computer's PATH yet.",
        );
    };
    let status = Command::new(program)
        .args(["hook", "--help"])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    (!status.is_ok_and(|status| status.success())).then_some(
        "The baton command on this computer's PATH is too old to answer an agent's hooks.",
    )
}

/// It returns what the person still has to do, if anything.
pub fn put_on_path(environment: &Environment) -> Result<Option<String>> {
    let (folder, is_listed) = programs::put_on_path(&environment.folders, &own_command()?)?;
    Ok((!is_listed).then(|| {
        format!(
            "The command is now in {}, but that folder is not on the PATH yet. Most Linux systems add it when you \
             next log in. Elsewhere, add it to the PATH yourself.",
            folder.display()
        )
    }))
}

pub(super) fn own_command() -> Result<std::path::PathBuf> {
    programs::own_command().ok_or_else(|| {
        let message = "The baton command was not installed together with this program.";
        Error::failed("no-command", message, "Install Baton again from its package.")
    })
}
