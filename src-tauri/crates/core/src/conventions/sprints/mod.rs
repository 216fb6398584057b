//! AILANG's sprints: how far each is, and where it was left off.

mod convention;
mod create;
mod progress;
mod summary;

use std::cmp::Reverse;
use std::path::Path;

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::date::Time;
use baton_formats::sprint::{ItemState, Sprint};
use baton_store::named_files::read_named;
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

pub use baton_formats::sprint::{Mark, NewItem, NewSprint, State};
pub(crate) use convention::Sprints;
pub use create::Handing;
pub(crate) use create::{create, hand};
pub use progress::{SprintSaved, Step, advance, mark};

use crate::base::environment::instant;
use crate::base::error::{Error, Result};
use crate::base::page::Page;
use crate::base::paths;
use crate::model::role::Role;
use crate::workspace::file::File;
use crate::workspace::links::Named;
use crate::workspace::project::Project;
use crate::workspace::snapshot::Snapshot;

pub(crate) const SPRINTS: &str = ".ailang/state/sprints";
const ARCHIVE: &str = "archive";

#[derive(Debug, Clone, Serialize, Type)]
pub struct SprintRow {
    pub id: String,
    pub path: String,
    pub title: Option<String>,
    /// As written, while `state` is what that, or else the items, amount to.
    pub status: Option<String>,
    pub state: State,
    /// Of its top-level items.
    pub done: u32,
    pub total: u32,
    pub states: Vec<ItemState>,
    pub is_archived: bool,
    pub last_activity: Option<Time>,
    pub checkpoint: Option<String>,
    /// The first open milestone that waits for no other.
    pub next: Option<String>,
    pub contradiction: Option<String>,
    /// Why it cannot be read.
    pub fault: Option<Error>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct SprintView {
    pub row: SprintRow,
    pub sprint: Sprint,
    pub plan: Option<Named>,
    pub design_doc: Option<Named>,
    /// The status that its milestones call for.
    pub state_of_items: State,
    /// When each passed milestone with a time was completed, in order.
    #[specta(type = Vec<String>)]
    pub completions: Vec<Timestamp>,
    #[specta(type = Option<String>)]
    pub start: Option<Timestamp>,
}

/// Sprints that are being worked on, then the completed, then the archive; the latest first in each.
pub fn list(project: &Project) -> Vec<SprintRow> {
    let mut rows: Vec<_> = files(&project.snapshot()).map(SprintRow::of).collect();
    rows.sort_by_key(|row| {
        (row.is_archived, row.state, Reverse(row.last_activity.and_then(instant)))
    });
    rows
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, Type)]
#[serde(rename = "SprintShelf", rename_all = "kebab-case")]
pub enum Shelf {
    Open,
    Completed,
    Archived,
}

/// One page of a shelf, and how many it holds.
pub fn shelf(project: &Project, shelf: Shelf, page: Page) -> (Vec<SprintRow>, u32) {
    let mut rows = list(project);
    rows.retain(|row| row.shelf() == shelf);
    let total = rows.len() as u32;
    (page.of(rows.into_iter()).collect(), total)
}

/// `target` is an ID, a path or a file's name, here and in every operation.
pub fn show(project: &Project, target: &str) -> Result<SprintView> {
    let snapshot = project.snapshot();
    let (file, sprint) = find_readable(&snapshot, target)?;
    Ok(view(project, &file.path, sprint))
}

/// Any file that holds a sprint, whatever its name and wherever it is.
pub fn show_file(project: &Project, file: &Path) -> Result<SprintView> {
    let shown = file.display().to_string();
    let sprint = Sprint::read(&read_named(file, MAX_PARSED_BYTES + 1)?);
    Ok(view(project, &shown, &sprint.map_err(|fault| Error::unreadable(&shown, &fault))?))
}

fn view(project: &Project, path: &str, sprint: &Sprint) -> SprintView {
    let passed = sprint.items.iter().filter(|item| item.state == ItemState::Done);
    let mut completions: Vec<_> = passed.filter_map(|item| instant(item.completed?)).collect();
    completions.sort();
    let times = sprint
        .items
        .iter()
        .filter_map(|item| item.started)
        .chain(sprint.created)
        .filter_map(instant);
    SprintView {
        row: SprintRow::at(path, sprint),
        plan: sprint.plan.as_ref().map(|path| Named::file(project, path)),
        design_doc: sprint.design_doc.as_ref().map(|path| Named::file(project, path)),
        state_of_items: sprint.state_of_items(),
        start: times.chain(completions.first().copied()).min(),
        sprint: sprint.clone(),
        completions,
    }
}

/// Broken ones too.
fn files(snapshot: &Snapshot) -> impl Iterator<Item = &File> {
    snapshot.matching(|file| file.role() == Role::Sprint)
}

/// Of two with one ID, the one that is not archived.
pub(crate) fn find<'a>(snapshot: &'a Snapshot, target: &str) -> Result<&'a File> {
    let target = target.trim().trim_start_matches("./");
    let ranked = files(snapshot).filter_map(|file| {
        let names = [
            file.path.clone(),
            id_of(file),
            paths::file_name(&file.path).to_owned(),
            id_in_name(&file.path).to_owned(),
        ];
        let rank = names.iter().position(|name| name.eq_ignore_ascii_case(target))?;
        Some(((rank, is_archived(&file.path)), file))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    match ranked[..] {
        [] => Err(Error::failed(
            "not-found",
            format!("There is no sprint {target}."),
            "Look for the sprint under Sprints. On the command line, use `baton sprint list`.",
        )),
        [(rank, one), (other_rank, other), ..] if rank == other_rank => Err(Error::failed(
            "ambiguous",
            format!("Both {} and {} contain a sprint called {target}.", one.path, other.path),
            "Give the path of the file instead.",
        )),
        [(_, file), ..] => Ok(file),
    }
}

fn find_readable<'a>(snapshot: &'a Snapshot, target: &str) -> Result<(&'a File, &'a Sprint)> {
    let file = find(snapshot, target)?;
    Ok((
        file,
        file.reading::<Sprint>()
            .ok_or_else(|| fault_of(file).unwrap_or(Error::no_such_file(&file.path)))?,
    ))
}

pub(crate) fn id_of(file: &File) -> String {
    id_at(&file.path, file.reading::<Sprint>())
}

fn id_at(path: &str, sprint: Option<&Sprint>) -> String {
    let own = sprint.map(|sprint| sprint.id.as_str()).filter(|id| !id.is_empty());
    own.unwrap_or(id_in_name(path)).to_owned()
}

fn id_in_name(path: &str) -> &str {
    let stem = paths::stem(path);
    let parts = stem.split_at_checked("sprint_".len());
    parts.filter(|(start, _)| start.eq_ignore_ascii_case("sprint_")).map_or(stem, |(_, id)| id)
}

fn is_archived(path: &str) -> bool {
    path.split('/').skip(1).any(|part| part == ARCHIVE)
}

fn fault_of(file: &File) -> Option<Error> {
    file.fault().map(|fault| Error::unreadable(&file.path, fault))
}

impl SprintRow {
    pub fn shelf(&self) -> Shelf {
        match self.state {
            _ if self.is_archived => Shelf::Archived,
            State::Completed => Shelf::Completed,
            _ => Shelf::Open,
        }
    }

    fn of(file: &File) -> Self {
        match file.reading::<Sprint>() {
            Some(sprint) => Self::at(&file.path, sprint),
            None => Self {
                state: State::Other,
                fault: fault_of(file),
                ..Self::at(&file.path, &Sprint::default())
            },
        }
    }

    fn at(path: &str, sprint: &Sprint) -> Self {
        let is_open = |id: &String| {
            sprint.all_items().any(|item| item.id == *id && item.state != ItemState::Done)
        };
        let next = sprint
            .items
            .iter()
            .find(|item| item.state != ItemState::Done && !item.dependencies.iter().any(is_open));
        let times = sprint.all_items().flat_map(|item| [item.started, item.completed]);
        Self {
            id: id_at(path, Some(sprint)),
            path: path.to_owned(),
            title: sprint.title.clone(),
            status: sprint.status.clone(),
            state: sprint.state(),
            done: sprint.done() as u32,
            total: sprint.items.len() as u32,
            states: sprint.items.iter().take(60).map(|item| item.state).collect(),
            is_archived: is_archived(path),
            last_activity: times
                .chain([sprint.created, sprint.last_session])
                .flatten()
                .max_by_key(|time| instant(*time)),
            checkpoint: sprint.checkpoint.clone(),
            next: next.map(|item| item.title.clone()),
            contradiction: sprint.contradiction(),
            fault: None,
        }
    }
}
