use baton_formats::config::Level;
use baton_formats::handoff::{LastSession, NextSession, Update};
use baton_formats::id::{Id, Kind};
use baton_formats::stage_plan::HANDOFF_SECTION;
use baton_formats::verify::{Checked, Verify};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::checklist::{Check, checklist};
use super::create::NewStagePlan;
use super::{
    Card, FileLink, Moved, artifact_folders, change, create, find_open, guards, require_unchanged,
    seen_version, send_back, set_closed_at,
};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::finding::{Finding, Rule};
use crate::base::input::{optional, required};
use crate::contract::moves::Waiver;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::recount;
use crate::conventions::stage_pass::rules::Moment;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::conventions::stage_pass::{handoff, layout, numbers, rules};
use crate::ledger::{closing, test_results};
use crate::model::check::{ItemCheck, Outcome};
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved, edited};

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
    close_with(project, target, request, None, mode)
}

/// Like `close`, for work with nothing to count. Whoever acts has checked it, which stands in for a verify block.
pub fn close_as_checked(
    project: &Project,
    target: &str,
    request: &CloseRequest,
    mode: Mode,
) -> Result<Moved> {
    close_with(project, target, request, Some(project.actor()), mode)
}

fn close_with(
    project: &Project,
    target: &str,
    request: &CloseRequest,
    checked_by: Option<String>,
    mode: Mode,
) -> Result<Moved> {
    let guarded =
        closing::Request { fence: request.fence, is_forced: request.force_because.is_some() };
    let (saved, (pass, findings, opened)) =
        guards::save(project, target, guarded, mode, |work, pass| {
            require_unchanged(work, pass, request.seen.as_deref())?;
            let mut findings =
                rules::of_pass_in_full(project, work, pass, moment(request.next.as_ref()));
            findings.retain(|finding| finding.rule != Rule::VerifyMissing || checked_by.is_none());
            let tests = test_results::close_checks(project, &layout::key_of(pass.id));
            let waiver = waiver(pass, &findings, &tests, request)?;
            let (mut draft, opened) = draft(project, work, pass, waiver.as_ref(), request, mode)?;
            if let Some(person) = &checked_by {
                note_check(&mut draft, pass, person)?;
            }
            // The window shows these before the close. A command line learns of them here.
            let doubts = checklist(project, work, pass, Vec::new())
                .into_iter()
                .chain(tests.into_iter().map(as_check))
                .filter(|check| check.outcome == Outcome::Warning && request.seen.is_none());
            draft.remarks.extend(doubts.map(|check| check.text));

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
    let work = work_of(project);
    let pass = find_open(&work, target)?;
    let findings = rules::of_pass_in_full(project, &work, pass, moment(next.as_ref()));
    let errors_at = |moment| {
        rules::of_pass(&work, pass, moment, Vec::new())
            .iter()
            .filter(|finding| finding.is_error())
            .count()
    };
    let request = CloseRequest { next, ..CloseRequest::default() };
    let evidence = work.verdict_of(pass).and_then(|(file, _)| {
        let blocks = recount::checked(&work, &file.path, &project.document(&file.path));
        Some((FileLink::of(&work, file), blocks.into_iter().min_by_key(Checked::rank)?.block))
    });
    let (draft, _) = draft(project, &work, pass, None, &request, Mode::DryRun)?;
    let too_large: Vec<_> = (closing::too_large_in(project, &draft).into_iter())
        .map(|message| Check {
            outcome: Outcome::Failed,
            text: format!("{message}. {}", closing::LARGE_FILE_REMEDY),
            finding: None,
        })
        .collect();
    let tests = test_results::close_checks(project, &layout::key_of(pass.id))
        .into_iter()
        .map(as_check)
        .collect();
    let mut checks = [too_large, tests, checklist(project, &work, pass, findings)].concat();
    checks.sort_by_key(|check| check.outcome);
    Ok(ClosePreview {
        card: Card::of(project, &work, pass),
        needs_reason: checks.iter().any(|check| check.outcome == Outcome::Failed),
        needs_sign_off: guards::lacks_sign_off(project, &work, pass)?,
        checks,
        evidence,
        exit_criteria: work.stage_of(pass).and_then(|stage| stage.exit_criteria.clone()),
        saved: project.preview(draft)?,
        falls_short: errors_at(Moment::CarryingOver) < errors_at(Moment::AtClose),
        version: seen_version(&work, pass),
    })
}

fn as_check(ItemCheck { outcome, text, .. }: ItemCheck) -> Check {
    Check { outcome, text, finding: None }
}

fn note_check(draft: &mut Draft, pass: &Pass, person: &str) -> Result<()> {
    for edit in draft.change.edits.iter_mut().filter(|edit| edit.path == pass.file.path) {
        let closed = edit.after.take().unwrap_or_default();
        edit.after = Some(edited(&edit.path, &closed, |editor| {
            editor.set_field("Checked-by", person, &["closedat"])
        })?);
    }
    draft.change.body.push(format!("Checked by {person} in person."));
    Ok(())
}

fn waiver(
    pass: &Pass,
    findings: &[Finding],
    tests: &[ItemCheck],
    request: &CloseRequest,
) -> Result<Option<Waiver>> {
    let own = findings.iter().filter(|finding| finding.is_error());
    let own = own.map(|finding| (finding.rule.name(), finding.message.as_str()));
    let of_tests = tests
        .iter()
        .filter_map(|check| check.finding.as_ref())
        .filter(|problem| problem.is_error());
    let errors = Vec::from_iter(
        own.chain(of_tests.map(|problem| (problem.rule.clone(), problem.message.as_str()))),
    );
    let waiver = Waiver::needed(&pass.id.to_string(), &errors, request.force_because.as_deref());
    waiver.map_err(|error| match error.kind {
        ErrorKind::Refused => Error { findings: findings.to_vec(), ..error },
        _ => error,
    })
}

fn moment(next: Option<&NextPass>) -> Moment {
    if next.is_some_and(|next| next.is_carry_over) { Moment::CarryingOver } else { Moment::AtClose }
}

/// With the stage-plan that it opens.
pub(crate) fn draft(
    project: &Project,
    work: &Work,
    pass: &Pass,
    waiver: Option<&Waiver>,
    request: &CloseRequest,
    mode: Mode,
) -> Result<(Draft, Option<Id>)> {
    let today = project.environment.today();
    let next = request.next.as_ref().map(|next| following(work, pass, next)).transpose()?;
    let opened = next
        .as_ref()
        .map(|next| create::file(project, work, next, Some(pass.id), mode))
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
            editor.set_field("Waived", &rules.join(", "), &["closedat"])?;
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
    draft.change.body.extend(waiver.into_iter().flat_map(Waiver::lines));
    draft.change.along_with = artifact_folders(work, pass);

    let last =
        LastSession { id: pass.id, closed_at: today.to_string(), scope: pass.plan().scope.clone() };
    let mut update = Update {
        last: Some(last),
        next: Some(handoff::next_after(work, Some(pass.id))),
        ..handoff::derived(work)
    };
    let opened_id = opened.as_ref().map(|(id, _)| *id);
    if let Some(((id, edit), next)) = opened.zip(next) {
        draft.change.body.push(format!(
            "{} {id}: {}",
            if carried_to.is_some() { "Carried over to" } else { "Opened" },
            next.title
        ));
        draft.change.edits.push(edit);
        numbers::hold(project, &mut draft, id);
        update.next = Some(NextSession {
            id,
            planned: Some((
                next.stage.and_then(|stage| Id::named_by(Kind::Stage, &stage)),
                next.scope,
            )),
        });
    }
    send_back::settle_notes(project, work, pass, &mut draft, &mut update)?;
    handoff::update(project, &mut draft, update);
    Ok((draft, opened_id))
}

fn following(work: &Work, pass: &Pass, next: &NextPass) -> Result<NewStagePlan> {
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
            .or(work.stage_of(pass).map(|stage| stage.id.to_string())),
        scope: pass.plan().scope.clone().filter(|_| next.is_carry_over),
        time_box: pass.plan().time_box.clone(),
        context: Some(context),
        goal: None,
        addressee: pass.plan().addressee.clone().filter(|_| next.is_carry_over),
    })
}
