//! What people have said of the work. Each review is a record: written once, and never undone.

mod comments;
mod milestones;
mod samples;
mod state;

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::record::{Record, Review};
use baton_formats::text::Text;
use baton_store::change::{Change, Edit, Writer};
use baton_store::{Folder, Hash};

pub use comments::{Comment, NewComment, comment, comments};
pub(crate) use milestones::met;
pub use milestones::{Met, mark};
pub use samples::{DrawnRow, Judgement, NewJudgement, SpotChecks, draw, judge};
pub(crate) use state::Reviews;

use crate::layout::RECORDS;
use crate::saving::Draft;
use crate::snapshot::{Pass, Snapshot};
use crate::{Project, Result};

/// A new record's file, which follows all that are on the same matter so far.
pub(crate) fn record(project: &Project, snapshot: &Snapshot, review: Review) -> Edit {
    let follows =
        state::latest_on(snapshot, &review).iter().map(|record| record.id.clone()).collect();
    let nonce = format!("{:032x}", fastrand::u128(..));
    let record = Record::new(project.environment.now(), project.actor(), nonce, follows, review);
    Edit::new(path_of(&record), None, Some(record.to_bytes()))
}

pub(crate) fn path_of(record: &Record) -> String {
    format!("{RECORDS}/review/{}.json", record.id)
}

/// Commits the records whose own commit failed. If this one does too, the next write tries again.
pub(crate) fn commit_stragglers(project: &Project, writer: &Writer) {
    let Some(repo) = project.repo().ok().filter(|_| project.folder.exists(RECORDS)) else { return };
    let mut stragglers = Vec::from_iter(repo.uncommitted(&[RECORDS]).unwrap_or_default());
    // A record that was altered must stay visible as that, and not be committed as if it were new.
    stragglers.retain(|path| project.history().is_ok_and(|history| history.of(path).is_empty()));
    if !stragglers.is_empty() {
        let _ = writer.apply(&Change {
            subject: "[review] record: earlier reviews".to_owned(),
            along_with: stragglers,
            ..Change::default()
        });
    }
}

/// Names a file's content, alike on every machine whatever its line ends.
pub(crate) fn file_version(folder: &Folder, path: &str) -> String {
    let bytes = folder.read(path, MAX_PARSED_BYTES).ok().flatten().unwrap_or_default();
    let text = Text::decode(&bytes).map(|text| text.content.replace("\r\n", "\n"));
    Hash::of(text.as_ref().map_or(&bytes[..], String::as_bytes)).0
}

pub(crate) fn pass_version(folder: &Folder, snapshot: &Snapshot, pass: &Pass) -> String {
    // What git ignores is on one machine only, and must not make the others see a change.
    let paths: Vec<_> = snapshot.files_of(pass).map(|file| file.path.as_str()).collect();
    let ignored = baton_store::git::Repo::discover(folder)
        .map(|repo| repo.ignored(&paths[1..]))
        .unwrap_or_default();
    let versions: String = paths
        .iter()
        .filter(|path| !ignored.contains(**path))
        .map(|path| format!("{path}{}", file_version(folder, path)))
        .collect();
    Hash::of(versions.as_bytes()).0
}

fn version_of(project: &Project, path: &str) -> Result<String> {
    project.read(path).map(|_| file_version(&project.folder, path))
}

/// A commit of one record, with the subject `[SP-003] what` or `[review] what`.
fn draft(
    project: &Project,
    snapshot: &Snapshot,
    tag: Option<String>,
    what: String,
    review: Review,
) -> Draft {
    let subject = format!("[{}] {what}", tag.as_deref().unwrap_or("review"));
    Change { subject, records: vec![record(project, snapshot, review)], ..Change::default() }.into()
}
