//! The artifacts as a tree of passes, flattened into rows so that it can be read a page at a time.

mod create;
mod write;

use baton_formats::id::{Id, Kind};
use baton_formats::verify::State;
use serde::Serialize;
use specta::Type;

pub use create::{NewArtifact, create};
pub use write::{Body, write};

use crate::base::error::{Error, Result};
use crate::base::page::Page;
use crate::base::paths;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::layout;
use crate::conventions::stage_pass::stage_plans::FileLink;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::workspace::file::File;
use crate::workspace::project::Project;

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

/// The path of `A-04`, or of `SP-002/A-01` where each pass numbers its own. `None` for other words.
pub fn named(project: &Project, typed: &str) -> Option<Result<String>> {
    let (pass, own) = typed
        .rsplit_once(['/', ' '])
        .map_or((None, typed), |(pass, own)| (Some(Id::typed(Kind::StagePlan, pass)), own));
    let (id, _) = Id::leading(Kind::Artifact, own)
        .filter(|(_, rest)| rest.is_empty() && pass != Some(None))?;
    let work = work_of(project);
    let folders =
        work.artifacts.iter().filter(|(folder, _)| pass.is_none_or(|pass| pass == **folder));
    // A note goes before the data file with the same number.
    let found: Vec<_> = folders
        .filter_map(|(_, files)| {
            files
                .iter()
                .filter(|file| layout::id_of(Kind::Artifact, &file.path) == Some(id))
                .min_by_key(|file| file.artifact().is_none())
        })
        .collect();
    Some(match found[..] {
        [one] => Ok(one.path.clone()),
        [] => Err(Error::failed(
            "not-found",
            format!("There is no artifact {typed}."),
            "Look for the artifact under Artifacts. On the command line, `baton sp show ID` lists \
             a stage-plan's artifacts.",
        )),
        [.., last] => Err(Error::failed(
            "ambiguous",
            format!("{} stage-plans have an artifact {id}.", found.len()),
            format!(
                "Name the stage-plan too, as in {}/{id}.",
                paths::file_name(paths::parent(&last.path))
            ),
        )),
    })
}

/// `open` are the passes that are unfolded.
pub fn tree(project: &Project, open: &[Option<Id>], selected: Option<&str>) -> Tree {
    let work = work_of(project);
    let selected = selected.and_then(|path| {
        let pass = layout::pass_of(path).map(|(id, _)| id);
        let own =
            places(&work, open).position(|(_, file)| file.is_some_and(|file| file.path == path));
        Some((pass, own.or_else(|| places(&work, open).position(|(id, _)| id == pass))? as u32))
    });
    let newest = work
        .artifacts
        .last_key_value()
        // The workflow is shown in place of its first step.
        .filter(|(id, _)| id.is_some() || !has_steps(&work))
        .and_then(|(id, files)| Some((files.first()?.path.clone(), *id)));
    Tree { row_count: places(&work, open).count() as u32, newest, selected }
}

/// The newest pass first.
pub fn rows(project: &Project, open: &[Option<Id>], page: Page) -> Vec<TreeRow> {
    let work = work_of(project);
    let state = |file: &File| work.verdict(file).map(|verdict| verdict.state);
    let row = |(id, file): (Option<Id>, Option<&File>)| match file {
        Some(file) => TreeRow::File {
            path: file.path.clone(),
            id: file.artifact().and(layout::id_of(Kind::Artifact, &file.path)),
            title: file.title(),
            state: state(file),
            is_unreadable: file.fault().is_some(),
        },
        None => TreeRow::Pass {
            id,
            title: id.map_or(
                if has_steps(&work) { "Steps" } else { "Other files" }.to_owned(),
                |id| {
                    work.passes_numbered(id)
                        .first()
                        .map_or("No stage-plan".to_owned(), |pass| pass.file.title())
                },
            ),
            is_open: open.contains(&id),
            has_problem: work.artifacts[&id]
                .iter()
                .any(|file| file.fault().is_some() || state(file) == Some(State::Mismatch)),
        },
    };
    page.of(places(&work, open)).map(row).collect()
}

/// The artifacts with a total that a pass names under Inputs or, failing that, those of its `Prev`.
pub(crate) fn earlier(work: &Work, pass: &Pass) -> Vec<(Id, FileLink)> {
    const MOST: usize = 12;
    let with_totals = |inputs: &[(Id, Option<Id>)]| {
        let named = inputs.iter().filter(|(id, _)| *id != pass.id).flat_map(|(id, own)| {
            let is_meant = move |file: &&File| {
                own.is_none() || layout::id_of(Kind::Artifact, &file.path) == *own
            };
            work.artifacts
                .get(&Some(*id))
                .into_iter()
                .flatten()
                .filter(is_meant)
                .map(|file| (*id, FileLink::of(work, file)))
        });
        named
            .filter(|(_, link)| link.verify.as_ref().is_some_and(|verdict| verdict.total.is_some()))
            .take(MOST)
            .collect::<Vec<_>>()
    };
    let named = with_totals(&pass.plan().inputs);
    if named.is_empty() {
        with_totals(&Vec::from_iter(pass.plan().prev.as_ref().map(|prev| (prev.value, None))))
    } else {
        named
    }
}

/// Each row's pass, with its file unless it is the pass's own row.
fn places<'a>(
    work: &'a Work,
    open: &'a [Option<Id>],
) -> impl Iterator<Item = (Option<Id>, Option<&'a File>)> {
    work.artifacts.iter().rev().flat_map(|(id, files)| {
        let shown = if open.contains(id) { files.as_slice() } else { &[] };
        std::iter::once(None).chain(shown.iter().map(Some)).map(|file| (*id, file))
    })
}

/// A Markdown artifact in no pass's folder is a step of a workflow.
fn has_steps(work: &Work) -> bool {
    let is_step = |file: &File| {
        file.artifact().is_some() && !paths::stem(&file.path).eq_ignore_ascii_case("readme")
    };
    work.artifacts.get(&None).into_iter().flatten().any(is_step)
}
