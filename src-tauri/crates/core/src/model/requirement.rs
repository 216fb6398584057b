//! An item's requirements: what it does to them, and what shows that they are met.

use baton_formats::openspec::RequirementDelta;
use baton_formats::requirements::Requirement;
use serde::Serialize;
use specta::Type;

use crate::model::check::ItemCheck;

/// What closing an item would do to one spec.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct SpecDelta {
    /// The spec's name.
    pub title: String,
    /// The item's own file that says so.
    pub path: String,
    pub is_new: bool,
    pub requirements: Vec<RequirementDelta>,
}

/// A requirement that an item is to meet.
pub(crate) struct Cited {
    pub requirement: Requirement,
    /// The file that defines it.
    pub path: String,
    /// The places, among the item's boxes, of those that cite it.
    pub boxes: Vec<usize>,
    pub evidence: Vec<ItemCheck>,
}
