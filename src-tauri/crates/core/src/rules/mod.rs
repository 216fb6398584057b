//! The protocol's rules, as functions from a snapshot, and the history, to findings.

mod closed;
mod decisions;
mod families;
mod files;
mod finding;
mod outputs;
mod passes;
mod past;
mod plans;
mod records;

use std::collections::HashSet;
use std::sync::{Arc, Weak};

pub use baton_formats::config::Level;
use baton_formats::words;
pub use finding::{Finding, Rule};
pub(crate) use outputs::missing_outputs;
pub(crate) use passes::{Moment, of_pass};
use serde::Serialize;
use specta::Type;

use crate::project::locked;
use crate::snapshot::{File, Pass, Snapshot};
use crate::stage_plans::time_box;
use crate::{Project, evidence, layout};

#[derive(Debug, Clone, Default, Serialize, Type)]
#[serde(rename = "CheckReport")]
pub struct Report {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// What could not be checked, and why.
    pub unchecked: Vec<String>,
}

/// The findings that took several files or the history, and the snapshot that they are of.
pub(crate) type Remembered = Option<(Weak<Snapshot>, Arc<Report>)>;

pub fn check(project: &Project) -> Report {
    let snapshot = project.snapshot();
    let Report { mut findings, unchecked } = Report::clone(&across_files(project, &snapshot));
    let in_passes: HashSet<_> = snapshot
        .passes
        .iter()
        .flat_map(|pass| snapshot.files_of(pass))
        .map(|file| &file.path)
        .collect();
    // An altered record no longer fits its ID either, which would only say the same again.
    let altered: HashSet<_> = findings
        .iter()
        .filter(|finding| finding.rule == Rule::RecordAltered)
        .map(|finding| finding.path.clone())
        .collect();
    let others = snapshot
        .files
        .iter()
        .filter(|file| !in_passes.contains(&file.path) && !altered.contains(&file.path));
    findings.retain(|finding| !in_passes.contains(&finding.path));
    findings.extend(
        others
            .flat_map(|file| files::of_file(&snapshot, file))
            .filter_map(|finding| finished(&snapshot, finding)),
    );
    findings.extend(
        snapshot
            .passes
            .iter()
            .flat_map(|pass| of_pass_in_full(project, &snapshot, pass, Moment::Now)),
    );
    findings.sort_by(|a, b| {
        (a.level, a.stage_plan).cmp(&(b.level, b.stage_plan)).then_with(|| a.cmp(b))
    });
    // Two stage-plans with one number share their artifacts.
    findings.dedup();
    Report { findings, unchecked }
}

/// With the findings that take a search, the history or the clock.
pub(crate) fn of_pass_in_full(
    project: &Project,
    snapshot: &Snapshot,
    pass: &Pass,
    moment: Moment,
) -> Vec<Finding> {
    let mut costly = evidence::unknown_samples(project, snapshot, pass);
    let is_in_pass =
        |finding: &Finding| snapshot.files_of(pass).any(|file| file.path == finding.path);
    let is_own = |finding: &&Finding| finding.stage_plan == Some(pass.id) && is_in_pass(finding);
    match moment {
        Moment::Now => costly.extend(
            across_files(project, &project.snapshot()).findings.iter().filter(is_own).cloned(),
        ),
        // A close should not wait for the history, whose rules never stop one.
        _ => costly.extend(families::relabelled(project, snapshot).into_iter().filter(is_in_pass)),
    }
    costly.extend(overrun(project, snapshot, pass));
    of_pass(snapshot, pass, moment, costly)
}

/// A stage-plan's findings include those of its artifacts.
pub(crate) fn of_file(project: &Project, snapshot: &Snapshot, file: &File) -> Vec<Finding> {
    let Some(pass) = snapshot.pass_with(&file.path) else {
        let own = files::of_file(snapshot, file)
            .into_iter()
            .filter_map(|finding| finished(snapshot, finding));
        return across_files(project, &project.snapshot())
            .findings
            .iter()
            .filter(|finding| finding.path == file.path)
            .cloned()
            .chain(own)
            .collect();
    };
    let mut findings = of_pass_in_full(project, snapshot, pass, Moment::Now);
    findings.retain(|finding| finding.path == file.path || pass.file.path == file.path);
    findings
}

/// Worked out again only when a file or HEAD has changed.
fn across_files(project: &Project, snapshot: &Arc<Snapshot>) -> Arc<Report> {
    let mut remembered = locked(&project.findings);
    // Git's changes make a new snapshot too, so the snapshot alone says whether these still hold.
    if let Some((_, report)) =
        remembered.as_ref().filter(|(of, _)| of.ptr_eq(&Arc::downgrade(snapshot)))
    {
        return Arc::clone(report);
    }
    let mut report = past::check(project, snapshot);
    report.findings.extend(
        plans::undeclared(project, snapshot)
            .into_iter()
            .chain(families::relabelled(project, snapshot))
            .chain(records::check(project, snapshot))
            .chain(decisions::unclear_dates(project))
            .chain(crate::steps::findings(project))
            .chain(crate::memory::bloat(project)),
    );
    report.findings =
        report.findings.into_iter().filter_map(|finding| finished(snapshot, finding)).collect();
    Arc::clone(&remembered.insert((Arc::downgrade(snapshot), Arc::new(report))).1)
}

fn overrun(project: &Project, snapshot: &Snapshot, pass: &Pass) -> Option<Finding> {
    let late = project.environment.now().as_second()
        - time_box::due_at(project, snapshot, pass)?.as_second();
    let late = match late / 60 {
        ..1 => return None,
        minutes @ ..120 => words::count(minutes as usize, "minute"),
        minutes @ ..2880 => words::count(minutes as usize / 60, "hour"),
        minutes => words::count(minutes as usize / 1440, "day"),
    };
    let message =
        format!("It has run {late} past its time-box of {}", pass.plan.time_box.as_ref()?);
    Some(Rule::TimeBoxOverrun.at(
        &pass.file.path,
        1,
        message,
        "Close it with what is done, and carry over the rest.",
    ))
}

/// With its pass, its file's title and the project's level; `None` if the rule is turned off.
fn finished(snapshot: &Snapshot, finding: Finding) -> Option<Finding> {
    let about = snapshot
        .file(&finding.path)
        .map_or_else(|| layout::file_name(&finding.path).to_owned(), File::title);
    let stage_plan = snapshot.pass_with(&finding.path).map(|pass| pass.id);
    Finding { about, stage_plan, ..finding }.configured(&snapshot.config)
}
