//! Comments on a file, or on a passage of it.

use baton_formats::markdown::{Content, Document, cell_texts, descendants};
use baton_formats::record::Review;
use baton_formats::words::{key, one_line};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{draft, file_version, state, version_of};
use crate::environment::day_of;
use crate::input::{optional, required};
use crate::{Error, Mode, Project, Result, Written, layout};

#[derive(Debug, Clone, Serialize, Type)]
pub struct Comment {
    pub path: String,
    pub by: String,
    #[specta(type = String)]
    pub day: Date,
    pub text: String,
    pub quote: Option<String>,
    /// Where the passage is now, if it is still there.
    pub line: Option<u32>,
    pub is_on_earlier_version: bool,
}

#[derive(Debug, Clone, Deserialize, Type)]
pub struct NewComment {
    pub text: String,
    pub quote: Option<String>,
}

pub fn comments(project: &Project, path: &str) -> Vec<Comment> {
    let snapshot = project.snapshot();
    let on_file = state::records(&snapshot).filter_map(|record| match &record.body {
        Review::Comment { path: about, version, quote, text } if about == path => {
            Some((record, version, quote, text))
        }
        _ => None,
    });
    let file =
        std::cell::LazyCell::new(|| (file_version(&project.folder, path), project.document(path)));
    let comments = on_file.map(|(record, version, quote, text)| Comment {
        path: path.to_owned(),
        by: record.by.clone(),
        day: day_of(record.at),
        text: text.clone(),
        quote: quote.clone(),
        line: quote.as_ref().and_then(|quote| line_of(&file.1, quote)),
        is_on_earlier_version: *version != file.0,
    });
    comments.collect()
}

pub fn comment(project: &Project, path: &str, new: &NewComment, mode: Mode) -> Result<Written> {
    project.write(mode, |snapshot| {
        let words = required("comment", &new.text)?;
        let (version, quote) = (version_of(project, path)?, optional(&new.quote).map(one_line));
        let is_absent = |quote: &&String| {
            let document = project.document(path);
            line_of(&document, quote).is_none()
                && !key(&document.text.content).contains(&key(quote))
        };
        if let Some(quote) = quote.as_ref().filter(is_absent) {
            return Err(Error::failed(
                "not-found",
                format!("{path} does not say “{quote}”."),
                "Quote a shorter passage as it stands now, or none.",
            ));
        }
        let pass = snapshot.pass_with(path).map(|pass| pass.id);
        let what = format!(
            "comment on {}: {}",
            layout::file_name(path),
            words.chars().take(60).collect::<String>()
        );
        let review = Review::Comment {
            path: path.to_owned(),
            version,
            quote,
            text: new.text.trim().to_owned(),
        };
        Ok((
            draft(project, snapshot, pass.map(|id| id.to_string()), what, review),
            pass,
            path.to_owned(),
        ))
    })
}

/// The paragraph, heading or row in which a passage begins.
fn line_of(document: &Document, quote: &str) -> Option<u32> {
    let (mut text, mut starts) = (String::new(), Vec::new());
    for block in descendants(&document.blocks) {
        let pieces = match &block.content {
            Content::Table { table } => {
                let rows = table.rows.iter().map(|row| (row.line, &row.cells));
                std::iter::once((block.line, &table.head))
                    .chain(rows)
                    .map(|(line, cells)| (line, cell_texts(cells).concat()))
                    .collect()
            }
            Content::List { .. } | Content::Quote { .. } => Vec::new(),
            _ => vec![(block.line, block.text())],
        };
        for (line, words) in pieces {
            starts.push((text.len(), line));
            text.push_str(&key(&words));
        }
    }
    let at = text.find(&key(quote))?;
    starts.into_iter().rfind(|(start, _)| *start <= at).map(|(_, line)| line)
}
