//! `artifacts/SP-NNN/A-NN-what.md`: one pass's output.

use serde::{Deserialize, Serialize};

use crate::Located;
use crate::date::When;
use crate::id::{Id, Kind};
use crate::markdown::Document;
use crate::status::Status;
use crate::words;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Artifact {
    pub title: Option<String>,
    pub parent: Option<Located<Id>>,
    pub lens: Option<String>,
    pub status: Option<Status>,
    pub created_at: Option<Located<When>>,
}

impl Artifact {
    pub fn of(document: &Document) -> Self {
        Self {
            title: document.name(Kind::Artifact),
            parent: document.reference("parent", Kind::StagePlan),
            lens: document.value("lens").map(words::one_line),
            status: document.status(),
            created_at: document.date("createdat"),
        }
    }

    pub fn is_partial(&self) -> bool {
        self.status.as_ref().is_some_and(|status| status.word == "partial")
    }

    pub fn is_complete(&self) -> bool {
        let is_done = |status: &Status| status.phase() == crate::status::Phase::Done;
        self.status.as_ref().is_some_and(is_done) && !self.is_partial()
    }
}
