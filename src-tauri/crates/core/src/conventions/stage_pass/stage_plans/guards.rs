//! The guards of `ledger::closing`, for a stage-plan.

use super::find_open;
use crate::base::error::Result;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::sign_off::signed_off_by;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::ledger::closing::Closing;
use crate::ledger::{closing, demands};
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved};

pub(super) fn save<T>(
    project: &Project,
    target: &str,
    request: closing::Request,
    mode: Mode,
    plan: impl FnOnce(&Work, &Pass) -> Result<(Draft, T)>,
) -> Result<(Saved, T)> {
    let work = std::cell::LazyCell::new(|| work_of(project));
    let find = || {
        let pass = find_open(&work, target)?;
        let lacks_sign_off = lacks_sign_off(project, &work, pass)?;
        Ok(Closing {
            name: pass.id.to_string(),
            path: pass.file.path.clone(),
            lacks_sign_off,
            command: "sp",
        })
    };
    closing::save(project, request, mode, find, || plan(&work, find_open(&work, target)?))
}

/// Whether the policy asks for a sign-off that this pass does not have.
pub(super) fn lacks_sign_off(project: &Project, work: &Work, pass: &Pass) -> Result<bool> {
    let ledger = project.ledger()?;
    Ok(demands::in_force(project, &ledger)?.needs_sign_off
        && signed_off_by(project, work, &ledger, pass).is_none())
}
