//! The rules of the decision log.

use baton_formats::Located;

use crate::base::finding::{Finding, ambiguous_date};
use crate::conventions::memory::decisions;
use crate::conventions::memory::decisions::Log;
use crate::workspace::project::Project;

/// A decision whose last day cannot be told would never expire.
pub(super) fn unclear_dates(project: &Project) -> Vec<Finding> {
    let Ok(Log { path, decisions }) = decisions::list(project) else { return Vec::new() };
    let binding = decisions.into_iter().filter(|decision| !decision.expired).map(|one| one.entry);
    let dates = binding.flat_map(|entry| {
        entry.unclear_dates.into_iter().map(move |value| Located { value, line: entry.line })
    });
    dates.filter_map(|date| ambiguous_date(&path, &Some(date))).collect()
}
