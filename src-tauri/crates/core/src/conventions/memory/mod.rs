//! What an agent that works in a loop remembers from one session to the next.

mod archive;
pub mod context;
mod convention;
pub mod current_task;
mod dates;
pub mod decisions;
pub(crate) mod layout;
mod loading;
pub mod notes;
pub mod passages;
mod records;
mod summary;

use baton_formats::Diagnostic;
use baton_formats::markdown::Editor;
use baton_store::change::{Change, Edit};

pub(crate) use convention::Memory;
pub use loading::{Load, Loaded, load};

use crate::base::error::Result;
use crate::conventions::memory::layout::{
    CONSTRAINTS, CONTEXTS, CURRENT_TASKS, DECISION_LOGS, MEMORY, SOUL,
};
use crate::model::role::Role;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, edited};
use crate::workspace::snapshot::Snapshot;

fn is_used(snapshot: &Snapshot) -> bool {
    let places =
        [&[MEMORY, SOUL][..], &DECISION_LOGS, &CURRENT_TASKS, &CONTEXTS, &CONSTRAINTS].concat();
    snapshot.first_of(&places).is_some()
        || records::files(snapshot).next().is_some()
        || snapshot.below(layout::NOTES).iter().any(|file| file.role() == Role::Memory)
}

/// The first of `places` that exists, or else the first.
fn place(snapshot: &Snapshot, places: &[&str]) -> String {
    snapshot.first_of(places).map_or(places[0], |file| &file.path).to_owned()
}

/// An edit of a Markdown file, which starts as `fresh` if there is none yet.
fn markdown_edit(
    project: &Project,
    path: &str,
    fresh: &str,
    change: impl FnOnce(&mut Editor) -> Result<(), Diagnostic>,
) -> Result<Edit> {
    let before = project.read_if_present(path)?;
    let after = edited(path, before.as_deref().unwrap_or(fresh.as_bytes()), change)?;
    Ok(Edit::new(path, before, Some(after)))
}

/// What `Project::write` takes, about the first edit's file.
fn drafted(
    subject: String,
    edits: Vec<Edit>,
) -> Result<(Draft, Option<baton_formats::id::Id>, String)> {
    let path = edits.first().map(|edit| edit.path.clone()).unwrap_or_default();
    Ok((Change { subject, edits, ..Change::default() }.into(), None, path))
}
