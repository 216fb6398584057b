//! The convention's view of a snapshot, and saving a change that is planned from it.

use std::sync::Arc;

use baton_formats::id::Id;
use baton_formats::status::Phase;
use rayon::prelude::*;

use super::rules::{self, Moment};
use super::verdicts::Reviews;
use super::versions::pass_version;
use super::{changes, evidence, recount};
use crate::base::error::Result;
use crate::base::finding::Finding;
use crate::conventions::stage_pass::layout;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::ledger::code_commits::has_new_code;
use crate::ledger::item_writes::{self, ItemWrite};
use crate::model::column::Column;
use crate::workspace::lineage::Earlier;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved, Written};
use crate::workspace::snapshot::Snapshot;

pub(crate) fn work_of(project: &Project) -> Arc<Work> {
    work_in(&project.snapshot())
}

pub(crate) fn work_in(snapshot: &Snapshot) -> Arc<Work> {
    snapshot.updated_once(|earlier: Earlier<Work>| {
        let updated = earlier
            .and_then(|(work, differences)| changes::apply(work, &snapshot.indexed, &differences));
        let mut work = updated.unwrap_or_else(|| Work::of(&snapshot.indexed));
        let due =
            Vec::from_iter((0..work.passes.len()).filter(|at| !work.passes[*at].kept.is_settled));
        let settled =
            due.par_iter().with_min_len(256).map(|at| is_settled(&work, &work.passes[*at]));
        for (at, is_settled) in due.iter().zip(settled.collect::<Vec<_>>()) {
            work.passes[*at].kept.is_settled = is_settled;
        }
        work.reviews = Reviews::of(snapshot, |id, version| {
            let mut open = work.passes_numbered(id).iter().filter(|pass| !pass.is_closed());
            open.any(|pass| pass_version(&work.folder, &work, pass) == version)
                && !has_new_code(snapshot, &layout::key_of(id))
        });
        work.recounted = recount::with_data(&work);
        work.missing_outputs = rules::missing_outputs(&work.folder, &work);
        for at in due {
            work.passes[at].column = column_of(&work, &work.passes[at]);
        }
        work
    })
}

pub(crate) fn save<T>(
    project: &Project,
    mode: Mode,
    plan: impl FnOnce(&Work) -> Result<(Draft, T)>,
) -> Result<(Saved, T)> {
    project.save(mode, |snapshot| plan(&work_in(snapshot)))
}

pub(crate) fn write(
    project: &Project,
    mode: Mode,
    plan: impl FnOnce(&Work) -> Result<(Draft, Option<Id>, String)>,
) -> Result<Written> {
    project.write(mode, |snapshot| plan(&work_in(snapshot)))
}

/// For a write to one open pass, which its lease and the policy have a say in.
pub(crate) fn write_to_pass<T>(
    project: &Project,
    mode: Mode,
    plan: impl FnOnce(&Work) -> Result<(Draft, ItemWrite, T)>,
) -> Result<(Saved, T)> {
    item_writes::save(project, mode, |snapshot| plan(&work_in(snapshot)))
}

fn is_settled(work: &Work, pass: &Pass) -> bool {
    pass.is_closed()
        && recount::waiting_in(work, pass).next().is_none()
        && rules::outputs_to_look_for(work, pass).is_empty()
        && evidence::with_samples_elsewhere(work, pass).next().is_none()
}

fn column_of(work: &Work, pass: &Pass) -> Column {
    match pass.phase() {
        // Of the two statuses in an unfinished merge, neither is the status.
        _ if pass.file.fault().is_some() => Column::Other,
        Phase::Planned => Column::UpNext,
        Phase::Open
            if rules::of_pass(work, pass, Moment::AtClose, Vec::new())
                .iter()
                .any(Finding::is_error) =>
        {
            Column::InProgress
        }
        Phase::Open if work.reviews.send_back(pass.id).is_some() => Column::InProgress,
        Phase::Open => Column::Review,
        Phase::Done => Column::Done,
        Phase::Superseded => Column::Superseded,
        Phase::Other => Column::Other,
    }
}
