//! What one operation adds to the ledger.

use baton_formats::record::{Body, Kind, Record};
use baton_store::change::Edit;
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

use crate::ledger::records::Ledger;
use crate::workspace::places;
use crate::workspace::places::path_of;
use crate::workspace::saving::{Draft, Saved};

/// The record that an operation made, or is about.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Recorded {
    pub id: String,
    #[serde(flatten)]
    pub saved: Saved,
}

/// Gathers what one operation adds to the ledger.
pub(crate) struct LedgerTransaction<'a> {
    pub ledger: &'a Ledger,
    /// The commit of the claims ref that the ledger was read from.
    pub tip: Option<&'a str>,
    pub now: Timestamp,
    pub by: String,
    pub draft: Draft,
    /// The records need no single winner, so offline they can wait for the next sync.
    pub may_wait: bool,
}

impl LedgerTransaction<'_> {
    /// Returns the new record's ID.
    pub fn add<B: Body>(&mut self, follows: Vec<String>, body: B) -> String {
        let (id, file) = new_record(self.now, self.by.clone(), follows, body);
        self.draft.change.records.push(file);
        id
    }

    pub fn subject(&mut self, subject: String) {
        self.draft.change.subject = subject;
    }

    pub fn remark(&mut self, remark: impl Into<String>) {
        self.draft.remarks.push(remark.into());
    }

    pub fn has_added(&self, kind: Kind) -> bool {
        let mut records = self.draft.change.records.iter();
        records.any(|record| places::record_at(&record.path).is_some_and(|(own, _)| own == kind))
    }
}

/// A record's ID and its file.
pub(crate) fn new_record<B: Body>(
    at: Timestamp,
    by: String,
    follows: Vec<String>,
    body: B,
) -> (String, Edit) {
    let record = Record::new(at, by, format!("{:032x}", fastrand::u128(..)), follows, body);
    let file = Edit::new(path_of(&record.file()), None, Some(record.to_bytes()));
    (record.id, file)
}
