//! Where only boxes say that work is finished, history tells what awaits a review from what was
//! finished long before Baton arrived.

use std::collections::HashMap;

use baton_store::git::history::Revision;

use crate::ledger::item_log::ItemLog;
use crate::model::column::Column;
use crate::model::item::Item;
use crate::workspace::history::day_of_commit;
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::reader::Reader;
use crate::workspace::snapshot::Snapshot;

/// Work finished within this many days before Baton's first use still awaits a review.
const RECENT_DAYS: i64 = 14;
/// So many items that arrive finished in one commit were brought in from elsewhere.
const IMPORT: usize = 3;

/// When an item came to be finished.
struct Finish<'a> {
    /// `None` if that is not committed yet.
    revision: Option<Revision<'a>>,
    /// Its file was never seen unfinished.
    is_new: bool,
}

pub(super) fn is_finished_by_its_boxes(item: &Item) -> bool {
    !item.has_own_status && item.is_finished
}

pub(super) fn settle_old_work(
    project: &Project,
    snapshot: &Snapshot,
    reader: &dyn Reader,
    items: &mut [Item],
) {
    let is_in_doubt = |item: &&mut Item| {
        is_finished_by_its_boxes(item)
            && item.column == Column::Review
            && ItemLog::of(snapshot, item).is_empty()
    };
    let finished: Vec<_> = items.iter_mut().filter(is_in_doubt).collect();
    if finished.is_empty() {
        return;
    }
    let history = project.history().unwrap_or_default();
    let first_use = history
        .paths_in(places::OWN)
        .filter_map(|path| Some(history.of(path).first()?.commit.at))
        .min();
    let since = first_use.unwrap_or(project.environment.now().as_second()) - RECENT_DAYS * 86_400;
    let lives: Vec<_> = finished.iter().map(|item| history.of(&item.file)).collect();
    // Nothing is read from before the last version that is too old to matter.
    let start = |life: &[Revision]| life.iter().rposition(|one| one.commit.at < since).unwrap_or(0);
    let recent = Vec::from_iter(lives.iter().flat_map(|life| &life[start(life)..]));
    let finished_in = finished_in(project, snapshot, reader, &recent);
    let finish = |(item, life): (&&mut Item, &Vec<Revision<'_>>)| {
        let was_finished = |revision: &&Revision| {
            let ids = version_of(revision).and_then(|version| finished_in.get(&version));
            ids.is_some_and(|ids| ids.contains(&item.id))
        };
        life.iter().rev().take_while(was_finished).count()
    };
    let finishes: Vec<_> = (finished.iter().zip(&lives).map(finish).zip(&lives))
        .map(|(count, life)| Finish {
            revision: life.get(life.len() - count).copied(),
            is_new: count == life.len(),
        })
        .collect();
    let mut arrivals: HashMap<_, usize> = HashMap::new();
    for finish in finishes.iter().filter(|finish| finish.is_new) {
        *arrivals.entry(finish.position()).or_default() += 1;
    }
    for (item, finish) in finished.into_iter().zip(finishes) {
        let is_first = history.commits.is_empty() || finish.position() == Some(0);
        let is_import = finish.is_new && (is_first || arrivals[&finish.position()] >= IMPORT);
        let old = finish.revision.filter(|revision| revision.commit.at < since);
        if is_import || old.is_some() {
            (item.column, item.is_unreviewed) = (Column::Done, true);
            item.closed_on =
                old.filter(|_| !is_import).map(|revision| day_of_commit(revision.commit));
        }
    }
}

/// A file's path and its blob.
type Version = (String, String);

fn version_of(revision: &Revision) -> Option<Version> {
    Some((revision.file.path.clone(), revision.file.after.clone()?))
}

/// The IDs of the items that are finished in each. A version is read only once, and then cached.
fn finished_in(
    project: &Project,
    snapshot: &Snapshot,
    reader: &dyn Reader,
    revisions: &[&Revision],
) -> HashMap<Version, Vec<String>> {
    let name = format!("finished in {}", reader.about().name);
    let memo = snapshot.memo(&name);
    let mut cached: HashMap<Version, Vec<String>> = memo.get().unwrap_or_default();
    let (mut known, mut unknown) = (HashMap::new(), Vec::new());
    for version in revisions.iter().filter_map(|revision| version_of(revision)) {
        match cached.remove(&version) {
            Some(ids) => drop(known.insert(version, ids)),
            None if known.contains_key(&version) => {}
            None => unknown.push(version),
        }
    }
    let contents = project.blobs(unknown.iter().map(|(_, blob)| blob.as_str()));
    known.extend(unknown.into_iter().filter_map(|(path, blob)| {
        let ids = reader.finished_in(snapshot, &path, contents.get(&blob)?);
        Some(((path, blob), ids))
    }));
    if !contents.is_empty() {
        memo.put(&known);
    }
    known
}

impl Finish<'_> {
    fn position(&self) -> Option<usize> {
        self.revision.map(|revision| revision.position)
    }
}
