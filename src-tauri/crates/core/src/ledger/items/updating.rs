//! Bringing the items up to date from an earlier snapshot's, by building only those that a change reaches.

use std::ops::Range;
use std::sync::OnceLock;

use super::{Items, arrival, complete};
use crate::base::paths;
use crate::model::item::Item;
use crate::workspace::lineage::Difference;
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::reader::Reader;
use crate::workspace::snapshot::Snapshot;

/// What other tools' items depend on besides the indexed files.
#[derive(Clone, PartialEq)]
pub(super) struct Era(u64, Vec<Vec<String>>);

/// A file that differs, with the place of its item.
type Edit<'a> = (usize, &'a Difference);

impl Era {
    pub fn of(project: &Project, snapshot: &Snapshot) -> Self {
        let foreign = project.readers.iter().filter(|reader| reader.about().is_foreign);
        Self(snapshot.era(), foreign.map(|reader| reader.surroundings(snapshot)).collect())
    }
}

impl Items {
    /// `None` if an item has come, gone or moved, or if a file has changed that is no single item's.
    pub(super) fn after(
        mut self,
        project: &Project,
        snapshot: &Snapshot,
        differences: &[Difference],
    ) -> Option<Self> {
        let edits = differences.iter().map(|one| Some((self.owner_of(one)?, one)));
        let edits = edits.collect::<Option<Vec<_>>>()?;
        let is_same_era = std::mem::replace(&mut self.era, Era::of(project, snapshot)) == self.era;
        for (reader, span) in project.readers.iter().zip(self.spans.clone()) {
            let may_be_few = is_same_era || !reader.about().is_foreign;
            let few =
                may_be_few.then(|| self.few_changed(snapshot, *reader, &span, &edits)).flatten();
            let (mut changed, places) = match few {
                Some(few) => {
                    let places = few.iter().map(|item| self.position(&item.key));
                    let places = places.collect::<Option<Vec<_>>>()?;
                    (few, places)
                }
                None => (reader.items(snapshot), span.collect()),
            };
            let is_in_place = |(new, at): (&Item, &usize)| {
                let old = &self.all[*at];
                (&new.key, &new.id, &new.path) == (&old.key, &old.id, &old.path)
            };
            if changed.len() != places.len() || !changed.iter().zip(&places).all(is_in_place) {
                return None;
            }
            complete(project, snapshot, *reader, &mut changed);
            snapshot.count_judged(changed.len());
            for (item, at) in changed.into_iter().zip(places) {
                (self.all[at], self.findings[at]) = (item, OnceLock::new());
            }
        }
        Some(self)
    }

    /// The place of the one item that has this file, and that stays.
    fn owner_of(&self, Difference { path, is_new_or_gone }: &Difference) -> Option<usize> {
        let item = self.at(path).filter(|_| !paths::is_within(path, places::OWN))?;
        let stays = !item.shares_file && (!is_new_or_gone || item.file != *path);
        self.position(&item.key).filter(|_| stays)
    }

    /// `None` if all of the reader's items, which are in `span`, have to be built again.
    fn few_changed(
        &self,
        snapshot: &Snapshot,
        reader: &dyn Reader,
        span: &Range<usize>,
        edits: &[Edit],
    ) -> Option<Vec<Item>> {
        let (about, known) = (reader.about(), &self.all[span.clone()]);
        let reads = |path| self.layout.claims(path).any(|(one, _)| one.about().name == about.name);
        let own = edits.iter().filter(|(at, one)| span.contains(at) || reads(&one.path));
        let edited = own.map(|(at, one)| {
            // Outside its folder, a file with an item's ID may be another item.
            let may_be_another = about.is_foreign
                && one.is_new_or_gone
                && !paths::is_within(&one.path, &self.all[*at].path);
            (span.contains(at) && !may_be_another).then(|| at - span.start)
        });
        let edited = edited.collect::<Option<Vec<_>>>()?;
        let few = reader.changed_items(snapshot, known, &edited)?;
        let mut versions = few.iter().chain(edited.iter().map(|at| &known[*at]));
        // When such work was finished is judged together with the rest.
        let needs_all = about.is_foreign && versions.any(arrival::is_finished_by_its_boxes);
        (!needs_all).then_some(few)
    }
}
