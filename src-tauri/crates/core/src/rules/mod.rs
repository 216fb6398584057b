//! The protocol's rules, as functions from a snapshot to findings.

mod files;
mod finding;
mod outputs;
mod passes;

pub use baton_formats::config::Level;
pub use finding::{Finding, Rule};
pub(crate) use outputs::missing_outputs;
pub(crate) use passes::{Moment, of_pass};

use crate::snapshot::{File, Pass, Snapshot};
use crate::{Project, evidence};

/// Every finding, errors first.
pub fn check(project: &Project) -> Vec<Finding> {
    let snapshot = project.snapshot();
    gather(&snapshot, |pass| of_pass_in_full(project, &snapshot, pass, Moment::Now))
}

/// Every finding but those that need a search through files.
pub(crate) fn without_searching(snapshot: &Snapshot) -> Vec<Finding> {
    gather(snapshot, |pass| of_pass(snapshot, pass, Moment::Now, Vec::new()))
}

pub(crate) fn of_pass_in_full(
    project: &Project,
    snapshot: &Snapshot,
    pass: &Pass,
    moment: Moment,
) -> Vec<Finding> {
    of_pass(snapshot, pass, moment, evidence::unknown_samples(project, snapshot, pass))
}

/// A stage-plan's findings include those of its artifacts.
pub(crate) fn of_file(project: &Project, snapshot: &Snapshot, file: &File) -> Vec<Finding> {
    let Some(pass) = snapshot.pass_with(&file.path) else {
        return outside_passes(snapshot, file).collect();
    };
    let mut findings = of_pass_in_full(project, snapshot, pass, Moment::Now);
    findings.retain(|finding| finding.path == file.path || pass.file.path == file.path);
    findings
}

fn gather(snapshot: &Snapshot, of_pass: impl Fn(&Pass) -> Vec<Finding>) -> Vec<Finding> {
    let in_passes: std::collections::HashSet<_> = snapshot
        .passes
        .iter()
        .flat_map(|pass| snapshot.files_of(pass))
        .map(|file| &file.path)
        .collect();
    let others = snapshot.files.iter().filter(|file| !in_passes.contains(&file.path));
    let mut findings: Vec<_> = others
        .flat_map(|file| outside_passes(snapshot, file))
        .chain(snapshot.passes.iter().flat_map(of_pass))
        .collect();
    findings.sort_by(|a, b| {
        (a.level, a.stage_plan).cmp(&(b.level, b.stage_plan)).then_with(|| a.cmp(b))
    });
    // Two stage-plans with one number share their artifacts.
    findings.dedup();
    findings
}

fn outside_passes(snapshot: &Snapshot, file: &File) -> impl Iterator<Item = Finding> {
    files::of_file(snapshot, file)
        .into_iter()
        .filter_map(|finding| finding.configured(&snapshot.config))
}
