use baton_core::memory::decisions::{self, NewEntry, Placed};
use baton_core::{Project, Result};
use clap::Subcommand;

use crate::options::Write;
use crate::report::{self, Report, word};

#[derive(Subcommand)]
pub enum Command {
    /// List the decisions, and whether each one is still in force
    List,
    /// Add a decision, in the log's own layout
    Add {
        /// The decision, in one line
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        title: String,
        /// The full decision, if the title does not cover it
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        decision: Option<String>,
        /// The reason
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        why: Option<String>,
        /// What later sessions must not do
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        forbidden: Option<String>,
        /// When the decision expires: its last day, a length of time such as 30d, or a condition
        #[arg(long, value_name = "WHEN")]
        expires: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Retire a decision by adding a later entry
    Retire {
        /// The decision's ID, or all or part of its title
        decision: String,
        /// The reason
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        why: Option<String>,
        #[command(flatten)]
        write: Write,
    },
}

pub fn run(project: &Project, command: Command) -> Result<Report> {
    let written = match command {
        Command::List => {
            let log = decisions::all(project)?;
            let mut lines = Vec::from_iter(
                log.decisions.is_empty().then(|| "No decisions have been logged.".to_owned()),
            );
            for Placed { decision, is_proposed, .. } in &log.decisions {
                let state = if *is_proposed { "proposed".to_owned() } else { word(decision.state) };
                lines.push(format!("{state:11}  {}", decision.name));
                let expires = decision
                    .entry
                    .expires
                    .iter()
                    .map(|expires| ("Expires".to_owned(), expires.clone()));
                let fields = decision
                    .entry
                    .fields
                    .iter()
                    .cloned()
                    .chain(expires)
                    .filter(|_| !decision.expired);
                lines.extend(fields.map(|(label, value)| format!("{:13}{label}: {value}", "")));
            }
            return Ok(Report::new(&log, lines));
        }
        Command::Add { title, decision, why, forbidden, expires, write } => decisions::add(
            project,
            &NewEntry { title, decision, why, forbidden, expires },
            write.mode(),
        ),
        Command::Retire { decision, why, write } => {
            decisions::retire(project, &decision, &why, write.mode())
        }
    };
    written.map(report::written)
}
