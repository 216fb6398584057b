//! The git history as the project's story.

mod news;
mod telling;
mod words;

use baton_formats::id::{Id, Kind};
use baton_formats::words::fold;
use baton_store::git::history::Commit;
use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use specta::Type;
use telling::Teller;

pub use news::{News, mark_seen, news};
pub use words::{RecordWords, words_in};

use crate::base::error::{Error, Result};
use crate::base::page::Page;
use crate::base::paths;
use crate::model::event::EventKind;
use crate::model::item::{Item, ItemLink};
use crate::workspace::history::{day_of_commit, time_of};
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "TimelineEvent")]
pub struct Event {
    pub commit: String,
    #[specta(type = String)]
    pub at: Timestamp,
    #[specta(type = String)]
    pub day: Date,
    pub kind: EventKind,
    pub subject: String,
    pub author: String,
    /// The stage-plan or plan that it is about.
    pub id: Option<Id>,
    /// What happened, such as "Closed", and to what.
    pub verb: String,
    pub text: String,
    /// The first of the state files that it changed.
    pub paths: Vec<String>,
    /// How many files it changed besides.
    pub other_files: u32,
    pub is_first_of_day: bool,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "EventFilter")]
pub struct Filter {
    pub kind: Option<EventKind>,
    /// An item's ID or key, or words of the subject or the author's name.
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct TimelineEntry {
    #[serde(flatten)]
    pub event: Event,
    /// The item that it is about, if that still exists.
    pub item: Option<ItemLink>,
    /// Those of its `paths` that are written for people to read.
    pub documents: Vec<String>,
}

pub fn count(project: &Project, filter: &Filter) -> Result<u32> {
    let without_git = |error: Error| Error {
        message: error.message.replace("changes cannot be saved", "it has no timeline"),
        ..error
    };
    let (history, teller) = (project.history().map_err(without_git)?, Teller::of(project));
    let fits = filter.test(&teller);
    Ok(history.commits.iter().filter(|commit| fits(commit)).count() as u32)
}

/// The newest first.
pub fn entries(project: &Project, filter: &Filter, page: Page) -> Result<Vec<TimelineEntry>> {
    let (history, teller) = (project.history()?, Teller::of(project));
    let fits = filter.test(&teller);
    let commits: Vec<_> = history.commits.iter().rev().filter(|commit| fits(commit)).collect();
    let entry = |index: usize| {
        let is_first_of_day =
            index == 0 || day_of_commit(commits[index - 1]) != day_of_commit(commits[index]);
        let event = Event { is_first_of_day, ..Event::of(&teller, commits[index]) };
        let documents =
            event.paths.iter().filter(|path| paths::is_markdown(path)).cloned().collect();
        TimelineEntry { event, item: teller.item_of(commits[index]).map(Item::link), documents }
    };
    Ok(page.of(0..commits.len()).map(entry).collect())
}

/// Like `entries`, without their items.
pub fn events(project: &Project, filter: &Filter, page: Page) -> Result<Vec<Event>> {
    Ok(entries(project, filter, page)?.into_iter().map(|entry| entry.event).collect())
}

impl Filter {
    fn test(&self, teller: &Teller) -> impl Fn(&Commit) -> bool {
        let (key, words) = (teller.key_for(self.text.trim()), fold(&self.text));
        move |commit| {
            let is_about = match &key {
                Some(key) => teller.concerns(commit, key),
                None => {
                    words.is_empty() || {
                        let text = fold(&format!("{} {}", commit.subject, commit.author));
                        words.split_whitespace().all(|word| text.contains(word))
                    }
                }
            };
            is_about
                && teller.is_told(commit)
                && self.kind.is_none_or(|kind| teller.tell(commit).0 == kind)
        }
    }
}

impl Event {
    fn of(teller: &Teller, commit: &Commit) -> Self {
        const MOST_PATHS: usize = 50;
        let (kind, verb, text) = teller.tell(commit);
        let name = teller.name_of(commit).unwrap_or_default();
        Self {
            commit: commit.id.clone(),
            at: time_of(commit),
            day: day_of_commit(commit),
            kind,
            subject: commit.subject.clone(),
            author: commit.author.clone(),
            id: [Kind::StagePlan, Kind::Plan]
                .into_iter()
                .find_map(|kind| Some(Id::leading(kind, &name)?.0)),
            verb: verb.to_owned(),
            text: text.to_owned(),
            paths: commit.files.iter().take(MOST_PATHS).map(|file| file.path.clone()).collect(),
            other_files: commit.other_files + commit.files.len().saturating_sub(MOST_PATHS) as u32,
            is_first_of_day: false,
        }
    }
}
