//! What is known of the passes, as the cache keeps it from one process to the next.

use baton_store::index::units::{self, Unit, Units};
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::flow;
use super::work::{Kept, Pass, Work};
use crate::base::finding::Finding;

/// Each is named by its stage-plan's path.
pub(super) fn of(work: &Work) -> Units {
    let unit = |pass: &Pass| {
        let is_settled = pass.kept.is_settled;
        let reads_others = is_settled && flow::has_inputs(work, pass);
        let findings = Vec::from_iter(pass.kept.findings.iter().map(as_row));
        (!is_settled || reads_others || !findings.is_empty())
            .then(|| (pass.file.path.clone(), Unit { is_settled, reads_others, findings }))
    };
    work.passes.par_iter().with_min_len(1024).filter_map(unit).collect()
}

/// It takes a pass that has changed since for what it was, so `changes::apply` has to follow.
pub(super) fn restore(work: &mut Work, units: &Units) -> Option<()> {
    let usual = Unit { is_settled: true, ..Unit::default() };
    for pass in &mut work.passes {
        let unit = units.get(&pass.file.path).unwrap_or(&usual);
        if unit.is_settled {
            let findings =
                unit.findings.iter().map(|row| from_row(row, pass)).collect::<Option<_>>()?;
            pass.kept = Kept { is_settled: true, findings, has_inputs: unit.reads_others.into() };
            pass.column = pass.written_column();
        }
    }
    Some(())
}

fn as_row(finding: &Finding) -> units::Finding {
    let Finding { level, path, line, rule, message, remedy, about, fix, .. } = finding.clone();
    let (rule, level, fix) = (word(rule), word(level), fix.map(word));
    units::Finding { rule, level, path, line, message, remedy, about, fix }
}

fn from_row(row: &units::Finding, pass: &Pass) -> Option<Finding> {
    let units::Finding { rule, level, path, line, message, remedy, about, fix } = row.clone();
    let (rule, level, fix) = (named(rule)?, named(level)?, named(fix)?);
    Some(Finding {
        level,
        path,
        line,
        rule,
        message,
        remedy,
        stage_plan: Some(pass.id),
        about,
        fix,
    })
}

fn word(value: impl Serialize) -> String {
    json!(value).as_str().unwrap_or_default().to_owned()
}

fn named<T: DeserializeOwned>(word: impl Serialize) -> Option<T> {
    serde_json::from_value(json!(word)).ok()
}
