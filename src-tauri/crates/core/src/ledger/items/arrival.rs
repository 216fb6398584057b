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

pub(super) fn settle_old_work(
    project: &Project,
    snapshot: &Snapshot,
    reader: &dyn Reader,
    items: &mut [Item],
) {
    let is_in_doubt = |item: &&mut Item| {
        !item.has_own_status
            && item.is_finished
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
    let contents = project.contents(lives.iter().flat_map(|life| &life[start(life)..]));
    let finish = |(item, life): (&&mut Item, &Vec<Revision<'_>>)| {
        let was_finished = |revision: &&Revision| {
            let bytes = revision.file.after.as_ref().and_then(|blob| contents.get(blob));
            bytes.is_some_and(|bytes| {
                reader.finished_in(snapshot, &item.file, bytes).contains(&item.id)
            })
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

impl Finish<'_> {
    fn position(&self) -> Option<usize> {
        self.revision.map(|revision| revision.position)
    }
}
