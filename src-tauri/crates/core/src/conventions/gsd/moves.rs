//! Recording a person's test, and closing a phase. No file moves.

use baton_formats::Diagnostic;
use baton_formats::gsd::{self, Closing, FileKind, NextPhase};
use baton_formats::requirements::cited;
use baton_store::change::{Change, Edit};

use super::layout::{REQUIREMENTS, ROADMAP, STATE};
use super::phases::{self, Phase, Verdict};
use super::{requirements, staleness};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::workspace::project::Project;
use crate::workspace::saving::Draft;

/// The last pass makes the report a pass, and an issue takes that back.
pub(super) fn judge(
    project: &Project,
    phase: Phase,
    place: usize,
    issue: Option<&str>,
) -> Result<Draft> {
    let (checks, (file, report)) =
        (phase.checks(), phase.report().ok_or_else(|| Error::no_such_file(ROADMAP))?);
    let (folder, source) = (paths::parent(&file.path), paths::file_name(&file.path));
    let path = phase.file_of(FileKind::Tests).map_or_else(
        || format!("{folder}/{}", source.replace("VERIFICATION", "UAT")),
        |own| own.path.clone(),
    );
    let (before, all) = (
        project.read_if_present(&path)?,
        Vec::from_iter(checks.iter().map(|(check, _)| check.clone())),
    );
    let about = (paths::file_name(folder), source);
    let after = gsd::record_result(
        before.as_deref(),
        about,
        &all,
        (&all[place], issue),
        project.environment.now(),
    );
    let after = after.map_err(|fault| Error::unreadable(&path, &fault))?;
    let mut draft = Draft::from(Change {
        edits: vec![Edit::new(path, before, Some(after))],
        along_with: vec![folder.to_owned()],
        ..Change::default()
    });

    let mut others = checks.iter().enumerate().filter(|(at, _)| *at != place);
    let is_passed = issue.is_none()
        && others.all(|(_, (_, result))| result.is_some_and(|result| result.has_passed()));
    // Writing the report would make it look newer than the work.
    if is_passed
        && staleness::is_stale(phase.snapshot, file, report, phase.files_of(FileKind::Summary))
    {
        draft.remarks.push(
            "Every test has passed, but the work has changed since the verification report. Ask an \
             agent to verify the phase again."
                .to_owned(),
        );
    } else if is_passed != (report.status.as_deref() == Some("passed")) {
        draft
            .change
            .edits
            .extend(edited(project, &file.path, |bytes| gsd::mark_passed(bytes, is_passed))?);
    }
    Ok(draft)
}

pub(super) fn close(project: &Project, phase: Phase) -> Result<Draft> {
    let along_with = Vec::from_iter(phase.folder.map(str::to_owned));
    if phase.ticked_at().is_some() {
        return Ok(Change { along_with, ..Change::default() }.into());
    }
    let (all, plans, defined) =
        (phases::all(phase.snapshot), phase.plans(), requirements::defined(project));
    let unfinished = Vec::from_iter(all.iter().filter(|other| other.verdict() != Verdict::Passed));
    let shared = Vec::from_iter(
        unfinished.iter().flat_map(|other| cited(&other.stated.requirements, &defined)),
    );
    let own =
        cited(&phase.stated.requirements, &defined).into_iter().filter(|one| !shared.contains(one));
    let open = || {
        all.iter().filter(|other| {
            other.ticked_at().is_none() && other.stated.number != phase.stated.number
        })
    };
    let next =
        open().find(|other| other.stated.lines > phase.stated.lines).or_else(|| open().next());
    let closing = Closing {
        phase: phase.stated,
        plans: (
            plans
                .iter()
                .filter(|plan| plan.summary.is_some())
                .map(|plan| plan.id.as_str())
                .collect(),
            plans.len(),
        ),
        requirements: own.map(|one| one.id.clone()).collect(),
        complete_phases: all.len() - unfinished.len(),
        next: next
            .map(|next| NextPhase { phase: next.stated, has_plans: !next.plans().is_empty() }),
        now: project.environment.now(),
        today: project.environment.today(),
    };
    let edits = [
        edited(project, ROADMAP, |bytes| closing.roadmap(bytes))?,
        edited(project, REQUIREMENTS, |bytes| closing.requirements(bytes))?,
        edited(project, STATE, |bytes| closing.state(bytes))?,
    ];
    Ok(Change { edits: edits.into_iter().flatten().collect(), along_with, ..Change::default() }
        .into())
}

/// `None` if the file is not there, or stays as it is.
fn edited(
    project: &Project,
    path: &str,
    edit: impl FnOnce(&[u8]) -> Result<Vec<u8>, Diagnostic>,
) -> Result<Option<Edit>> {
    let Some(before) = project.read_if_present(path)? else { return Ok(None) };
    let after = edit(&before).map_err(|fault| Error::unreadable(path, &fault))?;
    Ok((after != before).then(|| Edit::new(path, Some(before), Some(after))))
}
