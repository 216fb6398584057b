use std::path::{Path, PathBuf};
use std::process::Command;

use baton_core::access::{self, Consent};
use baton_core::sharing::{self, Serving};
use baton_core::{Environment, Error, Project, Result, standing};
use clap::Args;
use serde_json::json;

use crate::person;
use crate::report::Report;
use crate::terminal::printable;

#[derive(Args)]
pub struct Arguments {
    /// Serve only these projects [default: all that somebody is invited to, now or later]
    #[arg(value_name = "DIR")]
    projects: Vec<PathBuf>,
    /// A port, or an IP address and a port such as 0.0.0.0:7420 [default: 7420, on this computer only]
    #[arg(long, value_name = "[IP:]PORT")]
    listen: Option<String>,
    /// The address that people open, such as https://baton.example.com
    #[arg(long, value_name = "URL")]
    address: Option<String>,
    /// The PEM file of a TLS certificate for that address, with its chain
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// The PEM file of that certificate's private key
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// Say that a reverse proxy at that address does the encrypting
    #[arg(long)]
    behind_proxy: bool,
    /// Let changes from a browser run the projects' git hooks; a person has to confirm this once
    #[arg(long)]
    trust_hooks: bool,
}

/// It returns only if the server could not be started.
pub fn run(
    here: &Path,
    environment: Environment,
    as_json: bool,
    arguments: Arguments,
) -> Result<Report> {
    let Arguments { projects, listen, address, certificate, key, behind_proxy, trust_hooks } =
        arguments;
    let [certificate, key] = [certificate, key].map(|file| file.map(|file| here.join(file)));
    let serving = Serving { listen, address, certificate, key, is_behind_proxy: behind_proxy };
    serving.endpoint()?;
    let program = sharing::server_program()?;
    let prepare = |folder: &PathBuf| prepared(&here.join(folder), &environment, trust_hooks);
    let only = projects.iter().map(prepare).collect::<Result<Vec<_>>>()?;
    if only.is_empty() {
        for folder in
            sharing::shared_projects(&environment)?.iter().filter(|folder| folder.is_dir())
        {
            let _ = prepare(folder)
                .map_err(|error| eprintln!("note: {}", printable(&error.to_string())));
        }
    }
    let mut server = Command::new(&program);
    server.arg(json!({ "serving": serving, "projects": only, "as_json": as_json }).to_string());
    let cause = sharing::run_instead(server);
    let message = format!("{} could not be started: {cause}.", program.display());
    Err(Error::failed("no-server", message, "Install Baton again from its package."))
}

/// Says what would keep visitors from saving, and gives the project's root.
fn prepared(folder: &Path, environment: &Environment, trusts_hooks: bool) -> Result<PathBuf> {
    let project = Project::open(folder, environment.clone())?;
    project.require_state()?;
    let (name, hooks) = (standing::name_of(&project), access::access(&project).untrusted_hooks);
    if trusts_hooks && !hooks.is_empty() {
        person::confirm(&format!(
            "Changes to {name} from a browser will run its scripts ({}).",
            hooks.join(", ")
        ))?;
        access::grant(&project, &Consent { trusts_hooks, ..Consent::default() })?;
    }
    if let Some(why) = access::why_visitors_cannot_save(&project) {
        let remedy = if hooks.is_empty() { "" } else { " To allow them, add `--trust-hooks`." };
        eprintln!("note: {}", printable(&format!("{name}: {why}{remedy}")));
    }
    Ok(project.root().to_owned())
}
