//! The list of specs, with the latest change first.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use baton_formats::words::fold;
use baton_store::git::Repo;
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use super::catalogue::Catalogue;
use super::tracked::Tracked;
use crate::base::page::Page;
use crate::ledger::items::Items;
use crate::model::item::{Item, ItemLink};
use crate::registry;
use crate::workspace::history::day_of_commit;
use crate::workspace::lineage::Difference;
use crate::workspace::project::Project;
use crate::workspace::text_search::terms_in;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct SpecEntry {
    pub path: String,
    pub title: String,
    /// Such as "Spec", "Plan" or "Task".
    pub kind: &'static str,
    pub item: Option<ItemLink>,
    /// How many versions are committed, and the day of the last.
    pub commits: u32,
    #[specta(type = Option<String>)]
    pub changed_on: Option<Date>,
    pub is_uncommitted: bool,
    pub is_deleted: bool,
}

/// Those whose title, kind, ID or path holds every word of `filter`. Deleted ones come last.
pub fn list(project: &Project, filter: &str, page: Page) -> Vec<SpecEntry> {
    let catalogue = Catalogue::of(project);
    let (mut specs, uncommitted) = (matching(&catalogue, filter), uncommitted(project));
    specs.sort_by_cached_key(|tracked| {
        let last = tracked.revisions(&catalogue.history).last().map(|last| last.position);
        (tracked.is_deleted, !uncommitted.contains(&tracked.spec.path), Reverse(last))
    });
    page.of(specs.into_iter()).map(|tracked| SpecEntry::of(project, &catalogue, tracked)).collect()
}

pub fn count(project: &Project, filter: &str) -> u32 {
    matching(&Catalogue::of(project), filter).len() as u32
}

/// It does not wait for the history.
pub(crate) fn exist(project: &Project) -> bool {
    #[derive(Clone)]
    struct Exist(bool);
    let (snapshot, layout) = (project.snapshot(), project.layout());
    // An item's files are specs or not by their names, and one more takes no spec away.
    let still_holds = |(Exist(exist), differences): &(Exist, Vec<Difference>)| {
        differences.iter().all(|Difference { path, is_new_or_gone }| {
            layout.key_in(path).is_some()
                && (!is_new_or_gone || (*exist && snapshot.file(path).is_some()))
        })
    };
    let look = || Exist(registry::ALL.iter().any(|one| !one.specs(project).is_empty()));
    snapshot
        .updated_once(|earlier| earlier.filter(still_holds).map_or_else(look, |(known, _)| known))
        .0
}

impl SpecEntry {
    pub(super) fn of(project: &Project, catalogue: &Catalogue, tracked: &Tracked) -> Self {
        let (spec, revisions) = (&tracked.spec, tracked.revisions(&catalogue.history));
        Self {
            path: spec.path.clone(),
            title: spec.title.clone(),
            kind: spec.kind,
            item: spec.item.as_ref().and_then(|key| Items::of(project).get(key).map(Item::link)),
            commits: revisions.len() as u32,
            changed_on: revisions.last().map(|last| day_of_commit(last.commit)),
            is_uncommitted: uncommitted(project).contains(&spec.path),
            is_deleted: tracked.is_deleted,
        }
    }
}

fn matching<'a>(catalogue: &'a Catalogue, filter: &str) -> Vec<&'a Tracked> {
    let folded = fold(filter);
    let terms = terms_in(&folded);
    let holds_all = |Tracked { spec, .. }: &&Tracked| {
        let id = spec.item.as_ref().map_or("", |key| key.parts().1);
        let text = fold(&[&spec.title, spec.kind, id, &spec.path].join("\n"));
        terms.iter().all(|term| text.contains(term))
    };
    catalogue.specs.iter().filter(|one| terms.is_empty() || holds_all(one)).collect()
}

/// The paths at which the disk differs from the last commit.
fn uncommitted(project: &Project) -> Arc<BTreeSet<String>> {
    let all = |repo: &Repo| {
        repo.uncommitted(&Vec::from_iter(project.layout().scopes().iter().map(String::as_str)))
    };
    project.snapshot().uncommitted(|_| true, all).unwrap_or_default()
}
