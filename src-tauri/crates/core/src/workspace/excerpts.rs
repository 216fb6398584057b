//! References such as `src/login.ts:42`, and the lines around what they name.

use baton_formats::markdown::{Block, Link, Run, for_each_text};
use baton_formats::text::Text;
use baton_formats::words::line_references;
use serde::Serialize;
use specta::Type;

use crate::base::error::Result;
use crate::workspace::project::Project;

const AROUND: u32 = 10;
const LONGEST_LINE: usize = 500;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Excerpt {
    /// Each with its number.
    pub lines: Vec<(u32, String)>,
    /// The file is shorter than that by now, so these are its last lines.
    pub is_past_end: bool,
}

pub fn excerpt(project: &Project, path: &str, line: u32) -> Result<Excerpt> {
    let text = Text::preview(&project.read(path)?);
    let middle = line.min(text.lines().count() as u32);
    let near = (1u32..).zip(text.lines()).filter(|(number, _)| number.abs_diff(middle) <= AROUND);
    let lines = near
        .map(|(number, line)| (number, line[..line.floor_char_boundary(LONGEST_LINE)].to_owned()));
    Ok(Excerpt { lines: lines.collect(), is_past_end: middle < line })
}

/// Only a file that exists is linked, which tells it from `localhost:8080` or `10:30`.
pub(crate) fn link_lines(project: &Project, blocks: &mut [Block]) {
    for_each_text(blocks, &mut |runs| {
        if runs.iter().any(|run| run.link.is_none() && run.text.contains(':')) {
            *runs = runs.iter().flat_map(|run| pieces(project, run)).collect();
        }
    });
}

fn pieces(project: &Project, run: &Run) -> Vec<Run> {
    let piece = |text: &str, link| Run { text: text.to_owned(), link, ..run.clone() };
    let (mut pieces, mut from) = (Vec::new(), 0);
    for (span, path, line) in line_references(&run.text).filter(|_| run.link.is_none()) {
        if let Some(path) = baton_store::join("", path)
            .filter(|path| line > 0 && project.folder.size_and_time(path).is_some())
        {
            pieces.push(piece(&run.text[from..span.start], None));
            pieces.push(piece(&run.text[span.clone()], Some(Link::Line(path, line))));
            from = span.end;
        }
    }
    pieces.push(piece(&run.text[from..], run.link.clone()));
    pieces
}
