//! The rules that one file breaks by what it says.

use baton_formats::Located;
use baton_formats::config::{FORMAT, Level};
use baton_formats::date::When;
use baton_formats::id::{Id, Kind};
use baton_formats::verify::State;

use super::{Finding, Rule};
use crate::facts::Parsed;
use crate::layout::file_name;
use crate::snapshot::{File, Snapshot};

pub(super) fn of_file(snapshot: &Snapshot, file: &File) -> Vec<Finding> {
    let path = file.path.as_str();
    if let Some(fault) = &file.facts().fault {
        // Whatever else a broken file seems to say would be a guess.
        let message = format!("{} cannot be read: {}", file_name(path), fault.cause);
        return vec![Rule::Unreadable.at(path, fault.line, message, &fault.remedy)];
    }
    let findings = match &file.facts().parsed {
        Parsed::Plan(_, plan) => vec![ambiguous(path, &plan.frozen_at)],
        Parsed::Pointer(Some(named)) if !snapshot.plans.contains_key(&named.value) => {
            let message =
                format!("The current plan is said to be {}, which does not exist", named.value);
            vec![Some(Rule::PlanPointer.at(
                path,
                named.line,
                message,
                "Name an existing version here, or restore the missing one.",
            ))]
        }
        Parsed::StagePlan(_, plan) => vec![
            mismatch(file, plan.status.as_ref().is_some_and(|status| status.word == "partial")),
            unknown(snapshot, path, "Plan", &plan.plan),
            unknown(snapshot, path, "Stage", &plan.stage),
            unknown(snapshot, path, "Prev", &plan.prev),
            unknown(snapshot, path, "Closed-by", &plan.closed_by),
            ambiguous(path, &plan.opened_at),
            ambiguous(path, &plan.closed_at),
        ],
        Parsed::Artifact(artifact) => vec![
            mismatch(file, artifact.is_partial()),
            incomplete(file)
                .filter(|_| artifact.is_complete() && crate::layout::pass_of(path).is_some()),
            unknown(snapshot, path, "Parent", &artifact.parent),
            ambiguous(path, &artifact.created_at),
        ],
        Parsed::Config(config) => vec![config.newer_format.map(|format| {
            let message = format!(
                "This project is in format {format}, and this Baton knows only format {FORMAT}"
            );
            Rule::Unreadable.at(
                path,
                1,
                message,
                "Install a newer Baton. This one will not write to the project.",
            )
        })],
        _ => Vec::new(),
    };
    findings.into_iter().flatten().collect()
}

fn mismatch(file: &File, is_partial: bool) -> Option<Finding> {
    let verdict =
        file.facts().verdict.as_ref().filter(|verdict| verdict.state == State::Mismatch)?;
    let remedy = "Have the items recounted, then correct the result or its verify block.";
    let finding = Rule::VerifyMismatch.at(&file.path, verdict.line, &verdict.headline, remedy);
    Some(match is_partial && verdict.is_only_short {
        true => Finding {
            level: Level::Warning,
            remedy: "The pass says that it is partial. Plan another for the rest.".to_owned(),
            ..finding
        },
        false => finding,
    })
}

fn incomplete(file: &File) -> Option<Finding> {
    let (line, message) = match &file.facts().verdict {
        None => (1, "This artifact is marked complete, but has no verify block"),
        Some(verdict) if verdict.state == State::Incomplete => {
            (verdict.line, verdict.headline.as_str())
        }
        Some(_) => return None,
    };
    Some(Rule::VerifyIncomplete.at(
        &file.path,
        line,
        message,
        "End it with the total, the counts by bucket and three samples by ID.",
    ))
}

fn unknown(
    snapshot: &Snapshot,
    path: &str,
    field: &str,
    reference: &Option<Located<Id>>,
) -> Option<Finding> {
    let Located { value: id, line } = reference.as_ref()?;
    let exists = match id.kind {
        Kind::Plan => snapshot.plans.contains_key(id),
        Kind::Stage => snapshot.plans.values().any(|file| {
            file.facts().fault.is_some()
                || file.plan().is_some_and(|plan| plan.stages.iter().any(|stage| stage.id == *id))
        }),
        Kind::StagePlan | Kind::Artifact => !snapshot.passes_numbered(*id).is_empty(),
    };
    (!exists).then(|| {
        Rule::ReferenceUnknown.at(
            path,
            *line,
            format!("{field} names {id}, which does not exist"),
            "Correct the ID, or add what it names.",
        )
    })
}

fn ambiguous(path: &str, date: &Option<Located<When>>) -> Option<Finding> {
    let Some(Located { value: When::Ambiguous(text), line }) = date else { return None };
    Some(Rule::DateAmbiguous.at(
        path,
        *line,
        format!("The date {text} can be read in more than one way"),
        "Write it as year-month-day, like 2026-04-03.",
    ))
}
