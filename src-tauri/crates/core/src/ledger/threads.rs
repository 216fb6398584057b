//! An item's comments as threads, which can be answered and resolved.

use std::collections::HashSet;

use baton_formats::record::Review;
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

use crate::ledger::items::Items;
use crate::ledger::review_notes::{self, NoteKind};
use crate::ledger::{comments, elsewhere, reviews};
use crate::model::item::Item;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "ReviewThread")]
#[non_exhaustive]
pub struct Thread {
    pub id: String,
    /// `None` if it is about the item as a whole.
    pub path: Option<String>,
    /// It is about a line of code, and no passage of a document.
    pub is_on_code: bool,
    /// Where that line was at the time.
    pub line: Option<u32>,
    pub quote: Option<String>,
    /// The comment, then its replies.
    pub remarks: Vec<Remark>,
    pub resolved_by: Option<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "ThreadRemark")]
#[non_exhaustive]
pub struct Remark {
    pub by: String,
    #[specta(type = String)]
    pub at: Timestamp,
    pub text: String,
}

/// The oldest first.
pub(crate) fn on(project: &Project, item: &Item) -> Vec<Thread> {
    let mut threads = Vec::from_iter(
        elsewhere::persons_own(project).iter().flat_map(|own| on_documents(own, item)),
    );
    threads.extend(on_documents(project, item));
    let mut known = HashSet::new();
    threads.retain(|thread| known.insert(thread.id.clone()));
    with_notes(project, item, threads)
}

fn with_notes(project: &Project, item: &Item, mut threads: Vec<Thread>) -> Vec<Thread> {
    for (id, note) in review_notes::all_on(project, &item.key) {
        let remark =
            note.text.clone().map(|text| Remark { by: note.by.clone(), at: note.at, text });
        if note.what == NoteKind::Comment {
            threads.extend(remark.map(|remark| Thread {
                id,
                path: note.path.clone(),
                is_on_code: true,
                line: note.line,
                quote: note.quote.clone(),
                remarks: vec![remark],
                resolved_by: None,
            }));
        } else if let Some(thread) =
            threads.iter_mut().find(|one| Some(&one.id) == note.about.as_ref())
        {
            thread.remarks.extend(remark);
            match note.what {
                NoteKind::Resolve => thread.resolved_by = Some(note.by.clone()),
                NoteKind::Reopen => thread.resolved_by = None,
                _ => {}
            }
        }
    }
    threads
}

fn on_documents(project: &Project, item: &Item) -> Vec<Thread> {
    const ID_LENGTH: usize = 12;
    let (snapshot, items) = (project.snapshot(), Items::of(project));
    // Looking through all records is spared for most cards.
    let records = (comments::count_on(project, item) > 0).then(|| reviews::records(&snapshot));
    let threads = records.into_iter().flatten().filter_map(|record| {
        let Review::Comment { path, quote, text, .. } = &record.body else { return None };
        comments::item_at(&items, path).filter(|own| own.key == item.key)?;
        Some(Thread {
            id: record.id.chars().take(ID_LENGTH).collect(),
            path: (quote.is_some() || !path.starts_with(&item.file)).then(|| path.clone()),
            is_on_code: false,
            line: None,
            quote: quote.clone(),
            remarks: vec![Remark { by: record.by.clone(), at: record.at, text: text.clone() }],
            resolved_by: None,
        })
    });
    threads.collect()
}

/// For a card, which has no time to look into another worktree.
pub(crate) fn count_open(project: &Project, item: &Item) -> usize {
    let threads = with_notes(project, item, on_documents(project, item));
    threads.iter().filter(|thread| thread.resolved_by.is_none()).count()
}

pub(crate) fn open_on(project: &Project, item: &Item) -> Vec<Thread> {
    on(project, item).into_iter().filter(|thread| thread.resolved_by.is_none()).collect()
}

impl Thread {
    /// Such as `src/tax.py:12`.
    pub fn place(&self) -> Option<String> {
        let path = self.path.as_ref()?;
        Some(self.line.map_or(path.clone(), |line| format!("{path}:{line}")))
    }
}
