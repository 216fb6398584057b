//! What people and agents have said about the work. It is kept in records and logs, whose files are
//! not searched as text, since they are mostly IDs and hashes.

use baton_formats::record::{Kind, Review};
use baton_formats::words::fold;

use baton_store::index::relevance::Terms;

use super::{Found, MatchKind};
use crate::ledger::item_log::{self, ItemLog};
use crate::ledger::items::Items;
use crate::ledger::{comments, reviews};
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::snapshot::Snapshot;

/// Each is found at the file or the item that it is about, if there is one.
pub(super) fn holding<'a>(
    project: &Project,
    snapshot: &'a Snapshot,
    terms: &Terms,
) -> Vec<Found<'a>> {
    let fits = |text: &str| terms.score(&fold(text));
    let mut found = in_reviews(project, snapshot, &fits);
    found.extend(in_item_logs(project, snapshot, &fits));
    found.extend(in_ledger(project, snapshot, &fits));
    found
}

/// A text's relevance, if it is found at all.
type Test<'a> = &'a dyn Fn(&str) -> Option<u32>;

fn in_reviews<'a>(project: &Project, snapshot: &'a Snapshot, fits: Test) -> Vec<Found<'a>> {
    let said = reviews::records(snapshot).filter_map(|record| match &record.body {
        Review::Comment { path, text, .. } => Some(("Comment on", path, text)),
        Review::Sample { path, note, .. } => Some(("Spot check of", path, note.as_ref()?)),
        _ => None,
    });
    let found = said.filter_map(|(what, path, text)| {
        let (relevance, items) = (fits(text)?, Items::of(project));
        let item = comments::item_at(&items, path);
        let own_file = snapshot.file(path);
        let file = own_file.or_else(|| snapshot.file(&item?.file))?;
        let name = own_file.map(|file| file.title()).or(item.map(|item| item.title.clone()))?;
        Some(Found {
            file,
            item: item.map(|item| item.key.clone()),
            title: format!("{what} {name}"),
            passage: Some((text.clone(), 1)),
            kind: MatchKind::Comment,
            relevance,
        })
    });
    found.collect()
}

fn in_item_logs<'a>(project: &Project, snapshot: &'a Snapshot, fits: Test) -> Vec<Found<'a>> {
    if snapshot.below(item_log::FOLDER).is_empty() {
        return Vec::new();
    }
    let items = Items::of(project);
    let said = items.all.iter().flat_map(|item| {
        let moves = ItemLog::of(snapshot, item).iter();
        moves.flat_map(|one| [&one.note, &one.reason]).flatten().map(move |text| (item, text))
    });
    let found = said.filter_map(|(item, text)| {
        Some(Found {
            relevance: fits(text)?,
            kind: MatchKind::Comment,
            file: snapshot.file(&item.file)?,
            item: Some(item.key.clone()),
            title: format!("Note on {}", item.title),
            passage: Some((text.clone(), item.line)),
        })
    });
    found.collect()
}

/// Tasks, and requests with the notes of those who decided on them.
fn in_ledger<'a>(project: &Project, snapshot: &'a Snapshot, fits: Test) -> Vec<Found<'a>> {
    let records = snapshot.below(places::RECORDS).iter();
    let records = records.filter_map(|file| Some((file, places::record_at(&file.path)?)));
    let ledger = std::cell::LazyCell::new(|| project.ledger().ok());
    let found = records.filter_map(|(file, (kind, id))| {
        let (title, lines) = match kind {
            Kind::Task => {
                let task = &ledger.as_ref()?.tasks.get(id)?.body;
                let lines = [&task.objective].into_iter().chain(&task.constraints).cloned();
                (format!("Task: {}", task.objective), Vec::from_iter(lines))
            }
            Kind::Proposal => {
                let ledger = ledger.as_ref()?;
                let proposal = &ledger.proposals.get(id)?.body;
                let decisions = ledger.decisions.get(id).into_iter().flatten();
                let notes = decisions.filter_map(|decision| decision.body.statement()?.says.note);
                let lines =
                    [proposal.action.clone(), proposal.reason.clone()].into_iter().chain(notes);
                (format!("Request: {}", proposal.action), Vec::from_iter(lines))
            }
            _ => return None,
        };
        let text = lines.join("\n");
        let (relevance, kind) = (fits(&text)?, MatchKind::Request);
        Some(Found { file, item: None, title, passage: Some((text, 1)), kind, relevance })
    });
    found.collect()
}
