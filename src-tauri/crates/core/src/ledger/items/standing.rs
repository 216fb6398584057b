//! What people's moves and open questions add to what an item's files say.

use super::Items;
use crate::base::environment::day_of;
use crate::ledger::code_commits::has_new_code;
use crate::ledger::item_log::{ItemLog, LoggedMove, MoveKind};
use crate::ledger::questions::Question;
use crate::ledger::{item_log, questions};
use crate::model::column::Column;
use crate::model::item::{Acceptance, Item};
use crate::workspace::snapshot::{Files, Snapshot};

pub(super) fn apply_logs(files: &Snapshot, items: &mut [Item]) {
    let has_logs = !files.below(item_log::FOLDER).is_empty();
    for item in items {
        item.is_unreviewed = item.column == Column::Done;
        let moves = if has_logs && item.fault.is_none() { ItemLog::of(files, item) } else { &[] };
        if let Some(last) = moves.iter().rfind(|logged| logged.what != MoveKind::Unknown) {
            apply(files, last, item);
        }
    }
}

fn apply(snapshot: &Snapshot, last: &LoggedMove, item: &mut Item) {
    let is_unchanged = last.version == item.version;
    // A status of its own says where an item is. Without one, only Baton's log does.
    let has_no_more_to_do = item.open_tasks <= last.tasks.total.saturating_sub(last.tasks.done)
        && item.tasks.total <= last.tasks.total;
    let stays_closed =
        if item.has_own_status { item.column == Column::Done } else { has_no_more_to_do };
    match last.what {
        MoveKind::Close if stays_closed => {
            (item.column, item.is_unreviewed) = (Column::Done, false);
            item.closed_on = item.closed_on.or(Some(day_of(last.at)));
            item.acceptance = Some(Acceptance {
                by: Some(last.by.clone()),
                note: last.note.clone(),
                forced_because: last.reason.clone(),
                has_changed_since: !is_unchanged,
            });
        }
        MoveKind::Restore if item.column == Column::UpNext => return,
        MoveKind::SendBack | MoveKind::Restore
            if is_unchanged
                && !item.is_closed()
                && !item.is_handed_in
                && !has_new_code(snapshot, &item.key) =>
        {
            item.sent_back.clone_from(&last.note);
            if item.column == Column::Review {
                item.column = Column::InProgress;
            }
        }
        MoveKind::Cancel | MoveKind::SetAside
            if item.column == Column::Superseded
                || (is_unchanged && (last.what == MoveKind::SetAside || item.is_closed())) =>
        {
            (item.column, item.is_unreviewed, item.closed_on) =
                (Column::Superseded, false, Some(day_of(last.at)));
            item.status_note.clone_from(&last.note);
        }

        _ => {}
    }
    // An earlier item of the same name may have been closed.
    let is_anothers = item.has_own_status && last.what == MoveKind::Close;
    if item.is_started_by_log() && item.column == Column::UpNext && !is_anothers {
        item.column = Column::InProgress;
    }
}

pub(super) fn attach_questions(files: &Files, items: &mut Items) {
    for file in questions::open(files) {
        for name in file.reading::<Question>().into_iter().flat_map(|question| &question.blocks) {
            let index = items.find(name).ok().and_then(|item| items.by_key.get(&item.key).copied());
            let item = index.map(|index| &mut items.all[index]);
            if let Some(item) =
                item.filter(|item| !item.is_closed() && !item.questions.contains(&file.path))
            {
                item.questions.push(file.path.clone());
            }
        }
    }
}
