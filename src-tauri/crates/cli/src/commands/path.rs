use baton_core::{Environment, Result, agents};
use clap::Subcommand;
use serde_json::json;

use crate::report::Report;

#[derive(Subcommand)]
pub enum Command {
    /// Put this baton command on your PATH, where agents look for it
    Add,
    /// Take back what `path add` did
    Remove,
}

pub fn run(environment: &Environment, command: Command) -> Result<Report> {
    let (next_step, done) = match command {
        Command::Add => (agents::put_on_path(environment)?, "The baton command is on your PATH."),
        Command::Remove => {
            agents::take_off_path(environment)?;
            (None, "Whatever `baton path add` put on your PATH has been removed.")
        }
    };
    let line = next_step.clone().unwrap_or_else(|| done.to_owned());
    Ok(Report::new(json!({ "next_step": next_step }), vec![line]))
}
