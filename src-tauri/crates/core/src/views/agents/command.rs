//! The `baton` command, which agents start as their MCP server and their hooks.

use baton_store::programs;

use crate::base::environment::Environment;
use crate::base::error::{Error, Result};

pub(super) fn command_fault() -> Option<&'static str> {
    let Some(program) = programs::find("baton") else {
        return Some(
            "Agents need the baton command, which is not installed on this computer's PATH yet.",
        );
    };
    (!programs::succeeds(&program, &["hook", "--help"])).then_some(
        "The baton command on this computer's PATH is too old to answer an agent's hooks.",
    )
}

/// It returns what the person still has to do, if anything.
pub fn put_on_path(environment: &Environment) -> Result<Option<String>> {
    let (folder, is_listed) = programs::put_on_path(&environment.folders, &own_command()?)?;
    let folder = folder.display();
    Ok((!is_listed).then(|| match cfg!(windows) {
        true => format!(
            "{folder} is now on your PATH. Start Baton, your terminals and your agents again, so that they see it."
        ),
        false => format!(
            "The command is now in {folder}, but that folder is not on the PATH yet. Most Linux systems add it when you \
             next log in. Elsewhere, add it to the PATH yourself."
        ),
    }))
}

pub fn take_off_path(environment: &Environment) -> Result<()> {
    Ok(programs::take_off_path(&environment.folders, &own_command()?)?)
}

pub(super) fn own_command() -> Result<std::path::PathBuf> {
    programs::own_command().ok_or_else(|| {
        let message = "The baton command was not installed together with this program.";
        Error::failed("no-command", message, "Install Baton again from its package.")
    })
}
