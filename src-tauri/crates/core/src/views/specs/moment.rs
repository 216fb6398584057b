//! The project at a time that somebody names: a revision, a date, or when they last looked.

use std::collections::BTreeMap;

use baton_formats::date::{Time, When};
use baton_formats::text::Text;
use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};

use super::catalogue::Catalogue;
use super::content::Content;
use super::seen::Seen;
use super::tracked::Tracked;
use crate::base::environment::{day_of, instant};
use crate::base::error::{Error, Result};
use crate::report::text::in_words;
use crate::workspace::project::Project;

pub(super) const LAST_LOOKED: &str = "last-looked";

/// How far back somebody is shown who has never looked.
const A_WEEK: SignedDuration = SignedDuration::from_hours(7 * 24);

#[derive(Default)]
pub(super) struct Moment {
    /// It completes “since” and “as of”, as “4 May 2026” does.
    pub label: String,
    /// Why it is not quite the time that was asked for.
    pub note: Option<String>,
    /// `None` before the first one.
    pub commit: Option<String>,
    /// Each path's blob in that commit.
    files: BTreeMap<String, String>,
    /// As in `Seen`.
    uncommitted: BTreeMap<String, Option<String>>,
}

impl Moment {
    pub fn named(project: &Project, catalogue: &Catalogue, typed: &str) -> Result<Self> {
        if typed == LAST_LOOKED {
            return match Seen::load(project) {
                Some(seen) => Self::last_looked(project, catalogue, seen),
                None => Self::never_looked(project, catalogue),
            };
        }
        catalogue.obstacle.clone().map_or(Ok(()), Err)?;
        if let Some((commit, at)) = project.repo()?.commit_named(typed) {
            let label = format!("commit {} ({})", &commit[..7], in_words(day_at(at)));
            return Ok(Self { label, ..Self::at(project, Some(&commit))? });
        }
        let unclear = |message: String| {
            let hint = "Give a date such as 2026-05-04, a commit, a branch or a tag.";
            Error::failed("bad-period", message, hint)
        };
        let day = When::find(typed, None).and_then(|when| when.day());
        match day.and_then(|day| Some((day, instant(Time::Day(day))?))) {
            None => Err(unclear(format!("Baton cannot tell which point in time “{typed}” means."))),
            Some((day, _)) if day > project.environment.today() => {
                Err(unclear(format!("{} is in the future.", in_words(day))))
            }
            Some((_, start)) => Self::before(project, catalogue, start),
        }
    }

    pub fn at(project: &Project, commit: Option<&str>) -> Result<Self> {
        let Some(commit) = commit else { return Ok(Self::default()) };
        let files = project.repo()?.files_at(commit)?;
        Ok(Self { commit: Some(commit.to_owned()), files, ..Self::default() })
    }

    /// What each of the specs said.
    pub fn contents(&self, project: &Project, specs: &[Tracked]) -> Vec<Content> {
        let blobs = Content::of_blobs(project, specs.iter().filter_map(|own| self.blob_of(own)));
        let content = |tracked: &Tracked| {
            let text = tracked.paths().find_map(|path| self.uncommitted.get(path)?.as_deref());
            let text = text.map(|text| Content::Text(Text::from(text)));
            text.or_else(|| Some(blobs[self.blob_of(tracked)?].clone())).unwrap_or(Content::Absent)
        };
        specs.iter().map(content).collect()
    }

    /// `None` unless the spec was as the commit has it.
    pub fn blob_of(&self, tracked: &Tracked) -> Option<&str> {
        let is_committed = tracked.paths().all(|path| !self.uncommitted.contains_key(path));
        let blob = tracked.paths().find_map(|path| self.files.get(path));
        blob.filter(|_| is_committed).map(String::as_str)
    }

    fn before(project: &Project, catalogue: &Catalogue, time: Timestamp) -> Result<Self> {
        let commit = project.repo()?.commit_before(time.as_second());
        if commit.is_none() && catalogue.history.is_shallow {
            let note = "This copy of the project has only recent history (a shallow clone), so \
                changes before its first commit cannot be shown.";
            return Ok(Self { note: Some(note.to_owned()), ..Self::first(project)? });
        }
        Ok(Self { label: in_words(day_of(time)), ..Self::at(project, commit.as_deref())? })
    }

    fn first(project: &Project) -> Result<Self> {
        let Some((commit, at)) = project.repo()?.first_commit() else {
            return Ok(Self { label: "the project began".to_owned(), ..Self::default() });
        };
        let label = format!("the first commit ({})", in_words(day_at(at)));
        Ok(Self { label, ..Self::at(project, Some(&commit))? })
    }

    fn last_looked(project: &Project, catalogue: &Catalogue, seen: Seen) -> Result<Self> {
        let is_gone =
            |commit: &str| project.repo().is_ok_and(|repo| repo.commit_named(commit).is_none());
        if seen.commit.as_deref().is_some_and(is_gone) {
            let note = "The commit that you last saw is no longer in this copy of the project, so \
                Baton uses its date instead.";
            let moment = Self::before(project, catalogue, seen.at)?;
            return Ok(Self { note: Some(note.to_owned()), ..moment });
        }
        Ok(Self {
            label: format!("you last looked ({})", in_words(day_of(seen.at))),
            uncommitted: seen.uncommitted,
            ..Self::at(project, seen.commit.as_deref())?
        })
    }

    /// What the first commit brought is no news.
    fn never_looked(project: &Project, catalogue: &Catalogue) -> Result<Self> {
        catalogue.obstacle.clone().map_or(Ok(()), Err)?;
        let week = Self::before(project, catalogue, project.environment.now() - A_WEEK)?;
        let moment = if week.commit.is_some() { week } else { Self::first(project)? };
        let note = "You have not marked any changes as seen yet, so this goes back a week at most.";
        Ok(Self { note: moment.note.clone().or(Some(note.to_owned())), ..moment })
    }
}

fn day_at(seconds: i64) -> Date {
    day_of(Timestamp::from_second(seconds).unwrap_or_default())
}
