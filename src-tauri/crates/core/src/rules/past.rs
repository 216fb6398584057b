//! The rules that read history: what was frozen, closed or recorded has to stay as it was.

use std::collections::BTreeSet;
use std::panic::resume_unwind;

use baton_formats::config::Level;
use baton_formats::id::Kind;
use baton_formats::markdown::Document;
use baton_formats::plan::essence;
use baton_store::git::history::History;

use super::{Finding, Report, Rule, closed};
use crate::fixes::Fix;
use crate::layout::{self, ARTIFACTS, RAW, RECORDS, STAGE_PLANS, file_name};
use crate::snapshot::Snapshot;
use crate::{Project, Result};

pub(super) fn check(project: &Project, snapshot: &Snapshot) -> Report {
    let unchecked = |why: &str| {
        vec![format!("Edits to frozen plans, closed passes, raw inputs and records: {why}")]
    };
    let found = || -> Result<Report> {
        let repo = project.repo()?;
        // A thread of its own: the history is loaded under a lock, which no task of a pool may wait for.
        let (history, uncommitted) = std::thread::scope(|scope| {
            let uncommitted = scope.spawn(|| repo.uncommitted(&[STAGE_PLANS, ARTIFACTS, RECORDS]));
            (project.history(), uncommitted.join().unwrap_or_else(|panic| resume_unwind(panic)))
        });
        let (history, uncommitted) = (history?, uncommitted?);
        let findings = [
            edited_plans(project, snapshot, &history),
            closed::edited_after_close(project, snapshot, &history, &uncommitted),
            edited_raw(project, &history),
            altered_records(project, &history, &uncommitted),
        ];
        let unchecked = if history.is_shallow {
            unchecked("this clone lacks the start of the history.")
        } else {
            Vec::new()
        };
        Ok(Report { findings: findings.concat(), unchecked })
    };
    found().unwrap_or_else(|_| Report {
        findings: Vec::new(),
        unchecked: unchecked("there is no git history to read here."),
    })
}

fn edited_plans(project: &Project, snapshot: &Snapshot, history: &History) -> Vec<Finding> {
    let findings = project.frozen_plans(history).into_iter().filter_map(|(path, frozen)| {
        let name = file_name(&path).trim_end_matches(".md");
        let Some(file) = snapshot.file(&path) else {
            let is_elsewhere =
                project.repo().is_ok_and(|repo| !repo.not_checked_out(&[&path]).is_empty());
            let finding = Rule::PlanEdited.at(
                &path,
                1,
                format!("{name} was frozen, and has been deleted"),
                "Restore it: stage-plans refer to it.",
            );
            return (!is_elsewhere).then(|| finding.with(Fix::Restore));
        };
        let (then, now) = (Document::read(&frozen), project.document(&path));
        if file.facts().fault.is_some() || essence(&then, true) == essence(&now, true) {
            return None;
        }
        let line = now
            .text
            .content
            .lines()
            .zip(then.text.content.lines())
            .take_while(|(now, then)| now.trim_end() == then.trim_end())
            .count();
        let line = (line + 1).min(now.text.content.lines().count().max(1)) as u32;
        let edited = format!("{name} was edited after it was frozen");
        let is_current =
            snapshot.current_plan().map(|(id, _)| id) == layout::id_of(Kind::Plan, &path);
        let (level, message, remedy, fix) = if essence(&then, false) == essence(&now, false) {
            let message = format!("Stage statuses were edited in {name}, which is frozen");
            (
                Level::Warning,
                message,
                "Progress comes from the stage-plans, so the plan can stay as it was.",
                Fix::Restore,
            )
        } else if is_current {
            (
                Level::Error,
                edited,
                "Turn the edit into a new version, or restore the frozen text.",
                Fix::NewVersion,
            )
        } else {
            (
                Level::Error,
                edited,
                "Restore the frozen text. A change belongs in the next version.",
                Fix::Restore,
            )
        };
        Some(Finding { level, ..Rule::PlanEdited.at(&path, line, message, remedy).with(fix) })
    });
    findings.collect()
}

fn edited_raw(project: &Project, history: &History) -> Vec<Finding> {
    let inputs = history
        .paths_in(RAW)
        .filter(|path| !file_name(path).starts_with('.') && !file_name(path).starts_with("README"));
    let findings = inputs.filter_map(|path| {
        let revisions = history.of(path);
        let original = revisions.first()?.file.after.as_ref().filter(|_| revisions.len() > 1)?;
        let last = revisions.last().filter(|last| last.file.after.as_ref() != Some(original))?;
        // Moving the inputs out of git, to be kept elsewhere, edits none.
        if last.file.after.is_none() && project.repo().is_ok_and(|repo| !repo.ignored(&[path]).is_empty()) {
            return None;
        }
        let message = format!("The raw input {} was {} by the commit “{}”",
            file_name(path), if last.file.after.is_some() { "changed" } else { "deleted" }, last.commit.subject);
        Some(Rule::RawEdited.at(path, 1, message, "Results made before that no longer match it. Put the original back, and add the new version under another name."))
    });
    findings.collect()
}

fn altered_records(
    project: &Project,
    history: &History,
    uncommitted: &BTreeSet<String>,
) -> Vec<Finding> {
    let suspects: Vec<_> = history
        .paths_in(RECORDS)
        .map(|path| (path, history.of(path)))
        .filter(|(path, revisions)| revisions.len() > 1 || uncommitted.contains(*path))
        .collect();
    let contents = project.contents(suspects.iter().filter_map(|(_, revisions)| revisions.first()));
    let findings = suspects.iter().filter_map(|(path, revisions)| {
        let (kind, id) = layout::record_at(path)?;
        // A formatter may lay a record out differently, and a forgery may be cleared away.
        let is_sound = |bytes: &Vec<u8>| kind.fault_in(id, bytes).is_none();
        contents
            .get(revisions.first()?.file.after.as_ref()?)
            .filter(|original| is_sound(original))?;
        let now = project.read(path).ok();
        let message = format!(
            "A record was {} after it was committed",
            if now.is_some() { "changed" } else { "deleted" }
        );
        let finding = Rule::RecordAltered
            .at(path, 1, message, "Records say what people decided. Restore it.")
            .with(Fix::Restore);
        now.is_none_or(|now| !is_sound(&now)).then_some(finding)
    });
    findings.collect()
}
