//! A phase's requirements, with the plans that cite them and what its reports say of each.

use baton_formats::markdown::{Content, Document, cell_texts};
use baton_formats::requirements::{self, Requirement, cited};
use baton_formats::words::{find_word, key, shortened};

use super::facts::Part;
use super::layout::REQUIREMENTS;
use super::phases::Phase;
use crate::model::check::{ItemCheck, Outcome};
use crate::model::requirement::Cited;
use crate::workspace::project::Project;

pub(super) fn defined(project: &Project) -> Vec<Requirement> {
    requirements::find(&project.document(REQUIREMENTS).text)
}

pub(super) fn of_phase(project: &Project, phase: Phase) -> Vec<Cited> {
    let (all, plans) = (defined(project), phase.plans());
    let in_part =
        |part: Option<&Part>| part.map(|part| cited(&part.requirements, &all)).unwrap_or_default();
    let (stated, planned) = (
        cited(&phase.stated.requirements, &all),
        Vec::from_iter(plans.iter().map(|plan| in_part(plan.part))),
    );
    let completed = Vec::from_iter(
        plans.iter().map(|plan| in_part(plan.summary.and_then(|file| file.reading()))),
    );
    let report = phase.report().map(|(file, _)| project.document(&file.path));
    let own = all
        .iter()
        .filter(|one| stated.contains(one) || planned.iter().any(|own| own.contains(one)));
    let traced = own.map(|one| {
        let claims = plans.iter().zip(&completed).filter(|(_, own)| own.contains(&one));
        let claims = claims.map(|(plan, _)| {
            ItemCheck::new(
                Outcome::Unchecked,
                format!("The summary of {} says that this requirement is completed", plan.id),
            )
        });
        let mut evidence = Vec::from_iter(
            report.iter().filter_map(|report| verdict_on(report, &one.id)).chain(claims),
        );
        evidence.extend(evidence.is_empty().then(|| {
            ItemCheck::new(Outcome::Unchecked, "No report or summary mentions this requirement")
        }));
        Cited {
            requirement: one.clone(),
            path: REQUIREMENTS.to_owned(),
            boxes: (0..plans.len()).filter(|at| planned[*at].contains(&one)).collect(),
            evidence,
        }
    });
    traced.collect()
}

/// From the report's table of requirements.
fn verdict_on(report: &Document, id: &str) -> Option<ItemCheck> {
    report.blocks.iter().find_map(|block| {
        let Content::Table { table } = &block.content else { return None };
        let heads = Vec::from_iter(cell_texts(&table.head).iter().map(|head| key(head)));
        let column = |name: &str| heads.iter().position(|head| head.starts_with(name));
        let (own, status) = (column("req")?, column("status")?);
        let mut rows = table.rows.iter().map(|row| cell_texts(&row.cells));
        let row =
            rows.find(|row| row.get(own).is_some_and(|cell| find_word(cell, id).is_some()))?;
        let status =
            row.get(status)?.trim_start_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        let is_any = |words: &[&str]| words.iter().any(|word| status.starts_with(word));
        let outcome = match () {
            () if is_any(&["satisfied", "verified", "passed"]) => Outcome::Passed,
            () if is_any(&["blocked", "failed", "not ", "unsatisfied"]) => Outcome::Failed,
            () => Outcome::Warning,
        };
        let shown = column("evidence").and_then(|at| row.get(at)).filter(|cell| !cell.is_empty());
        let shown = shown.map(|cell| format!(": {}", shortened(cell, 240))).unwrap_or_default();
        Some(ItemCheck::new(outcome, format!("The verifier says “{status}”{shown}")))
    })
}
