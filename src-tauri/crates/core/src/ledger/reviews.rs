//! What people have said of the work. Each review is a record: written once, and never undone.

use std::collections::HashSet;

use baton_formats::record::{Record, Review};
use baton_formats::{MAX_PARSED_BYTES, version};
use baton_store::Folder;
use baton_store::change::{Change, Edit};
use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::ledger::transaction;
use crate::workspace::file::{Facts, File};
use crate::workspace::project::Project;
use crate::workspace::saving::Draft;
use crate::workspace::snapshot::Files;

#[derive(Serialize, Deserialize)]
pub(crate) struct ReviewFacts(#[serde(with = "as_json")] pub Record<Review>);

impl Facts for ReviewFacts {
    const NAME: &'static str = "review";
}

/// The oldest first.
pub(crate) fn records(files: &Files) -> impl Iterator<Item = &Record<Review>> {
    let mut reviews: Vec<_> =
        files.records().filter_map(File::reading).map(|ReviewFacts(record)| record).collect();
    reviews.sort_by_key(|record| record.at);
    reviews.into_iter()
}

/// A new record's file, which follows all that are on the same matter so far.
pub(crate) fn record(project: &Project, files: &Files, review: Review) -> Edit {
    let follows = latest_on(files, &review).iter().map(|record| record.id.clone()).collect();
    transaction::new_record(project.environment.now(), project.actor(), follows, review).1
}

/// Names a file's content, alike on every machine whatever its line ends.
pub(crate) fn file_version(folder: &Folder, path: &str) -> String {
    version::of_file(&folder.read(path, MAX_PARSED_BYTES).ok().flatten().unwrap_or_default())
}

pub(crate) fn version_of(project: &Project, path: &str) -> Result<String> {
    project.read(path).map(|_| file_version(&project.folder, path))
}

/// A commit of one record, with the subject `[SP-003] what` or `[review] what`.
pub(crate) fn draft(
    project: &Project,
    files: &Files,
    tag: Option<String>,
    what: String,
    review: Review,
) -> Draft {
    let subject = format!("[{}] {what}", tag.as_deref().unwrap_or("review"));
    Change { subject, records: vec![record(project, files, review)], ..Change::default() }.into()
}

/// The records on the same matter as `review` that no other follows. There are several only where
/// people acted without seeing each other.
pub(crate) fn latest_on<'a>(files: &'a Files, review: &Review) -> Vec<&'a Record<Review>> {
    let superseded = followed(files);
    let is_same_matter = |other: &Review| match (review, other) {
        (Review::SendBack { stage_plan: a, .. }, Review::SendBack { stage_plan: b, .. }) => a == b,
        (
            Review::Sample { path: a, item: one, row: cells, .. },
            Review::Sample { path: b, item: other, row: other_cells, .. },
        ) => (a, one, cells) == (b, other, other_cells),
        (Review::Milestone { words: a, .. }, Review::Milestone { words: b, .. }) => a == b,
        _ => false,
    };
    records(files)
        .filter(|record| is_same_matter(&record.body) && !superseded.contains(record.id.as_str()))
        .collect()
}

pub(crate) fn followed(files: &Files) -> HashSet<&str> {
    records(files).flat_map(|record| &record.follows).map(String::as_str).collect()
}

/// The cache's format does not describe itself, which a record's tagged body needs.
mod as_json {
    use serde::de::{DeserializeOwned, Error as _};
    use serde::ser::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        value: &impl Serialize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serde_json::to_string(value).map_err(S::Error::custom)?.serialize(serializer)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
