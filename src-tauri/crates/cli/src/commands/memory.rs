use std::path::Path;

use baton_core::formats::words::{number, shortened};
use baton_core::memory::passages::{self, Chosen};
use baton_core::memory::{self, notes};
use baton_core::{Project, Result};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::options::{NewText, Write};
use crate::report::{self, Report, table, table_or};

#[derive(Subcommand, Default)]
pub enum Command {
    /// List what a new session loads, with its size in tokens; this is the default
    #[default]
    Load,
    /// List the daily notes, newest first
    Notes,
    /// Add to today's note
    Note(NewText),
    /// Record tonight's one improvement
    Improve(NewText),
    /// List the improvements, newest first
    Improvements,
    /// List a file's sections, paragraphs and list items, with their lines and tokens
    Passages {
        /// MEMORY.md, or a daily note
        file: String,
    },
    /// Copy passages of a note into MEMORY.md
    Promote {
        #[command(flatten)]
        choice: Choice,
        /// The section of MEMORY.md [default: Notes]
        #[arg(long, value_name = "HEADING")]
        under: Option<String>,
    },
    /// Move passages to memory/archive/; for the decision log, the default is every decision that
    /// is no longer in force
    Prune(Choice),
}

#[derive(Args)]
pub struct Choice {
    /// MEMORY.md, a daily note or, for pruning, DECISION_LOG.md
    file: String,
    /// The line on which a passage starts; may be repeated [default: the whole file]
    #[arg(long = "line", value_name = "N")]
    lines: Vec<u32>,
    /// A section, by its heading; may be repeated
    #[arg(long = "section", value_name = "HEADING")]
    sections: Vec<String>,
    #[command(flatten)]
    write: Write,
}

pub fn run(project: &Project, here: &Path, command: Command) -> Result<Report> {
    let chosen = |Choice { file, lines, sections, write }| {
        (Chosen { path: project.own_path(here, &file), lines, sections, seen: None }, write.mode())
    };
    let written = match command {
        Command::Load => {
            let load = memory::load(project);
            return Ok(Report::new(&load, load_lines(&load)));
        }
        Command::Notes => {
            let all = notes::list(project);
            let rows: Vec<_> =
                all.iter().map(|note| [note.path.clone(), note.summary.clone()]).collect();
            return Ok(Report::new(
                json!({ "notes": all }),
                table_or(&rows, "There are no daily notes."),
            ));
        }
        Command::Improvements => {
            let all = notes::list(project);
            let rows: Vec<_> = all
                .iter()
                .flat_map(|note| {
                    note.improvements.iter().map(|text| [note.day.to_string(), text.clone()])
                })
                .collect();
            let listed: Vec<_> =
                rows.iter().map(|[day, text]| json!({ "day": day, "text": text })).collect();
            return Ok(Report::new(
                json!({ "improvements": listed }),
                table_or(&rows, "No improvements have been recorded."),
            ));
        }
        Command::Passages { file } => {
            let all = passages::list(project, &project.own_path(here, &file))?.passages;
            let rows: Vec<_> = all
                .iter()
                .map(|one| {
                    [
                        one.line.to_string(),
                        format!("{} tokens", one.tokens),
                        shortened(&one.block.text(), 80),
                    ]
                })
                .collect();
            let listed: Vec<_> = all.iter().map(|one| json!({ "line": one.line, "last_line": one.last_line, "tokens": one.tokens, "text": one.block.text() })).collect();
            return Ok(Report::new(
                json!({ "passages": listed }),
                table_or(&rows, "The file is empty."),
            ));
        }
        Command::Note(NewText { text, write }) => notes::add(project, &text, write.mode()),
        Command::Improve(NewText { text, write }) => notes::improve(project, &text, write.mode()),
        Command::Promote { choice, under } => {
            let (chosen, mode) = chosen(choice);
            passages::promote(project, &chosen, &under, mode)
        }
        Command::Prune(choice) => {
            let (chosen, mode) = chosen(choice);
            passages::prune(project, &chosen, mode)
        }
    };
    written.map(report::written)
}

pub fn load_lines(load: &memory::Load) -> Vec<String> {
    let rows: Vec<_> =
        load.files.iter().map(|file| [file.path.clone(), number(file.tokens.into())]).collect();
    let total = format!(
        "A new session loads about {} of {} tokens.",
        number(load.tokens.into()),
        number(load.budget.into())
    );
    table(&rows)
        .into_iter()
        .chain([load.warning.as_ref().map_or(total, |warning| format!("warning: {warning}."))])
        .collect()
}
