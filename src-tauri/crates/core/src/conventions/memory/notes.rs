//! Daily notes, and the one improvement of each night.

use baton_formats::markdown::{escape, verbatim};
use baton_formats::note::Note;
use baton_formats::words::shortened;
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use super::{drafted, markdown_edit};
use crate::base::error::Result;
use crate::base::input::required;
use crate::base::paths;
use crate::conventions::memory::layout::NOTES;
use crate::workspace::file::File;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Written};
use crate::workspace::snapshot::Snapshot;

#[derive(Debug, Clone, Serialize, Type)]
pub struct DailyNote {
    pub path: String,
    #[specta(type = String)]
    pub day: Date,
    pub summary: String,
    pub tokens: u32,
    pub improvements: Vec<String>,
}

/// The latest first.
pub fn list(project: &Project) -> Vec<DailyNote> {
    let snapshot = project.snapshot();
    let notes = dated(&snapshot, project.environment.today()).filter_map(|(file, day)| {
        let Note { summary, tokens, improvements } = file.reading()?;
        Some(DailyNote {
            path: file.path.clone(),
            day,
            summary: summary.clone(),
            tokens: *tokens,
            improvements: improvements.clone(),
        })
    });
    let mut notes: Vec<_> = notes.collect();
    notes.sort_by_key(|note| std::cmp::Reverse(note.day));
    notes
}

pub fn add(project: &Project, text: &str, mode: Mode) -> Result<Written> {
    let words = required("note", text)?;
    let lines = verbatim(text)
        .into_iter()
        .enumerate()
        .map(|(at, line)| format!("{}{line}", if at == 0 { "- " } else { "  " }));
    append(
        project,
        format!("note: {words}"),
        lines.map(|line| line.trim_end().to_owned()).collect(),
        mode,
    )
}

pub fn improve(project: &Project, text: &str, mode: Mode) -> Result<Written> {
    let words = required("improvement", text)?;
    append(
        project,
        format!("improve: {words}"),
        vec![format!("- **Improvement:** {}", escape(&words))],
        mode,
    )
}

/// `memory/DATE[-what].md`, `today.md` and `yesterday.md`, each with its day.
pub(super) fn dated(snapshot: &Snapshot, today: Date) -> impl Iterator<Item = (&File, Date)> {
    let own = snapshot
        .below(NOTES)
        .iter()
        .filter(|file| paths::parent(&file.path) == NOTES && paths::is_markdown(&file.path));
    own.filter_map(move |file| {
        let day = match paths::stem(&file.path).to_lowercase().as_str() {
            "today" => today,
            "yesterday" => today.yesterday().ok()?,
            stem => stem.get(..10)?.parse().ok()?,
        };
        Some((file, day))
    })
}

fn append(project: &Project, subject: String, lines: Vec<String>, mode: Mode) -> Result<Written> {
    project.write(mode, |snapshot| {
        let today = project.environment.today();
        let path =
            super::place(snapshot, &[&format!("{NOTES}/{today}.md"), &format!("{NOTES}/today.md")]);
        let edit = markdown_edit(project, &path, &format!("# {today}\n"), |editor| {
            editor.append_lines(None, &lines);
            Ok(())
        })?;
        drafted(format!("[memory] {}", shortened(&subject, 80)), vec![edit])
    })
}
