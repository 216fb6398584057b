//! The convention's view of a snapshot, and saving a change that is planned from it.

use std::sync::Arc;

use baton_formats::id::Id;
use rayon::prelude::*;

use super::rules::{self, Moment};
use super::verdicts::Reviews;
use super::versions::pass_version;
use super::{changes, evidence, recount, units};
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
        let updated = earlier.and_then(|(mut work, differences)| {
            changes::apply(&mut work, &snapshot.indexed, &differences)?;
            judge(&mut work, snapshot);
            Some(work)
        });
        updated.unwrap_or_else(|| from_cache(snapshot))
    })
}

fn from_cache(snapshot: &Snapshot) -> Work {
    let mut work = Work::of(&snapshot.indexed);
    if !work.passes.iter().any(Pass::is_closed) {
        judge(&mut work, snapshot);
        return work;
    }
    snapshot.with_cached_units(layout::NAME, |earlier| {
        if let Some((units, differences)) = earlier {
            let restored = units::restore(&mut work, units)
                .and_then(|()| changes::apply(&mut work, &snapshot.indexed, &differences));
            if restored.is_none() {
                work = Work::of(&snapshot.indexed);
            }
        }
        judge(&mut work, snapshot);
        units::of(&work)
    });
    work
}

/// Works out all that is not known of the passes.
fn judge(work: &mut Work, snapshot: &Snapshot) {
    let due = Vec::from_iter((0..work.passes.len()).filter(|at| !work.passes[*at].kept.is_settled));
    snapshot.count_judged(due.len());
    let settled = due.par_iter().with_min_len(256).map(|at| is_settled(work, &work.passes[*at]));
    for (at, is_settled) in due.iter().zip(Vec::from_par_iter(settled)) {
        work.passes[*at].kept.is_settled = is_settled;
    }
    work.reviews = Reviews::of(snapshot, |id, version| {
        let mut open = work.passes_numbered(id).iter().filter(|pass| !pass.is_closed());
        open.any(|pass| pass_version(&work.folder, work, pass) == version)
            && !has_new_code(snapshot, &layout::key_of(id))
    });
    work.recounted = recount::with_data(work);
    work.missing_outputs = rules::missing_outputs(&work.folder, work);
    let judged = due.par_iter().with_min_len(256).map(|at| {
        let pass = &work.passes[*at];
        let findings =
            pass.kept.is_settled.then(|| rules::of_pass(work, pass, Moment::Now, Vec::new()));
        (column_of(work, pass), findings.unwrap_or_default())
    });
    for (at, (column, findings)) in due.iter().zip(Vec::from_par_iter(judged)) {
        (work.passes[*at].column, work.passes[*at].kept.findings) = (column, findings);
    }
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
    let is_ready = || {
        !rules::of_pass(work, pass, Moment::AtClose, Vec::new()).iter().any(Finding::is_error)
            && work.reviews.send_back(pass.id).is_none()
    };
    match pass.written_column() {
        Column::InProgress if is_ready() => Column::Review,
        column => column,
    }
}
