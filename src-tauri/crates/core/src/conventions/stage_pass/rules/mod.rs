//! The protocol's rules, as functions from a work, and the history, to findings.

mod closed;
mod closed_again;
mod families;
mod files;
mod outputs;
mod passes;
mod past;
mod plans;
mod records;

use std::collections::HashSet;
use std::sync::Arc;

use baton_formats::words;
use serde::Serialize;
use specta::Type;

pub(crate) use outputs::{missing_outputs, outputs_to_look_for};
pub(crate) use passes::{Moment, of_pass};

use crate::base::finding::{Finding, Rule};
use crate::base::paths;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::conventions::stage_pass::{evidence, layout, time_box};
use crate::workspace::file::File;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Default, Serialize, Type)]
#[serde(rename = "CheckReport")]
pub struct Report {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// What could not be checked, and why.
    pub unchecked: Vec<String>,
}

/// All that this convention's own files break.
pub(crate) fn check(project: &Project, work: &Work) -> Report {
    let Report { mut findings, unchecked } = Report::clone(&across_files(project, work));
    let mut with_more = HashSet::new();
    findings.retain(|finding| {
        let pass = finding.stage_plan.filter(|_| work.file(&finding.path).is_some());
        with_more.extend(pass);
        pass.is_none()
    });
    let others = work.below(layout::PLANS).iter().chain(work.file(layout::HANDOFF));
    let others = others.chain(work.loose_artifacts()).filter(|file| file.fault().is_none());
    findings.extend(
        others
            .flat_map(|file| files::of_file(work, file))
            .filter_map(|finding| finished(work, finding)),
    );
    for pass in &work.passes {
        match pass.kept.is_settled && !with_more.contains(&pass.id) {
            true => findings.extend_from_slice(&pass.kept.findings),
            false => findings.extend(of_pass_in_full(project, work, pass, Moment::Now)),
        }
    }
    Report { findings, unchecked }
}

/// With the findings that take a search, the history or the clock.
pub(crate) fn of_pass_in_full(
    project: &Project,
    work: &Work,
    pass: &Pass,
    moment: Moment,
) -> Vec<Finding> {
    let mut costly = evidence::unknown_samples(project, work, pass);
    let is_in_pass = |finding: &Finding| work.files_of(pass).any(|file| file.path == finding.path);
    let is_own = |finding: &&Finding| finding.stage_plan == Some(pass.id) && is_in_pass(finding);
    match moment {
        Moment::Now => {
            costly.extend(across_files(project, work).findings.iter().filter(is_own).cloned())
        }
        // A close should not wait for the history, whose rules never stop one.
        _ => costly.extend(families::relabelled(project, work).into_iter().filter(is_in_pass)),
    }
    costly.extend(overrun(project, work, pass));
    of_pass(work, pass, moment, costly)
}

/// The findings that take several files or the history.
fn across_files(project: &Project, work: &Work) -> Arc<Report> {
    work.derived.get_or(|| {
        let Report { findings, unchecked } = past::check(project, work);
        let all = (findings.into_iter())
            .chain(plans::undeclared(project, work))
            .chain(families::relabelled(project, work))
            .chain(records::check(project, work));
        Report { findings: all.filter_map(|finding| finished(work, finding)).collect(), unchecked }
    })
}

fn overrun(project: &Project, work: &Work, pass: &Pass) -> Option<Finding> {
    let late =
        project.environment.now().as_second() - time_box::due_at(project, work, pass)?.as_second();
    let late = match late / 60 {
        ..1 => return None,
        minutes @ ..120 => words::count(minutes as usize, "minute"),
        minutes @ ..2880 => words::count(minutes as usize / 60, "hour"),
        minutes => words::count(minutes as usize / 1440, "day"),
    };
    let message = format!(
        "This stage-plan has run {late} past its time limit of {}",
        pass.plan().time_box.as_ref()?
    );
    Some(Rule::TimeBoxOverrun.at(
        &pass.file.path,
        1,
        message,
        "Close it with what has been done, and carry the rest over to a new stage-plan.",
    ))
}

/// With its pass, its file's title and the project's level; `None` if the rule is turned off.
fn finished(work: &Work, finding: Finding) -> Option<Finding> {
    let about = work
        .file(&finding.path)
        .map_or_else(|| paths::file_name(&finding.path).to_owned(), File::title);
    let stage_plan = work.pass_with(&finding.path).map(|pass| pass.id);
    Finding { about, stage_plan, ..finding }.configured(&work.config)
}
