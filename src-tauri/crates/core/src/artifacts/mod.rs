//! The artifacts as a tree of passes, flattened into rows so that it can be read a page at a time.

mod create;
mod write;

use baton_formats::id::{Id, Kind};
use baton_formats::verify::State;
use serde::Serialize;
use specta::Type;

pub use create::{NewArtifact, create};
pub use write::{Body, write};

use crate::Page;
use crate::snapshot::{File, Pass, Snapshot};
use crate::stage_plans::FileLink;
use crate::{Project, layout};

#[derive(Debug, Clone, Serialize, Type)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum TreeRow {
    /// `id` is `None` for the files that are in no pass's folder.
    Pass {
        id: Option<Id>,
        title: String,
        is_open: bool,
        has_problem: bool,
    },
    File {
        path: String,
        id: Option<Id>,
        title: String,
        state: Option<State>,
        is_unreadable: bool,
    },
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Tree {
    pub row_count: u32,
    /// The first file of the newest pass, and that pass.
    pub newest: Option<(String, Option<Id>)>,
    /// The pass that holds the selected file, and the row that shows the file or its closed pass.
    pub selected: Option<(Option<Id>, u32)>,
}

/// `open` are the passes that are unfolded.
pub fn tree(project: &Project, open: &[Option<Id>], selected: Option<&str>) -> Tree {
    let snapshot = project.snapshot();
    let selected = selected.and_then(|path| {
        let pass = layout::pass_of(path).map(|(id, _)| id);
        let own = places(&snapshot, open)
            .position(|(_, file)| file.is_some_and(|file| file.path == path));
        Some((pass, own.or_else(|| places(&snapshot, open).position(|(id, _)| id == pass))? as u32))
    });
    let newest = snapshot
        .artifacts
        .last_key_value()
        // The workflow is shown in place of its first step.
        .filter(|(id, _)| id.is_some() || snapshot.steps().next().is_none())
        .and_then(|(id, files)| Some((files.first()?.path.clone(), *id)));
    Tree { row_count: places(&snapshot, open).count() as u32, newest, selected }
}

/// The newest pass first.
pub fn rows(project: &Project, open: &[Option<Id>], page: Page) -> Vec<TreeRow> {
    let snapshot = project.snapshot();
    let state = |file: &File| file.facts().verdict.as_ref().map(|verdict| verdict.state);
    let row = |(id, file): (Option<Id>, Option<&File>)| match file {
        Some(file) => TreeRow::File {
            path: file.path.clone(),
            id: file.artifact().and(layout::id_of(Kind::Artifact, &file.path)),
            title: file.title(),
            state: state(file),
            is_unreadable: file.facts().fault.is_some(),
        },
        None => TreeRow::Pass {
            id,
            title: id.map_or(
                if snapshot.steps().next().is_some() { "Steps" } else { "Other files" }.to_owned(),
                |id| {
                    snapshot
                        .passes_numbered(id)
                        .first()
                        .map_or("No stage-plan".to_owned(), |pass| pass.file.title())
                },
            ),
            is_open: open.contains(&id),
            has_problem: snapshot.artifacts[&id]
                .iter()
                .any(|file| file.facts().fault.is_some() || state(file) == Some(State::Mismatch)),
        },
    };
    page.of(places(&snapshot, open)).map(row).collect()
}

/// The artifacts with a total that a pass names under Inputs or, failing that, those of its `Prev`.
pub(crate) fn earlier(snapshot: &Snapshot, pass: &Pass) -> Vec<(Id, FileLink)> {
    const MOST: usize = 12;
    let with_totals = |inputs: &[(Id, Option<Id>)]| {
        let named = inputs.iter().filter(|(id, _)| *id != pass.id).flat_map(|(id, own)| {
            let is_meant = move |file: &&File| {
                own.is_none() || layout::id_of(Kind::Artifact, &file.path) == *own
            };
            snapshot
                .artifacts
                .get(&Some(*id))
                .into_iter()
                .flatten()
                .filter(is_meant)
                .map(|file| (*id, FileLink::of(file)))
        });
        named
            .filter(|(_, link)| link.verify.as_ref().is_some_and(|verdict| verdict.total.is_some()))
            .take(MOST)
            .collect::<Vec<_>>()
    };
    let named = with_totals(&pass.plan.inputs);
    if named.is_empty() {
        with_totals(&Vec::from_iter(pass.plan.prev.as_ref().map(|prev| (prev.value, None))))
    } else {
        named
    }
}

/// Each row's pass, with its file unless it is the pass's own row.
fn places<'a>(
    snapshot: &'a Snapshot,
    open: &'a [Option<Id>],
) -> impl Iterator<Item = (Option<Id>, Option<&'a File>)> {
    snapshot.artifacts.iter().rev().flat_map(|(id, files)| {
        let shown = if open.contains(id) { files.as_slice() } else { &[] };
        std::iter::once(None).chain(shown.iter().map(Some)).map(|file| (*id, file))
    })
}
