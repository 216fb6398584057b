//! The decision log, which is only ever added to.

use std::ops::RangeInclusive;

use baton_formats::day::{Towards, TypedDay};
use baton_formats::decisions::{self, Entry, RETIRED};
use baton_formats::markdown::Document;
use baton_store::change::Edit;
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

pub use baton_formats::decisions::NewEntry;

use super::archive::{archive_of, move_to_archive};
use super::{drafted, place, records};

use crate::base::error::{Error, Result};
use crate::base::input::{optional, readable, required};
use crate::conventions::memory::layout::DECISION_LOGS;
use crate::report::text::in_words;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Written};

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

/// The log, with the project's architecture decision records before its entries.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "AllDecisions")]
#[non_exhaustive]
pub struct All {
    /// Of the log.
    pub path: String,
    pub decisions: Vec<Placed>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "PlacedDecision")]
#[non_exhaustive]
pub struct Placed {
    #[serde(flatten)]
    pub decision: Decision,
    pub path: String,
    /// Nobody has accepted it yet, so it does not bind.
    pub is_proposed: bool,
}

pub fn all(project: &Project) -> Result<All> {
    let Log { path, decisions } = list(project)?;
    let recorded = records::all(project)
        .into_iter()
        .map(|(path, entry)| (path, Decision::of(entry, project.environment.today())));
    let all = recorded.chain(decisions.into_iter().map(|decision| (path.clone(), decision)));
    let placed = all.map(|(path, decision)| Placed {
        is_proposed: decision.entry.is_proposed(),
        decision,
        path,
    });
    Ok(All { decisions: placed.collect(), path })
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

/// A project that has records and no log gets another record. `expires` may also be a length of time from now, such as `30d`.
pub fn add(project: &Project, new: &NewEntry, mode: Mode) -> Result<Written> {
    let [decision, why, forbidden] =
        [&new.decision, &new.why, &new.forbidden].map(|text| optional(text).map(str::to_owned));
    let (expires, reading) =
        optional(&new.expires).map(|typed| expiry(project, typed)).transpose()?.unzip();
    let new = NewEntry { title: required("title", &new.title)?, decision, why, forbidden, expires };
    project.write(mode, |snapshot| {
        let record = snapshot
            .first_of(&DECISION_LOGS)
            .is_none()
            .then(|| records::added(project, &new))
            .flatten();
        let edit = record.map_or_else(
            || {
                appended(
                    project,
                    &place(snapshot, &DECISION_LOGS),
                    &new,
                    decisions::append_in_force,
                )
            },
            Ok,
        )?;
        let mut planned = drafted(format!("[decision] add: {}", new.title), vec![edit])?;
        planned.0.remarks.extend(reading);
        Ok(planned)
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
        let All { path, decisions } = all(project)?;
        let Placed { decision, path: own, .. } = find(&decisions, target)?;
        let words =
            optional(why).map_or_else(|| format!("{} retired it.", project.actor()), str::to_owned);
        let subject = format!("[decision] retire: {}", decision.entry.title);
        if *own != path {
            return drafted(subject, vec![records::retired(project, own, &words)?]);
        }
        let new = NewEntry {
            title: format!("{RETIRED}{}", decision.name),
            decision: Some(words),
            ..NewEntry::default()
        };
        drafted(subject, vec![appended(project, &path, &new, decisions::append)?])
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
            let message =
                format!("The decision “{name}” is still in force, so it has to stay in {path}.");
            return Err(Error::refused("in-force", message, "Retire the decision first."));
        }
        let stays = !ranges.iter().any(|cut| cut.contains(&entry.line));
        if stays && entry.retired.is_some_and(|(line, _)| is_cut(line)) {
            let message = format!(
                "The decision “{name}” would be in force again if the text that retired it were \
                 archived."
            );
            return Err(Error::refused(
                "in-force",
                message,
                "Archive the decision and that text together.",
            ));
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
            let own = passages
                .binary_search_by_key(&entry.line, |passage| *passage.lines.start())
                .ok()
                .map(|at| &passages[at]);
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
            _ if entry.is_proposed() => State::Conditional,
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

fn find<'a>(decisions: &'a [Placed], target: &str) -> Result<&'a Placed> {
    let mut fitting: Vec<_> =
        decisions.iter().filter(|one| one.decision.entry.is_called(target)).collect();
    if fitting.is_empty() && !target.trim().is_empty() {
        fitting.extend(
            decisions
                .iter()
                .filter(|one| one.decision.name.to_lowercase().contains(&target.to_lowercase())),
        );
    }
    let open: Vec<_> = fitting.iter().filter(|one| one.decision.state != State::Retired).collect();
    match (&open[..], fitting.first()) {
        ([first, rest @ ..], _)
            if rest.iter().all(|other| other.decision.name == first.decision.name) =>
        {
            Ok(first)
        }
        ([first, second, ..], _) => Err(Error::failed(
            "ambiguous",
            format!("Both “{}” and “{}” match.", first.decision.name, second.decision.name),
            "Give the decision's full name.",
        )),
        (_, Some(retired)) => Err(Error::conflict(
            "already-so",
            format!("“{}” has already been retired.", retired.decision.name),
            "Nothing was changed.",
        )),
        _ => Err(Error::failed(
            "not-found",
            format!("There is no decision “{target}”."),
            "Look for the decision under Memory. On the command line, use `baton decision list`.",
        )),
    }
}

type Append = fn(&[u8], &NewEntry, Date, &[Entry]) -> Result<Vec<u8>, baton_formats::Diagnostic>;

fn appended(project: &Project, path: &str, new: &NewEntry, append: Append) -> Result<Edit> {
    let (before, archived) =
        (project.read_if_present(path)?, decisions::read(&project.document(&archive_of(path))));
    let after = append(
        before.as_deref().unwrap_or(b"# Decision log\n"),
        new,
        project.environment.today(),
        &archived,
    );
    Ok(Edit::new(path, before, Some(after.map_err(|fault| Error::unreadable(path, &fault))?)))
}

/// How a typed expiry is read, in a sentence.
pub fn explain_expiry(project: &Project, typed: &str) -> Result<String> {
    expiry(project, typed).map(|(_, reading)| reading)
}

/// What is written, and how that is read. A date is written in the one form that nobody misreads.
fn expiry(project: &Project, typed: &str) -> Result<(String, String)> {
    const CONDITION: &str = "This is a condition, not a date. The decision stays in force until \
        someone says that the condition is met and retires the decision.";
    let (typed, today) = (typed.trim(), project.environment.today());
    let bad = |why: &str| {
        Err(Error::failed(
            "bad-date",
            format!("{typed} {why}."),
            "Write it like 2027-04-03, or pick a day.",
        ))
    };
    match TypedDay::read(typed, Some(today), Towards::Future) {
        TypedDay::Day(day) if day < today => Ok((
            day.to_string(),
            format!("Its last day, {}, has passed, so the decision does not apply.", in_words(day)),
        )),
        TypedDay::Day(day) => Ok((day.to_string(), format!("Its last day is {}.", in_words(day)))),
        TypedDay::Ambiguous(_) => bad("can be read in two ways"),
        TypedDay::Impossible => bad("is not a valid date"),
        _ if typed.is_empty() || decisions::means_never(typed) => Ok((
            typed.to_owned(),
            "The decision stays in force until someone retires it.".to_owned(),
        )),
        _ => Ok((typed.to_owned(), CONDITION.to_owned())),
    }
}
