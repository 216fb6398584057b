//! Stage-plans: listing them, and moving one on by starting, closing or superseding it.

mod assign;
mod checklist;
mod close;
mod create;
mod guards;
mod renumber;
mod send_back;
mod sign_off;
mod start;
mod supersede;
pub(crate) mod time_box;
mod wait;

use baton_formats::Diagnostic;
use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Editor;
use baton_formats::status::Status;
use baton_store::Hash;
use baton_store::change::{Change, Edit};
use jiff::civil::Date;
use rayon::prelude::*;
use serde::Serialize;
use specta::Type;

pub use assign::assign;
pub use checklist::{Check, Outcome};
pub use close::{ClosePreview, CloseRequest, NextPass, close, preview_close};
pub use create::{NewStagePlan, create};
pub use renumber::renumber;
pub(crate) use renumber::renumbered_path;
pub use send_back::send_back;
pub use sign_off::sign_off;
pub(crate) use sign_off::{ever_signed_off, signed_off_by};
pub use start::start;
pub use supersede::{successors, supersede};
pub use wait::{Awaited, wait};

use crate::board::Column;
use crate::evidence::Verdict;
use crate::leases::{self, Lease};
use crate::reviews::{self, Comment, Judgement, SpotChecks};
use crate::rules::{self, Finding, Moment};
use crate::saving::edited;
use crate::snapshot::{File, Pass, Snapshot};
use crate::{Error, Project, Result, Saved, layout};

#[derive(Debug, Clone, Serialize, Type)]
pub struct Card {
    pub id: Id,
    pub title: String,
    pub path: String,
    pub status: Option<String>,
    pub status_note: Option<String>,
    pub column: Column,
    /// As the file has it.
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
    pub errors: Vec<rules::Rule>,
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

pub fn list(project: &Project) -> Vec<Card> {
    let snapshot = project.snapshot();
    snapshot.passes.par_iter().map(|pass| Card::of(project, &snapshot, pass)).collect()
}

/// `target` is an ID or a path, here and in every operation.
pub fn show(project: &Project, target: &str) -> Result<Details> {
    let snapshot = project.snapshot();
    let pass = find(&snapshot, target)?;
    let moment = if pass.is_closed() { Moment::Now } else { Moment::AtClose };
    Ok(Details {
        card: Card::with_clock(project, &snapshot, pass),
        comments: snapshot
            .files_of(pass)
            .flat_map(|file| reviews::comments(project, &file.path))
            .collect(),
        judgements: snapshot
            .artifacts_of(pass)
            .iter()
            .flat_map(|file| snapshot.reviews.judgements(&file.path))
            .cloned()
            .collect(),
        artifacts: snapshot.artifacts_of(pass).iter().map(FileLink::of).collect(),
        findings: rules::of_pass_in_full(project, &snapshot, pass, moment),
    })
}

impl Card {
    pub(crate) fn of(project: &Project, snapshot: &Snapshot, pass: &Pass) -> Self {
        let plan = &pass.plan;
        let questions: Vec<_> =
            snapshot.questions_for(pass).filter(|_| !pass.is_closed()).map(FileLink::of).collect();
        let findings = rules::of_pass(snapshot, pass, Moment::Now, Vec::new());
        let status = plan.status.as_ref().filter(|_| pass.file.facts().fault.is_none());
        Self {
            id: pass.id,
            title: pass.file.title(),
            path: pass.file.path.clone(),
            status: status.map(|status| status.word.clone()),
            status_note: status.map(|status| status.note.clone()).filter(|note| !note.is_empty()),
            column: pass.column,
            stage: plan.stage.as_ref().map(|stage| stage.value),
            stage_title: snapshot.stage_of(pass).map(|stage| stage.title.clone()),
            scope: plan.scope.clone(),
            addressee: plan.addressee.clone(),
            time_box: plan.time_box.clone(),
            closed_at: pass.closed_on(),
            closed_by: plan.closed_by.as_ref().map(|successor| successor.value),
            verify: snapshot.verdict_of(pass).map(|(_, verdict)| verdict.clone()),
            artifact_count: snapshot.artifacts_of(pass).len() as u32,
            is_blocked: !questions.is_empty() || status.is_some_and(Status::is_blocked),
            questions,
            errors: findings
                .into_iter()
                .filter(Finding::is_error)
                .map(|finding| finding.rule)
                .collect(),
            was_forced: pass.is_closed() && !plan.waived.is_empty(),
            carried_over: plan.carried_over.filter(|_| pass.is_closed()),
            sent_back: snapshot
                .reviews
                .send_back(pass.id)
                .filter(|_| !pass.is_closed())
                .map(|sent| sent.note.clone()),
            spot_checks: snapshot.reviews.spot_checks(snapshot.artifacts_of(pass)),
            lease: (!pass.is_closed())
                .then(|| leases::held(project, &pass.id.to_string()))
                .flatten(),
            due_at: None,
        }
    }

    /// With `due_at`, which takes the history.
    pub(crate) fn with_clock(project: &Project, snapshot: &Snapshot, pass: &Pass) -> Self {
        Self {
            due_at: time_box::due_at(project, snapshot, pass),
            ..Self::of(project, snapshot, pass)
        }
    }
}

impl FileLink {
    pub(crate) fn of(file: &File) -> Self {
        Self { path: file.path.clone(), title: file.title(), verify: file.facts().verdict.clone() }
    }
}

impl Moved {
    fn new(saved: Saved, (id, path): (Id, String), findings: Vec<Finding>) -> Self {
        Self { id, path, findings, opened: None, saved }
    }
}

pub(crate) fn find<'a>(snapshot: &'a Snapshot, target: &str) -> Result<&'a Pass> {
    let name = layout::file_name(target.rsplit('\\').next().unwrap_or(target));
    let numbered =
        Id::named_by(Kind::StagePlan, name).map_or(&[][..], |id| snapshot.passes_numbered(id));
    let exact = numbered.iter().find(|pass| pass.file.path == target);
    let is_named =
        |pass: &&Pass| !layout::is_markdown(name) || layout::file_name(&pass.file.path) == name;
    match (exact, &numbered.iter().filter(is_named).collect::<Vec<_>>()[..]) {
        (Some(pass), _) | (None, &[pass]) => Ok(pass),
        (None, []) => Err(Error::failed(
            "not-found",
            format!("There is no stage-plan {target}."),
            "The board, or `baton sp list`, shows those that exist.",
        )),
        (None, several) => {
            let paths: Vec<_> = several.iter().map(|pass| pass.file.path.as_str()).collect();
            Err(Error::refused(
                "sp-duplicate-id",
                format!(
                    "{target} is the number of more than one stage-plan: {}.",
                    paths.join(", ")
                ),
                "Name the file in place of the ID.",
            ))
        }
    }
}

/// Finds a stage-plan that can still be moved on.
pub(crate) fn find_open<'a>(snapshot: &'a Snapshot, target: &str) -> Result<&'a Pass> {
    let pass = find(snapshot, target)?;
    if let Some(fault) = &pass.file.facts().fault {
        let findings = rules::of_pass(snapshot, pass, Moment::Now, Vec::new());
        return Err(Error {
            kind: crate::ErrorKind::Refused,
            findings,
            ..Error::unreadable(&pass.file.path, fault)
        });
    }
    match pass.plan.status.as_ref().filter(|_| pass.is_closed()) {
        Some(status) => Err(Error::conflict(
            "already-closed",
            format!("{} is already {}.", pass.id, status.word),
            "Further work goes into a new stage-plan.",
        )),
        None => Ok(pass),
    }
}

/// `seen` is the `version` of the close preview that a person had in front of them.
fn require_unchanged(snapshot: &Snapshot, pass: &Pass, seen: Option<&str>) -> Result<()> {
    seen.is_none_or(|seen| seen == seen_version(snapshot, pass)).then_some(()).ok_or_else(|| {
        Error::conflict(
            "changed",
            format!("{} changed while you were looking at it.", pass.id),
            "Nothing was closed. Check the new state, then close it again.",
        )
    })
}

/// Of the exact bytes on this disk, unlike a send-back's version or a sign-off's.
fn seen_version(snapshot: &Snapshot, pass: &Pass) -> String {
    let files: String = snapshot
        .files_of(pass)
        .flat_map(|file| [file.path.as_str(), &file.entry.version.0])
        .collect();
    Hash::of(files.as_bytes()).0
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
fn artifact_folders(snapshot: &Snapshot, pass: &Pass) -> Vec<String> {
    let existing = snapshot
        .artifacts_of(pass)
        .iter()
        .filter_map(|file| Some(layout::pass_of(&file.path)?.1.to_owned()));
    let folders: std::collections::BTreeSet<_> =
        existing.chain([format!("{}/{}", layout::ARTIFACTS, pass.id)]).collect();
    folders.into_iter().collect()
}
