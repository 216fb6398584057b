//! Reading what the team's claims decide.

use baton_core::{Error, Project, Result};

use crate::report::Report;

/// Looks at the team's remote first, and says so if it could not.
pub fn read_fresh(project: &Project, read: impl FnOnce() -> Result<Report>) -> Result<Report> {
    let stale = baton_core::sync::catch_up(project);
    match (read(), stale) {
        // "There is no such action" would be a guess.
        (Err(error), Some(why)) => {
            Err(Error { message: format!("{} {why}", error.message), ..error })
        }
        (answer, stale) => answer.map(|report| report.stale_if(stale)),
    }
}
