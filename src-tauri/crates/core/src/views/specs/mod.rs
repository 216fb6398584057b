//! Specs and plans over time: their versions in git, and how their requirements have changed.

mod catalogue;
mod changes;
mod compare;
mod content;
mod list;
mod mark_seen;
mod moment;
mod renames;
mod seen;
mod tracked;
mod versions;

pub use changes::{ChangedSpec, SpecChanges, changes};
pub use compare::{SpecComparison, compare};
pub(crate) use list::exist;
pub use list::{SpecEntry, count, list};
pub use mark_seen::mark_seen;
pub use versions::SpecVersion;
