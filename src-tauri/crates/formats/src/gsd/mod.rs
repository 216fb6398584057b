//! GSD's roadmap, its verification reports and a person's tests, and the edits that close a phase.

mod closing;
mod names;
mod report;
mod rewriting;
mod roadmap;
mod uat;

use regex::regex;

pub use closing::{Closing, NextPhase};
pub use names::{FileKind, file_kind, phase_of_folder, phases_in, plan_id};
pub use report::{HumanCheck, Report, covered_digest, mark_passed, truths};
pub use roadmap::{Phase, Roadmap, milestone_in};
pub use uat::{TestResult, record_result, results};

/// A phase's number as it is compared, so that `03` is `3` and `02.1` is `2.1`.
pub fn number_of(written: &str) -> String {
    regex!(r"(^|[.-])0+([0-9])").replace_all(written, "$1$2").to_uppercase()
}
