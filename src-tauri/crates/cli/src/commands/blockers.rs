use std::sync::Arc;

use baton_core::blockers::{self, Blocker, NewBlocker};
use baton_core::{Project, Result};
use clap::Subcommand;
use serde_json::json;

use super::branches::at;
use crate::options::{Timeout, Write};
use crate::report::{self, Report};

#[derive(Subcommand)]
pub enum Command {
    /// List the questions and notes, open ones first
    List,
    /// Ask a person something, and commit
    Raise {
        /// The question, in one line
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        title: String,
        /// What the person needs to know in order to answer
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        text: Option<String>,
        /// Who should answer
        #[arg(long = "for", value_name = "NAME")]
        addressee: Option<String>,
        /// An item that cannot continue without the answer; may be repeated
        #[arg(long, value_name = "ID")]
        blocks: Vec<String>,
        /// Leave a note for the next agent instead
        #[arg(long)]
        agent_inbox: bool,
        #[command(flatten)]
        write: Write,
    },
    /// Answer a question or mark a note as dealt with, and commit
    Answer {
        /// The question's path
        path: String,
        /// The answer
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        text: String,
        #[command(flatten)]
        write: Write,
    },
    /// Mark a note for agents as dealt with, and commit
    Settle {
        /// The note's path
        path: String,
        /// What you did about it
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        text: String,
        #[command(flatten)]
        write: Write,
    },
    /// Wait until a question is answered
    Wait {
        /// The question's path
        path: String,
        #[command(flatten)]
        wait: Timeout,
    },
}

pub fn run(project: &Arc<Project>, command: Command) -> Result<Report> {
    match command {
        Command::List => Ok(list(project)),
        Command::Raise { title, text, addressee, blocks, agent_inbox, write } => blockers::raise(
            project,
            &NewBlocker { title, text, addressee, blocks, is_for_agents: agent_inbox },
            write.mode(),
        )
        .map(report::written),
        Command::Answer { path, text, write } => {
            blockers::answer(&*at(project, &path)?, &path, &text, write.mode()).map(report::written)
        }
        Command::Settle { path, text, write } => {
            blockers::settle(project, &path, &text, write.mode()).map(report::written)
        }
        Command::Wait { path, wait } => {
            let blocker = match blockers::wait(project, &path, wait.timeout) {
                Ok(blocker) => blocker,
                Err(error) => return Ok(Report::failed(json!({ "path": path }), error)),
            };
            Ok(Report::new(
                &blocker,
                vec![
                    blocker.answer.clone().unwrap_or_else(|| {
                        format!("This has been dealt with. See {}.", blocker.path)
                    }),
                ],
            ))
        }
    }
}

fn list(project: &Project) -> Report {
    let others = blockers::elsewhere(project);
    let own = blockers::list(project).into_iter().map(|blocker| (blocker, project));
    let mut blockers = Vec::from_iter(
        own.chain(others.iter().map(|(blocker, there)| (blocker.clone(), &**there))),
    );
    // A note is for whoever works where it was left.
    blockers.retain(|(blocker, there)| !blocker.is_for_agents || there.location().is_none());
    blockers.sort_by_key(|(blocker, _)| !blocker.is_open);
    let rows = blockers.iter().map(|(blocker, there)| {
        let place = there.location().map(|location| format!(" ({})", location.in_words()));
        let (state, kind) = (
            if blocker.is_open { "open" } else { "resolved" },
            if blocker.is_for_agents { "note" } else { "question" },
        );
        [
            state.to_owned(),
            kind.to_owned(),
            blocker.title.clone(),
            blocker.path.clone() + &place.unwrap_or_default(),
        ]
    });
    let lines = report::table_or(&rows.collect::<Vec<_>>(), "There are no questions or notes.");
    let with_text = |(blocker, there): &(Blocker, &Project)| {
        let mut json = json!(blocker);
        json["text"] = blockers::text_of(there, blocker).into();
        json["location"] = json!(there.location());
        json
    };
    Report::new(json!({ "blockers": Vec::from_iter(blockers.iter().map(with_text)) }), lines)
}
