//! The rules that read the ledger.

use super::{Finding, Rule};
use crate::conventions::stage_pass::work::Work;
use crate::ledger::demands;
use crate::workspace::project::Project;

pub(super) fn check(project: &Project, work: &Work) -> Vec<Finding> {
    let unsigned =
        project.ledger().map(|ledger| demands::closed_without_sign_off(project, &ledger));
    let passes = unsigned.into_iter().flatten().flat_map(|id| work.passes_numbered(id));
    let unsigned = passes.map(|pass| {
        let message =
            format!("{} was closed without the sign-off that the policy requires", pass.id);
        let remedy =
            "An approver can review the stage-plan and sign it off. Otherwise, restore its earlier \
             status.";
        Rule::SignOffMissing.at(&pass.file.path, 1, message, remedy)
    });
    unsigned.collect()
}
