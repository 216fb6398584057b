//! The rules that read history: what was frozen or closed has to stay as it was.

use baton_formats::config::Level;
use baton_formats::id::Kind;
use baton_formats::markdown::Document;
use baton_formats::plan::essence;
use baton_store::git::history::History;
use serde::{Deserialize, Serialize};

use super::{Finding, Report, Rule, closed_again};
use crate::base::error::Result;
use crate::base::finding::Fix;
use crate::base::paths::file_name;
use crate::conventions::stage_pass::work::Work;
use crate::conventions::stage_pass::{frozen, layout};
use crate::workspace::places::RAW;
use crate::workspace::project::Project;

#[derive(Serialize, Deserialize)]
struct Past {
    frozen_plans: Vec<(String, Vec<u8>)>,
    changed_inputs: Vec<ChangedInput>,
}

/// A raw input that is no longer as it was first committed.
#[derive(Serialize, Deserialize)]
struct ChangedInput {
    path: String,
    is_deleted: bool,
    /// Of the last commit that changed it.
    subject: String,
}

pub(super) fn check(project: &Project, work: &Work) -> Report {
    let unchecked = |why: &str| {
        vec![format!("Edits to agreed plans, closed stage-plans and raw inputs: {why}")]
    };
    let found = || -> Result<Report> {
        let repo = project.repo()?;
        let past = project.derived_from_history("plans and raw inputs", |history| Past {
            frozen_plans: frozen::frozen_plans(project, history),
            changed_inputs: changed_inputs(history),
        })?;
        let findings = [
            edited_plans(project, work, &past.frozen_plans),
            closed_again::edited_after_close(project, work, &repo)?,
            edited_raw(project, &past.changed_inputs),
        ];
        let unchecked = if repo.is_shallow() {
            unchecked("this copy of the project lacks the start of the history.")
        } else if repo.is_partial() {
            unchecked("this partial copy of the project may lack earlier versions of the files.")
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

fn edited_plans(project: &Project, work: &Work, frozen: &[(String, Vec<u8>)]) -> Vec<Finding> {
    let findings = frozen.iter().filter_map(|(path, frozen)| {
        let name = file_name(path).trim_end_matches(".md");
        let Some(file) = work.file(path) else {
            let is_elsewhere =
                project.repo().is_ok_and(|repo| !repo.not_checked_out(&[path]).is_empty());
            let finding = Rule::PlanEdited.at(
                path,
                1,
                format!("{name} is an agreed plan, but it has been deleted"),
                "Restore the plan, because stage-plans refer to it.",
            );
            return (!is_elsewhere).then(|| finding.with(Fix::Restore));
        };
        if file.entry.is_version_of(frozen) {
            return None;
        }
        let (then, now) = (Document::read(frozen), project.document(path));
        if file.fault().is_some() || essence(&then, true) == essence(&now, true) {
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
        let edited = format!("{name} was edited after it was agreed");
        let is_current = work.current_plan().map(|(id, _)| id) == layout::id_of(Kind::Plan, path);
        let (level, message, remedy, fix) = if essence(&then, false) == essence(&now, false) {
            let message = format!(
                "Stage statuses were edited in {name}, but an agreed plan cannot be changed"
            );
            (
                Level::Warning,
                message,
                "Baton works out progress from the stage-plans, so the plan does not need to \
                     be edited.",
                Fix::Restore,
            )
        } else if is_current {
            (
                Level::Error,
                edited,
                "Turn the edit into a new version, or restore the agreed text.",
                Fix::NewVersion,
            )
        } else {
            (
                Level::Error,
                edited,
                "Restore the agreed text, and make the change in the next version.",
                Fix::Restore,
            )
        };
        Some(Finding { level, ..Rule::PlanEdited.at(path, line, message, remedy).with(fix) })
    });
    findings.collect()
}

fn changed_inputs(history: &History) -> Vec<ChangedInput> {
    let inputs = history
        .paths_in(RAW)
        .filter(|path| !file_name(path).starts_with('.') && !file_name(path).starts_with("README"));
    let changed = inputs.filter_map(|path| {
        let revisions = history.of(path);
        let original = revisions.first()?.file.after.as_ref().filter(|_| revisions.len() > 1)?;
        let last = revisions.last().filter(|last| last.file.after.as_ref() != Some(original))?;
        let (is_deleted, subject) = (last.file.after.is_none(), last.commit.subject.clone());
        Some(ChangedInput { path: path.to_owned(), is_deleted, subject })
    });
    changed.collect()
}

fn edited_raw(project: &Project, inputs: &[ChangedInput]) -> Vec<Finding> {
    let findings = inputs.iter().filter_map(|ChangedInput { path, is_deleted, subject }| {
        // Moving the inputs out of git, to be kept elsewhere, edits none.
        if *is_deleted && project.repo().is_ok_and(|repo| !repo.ignored(&[path]).is_empty()) {
            return None;
        }
        let message = format!(
            "The raw input {} was {} by the commit “{subject}”",
            file_name(path),
            if *is_deleted { "deleted" } else { "changed" },
        );
        Some(Rule::RawEdited.at(
            path,
            1,
            message,
            "Results produced before that commit no longer match the file. Put the original back, \
             and add the new version under another name.",
        ))
    });
    findings.collect()
}
