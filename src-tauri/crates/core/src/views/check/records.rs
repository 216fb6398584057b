//! Records have to stay as they were written, and the claims ref whole.

use std::collections::BTreeSet;

use baton_store::git::claims;
use baton_store::git::history::History;
use serde::{Deserialize, Serialize};

use crate::base::error::Error;
use crate::base::finding::{Finding, Fix, Rule};
use crate::contract::convention::Checked;
use crate::ledger::claims::CLAIMS;
use crate::workspace::places;
use crate::workspace::places::RECORDS;
use crate::workspace::project::Project;

pub(super) fn check(project: &Project) -> Checked {
    let unchecked = |why: &str| vec![format!("Edits to records: {why}")];
    let has_records = project.snapshot().records().next().is_some();
    let read = |repo: &baton_store::git::Repo| {
        let committed = project.derived_from_history("records", committed_records)?;
        // Only a record that was committed can have been altered since.
        let scopes = Vec::from_iter(committed.first().map(|_| RECORDS));
        Ok::<_, Error>((repo.uncommitted(&scopes)?, committed, repo.is_shallow()))
    };
    let repo = project.repo().ok();
    let lost = repo.as_ref().filter(|repo| claims::is_lost(repo)).map(|_| {
        let message =
            "Baton's list of used approvals, revoked approvals and reservations is missing or has \
             been reset to an older version";
        let remedy = "No action can begin, and no work can be closed or reserved, until the list \
            is rebuilt.";
        Rule::ClaimsLost.at(CLAIMS, 1, message, remedy).with(Fix::RebuildClaims)
    });
    let (altered, unchecked) = match repo.as_ref().map(read) {
        Some(Ok((uncommitted, committed, is_shallow))) => {
            let doubt = (has_records && is_shallow)
                .then(|| unchecked("this copy of the project lacks the start of the history."));
            (altered_records(project, &committed, &uncommitted), doubt)
        }
        _ => (Vec::new(), has_records.then(|| unchecked("there is no git history to read here."))),
    };
    Checked {
        unchecked: unchecked.unwrap_or_default(),
        ..lost.into_iter().chain(altered).collect()
    }
}

#[derive(Serialize, Deserialize)]
struct Committed {
    path: String,
    /// The blob that it first had.
    original: String,
    was_changed: bool,
}

fn committed_records(history: &History) -> Vec<Committed> {
    let committed = history.paths_in(RECORDS).filter_map(|path| {
        let revisions = history.of(path);
        let original = revisions.first()?.file.after.clone()?;
        Some(Committed { path: path.to_owned(), original, was_changed: revisions.len() > 1 })
    });
    committed.collect()
}

fn altered_records(
    project: &Project,
    committed: &[Committed],
    uncommitted: &BTreeSet<String>,
) -> Vec<Finding> {
    // A merge can drop a file and leave no change of its own behind.
    let snapshot = project.snapshot();
    let is_gone = |path: &str| {
        snapshot.file(path).is_none()
            && project.repo().is_ok_and(|repo| repo.not_checked_out(&[path]).is_empty())
    };
    let is_suspect = |record: &&Committed| {
        record.was_changed || uncommitted.contains(&record.path) || is_gone(&record.path)
    };
    let suspects = Vec::from_iter(committed.iter().filter(is_suspect));
    let contents = project.blobs(suspects.iter().map(|record| record.original.as_str()));
    let findings = suspects.iter().filter_map(|Committed { path, original, .. }| {
        let (kind, id) = places::record_at(path)?;
        // A formatter may lay a record out differently, and a forgery may be cleared away.
        let is_sound = |bytes: &Vec<u8>| kind.fault_in(id, bytes).is_none();
        contents.get(original).filter(|original| is_sound(original))?;
        let now = project.read(path).ok();
        let message = format!(
            "A record was {} after it was committed",
            if now.is_some() { "changed" } else { "deleted" }
        );
        let finding = Rule::RecordAltered
            .at(
                path,
                1,
                message,
                "Records show what people decided, so they must not change. Restore this record.",
            )
            .with(Fix::Restore);
        now.is_none_or(|now| !is_sound(&now)).then_some(finding)
    });
    findings.collect()
}
