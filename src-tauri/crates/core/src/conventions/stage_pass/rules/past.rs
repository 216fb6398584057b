//! The rules that read history: what was frozen or closed has to stay as it was.

use baton_formats::config::Level;
use baton_formats::id::Kind;
use baton_formats::markdown::Document;
use baton_formats::plan::essence;
use baton_store::git::history::History;

use super::{Finding, Report, Rule, closed_again};
use crate::base::error::Result;
use crate::base::finding::Fix;
use crate::base::paths::file_name;
use crate::conventions::stage_pass::work::Work;
use crate::conventions::stage_pass::{frozen, layout};
use crate::workspace::places::RAW;
use crate::workspace::project::Project;

pub(super) fn check(project: &Project, work: &Work) -> Report {
    let unchecked = |why: &str| {
        vec![format!("Edits to agreed plans, closed stage-plans and raw inputs: {why}")]
    };
    let found = || -> Result<Report> {
        let repo = project.repo()?;
        let history = project.history()?;
        let findings = [
            edited_plans(project, work, &history),
            closed_again::edited_after_close(project, work, &repo, &history)?,
            edited_raw(project, &history),
        ];
        let unchecked = if history.is_shallow {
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

fn edited_plans(project: &Project, work: &Work, history: &History) -> Vec<Finding> {
    let findings =
        frozen::frozen_plans(project, history).into_iter().filter_map(|(path, frozen)| {
            let name = file_name(&path).trim_end_matches(".md");
            let Some(file) = work.file(&path) else {
                let is_elsewhere =
                    project.repo().is_ok_and(|repo| !repo.not_checked_out(&[&path]).is_empty());
                let finding = Rule::PlanEdited.at(
                    &path,
                    1,
                    format!("{name} is an agreed plan, but it has been deleted"),
                    "Restore the plan, because stage-plans refer to it.",
                );
                return (!is_elsewhere).then(|| finding.with(Fix::Restore));
            };
            let (then, now) = (Document::read(&frozen), project.document(&path));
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
            let is_current =
                work.current_plan().map(|(id, _)| id) == layout::id_of(Kind::Plan, &path);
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
        if last.file.after.is_none()
            && project.repo().is_ok_and(|repo| !repo.ignored(&[path]).is_empty())
        {
            return None;
        }
        let message = format!(
            "The raw input {} was {} by the commit “{}”",
            file_name(path),
            if last.file.after.is_some() { "changed" } else { "deleted" },
            last.commit.subject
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
