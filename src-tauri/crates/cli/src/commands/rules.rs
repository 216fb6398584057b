use baton_core::Project;
use baton_core::check::{self, Findings};
use baton_core::formats::words::count;
use serde_json::json;

use crate::report::{self, Report};

pub fn check(project: &Project) -> Report {
    let Findings { findings, unchecked, .. } = check::all(project);
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let tally =
        format!("{}, {}.", count(errors, "error"), count(findings.len() - errors, "warning"));
    let lines = [
        report::problems(&findings),
        unchecked.iter().map(|what| format!("unchecked: {what}")).collect(),
        vec![tally.clone()],
    ]
    .concat();
    Report::new(
        json!({ "findings": report::problems_as_json(&findings), "unchecked": unchecked }),
        lines,
    )
    .refused_if(
        errors > 0,
        "checks-failed",
        tally,
        "Each problem is listed with the way to fix it.",
    )
}
