//! A verify block with its samples looked up.

use baton_formats::verify::Verify;
use serde::Serialize;
use specta::Type;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Evidence {
    pub block: Verify,
    pub samples: Vec<SampleLookup>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct SampleLookup {
    pub id: String,
    pub note: String,
    /// `None` where the search could not be complete.
    pub found: Option<bool>,
    pub at: Option<Place>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Place {
    pub path: String,
    pub line: u32,
}
