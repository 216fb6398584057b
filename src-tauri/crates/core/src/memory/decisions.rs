//! The decision log, which is only ever added to.

use baton_formats::date::{When, seconds_in};
pub use baton_formats::decisions::NewEntry;
use std::ops::RangeInclusive;

use baton_formats::decisions::{self, Entry, RETIRED};
use baton_formats::markdown::Document;
use baton_store::change::Edit;
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use super::passages::{archive_of, move_to_archive};
use super::{drafted, place};
use crate::environment::{after, day_of};
use crate::input::readable;
use crate::input::{optional, required};
use crate::layout::DECISION_LOGS;
use crate::{Error, Mode, Project, Result, Written};

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "LoggedDecision")]
pub struct Decision {
    #[serde(flatten)]
    pub entry: Entry,
    /// How `retire` is told of it.
    pub name: String,
    pub state: State,
    /// It no longer binds: it has expired, or was retired.
    pub expired: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename = "DecisionState", rename_all = "kebab-case")]
pub enum State {
    InForce,
    /// In force until a person says that its condition is met.
    Conditional,
    Expired,
    Retired,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "DecisionLog")]
pub struct Log {
    pub path: String,
    /// In the file's order, without the entries that only retire another.
    pub decisions: Vec<Decision>,
}

pub fn list(project: &Project) -> Result<Log> {
    let path = place(&project.snapshot(), &DECISION_LOGS);
    let document = readable(&path, &project.read_if_present(&path)?.unwrap_or_default())?;
    let entries = decisions::read(&document).into_iter().filter(|entry| !entry.is_retirement);
    Ok(Log {
        decisions: entries.map(|entry| Decision::of(entry, project.environment.today())).collect(),
        path,
    })
}

/// `expires` may also be a length of time from now, such as `30d`.
pub fn add(project: &Project, new: &NewEntry, mode: Mode) -> Result<Written> {
    let [decision, why, forbidden] =
        [&new.decision, &new.why, &new.forbidden].map(|text| optional(text).map(str::to_owned));
    let expires = optional(&new.expires).map(|typed| expiry(project, typed)).transpose()?;
    let new = NewEntry { title: required("title", &new.title)?, decision, why, forbidden, expires };
    project.write(mode, |snapshot| {
        drafted(
            format!("[decision] add: {}", new.title),
            vec![appended(project, &place(snapshot, &DECISION_LOGS), &new)?],
        )
    })
}

/// Adds an entry that says so. `target` is an ID, a title, or a part of only one title.
pub fn retire(
    project: &Project,
    target: &str,
    why: &Option<String>,
    mode: Mode,
) -> Result<Written> {
    project.write(mode, |_| {
        let Log { path, decisions } = list(project)?;
        let decision = find(&decisions, target)?;
        let words =
            optional(why).map_or_else(|| format!("{} retired it.", project.actor()), str::to_owned);
        let new = NewEntry {
            title: format!("{RETIRED}{}", decision.name),
            decision: Some(words),
            ..NewEntry::default()
        };
        drafted(
            format!("[decision] retire: {}", decision.entry.title),
            vec![appended(project, &path, &new)?],
        )
    })
}

/// A decision that binds loses none of its lines, and a retired one does not lose its retirement.
pub(super) fn require_none_cut(
    project: &Project,
    path: &str,
    document: &Document,
    ranges: &[RangeInclusive<u32>],
) -> Result<()> {
    let log = list(project).ok().filter(|log| log.path == path);
    let passages = document.passages();
    let is_cut = |line: u32| {
        let own = passages.iter().rfind(|passage| passage.lines.contains(&line));
        own.is_some_and(|own| {
            ranges
                .iter()
                .any(|cut| cut.start() <= own.lines.end() && own.lines.start() <= cut.end())
        })
    };
    for Decision { entry, name, expired, .. } in log.into_iter().flat_map(|log| log.decisions) {
        if !expired && is_cut(entry.line) {
            let message = format!("“{name}” is in force, so it stays in {path}.");
            return Err(Error::refused("in-force", message, "Retire it first."));
        }
        let stays = !ranges.iter().any(|cut| cut.contains(&entry.line));
        if stays && entry.retired.is_some_and(|(line, _)| is_cut(line)) {
            let message =
                format!("“{name}” would be in force again without the words that retired it.");
            return Err(Error::refused("in-force", message, "Move the two together."));
        }
    }
    Ok(())
}

/// Moves the decisions that no longer bind to the archive, with the entries that retired them.
pub fn prune(project: &Project, mode: Mode) -> Result<Written> {
    project.write(mode, |_| {
        let Log { path, decisions } = list(project)?;
        let document = project.document(&path);
        let retirements =
            decisions::read(&document).into_iter().filter(|entry| entry.is_retirement);
        let over = decisions
            .into_iter()
            .filter(|decision| decision.expired)
            .map(|decision| decision.entry);
        let passages = document.passages();
        let lines_of = |entry: Entry| {
            let own = passages.iter().find(|passage| *passage.lines.start() == entry.line);
            own.map_or(entry.line..=entry.line, |passage| passage.lines.clone())
        };
        move_to_archive(project, &path, &over.chain(retirements).map(lines_of).collect::<Vec<_>>())
    })
}

impl Decision {
    fn of(entry: Entry, today: Date) -> Self {
        let state = match (&entry.retired, entry.last_day, &entry.expires) {
            (Some(_), ..) => State::Retired,
            (_, Some(last), _) if last < today => State::Expired,
            (_, None, Some(_)) => State::Conditional,
            _ => State::InForce,
        };
        Self {
            name: entry.name(),
            expired: matches!(state, State::Expired | State::Retired),
            state,
            entry,
        }
    }
}

fn find<'a>(decisions: &'a [Decision], target: &str) -> Result<&'a Decision> {
    let mut fitting: Vec<_> =
        decisions.iter().filter(|decision| decision.entry.is_called(target)).collect();
    if fitting.is_empty() && !target.trim().is_empty() {
        fitting.extend(
            decisions
                .iter()
                .filter(|decision| decision.name.to_lowercase().contains(&target.to_lowercase())),
        );
    }
    let open: Vec<_> = fitting.iter().filter(|decision| decision.state != State::Retired).collect();
    match (&open[..], fitting.first()) {
        ([first, rest @ ..], _) if rest.iter().all(|other| other.name == first.name) => Ok(first),
        ([first, second, ..], _) => Err(Error::failed(
            "ambiguous",
            format!("Both “{}” and “{}” fit.", first.name, second.name),
            "Name one in full.",
        )),
        (_, Some(retired)) => Err(Error::conflict(
            "already-so",
            format!("“{}” is retired already.", retired.name),
            "Nothing was changed.",
        )),
        _ => Err(Error::failed(
            "not-found",
            format!("There is no decision “{target}”."),
            "`baton decision list` shows them.",
        )),
    }
}

fn appended(project: &Project, path: &str, new: &NewEntry) -> Result<Edit> {
    let (before, archived) =
        (project.read_if_present(path)?, decisions::read(&project.document(&archive_of(path))));
    let after = decisions::append(
        before.as_deref().unwrap_or(b"# Decision log\n"),
        new,
        project.environment.today(),
        &archived,
    );
    Ok(Edit::new(path, before, Some(after.map_err(|fault| Error::unreadable(path, &fault))?)))
}

/// A date is written in the one form that nobody misreads. Anything else is a condition.
fn expiry(project: &Project, typed: &str) -> Result<String> {
    let is_short =
        typed.split_whitespace().count() <= 3 && !typed.to_lowercase().starts_with(['w', 'u', 'i']);
    let from_now = seconds_in(typed).filter(|_| typed.starts_with(|c: char| c.is_ascii_digit()));
    match When::find(typed, Some(project.environment.today())).filter(|_| is_short) {
        Some(When::Day(day)) => Ok(day.to_string()),
        Some(When::Ambiguous(text)) => Err(Error::failed(
            "bad-date",
            format!("{text} can be read in two ways."),
            "Write it like 2027-04-03.",
        )),
        None => Ok(from_now.filter(|_| is_short).map_or(typed.to_owned(), |seconds| {
            day_of(after(project.environment.now(), seconds)).to_string()
        })),
    }
}
