use baton_core::memory::{self, context};
use baton_core::{Project, Result};
use clap::Subcommand;

use crate::options::NewText;
use crate::report::{self, Report, labelled};

#[derive(Subcommand, Default)]
pub enum Command {
    /// Show context.md, constraints.md and what a new session loads; this is the default
    #[default]
    Show,
    /// Add an entry to the section “Decisions Made”
    Decide(NewText),
    /// Replace the section “Current Focus”
    Focus(NewText),
}

pub fn run(project: &Project, command: Command) -> Result<Report> {
    match command {
        Command::Show => {
            let (shared, load) = (context::show(project), memory::load(project));
            let lines = labelled([
                ("task", Vec::from_iter(shared.task.clone())),
                ("focus", Vec::from_iter(shared.focus.clone())),
                ("decided", shared.decisions.clone()),
                ("blocker", shared.blockers.clone()),
                ("question", shared.questions.clone()),
                ("constraint", shared.constraints.clone()),
            ]);
            Ok(Report::new(&shared, [lines, super::memory::load_lines(&load)].concat())
                .with("load", &load))
        }
        Command::Decide(NewText { text, write }) => {
            context::decide(project, &text, write.mode()).map(report::written)
        }
        Command::Focus(NewText { text, write }) => {
            context::focus(project, &text, write.mode()).map(report::written)
        }
    }
}
