use std::collections::BTreeSet;

use baton_formats::handoff::{LastSession, NextSession, Update};
use baton_formats::id::{Id, Kind};
use baton_formats::stage_plan::HANDOFF_SECTION;
use baton_formats::verify::{self, Verify};
use baton_formats::words::{self, one_line};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::checklist::{Check, Outcome, checklist};
use super::create::NewStagePlan;
use super::{
    Card, FileLink, Moved, artifact_folders, change, create, find_open, guards, require_unchanged,
    seen_version, send_back, set_closed_at,
};
use crate::input::{optional, required};
use crate::rules::{self, Finding, Level, Moment};
use crate::saving::Draft;
use crate::snapshot::{Pass, Snapshot};
use crate::{Error, Mode, Project, Result, Saved, handoff};

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct CloseRequest {
    /// Closes in spite of errors, which are recorded as waived for this reason.
    pub force_because: Option<String>,
    /// Added to the stage-plan's handoff section.
    pub note: Option<String>,
    pub next: Option<NextPass>,
    /// The `version` of the preview that the person saw. If the pass has changed since, nothing closes.
    pub seen: Option<String>,
    /// The current fencing number, if it is leased.
    pub fence: Option<u32>,
}

/// A stage-plan to open in the same commit.
#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct NextPass {
    /// Without one, it is named after the pass whose rest it takes over.
    pub title: Option<String>,
    pub context: Option<String>,
    /// Without one, it stays in the same stage.
    pub stage: Option<String>,
    /// It takes over the unfinished rest, so counts that fall short do not stop the close.
    pub is_carry_over: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct ClosePreview {
    pub card: Card,
    pub checks: Vec<Check>,
    pub needs_reason: bool,
    /// The policy asks for a sign-off, and this version has none.
    pub needs_sign_off: bool,
    /// The block that speaks for the pass, and its file.
    pub evidence: Option<(FileLink, Verify)>,
    pub exit_criteria: Option<String>,
    /// Carrying over the rest would excuse an error.
    pub falls_short: bool,
    pub saved: Saved,
    pub version: String,
}

/// Sets `Status` and `Closed-at`, updates `HANDOFF.json`, and commits them with the pass's artifacts.
pub fn close(project: &Project, target: &str, request: &CloseRequest, mode: Mode) -> Result<Moved> {
    let (saved, (pass, findings, opened)) =
        guards::save(project, target, request.fence, mode, |snapshot, pass| {
            require_unchanged(snapshot, pass, request.seen.as_deref())?;
            let mut findings =
                rules::of_pass_in_full(project, snapshot, pass, moment(request.next.as_ref()));
            let waiver = waiver(pass, &findings, request)?;
            let mut draft = draft(project, snapshot, pass, waiver.as_ref(), request, mode)?;
            // The window shows these before the close. A command line learns of them here.
            let doubts = checklist(snapshot, pass, Vec::new())
                .into_iter()
                .filter(|check| check.outcome == Outcome::Warning && request.seen.is_none());
            draft.remarks.extend(doubts.map(|check| check.text));
            let opened = draft.claims.first().copied();
            findings.iter_mut().for_each(|finding| finding.level = Level::Warning);
            Ok((draft, ((pass.id, pass.file.path.clone()), findings, opened)))
        })?;
    Ok(Moved { opened, ..Moved::new(saved, pass, findings) })
}

/// All that a person needs in order to decide on a close.
pub fn preview_close(
    project: &Project,
    target: &str,
    next: Option<NextPass>,
) -> Result<ClosePreview> {
    project.refresh();
    let snapshot = project.snapshot();
    let pass = find_open(&snapshot, target)?;
    let findings = rules::of_pass_in_full(project, &snapshot, pass, moment(next.as_ref()));
    let errors_at = |moment| {
        rules::of_pass(&snapshot, pass, moment, Vec::new())
            .iter()
            .filter(|finding| finding.is_error())
            .count()
    };
    let request = CloseRequest { next, ..CloseRequest::default() };
    let evidence = snapshot.verdict_of(pass).and_then(|(file, _)| {
        let blocks = verify::blocks(&project.document(&file.path));
        Some((FileLink::of(file), blocks.into_iter().min_by_key(Verify::rank)?))
    });
    Ok(ClosePreview {
        card: Card::of(project, &snapshot, pass),
        needs_reason: findings.iter().any(Finding::is_error),
        needs_sign_off: guards::lacks_sign_off(project, &snapshot, pass)?,
        checks: checklist(&snapshot, pass, findings),
        evidence,
        exit_criteria: snapshot.stage_of(pass).and_then(|stage| stage.exit_criteria.clone()),
        saved: project.preview(draft(project, &snapshot, pass, None, &request, Mode::DryRun)?)?,
        falls_short: errors_at(Moment::CarryingOver) < errors_at(Moment::AtClose),
        version: seen_version(&snapshot, pass),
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

fn moment(next: Option<&NextPass>) -> Moment {
    if next.is_some_and(|next| next.is_carry_over) { Moment::CarryingOver } else { Moment::AtClose }
}

fn draft(
    project: &Project,
    snapshot: &Snapshot,
    pass: &Pass,
    waiver: Option<&Waiver>,
    request: &CloseRequest,
    mode: Mode,
) -> Result<Draft> {
    let today = project.environment.today();
    let next = request.next.as_ref().map(|next| following(snapshot, pass, next)).transpose()?;
    let opened = next
        .as_ref()
        .map(|next| create::file(project, snapshot, next, Some(pass.id), mode))
        .transpose()?;
    let carried_to = opened
        .as_ref()
        .map(|(id, _)| *id)
        .filter(|_| moment(request.next.as_ref()) == Moment::CarryingOver);
    let mut draft = Draft::from(change(project, pass, "close", |editor| {
        editor.set_status("done")?;
        set_closed_at(editor, today)?;
        if let Some(next) = carried_to {
            editor.set_field("Carried-over", &next.to_string(), &["closedat"])?;
        }
        if let Some(Waiver { rules, reason }) = waiver {
            editor.set_field("Waived", rules, &["closedat"])?;
            editor.set_field("Waived-because", reason, &["waived"])?;
        }
        for line in
            request.note.iter().flat_map(|note| note.lines()).filter(|line| !line.trim().is_empty())
        {
            editor.add_bullet(
                HANDOFF_SECTION,
                "Handoff to next agent",
                line.trim_start().trim_start_matches("- "),
            );
        }
        Ok(())
    })?);
    draft.change.body.extend(waiver.iter().flat_map(|waiver| {
        [format!("Closed in spite of: {}", waiver.rules), format!("Reason: {}", waiver.reason)]
    }));
    draft.change.along_with = artifact_folders(snapshot, pass);

    let last =
        LastSession { id: pass.id, closed_at: today.to_string(), scope: pass.plan.scope.clone() };
    let mut update = Update {
        last: Some(last),
        next: Some(handoff::next_after(snapshot, Some(pass.id))),
        ..handoff::derived(snapshot)
    };
    if let Some(((id, edit), next)) = opened.zip(next) {
        draft.change.body.push(format!(
            "{} {id}: {}",
            if carried_to.is_some() { "Carried over to" } else { "Opened" },
            next.title
        ));
        draft.change.edits.push(edit);
        draft.claims.push(id);
        update.next = Some(NextSession {
            id,
            planned: Some((
                next.stage.and_then(|stage| Id::named_by(Kind::Stage, &stage)),
                next.scope,
            )),
        });
    }
    send_back::settle_notes(project, snapshot, pass, &mut draft, &mut update)?;
    handoff::update(project, &mut draft, update);
    Ok(draft)
}

fn following(snapshot: &Snapshot, pass: &Pass, next: &NextPass) -> Result<NewStagePlan> {
    let context = optional(&next.context).unwrap_or_default();
    let (title, context) = match next.is_carry_over {
        true => {
            required("description of the unfinished rest", context)?;
            let title = optional(&next.title)
                .map_or_else(|| format!("The rest of “{}”", pass.file.title()), str::to_owned);
            (title, format!("{} was closed with this still to do:\n\n{context}", pass.id))
        }
        false => (optional(&next.title).unwrap_or_default().to_owned(), context.to_owned()),
    };
    Ok(NewStagePlan {
        title,
        stage: optional(&next.stage)
            .map(str::to_owned)
            .or(snapshot.stage_of(pass).map(|stage| stage.id.to_string())),
        scope: pass.plan.scope.clone().filter(|_| next.is_carry_over),
        time_box: pass.plan.time_box.clone(),
        context: Some(context),
        goal: None,
        addressee: pass.plan.addressee.clone().filter(|_| next.is_carry_over),
    })
}
