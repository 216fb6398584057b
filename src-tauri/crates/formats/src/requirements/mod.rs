//! The requirements that a document defines, and which of them a text cites.
//!
//! `diff::diff_requirements` compares two lists of them.

mod cite;
mod definition;
mod find;

use serde::{Deserialize, Serialize};
use specta::Type;

pub use cite::cited;
pub use find::find;
pub(crate) use find::plain_text;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Type)]
#[non_exhaustive]
pub struct Requirement {
    /// As written, such as `FR-001`. User story 1 is `US1`.
    pub id: String,
    pub line: u32,
    /// Plain text without the ID, with a line for each paragraph or bullet.
    pub text: String,
}

impl Requirement {
    pub fn new(id: impl Into<String>, line: u32, text: impl Into<String>) -> Self {
        Self { id: id.into(), line, text: text.into() }
    }
}
