//! What people have said of the work. Each review is a record: written once, and never undone.

mod comments;
mod met;
mod spot_checks;
mod state;

use baton_formats::record::Review;
use baton_formats::{MAX_PARSED_BYTES, version};
use baton_store::Folder;
use baton_store::change::{Change, Edit};

pub use comments::{Comment, NewComment, comment, comments};
pub(crate) use met::met;
pub use met::{Met, mark};
pub use spot_checks::{DrawnRow, Judgement, NewJudgement, SpotChecks, draw, judge};
pub(crate) use state::Reviews;

use crate::saving::Draft;
use crate::snapshot::{Pass, Snapshot};
use crate::{Project, Result, ledger};

/// A new record's file, which follows all that are on the same matter so far.
pub(crate) fn record(project: &Project, snapshot: &Snapshot, review: Review) -> Edit {
    let follows =
        state::latest_on(snapshot, &review).iter().map(|record| record.id.clone()).collect();
    ledger::new_record(project.environment.now(), project.actor(), follows, review).1
}

/// Names a file's content, alike on every machine whatever its line ends.
pub(crate) fn file_version(folder: &Folder, path: &str) -> String {
    version::of_file(&folder.read(path, MAX_PARSED_BYTES).ok().flatten().unwrap_or_default())
}

pub(crate) fn pass_version(folder: &Folder, snapshot: &Snapshot, pass: &Pass) -> String {
    let files = shared_files(folder, snapshot, pass).into_iter();
    version::digest(
        files
            .map(|path| format!("{path}{}", file_version(folder, path)))
            .collect::<String>()
            .as_bytes(),
    )
}

/// What git ignores is on one machine only, and must not make the others see a change.
pub(crate) fn shared_files<'a>(
    folder: &Folder,
    snapshot: &'a Snapshot,
    pass: &'a Pass,
) -> Vec<&'a str> {
    let mut paths: Vec<_> = snapshot.files_of(pass).map(|file| file.path.as_str()).collect();
    let ignored = baton_store::git::Repo::discover(folder)
        .map(|repo| repo.ignored(&paths[1..]))
        .unwrap_or_default();
    paths.retain(|path| !ignored.contains(*path));
    paths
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
