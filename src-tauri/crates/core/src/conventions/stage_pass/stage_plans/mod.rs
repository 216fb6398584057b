//! Stage-plans: listing them, and moving one on by starting, closing or superseding it.

mod assign;
mod checklist;
mod close;
mod create;
mod guards;
mod listing;
mod renumber;
mod send_back;
mod start;
mod supersede;

use std::borrow::Cow;

use baton_formats::Diagnostic;
use baton_formats::id::Id;
use baton_formats::markdown::Editor;
use baton_formats::status::Status;
use baton_store::change::{Change, Edit};
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

pub use assign::assign;
pub use checklist::Check;
pub(crate) use checklist::checklist;
pub(crate) use close::draft as close_draft;
pub use close::{ClosePreview, CloseRequest, NextPass, close, close_as_checked, preview_close};
pub use create::{NewStagePlan, create};
pub use listing::{Listing, list, list_some};
pub use renumber::renumber;
pub(crate) use renumber::renumbered_path;
pub(crate) use send_back::draft as send_back_draft;
pub use send_back::send_back;
pub(crate) use start::draft as start_draft;
pub use start::start;
pub use supersede::{successors, supersede};

use super::lookup::{find, find_open};
use super::time_box;
use super::verdicts::{Judgement, SpotChecks};
use super::versions::{require_unchanged, seen_version};
use crate::base::error::Result;
use crate::base::finding::{Finding, Rule};

use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::facts::Verdict;
use crate::conventions::stage_pass::rules::Moment;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::conventions::stage_pass::{layout, rules};
use crate::ledger::comments::Comment;
use crate::ledger::leases::Lease;
use crate::ledger::{comments, leases};
use crate::model::column::Column;
use crate::workspace::file::File;
use crate::workspace::project::Project;
use crate::workspace::saving::{Saved, edited};

#[derive(Debug, Clone, Serialize, Type)]
pub struct Card {
    pub id: Id,
    pub title: String,
    pub path: String,
    pub status: Option<String>,
    pub status_note: Option<String>,
    pub column: Column,
    /// Its number in the current plan or, if that has no such stage, as the file has it.
    pub stage: Option<Id>,
    pub stage_title: Option<String>,
    pub scope: Option<String>,
    /// Whom it is for.
    pub addressee: Option<String>,
    pub time_box: Option<String>,
    #[specta(type = Option<String>)]
    pub closed_at: Option<Date>,
    pub closed_by: Option<Id>,
    pub verify: Option<Verdict>,
    pub artifact_count: u32,
    pub is_blocked: bool,
    /// The open questions that it waits for.
    pub questions: Vec<FileLink>,
    /// The rules that it breaks now, at the level of an error.
    pub errors: Vec<Rule>,
    pub was_forced: bool,
    /// The stage-plan that took over its unfinished rest.
    pub carried_over: Option<Id>,
    /// The reviewer's note, while the pass has not changed since it was sent back.
    pub sent_back: Option<String>,
    pub spot_checks: SpotChecks,
    /// The lease on it, while that is held.
    pub lease: Option<Lease>,
    /// When its time-box runs out, while its clock is running. Lists leave this out.
    #[specta(type = Option<String>)]
    pub due_at: Option<jiff::Timestamp>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct FileLink {
    pub path: String,
    pub title: String,
    pub verify: Option<Verdict>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Details {
    pub card: Card,
    pub artifacts: Vec<FileLink>,
    pub comments: Vec<Comment>,
    pub judgements: Vec<Judgement>,
    /// For an open one, what a close would find.
    pub findings: Vec<Finding>,
}

/// What an operation did to a stage-plan.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Moved {
    pub id: Id,
    pub path: String,
    pub findings: Vec<Finding>,
    /// The stage-plan that a close opened.
    pub opened: Option<Id>,
    #[serde(flatten)]
    pub saved: Saved,
}

/// `target` is an ID or a path, here and in every operation.
pub fn show(project: &Project, target: &str) -> Result<Details> {
    let work = work_of(project);
    let pass = find(&work, target)?;
    let moment = if pass.is_closed() { Moment::Now } else { Moment::AtClose };
    Ok(Details {
        card: Card::with_clock(project, &work, pass),
        comments: work
            .files_of(pass)
            .flat_map(|file| comments::comments(project, &file.path))
            .collect(),
        judgements: work
            .artifacts_of(pass)
            .iter()
            .flat_map(|file| work.reviews.judgements(&file.path))
            .cloned()
            .collect(),
        artifacts: work.artifacts_of(pass).iter().map(|file| FileLink::of(&work, file)).collect(),
        findings: rules::of_pass_in_full(project, &work, pass, moment),
    })
}

impl Card {
    pub(crate) fn of(project: &Project, work: &Work, pass: &Pass) -> Self {
        Self::with_lease(work, pass, lease_on(project, pass))
    }

    fn with_lease(work: &Work, pass: &Pass, lease: Option<Lease>) -> Self {
        let plan = pass.facts_once().plan;
        let questions =
            Vec::from_iter(work.questions_for(pass).map(|file| FileLink::of(work, file)));
        let findings = match pass.kept.is_settled {
            true => Cow::Borrowed(&pass.kept.findings),
            false => Cow::Owned(rules::of_pass(work, pass, Moment::Now, Vec::new())),
        };
        let status = plan.status.as_ref().filter(|_| pass.file.fault().is_none());
        Self {
            id: pass.id,
            title: pass.file.title(),
            path: pass.file.path.clone(),
            status: status.map(|status| status.word.clone()),
            status_note: status.map(|status| status.note.clone()).filter(|note| !note.is_empty()),
            column: pass.column,
            stage: work.stage_number_of(pass),
            stage_title: work.stage_of(pass).map(|stage| stage.title.clone()),
            scope: plan.scope,
            addressee: plan.addressee,
            time_box: plan.time_box,
            closed_at: pass.closed_on(),
            closed_by: plan.closed_by.as_ref().map(|successor| successor.value),
            verify: work.verdict_of(pass).map(|(_, judged)| judged.verdict),
            artifact_count: work.artifacts_of(pass).len() as u32,
            is_blocked: !questions.is_empty() || status.is_some_and(Status::is_blocked),
            questions,
            errors: findings
                .iter()
                .filter(|finding| finding.is_error())
                .map(|finding| finding.rule)
                .collect(),
            was_forced: pass.is_closed() && !plan.waived.is_empty(),
            carried_over: plan.carried_over.filter(|_| pass.is_closed()),
            sent_back: work
                .reviews
                .send_back(pass.id)
                .filter(|_| !pass.is_closed())
                .map(|sent| sent.note.clone()),
            spot_checks: work.reviews.spot_checks(work.artifacts_of(pass)),
            lease,
            due_at: None,
        }
    }

    /// With `due_at`, which takes the history.
    pub(crate) fn with_clock(project: &Project, work: &Work, pass: &Pass) -> Self {
        Self { due_at: time_box::due_at(project, work, pass), ..Self::of(project, work, pass) }
    }
}

impl FileLink {
    pub(crate) fn of(work: &Work, file: &File) -> Self {
        Self { path: file.path.clone(), title: file.title(), verify: work.verdict(file) }
    }
}

impl Moved {
    fn new(saved: Saved, (id, path): (Id, String), findings: Vec<Finding>) -> Self {
        Self { id, path, findings, opened: None, saved }
    }
}

fn lease_on(project: &Project, pass: &Pass) -> Option<Lease> {
    (!pass.is_closed()).then(|| leases::held(project, &pass.id.to_string()))?
}

/// A change that edits the stage-plan's file, with the subject `[SP-003] verb: title`.
fn change(
    project: &Project,
    pass: &Pass,
    verb: &str,
    edit: impl FnOnce(&mut Editor) -> Result<(), Diagnostic>,
) -> Result<Change> {
    let path = &pass.file.path;
    let before = project.read(path)?;
    // The checks ran on the indexed version, so no other may be edited.
    if !pass.file.entry.is_version_of(&before) {
        return Err(baton_store::Error::Changed { path: path.clone() }.into());
    }
    let after = edited(path, &before, edit)?;
    Ok(Change {
        subject: format!("[{}] {verb}: {}", pass.id, pass.file.title()),
        edits: vec![Edit::new(path, Some(before), Some(after))],
        ..Change::default()
    })
}

fn set_closed_at(editor: &mut Editor, today: Date) -> Result<(), Diagnostic> {
    editor.set_field("Closed-at", &today.to_string(), &["openedat", "status"])
}

/// The pass's artifact folders, whose uncommitted work a closing commit takes along.
fn artifact_folders(work: &Work, pass: &Pass) -> Vec<String> {
    let existing = work
        .artifacts_of(pass)
        .iter()
        .filter_map(|file| Some(layout::pass_of(&file.path)?.1.to_owned()));
    let folders: std::collections::BTreeSet<_> =
        existing.chain([format!("{}/{}", layout::ARTIFACTS, pass.id)]).collect();
    folders.into_iter().collect()
}
