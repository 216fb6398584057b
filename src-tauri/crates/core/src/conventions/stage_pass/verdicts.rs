//! Folding review records into what holds now.

use std::collections::BTreeMap;

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::id::Id;
use baton_formats::record::Review;
use baton_store::Folder;
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

use super::rows::named_rows;
use crate::ledger::reviews::{followed, records};
use crate::workspace::content::Parsed;
use crate::workspace::file::File;
use crate::workspace::snapshot::Files;

#[derive(Clone, Default)]
pub(crate) struct Reviews {
    send_backs: BTreeMap<Id, Vec<SendBack>>,
    /// By file, the last verdict on each row.
    judgements: BTreeMap<String, Vec<Judgement>>,
}

#[derive(Clone)]
pub(crate) struct SendBack {
    pub id: String,
    pub at: Timestamp,
    pub note: String,
    pub note_path: String,
    /// It is the latest, and the pass has not changed since.
    pub is_in_force: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Judgement {
    pub path: String,
    pub item: String,
    pub row: Vec<String>,
    pub line: u32,
    pub is_right: bool,
    pub note: Option<String>,
    pub by: String,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Type)]
pub struct SpotChecks {
    pub right: u32,
    pub wrong: u32,
}

impl Reviews {
    /// `has_version` says whether an open pass is still as it was in that version.
    pub fn of(files: &Files, has_version: impl Fn(Id, &str) -> bool) -> Self {
        let mut reviews = Self::default();
        let superseded = followed(files);
        for record in records(files) {
            let is_latest = !superseded.contains(record.id.as_str());
            match &record.body {
                Review::SendBack { stage_plan, version, note, note_path } => {
                    let is_in_force = is_latest && has_version(*stage_plan, version);
                    let sent = SendBack {
                        id: record.id.clone(),
                        at: record.at,
                        note: note.clone(),
                        note_path: note_path.clone(),
                        is_in_force,
                    };
                    reviews.send_backs.entry(*stage_plan).or_default().push(sent);
                }
                Review::Sample { path, item, row, is_right, note, .. } if is_latest => {
                    let (path, item, row, note) =
                        (path.clone(), item.clone(), row.clone(), note.clone());
                    let judgement = Judgement {
                        path: path.clone(),
                        item,
                        row,
                        line: 0,
                        is_right: *is_right,
                        note,
                        by: record.by.clone(),
                    };
                    reviews.judgements.entry(path).or_default().push(judgement);
                }
                _ => {}
            }
        }
        reviews
            .judgements
            .iter_mut()
            .for_each(|(path, judgements)| keep_current(&files.folder, path, judgements));
        reviews
    }

    pub fn send_back(&self, pass: Id) -> Option<&SendBack> {
        self.send_backs(pass).iter().rfind(|sent| sent.is_in_force)
    }

    pub fn send_backs(&self, pass: Id) -> &[SendBack] {
        self.send_backs.get(&pass).map_or(&[], Vec::as_slice)
    }

    pub fn judgements(&self, path: &str) -> &[Judgement] {
        self.judgements.get(path).map_or(&[], Vec::as_slice)
    }

    pub fn spot_checks(&self, files: &[File]) -> SpotChecks {
        let count = |is_right| {
            files
                .iter()
                .flat_map(|file| self.judgements(&file.path))
                .filter(|one| one.is_right == is_right)
                .count() as u32
        };
        SpotChecks { right: count(true), wrong: count(false) }
    }
}

/// A verdict is about one row, so it holds until that row changes, whatever happens around it.
fn keep_current(folder: &Folder, path: &str, judgements: &mut Vec<Judgement>) {
    let content = Parsed::of(
        path,
        &folder.read(path, MAX_PARSED_BYTES + 1).ok().flatten().unwrap_or_default(),
    );
    let rows = content.result().as_deref().map(named_rows).unwrap_or_default();
    judgements.retain_mut(|judgement| {
        let alike = rows.iter().filter(|row| row.cells == judgement.row);
        let own = alike.min_by_key(|row| row.name != judgement.item);
        own.map(|row| judgement.line = row.line).is_some()
    });
}
