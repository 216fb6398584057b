//! Every spec that the project has or once had.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use baton_store::git::history::History;

use super::renames;
use super::tracked::Tracked;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::contract::convention::Convention;
use crate::ledger::items::Items;
use crate::model::role::Role;
use crate::model::spec::Spec;
use crate::registry;
use crate::workspace::project::Project;
use crate::workspace::reader::Source;

pub(super) struct Catalogue {
    /// In the conventions' order, and then those that were deleted.
    pub specs: Vec<Tracked>,
    /// It is empty if it cannot be read.
    pub history: Arc<History>,
    /// Why it cannot be read.
    pub obstacle: Option<Error>,
}

impl Catalogue {
    pub fn of(project: &Project) -> Arc<Self> {
        project.snapshot().derived.get_or(|| {
            let history = project.history();
            let (obstacle, history) = (history.clone().err(), history.unwrap_or_default());
            let mut specs = present(project);
            specs.extend(gone(project, &history, &specs));
            let mut specs = renames::join(project, &history, specs);
            add_last_titles(project, &history, &mut specs);
            Self { specs, history, obstacle }
        })
    }

    /// By a path that it has or had, or by its item. Of an item's specs, the first is meant.
    pub fn find(&self, project: &Project, typed: &str) -> Result<&Tracked> {
        if let Some(tracked) = self.specs.iter().find(|own| own.paths().any(|path| path == typed)) {
            return Ok(tracked);
        }
        let missing = || {
            Error::failed(
                "not-found",
                format!("There is no spec or plan {typed}."),
                "Look for it under Plans. On the command line, use `baton spec list`.",
            )
        };
        let items = Items::of(project);
        let item = items
            .find(typed)
            .map_err(|error| if error.code == "ambiguous" { error } else { missing() })?;
        let own = self.specs.iter().find(|own| own.spec.item.as_ref() == Some(&item.key));
        own.or_else(|| self.specs.iter().find(|own| own.spec.path == item.file)).ok_or_else(missing)
    }
}

fn present(project: &Project) -> Vec<Tracked> {
    let of_one = |convention: &'static dyn Convention| {
        let specs = convention.specs(project).into_iter();
        specs.map(move |spec| Tracked { spec, convention, former_paths: vec![], is_deleted: false })
    };
    registry::ALL.iter().copied().flat_map(of_one).collect()
}

/// One for each path at which only the history has a spec.
fn gone(project: &Project, history: &History, present: &[Tracked]) -> Vec<Tracked> {
    let present: HashSet<_> = present.iter().map(|own| own.spec.path.as_str()).collect();
    let ever = history.commits.iter().flat_map(|commit| &commit.files);
    let absent: BTreeSet<_> =
        ever.map(|file| file.path.as_str()).filter(|path| !present.contains(path)).collect();

    let layout = project.layout();
    let tracked = |path: &str| {
        layout.claims(path).find_map(|(reader, _)| {
            let convention =
                *registry::ALL.iter().find(|own| own.about().name == reader.about().name)?;
            let kind = convention.spec_kind(path)?;
            let title = reader.id_in(path).unwrap_or_else(|| paths::file_name(path).to_owned());
            let spec = Spec { path: path.to_owned(), title, kind, item: None };
            Some(Tracked { spec, convention, former_paths: Vec::new(), is_deleted: true })
        })
    };
    absent.into_iter().filter(|path| !project.folder.exists(path)).filter_map(tracked).collect()
}

/// So far, a deleted spec has only the name that its path gives it.
fn add_last_titles(project: &Project, history: &History, specs: &mut [Tracked]) {
    let deleted = specs.iter_mut().filter(|own| own.is_deleted);
    let lasts: Vec<_> =
        deleted.filter_map(|own| Some((own.revisions(history).pop()?, own))).collect();
    let contents = project.contents(lasts.iter().map(|(last, _)| last));
    for (last, Tracked { spec, convention, .. }) in lasts {
        let bytes = last.file.after.as_ref().and_then(|blob| contents.get(blob));
        let source =
            bytes.map(|bytes| Source { path: &spec.path, role: Role::Other, bytes, link: None });
        let title = source.and_then(|source| convention.read(&source).title);
        if let Some(title) = title.filter(|title| !title.starts_with(&spec.title)) {
            spec.title = format!("{} · {title}", spec.title);
        }
    }
}
