//! The stretch of time that a report covers.

use std::collections::{BTreeSet, HashMap};

use baton_formats::day::{Towards, TypedDay};
use baton_store::git::history::{Commit, History, Revision};
use baton_store::user::Settings;
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};
use serde::Serialize;
use specta::Type;

use crate::base::environment::day_of;
use crate::base::error::{Error, Result};
use crate::ledger::item_log;
use crate::ledger::items::Items;
use crate::model::column::Column;
use crate::model::item::{Item, ItemKey};
use crate::report::text::in_words;
use crate::workspace::history::day_of_commit;
use crate::workspace::project::Project;
use crate::workspace::reader::Reader;

/// The start of a period, as `Request::since` names it.
const LAST_EXPORT: &str = "last-export";
/// Each with how many weeks it lies back. A week runs from Monday to Sunday.
const WEEKS: [(&str, &str, i64); 2] =
    [("this-week", "This week", 0), ("last-week", "Last week", 1)];

/// Where a period can start.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "PeriodStart")]
pub struct Start {
    pub since: String,
    pub text: String,
}

/// A moment that a convention has a name for, such as the freezing of a plan's version.
pub(crate) struct Landmark {
    pub name: String,
    /// The file that came to be then.
    pub path: String,
    pub day: Option<Date>,
}

/// This week and the last, the last export, the latest landmarks and the last few closes.
pub(crate) fn starts(project: &Project, landmarks: Vec<Landmark>) -> Vec<Start> {
    let start = |since: String, what: String, day: Option<Date>| {
        Some(Start { since, text: format!("Since {what}, {}", in_words(day?)) })
    };
    let last = last_export(project).map(|(_, day)| day);
    let named = landmarks.into_iter().rev().map(|one| start(one.name.clone(), one.name, one.day));
    let items = Items::of(project);
    let mut closed: Vec<_> =
        items.all.iter().rev().filter(|item| item.column == Column::Done).collect();
    closed.sort_by_key(|item| std::cmp::Reverse(item.closed_on));
    let closes = closed.into_iter().take(30).map(|item| {
        let since = if item.shares_file { item.key.to_string() } else { item.path.clone() };
        start(since, format!("{} was closed", item.id), item.closed_on)
    });
    let last = start(LAST_EXPORT.to_owned(), "the last export".to_owned(), last);
    let weeks =
        WEEKS.map(|(since, text, _)| Some(Start { since: since.into(), text: text.into() }));
    weeks.into_iter().chain([last]).chain(named.take(10)).chain(closes).flatten().collect()
}

/// The default covers everything.
#[derive(Default)]
pub(crate) struct Period {
    label: Option<String>,
    day: Option<Date>,
    /// Its last day, unless it runs up to now.
    end: Option<Date>,
    /// Files' own dates decide, and commits only within the first day. An imported project has
    /// all of its past in one commit.
    goes_by_dates: bool,
    /// The commits after the start, where that is a commit.
    later: Option<BTreeSet<String>>,
    /// The keys of the items that were closed at that commit, and the paths that existed.
    earlier: BTreeSet<String>,
}

impl Period {
    /// `landmark` is the one that `since` names, if any.
    pub fn of(project: &Project, since: Option<&str>, landmark: Option<Landmark>) -> Result<Self> {
        let Some(since) = since else { return Ok(Self::default()) };
        let unclear = |message: String| {
            let hint = "Choose another period. `--since` takes a date such as 2026-05-04, this-week, last-week, last-export, a plan version, a closed item or a commit.";
            Error::failed("bad-period", message, hint)
        };
        if let Some((.., back)) =
            WEEKS.iter().find(|(name, ..)| *name == since.to_lowercase().replace(' ', "-"))
        {
            return Ok(Self::week(project.environment.today(), *back));
        }
        if since == LAST_EXPORT {
            let (commit, day) = last_export(project).ok_or_else(|| {
                Error::failed(
                    "bad-period",
                    "This project has not been exported on this computer yet.",
                    "Choose another period for the first report.",
                )
            })?;
            return Ok(Self::after(project, "the last report", day, Some(&commit), false));
        }
        let (items, history) = (Items::of(project), project.history().unwrap_or_default());
        let commit = project.repo().ok().and_then(|repo| repo.commit_named(since));
        // A tag may be called v2.
        if let Some(Landmark { name, path, day }) = landmark.filter(|_| commit.is_none()) {
            let first = history.of(&path).first().map(|revision| revision.commit);
            let day = day
                .or(first.map(day_of_commit))
                .ok_or_else(|| unclear(format!("{name} has no date.")))?;
            return Ok(Self::after(
                project,
                &name,
                day,
                first.map(|commit| commit.id.as_str()),
                true,
            ));
        }
        if let Some((commit, at)) = commit {
            let day = day_of(Timestamp::from_second(at).unwrap_or_default());
            let what = format!("commit {}", &commit[..7]);
            return Ok(Self::after(project, &what, day, Some(&commit), false));
        }
        let day = match TypedDay::read(since, Some(project.environment.today()), Towards::Past) {
            TypedDay::Day(day) => Some(day),
            TypedDay::Ambiguous(_) => {
                return Err(unclear(format!("{since} can be read in two ways.")));
            }
            TypedDay::Impossible => {
                return Err(unclear(format!("{since} is not a day of the calendar.")));
            }
            _ => None,
        };
        if let Some(day) = day.filter(|_| items.at(since).is_none()) {
            if day > project.environment.today() {
                return Err(unclear(format!("{} is in the future.", in_words(day))));
            }
            let label = Some(format!("since {}", in_words(day)));
            return Ok(Self { label, day: Some(day), goes_by_dates: true, ..Self::default() });
        }
        let item = items
            .find(since)
            .map_err(|_| unclear(format!("It is not clear when “{since}” was.")))?;
        let closing = closing_commit(project, &history, item);
        let day = item.closed_on.or(closing.map(day_of_commit)).filter(|_| item.is_closed());
        let day = day.ok_or_else(|| unclear(format!("{} has not been closed.", item.id)))?;
        let mut period =
            Self::after(project, &item.id, day, closing.map(|commit| commit.id.as_str()), true);
        period.earlier.insert(item.key.to_string());
        Ok(period)
    }

    /// Such as "since PLAN-v2 (4 May 2026)".
    pub fn label(&self) -> Option<String> {
        self.label.clone()
    }

    /// Whether the item with this key was closed, or the file at this path made, within the period.
    pub fn covers(&self, what: &str, day: Option<Date>) -> bool {
        match day.zip(self.day).filter(|_| self.goes_by_dates) {
            Some((day, _)) if self.end.is_some_and(|end| day > end) => false,
            Some((day, start)) if day != start => day > start,
            None if self.day.is_some() && self.later.is_none() => false,
            _ => !self.earlier.contains(what),
        }
    }

    /// For what has nothing but a date.
    pub fn covers_day(&self, day: Option<Date>) -> bool {
        let has_ended = self.end.zip(day).is_some_and(|(end, day)| day > end);
        !has_ended && self.day.is_none_or(|start| day.is_some_and(|day| day >= start))
    }

    pub fn covers_commit(&self, commit: &str, day: Date) -> bool {
        self.later.as_ref().map_or(self.covers_day(Some(day)), |later| later.contains(commit))
    }

    fn week(today: Date, weeks_back: i64) -> Self {
        let back = i64::from(today.weekday().to_monday_zero_offset()) + 7 * weeks_back;
        let monday = today.saturating_sub(back.days());
        let label = Some(format!("week of {}", in_words(monday)));
        let end = Some(monday.saturating_add(6.days()));
        Self { label, day: Some(monday), end, goes_by_dates: true, ..Self::default() }
    }

    fn after(project: &Project, what: &str, day: Date, commit: Option<&str>, dates: bool) -> Self {
        let later = commit.and_then(|commit| project.repo().ok()?.commits_after(commit));
        Self {
            label: Some(format!("since {what} ({})", in_words(day))),
            day: Some(day),
            end: None,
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
    let (commit, at) =
        Settings::load(&project.environment.personal_folders()).last_exported.remove(&key)?;
    Some((commit, day_of(at.parse().ok()?)))
}

fn finished_before(project: &Project, later: &BTreeSet<String>) -> BTreeSet<String> {
    let (history, items, layout) =
        (project.history().unwrap_or_default(), Items::of(project), project.layout());
    let scopes = layout.scopes();
    let as_it_was = |path| {
        let last =
            history.of(path).into_iter().rfind(|revision| !later.contains(&revision.commit.id));
        last.filter(|last| last.file.after.is_some())
    };
    let paths = scopes.iter().flat_map(|scope| history.paths_in(scope).chain([scope.as_str()]));
    let existing: Vec<_> = paths.filter_map(as_it_was).collect();
    let files: BTreeSet<_> = items.all.iter().map(|item| item.file.as_str()).collect();
    // An item that is one file may have had another name then.
    let holds_state = |revision: &&Revision| {
        let path = revision.file.path.as_str();
        let was_its_file =
            |item: &Item| item.path == item.file && layout.role(path) == layout.role(&item.file);
        files.contains(path) || items.at(path).is_some_and(was_its_file)
    };
    let states: Vec<_> = existing.iter().filter(holds_state).collect();
    let contents = project.contents(states.iter().copied());
    let finished =
        states.into_iter().flat_map(|revision| finished_at(project, &contents, revision));
    // Where Baton keeps the acceptance, that decides, and not the boxes.
    let accepted_later = |key: &ItemKey| {
        history
            .of(&item_log::path_of(key))
            .last()
            .is_some_and(|last| later.contains(&last.commit.id))
            && items.get(key).is_some_and(|item| !item.has_own_status)
    };
    let closed = finished.filter(|key| !accepted_later(key)).map(|key| key.to_string());
    closed.chain(existing.iter().map(|revision| revision.file.path.clone())).collect()
}

fn closing_commit<'a>(project: &Project, history: &'a History, item: &Item) -> Option<&'a Commit> {
    let revisions = history.of(&item.file);
    let contents = project.contents(&revisions);
    let is_done =
        |revision: &&Revision| finished_at(project, &contents, revision).contains(&item.key);
    revisions.iter().rev().take_while(is_done).last().map(|revision| revision.commit)
}

fn finished_at(
    project: &Project,
    contents: &HashMap<String, Vec<u8>>,
    revision: &Revision,
) -> Vec<ItemKey> {
    let (snapshot, path) = (project.snapshot(), &revision.file.path);
    let Some(bytes) = revision.file.after.as_ref().and_then(|blob| contents.get(blob)) else {
        return Vec::new();
    };
    let keys = |(reader, _): (&dyn Reader, _)| -> Vec<_> {
        reader
            .finished_in(&snapshot, path, bytes)
            .iter()
            .map(|id| ItemKey::new(reader.about().name, id))
            .collect()
    };
    project.layout().claims(path).flat_map(keys).collect()
}
