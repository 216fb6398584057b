//! The files that nobody may edit.

use super::assembly::work_of;
use crate::base::error::Error;
use crate::model::role::Role;
use crate::workspace::project::Project;

/// A plan changes only by a new version, and a closed pass not at all.
pub(super) fn of(project: &Project, path: &str) -> Option<Error> {
    if matches!(project.layout().role(path), Role::Plan | Role::Pointer) {
        let message = format!("{path} belongs to the agreed plan, which cannot be edited.");
        return Some(Error::refused(
            "frozen",
            message,
            "Draft the next version under Plans instead.",
        ));
    }
    let work = work_of(project);
    let pass = work.pass_with(path).filter(|pass| pass.is_closed())?;
    let message = format!("{} is closed, so {path} cannot be edited.", pass.id);
    Some(Error::conflict("already-closed", message, "Put further work into a new stage-plan."))
}
