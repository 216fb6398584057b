use std::collections::BTreeSet;

use baton_formats::markdown::Document;
use baton_formats::stage_plan::HANDOFF_SECTION;
use baton_formats::verify::{self, Verify};
use baton_formats::words::{self, one_line};
use baton_store::Hash;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::checklist::{Check, checklist};
use super::{Card, FileLink, Moved, artifact_folders, change, find_open, handoff, set_closed_at};
use crate::rules::{self, Finding, Level, Moment};
use crate::saving::Draft;
use crate::snapshot::{Pass, Snapshot};
use crate::{Error, Mode, Project, Result, Saved};

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct CloseRequest {
    /// Closes in spite of errors, which are recorded as waived for this reason.
    pub force_because: Option<String>,
    /// Added to the stage-plan's handoff section.
    pub note: Option<String>,
    /// The `version` of the preview that the person saw. If the pass has changed since, nothing closes.
    pub seen: Option<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct ClosePreview {
    pub card: Card,
    pub checks: Vec<Check>,
    pub needs_reason: bool,
    /// The block that speaks for the pass, and its file.
    pub evidence: Option<(FileLink, Verify)>,
    pub exit_criteria: Option<String>,
    pub saved: Saved,
    pub version: String,
}

/// Sets `Status` and `Closed-at`, updates `HANDOFF.json`, and commits them with the pass's artifacts.
pub fn close(project: &Project, target: &str, request: &CloseRequest, mode: Mode) -> Result<Moved> {
    let (saved, (pass, findings)) = project.save(mode, |snapshot| {
        let pass = find_open(snapshot, target)?;
        if request.seen.as_ref().is_some_and(|seen| *seen != version(snapshot, pass)) {
            return Err(Error::conflict(
                "changed",
                format!("{} changed while you were looking at it.", pass.id),
                "Nothing was closed. Check the new state, then close it again.",
            ));
        }
        let mut findings = rules::of_pass_in_full(project, snapshot, pass, Moment::AtClose);
        let waiver = waiver(pass, &findings, request)?;
        let draft = draft(project, snapshot, pass, waiver.as_ref(), request.note.as_deref())?;
        findings.iter_mut().for_each(|finding| finding.level = Level::Warning);
        Ok((draft, ((pass.id, pass.file.path.clone()), findings)))
    })?;
    Ok(Moved::new(saved, pass, findings))
}

/// All that a person needs in order to decide on a close.
pub fn preview_close(project: &Project, target: &str) -> Result<ClosePreview> {
    project.refresh();
    let snapshot = project.snapshot();
    let pass = find_open(&snapshot, target)?;
    let findings = rules::of_pass_in_full(project, &snapshot, pass, Moment::AtClose);
    let evidence = snapshot.verdict_of(pass).and_then(|(file, _)| {
        let blocks = verify::blocks(&Document::read(&project.read(&file.path).ok()?));
        Some((FileLink::of(file), verify::deciding(blocks, |block| block.state)?))
    });
    Ok(ClosePreview {
        card: Card::of(&snapshot, pass),
        needs_reason: findings.iter().any(Finding::is_error),
        checks: checklist(&snapshot, pass, findings),
        evidence,
        exit_criteria: snapshot.stage_of(pass).and_then(|stage| stage.exit_criteria.clone()),
        saved: project.preview(draft(project, &snapshot, pass, None, None)?)?,
        version: version(&snapshot, pass),
    })
}

struct Waiver {
    rules: String,
    reason: String,
}

fn waiver(pass: &Pass, findings: &[Finding], request: &CloseRequest) -> Result<Option<Waiver>> {
    let errors: Vec<_> = findings.iter().filter(|finding| finding.is_error()).collect();
    let Some(first) = errors.first() else { return Ok(None) };
    let Some(reason) = request.force_because.as_deref().map(one_line) else {
        let more = if errors.len() > 1 {
            format!(" ({} in all)", words::count(errors.len(), "error"))
        } else {
            String::new()
        };
        let message = format!("{} cannot close yet. {}{more}.", pass.id, first.message);
        return Err(Error {
            findings: findings.to_vec(),
            ..Error::refused(
                "checks-failed",
                message,
                "Mend that, or close it anyway with --force --reason TEXT.",
            )
        });
    };
    if words::is_placeholder(&reason) {
        return Err(Error::failed(
            "reason-needed",
            "Closing in spite of a failed check needs a reason.",
            "Say in a sentence why that is acceptable.",
        ));
    }
    let rules: BTreeSet<_> = errors.iter().map(|finding| finding.rule.name()).collect();
    Ok(Some(Waiver { rules: Vec::from_iter(rules).join(", "), reason }))
}

fn draft(
    project: &Project,
    snapshot: &Snapshot,
    pass: &Pass,
    waiver: Option<&Waiver>,
    note: Option<&str>,
) -> Result<Draft> {
    let mut change = change(project, pass, "close", |editor| {
        editor.set_status("done")?;
        set_closed_at(editor, project.environment.today())?;
        if let Some(Waiver { rules, reason }) = waiver {
            editor.set_field("Waived", rules, &["closedat"])?;
            editor.set_field("Waived-because", reason, &["waived"])?;
        }
        for line in note.into_iter().flat_map(str::lines).filter(|line| !line.trim().is_empty()) {
            editor.add_bullet(
                HANDOFF_SECTION,
                "Handoff to next agent",
                line.trim_start().trim_start_matches("- "),
            );
        }
        Ok(())
    })?;
    change.body.extend(waiver.iter().flat_map(|waiver| {
        [format!("Closed in spite of: {}", waiver.rules), format!("Reason: {}", waiver.reason)]
    }));
    change.along_with = artifact_folders(snapshot, pass);
    Ok(handoff::after_close(project, snapshot, pass, change))
}

fn version(snapshot: &Snapshot, pass: &Pass) -> String {
    let files: String = snapshot
        .files_of(pass)
        .flat_map(|file| [file.path.as_str(), &file.entry.version.0])
        .collect();
    Hash::of(files.as_bytes()).0
}
