//! The stretch of time that a report covers.

use std::collections::{BTreeSet, HashMap};

use baton_formats::date::When;
use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Document;
use baton_formats::status::Phase;
use baton_store::git::history::{Commit, History, Revision};
use baton_store::user::Settings;
use jiff::Timestamp;
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use super::in_words;
use crate::board::Column;
use crate::environment::day_of;
use crate::snapshot::Pass;
use crate::timeline::day_of_commit;
use crate::{Error, Project, Result, layout, stage_plans};

/// The start of a period, as `Request::since` names it.
const LAST_EXPORT: &str = "last-export";

/// Where a period can start.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "PeriodStart")]
pub struct Start {
    pub since: String,
    pub text: String,
}

/// The default covers everything.
#[derive(Default)]
pub(super) struct Period {
    label: Option<String>,
    day: Option<Date>,
    /// Files' own dates decide, and commits only within the first day. An imported project has
    /// all of its past in one commit.
    goes_by_dates: bool,
    /// The commits after the start, where that is a commit.
    later: Option<BTreeSet<String>>,
    /// What was closed, or frozen, at that commit.
    earlier: BTreeSet<Id>,
}

/// The last export, the plan's versions and the last few closes.
pub fn starts(project: &Project) -> Vec<Start> {
    let snapshot = project.snapshot();
    let start = |since: String, what: String, day: Option<Date>| {
        Some(Start { since, text: format!("Since {what}, {}", in_words(day?)) })
    };
    let last = last_export(project).map(|(_, day)| day);
    let plans = snapshot.plans.iter().rev().map(|(id, file)| {
        let frozen = file.plan().and_then(|plan| plan.frozen_on());
        start(id.to_string(), id.to_string(), frozen)
    });
    let closed = snapshot.passes.iter().rev().filter(|pass| pass.column == Column::Done);
    let closes = closed.take(30).map(|pass| {
        start(pass.file.path.clone(), format!("{} was closed", pass.id), pass.closed_on())
    });
    let last = start(LAST_EXPORT.to_owned(), "the last export".to_owned(), last);
    std::iter::once(last).chain(plans.take(10)).chain(closes).flatten().collect()
}

impl Period {
    pub fn of(project: &Project, since: Option<&str>) -> Result<Self> {
        let Some(since) = since else { return Ok(Self::default()) };
        let unclear = |message: String| {
            let hint = "Give a date such as 2026-05-04, a plan version, a closed stage-plan, a commit, or last-export.";
            Error::failed("bad-period", message, hint)
        };
        if since == LAST_EXPORT {
            let (commit, day) = last_export(project).ok_or_else(|| {
                Error::failed(
                    "bad-period",
                    "This project has not been exported on this computer yet.",
                    "Leave out --since for the first report.",
                )
            })?;
            return Ok(Self::after(project, "the last report", day, Some(&commit), false));
        }
        let (snapshot, history) = (project.snapshot(), project.history().unwrap_or_default());
        let commit = project.repo().ok().and_then(|repo| repo.commit_named(since));
        let plan = Id::named_by(Kind::Plan, since).and_then(|id| snapshot.plans.get_key_value(&id));
        // A tag may be called v2.
        if let Some((id, file)) = plan.filter(|_| commit.is_none()) {
            let first = history.of(&file.path).first().map(|revision| revision.commit);
            let frozen = file.plan().and_then(|plan| plan.frozen_on());
            let day = frozen.or(first.map(day_of_commit));
            let day = day.ok_or_else(|| unclear(format!("{id} has no date.")))?;
            let commit = first.map(|commit| commit.id.as_str());
            return Ok(Self::after(project, &id.to_string(), day, commit, true));
        }
        if let Some((commit, at)) = commit {
            let day = day_of(Timestamp::from_second(at).unwrap_or_default());
            let what = format!("commit {}", &commit[..7]);
            return Ok(Self::after(project, &what, day, Some(&commit), false));
        }
        let day = When::find(since, None).and_then(|when| when.day());
        if let Some(day) = day.filter(|_| layout::id_of(Kind::StagePlan, since).is_none()) {
            if day > project.environment.today() {
                return Err(unclear(format!("{} has not come yet.", in_words(day))));
            }
            let label = Some(format!("since {}", in_words(day)));
            return Ok(Self { label, day: Some(day), goes_by_dates: true, ..Self::default() });
        }
        let pass = stage_plans::find(&snapshot, since)
            .map_err(|_| unclear(format!("It is not clear when “{since}” was.")))?;
        let closing = closing_commit(project, &history, pass);
        let day = pass.closed_on().or(closing.map(day_of_commit)).filter(|_| pass.is_closed());
        let day = day.ok_or_else(|| unclear(format!("{} has not been closed.", pass.id)))?;
        let commit = closing.map(|commit| commit.id.as_str());
        let mut period = Self::after(project, &pass.id.to_string(), day, commit, true);
        period.earlier.insert(pass.id);
        Ok(period)
    }

    /// Such as "since PLAN-v2 (4 May 2026)".
    pub fn label(&self) -> Option<String> {
        self.label.clone()
    }

    /// Whether a pass was closed, or a plan version frozen, within the period.
    pub fn covers(&self, id: Id, day: Option<Date>) -> bool {
        match day.zip(self.day).filter(|_| self.goes_by_dates) {
            Some((day, start)) if day != start => day > start,
            None if self.day.is_some() && self.later.is_none() => false,
            _ => !self.earlier.contains(&id),
        }
    }

    /// For what has nothing but a date.
    pub fn covers_day(&self, day: Option<Date>) -> bool {
        self.day.is_none_or(|start| day.is_some_and(|day| day >= start))
    }

    pub fn covers_commit(&self, commit: &str, day: Date) -> bool {
        self.later.as_ref().map_or(self.covers_day(Some(day)), |later| later.contains(commit))
    }

    fn after(project: &Project, what: &str, day: Date, commit: Option<&str>, dates: bool) -> Self {
        let later = commit.and_then(|commit| project.repo().ok()?.commits_after(commit));
        Self {
            label: Some(format!("since {what} ({})", in_words(day))),
            day: Some(day),
            goes_by_dates: dates || later.is_none(),
            earlier: later
                .as_ref()
                .map(|later| finished_before(project, later))
                .unwrap_or_default(),
            later,
        }
    }
}

fn last_export(project: &Project) -> Option<(String, Date)> {
    let key = project.root().display().to_string();
    let (commit, at) = Settings::load(&project.environment.folders).last_exported.remove(&key)?;
    Some((commit, day_of(at.parse().ok()?)))
}

fn finished_before(project: &Project, later: &BTreeSet<String>) -> BTreeSet<Id> {
    let history = project.history().unwrap_or_default();
    let as_it_was = |folder, kind| {
        history
            .paths_in(folder)
            .filter_map(|path| {
                let mut revisions = history.of(path).into_iter();
                let last = revisions.rfind(|revision| !later.contains(&revision.commit.id))?;
                Some((layout::id_of(kind, path)?, last)).filter(|_| last.file.after.is_some())
            })
            .collect::<Vec<_>>()
    };
    let passes = as_it_was(layout::STAGE_PLANS, Kind::StagePlan);
    let contents = project.contents(passes.iter().map(|(_, revision)| revision));
    let closed = passes.into_iter().filter(|(_, revision)| is_done(&contents, revision));
    closed.chain(as_it_was(layout::PLANS, Kind::Plan)).map(|(id, _)| id).collect()
}

fn closing_commit<'a>(project: &Project, history: &'a History, pass: &Pass) -> Option<&'a Commit> {
    let revisions = history.of(&pass.file.path);
    let contents = project.contents(&revisions);
    let done = revisions.iter().rev().take_while(|revision| is_done(&contents, revision));
    done.last().map(|revision| revision.commit)
}

fn is_done(contents: &HashMap<String, Vec<u8>>, revision: &Revision) -> bool {
    let bytes = revision.file.after.as_ref().and_then(|blob| contents.get(blob));
    let status = bytes.and_then(|bytes| Document::read(bytes).status());
    status.is_some_and(|status| status.phase() == Phase::Done)
}
