use baton_core::formats::words::count;
use baton_core::{Project, rules};
use serde_json::json;

use crate::report::{self, Report};

pub fn check(project: &Project) -> Report {
    let rules::Report { findings, unchecked } = rules::check(project);
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let tally =
        format!("{}, {}.", count(errors, "error"), count(findings.len() - errors, "warning"));
    let lines = [
        report::findings(&findings),
        unchecked.iter().map(|what| format!("unchecked: {what}")).collect(),
        vec![tally.clone()],
    ]
    .concat();
    Report::new(json!({ "findings": findings, "unchecked": unchecked }), lines).refused_if(
        errors > 0,
        "checks-failed",
        tally,
        "Each finding has its remedy.",
    )
}
