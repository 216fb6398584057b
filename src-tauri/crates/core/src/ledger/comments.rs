//! Comments on a file, or on a passage of it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use baton_formats::markdown::{Content, Document, cell_texts, descendants};
use baton_formats::record::Review;
use baton_formats::words::{key, one_line};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::environment::day_of;
use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::base::paths;
use crate::ledger::items::Items;
use crate::ledger::reviews::{self, draft, file_version, version_of};
use crate::model::item::{Item, ItemKey};
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Written};
use crate::workspace::snapshot::Snapshot;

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
    let on_file = reviews::records(&snapshot).filter_map(|record| match &record.body {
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
                format!("{path} does not contain “{quote}”."),
                "Quote a shorter passage from the current text, or comment without a quotation.",
            ));
        }
        let items = Items::of(project);
        let item = items.at(path);
        let what = format!(
            "comment on {}: {}",
            paths::file_name(path),
            words.chars().take(60).collect::<String>()
        );
        let review = Review::Comment {
            path: path.to_owned(),
            version,
            quote,
            text: new.text.trim().to_owned(),
        };
        Ok((
            draft(project, snapshot, item.map(|item| item.id.clone()), what, review),
            item.and_then(Item::numbered_id),
            path.to_owned(),
        ))
    })
}

/// Those on any of its files, the oldest first.
pub(crate) fn on_item(project: &Project, item: &Item) -> Vec<Comment> {
    let commented = Commented::of(project);
    let paths: BTreeSet<_> = commented.0.get(&item.key).into_iter().flatten().collect();
    let mut all: Vec<_> = paths.into_iter().flat_map(|path| comments(project, path)).collect();
    all.sort_by_key(|comment| comment.day);
    all.iter_mut()
        .filter(|_| item.shares_file)
        .for_each(|comment| comment.is_on_earlier_version = false);
    all
}

pub(crate) fn count_on(project: &Project, item: &Item) -> usize {
    Commented::of(project).0.get(&item.key).map_or(0, Vec::len)
}

/// The item that a comment's `path` belongs to.
pub(crate) fn item_at<'a>(items: &'a Items, path: &str) -> Option<&'a Item> {
    let in_shared_file = || {
        let (file, _) = path.split_once('#')?;
        items.all.iter().find(|item| item.file.starts_with(file) && place_of(item) == path)
    };
    items.at(path).or_else(in_shared_file)
}

/// By item, the path of each comment on it.
struct Commented(HashMap<ItemKey, Vec<String>>);

impl Commented {
    fn of(project: &Project) -> Arc<Self> {
        let (snapshot, items) = (project.snapshot(), Items::of(project));
        snapshot.derived.get_or(|| {
            let mut by_item: HashMap<_, Vec<_>> = HashMap::new();
            for record in reviews::records(&snapshot) {
                if let Review::Comment { path, .. } = &record.body
                    && let Some(item) = item_at(&items, path)
                {
                    by_item.entry(item.key.clone()).or_default().push(path.clone());
                }
            }
            Self(by_item)
        })
    }
}

/// A comment on the item as a whole.
pub(crate) fn on_whole(
    project: &Project,
    snapshot: &Snapshot,
    item: &Item,
    text: &str,
) -> Result<Draft> {
    let words: String = required("comment", text)?.chars().take(60).collect();
    let version =
        if item.shares_file { item.version.clone() } else { version_of(project, &item.file)? };
    let review = Review::Comment {
        path: place_of(item),
        version,
        quote: None,
        text: text.trim().to_owned(),
    };
    Ok(draft(project, snapshot, Some(item.id.clone()), format!("comment: {words}"), review))
}

fn place_of(item: &Item) -> String {
    if item.shares_file { format!("{}#{}", item.file, item.id) } else { item.file.clone() }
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
