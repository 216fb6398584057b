//! The versions of one spec, and which of them a name means.

use baton_store::git::history::Revision;
use serde::Serialize;
use specta::Type;

use super::catalogue::Catalogue;
use super::content::{Content, Parsed};
use super::moment::Moment;
use super::tracked::Tracked;
use crate::base::error::Result;
use crate::workspace::history::time_of;
use crate::workspace::project::Project;

/// The ID of what is on disk.
const WORKING: &str = "working";

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct SpecVersion {
    /// A commit, `working`, or the name that was asked for.
    pub id: String,
    /// The commit's subject, or else what this version is.
    pub subject: String,
    /// Only a commit has these.
    pub author: Option<String>,
    #[specta(type = Option<String>)]
    pub at: Option<jiff::Timestamp>,
}

#[derive(Clone)]
pub(super) struct Version {
    pub about: SpecVersion,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Blob(String),
    Loaded(Content),
}

pub(super) struct Versions<'a> {
    project: &'a Project,
    catalogue: &'a Catalogue,
    tracked: &'a Tracked,
    /// The oldest first.
    earlier: Vec<Version>,
    pub newest: Version,
}

impl<'a> Versions<'a> {
    pub fn of(
        project: &'a Project,
        catalogue: &'a Catalogue,
        tracked: &'a Tracked,
    ) -> Result<Self> {
        let history = &catalogue.history;
        let mut earlier: Vec<_> = tracked.revisions(history).iter().map(Version::of).collect();
        let head = Moment::at(project, history.head.as_deref())?;
        let is_head = |version: &Version| version.blob() == head.blob_of(tracked);
        // A merge may have kept an older version than the other branch had.
        if let Some(at) = earlier.iter().rposition(is_head) {
            earlier[at..].rotate_left(1);
        }
        let on_disk = Content::on_disk(project, tracked);
        let is_current = |last: &mut Version| last.content(project).is_same_as(&on_disk);
        let deletion =
            history.of(&tracked.spec.path).pop().filter(|last| last.file.after.is_none());
        let newest = match (earlier.pop_if(is_current), deletion) {
            (Some(committed), _) => committed,
            (None, Some(deletion)) if tracked.is_deleted => Version::of(&deletion),
            (None, _) => Version::uncommitted(WORKING, "Not committed yet".to_owned(), on_disk),
        };
        Ok(Self { project, catalogue, tracked, earlier, newest })
    }

    /// The newest first.
    pub fn all(&self) -> impl Iterator<Item = &Version> {
        std::iter::once(&self.newest).chain(self.earlier.iter().rev())
    }

    /// For one that is not in the list, that is the newest.
    pub fn before(&self, version: &Version) -> Option<Version> {
        let position = self.all().position(|own| own.about.id == version.about.id);
        self.all().nth(position.map_or(0, |at| at + 1)).cloned()
    }

    /// With the reason why it is not quite the one that was asked for, if there is one.
    pub fn named(&self, typed: &str) -> Result<(Version, Option<String>)> {
        if let Some(version) = self.all().find(|own| own.about.id == typed) {
            return Ok((version.clone(), None));
        }
        if typed == WORKING {
            return Ok((self.newest.clone(), None));
        }
        let moment = Moment::named(self.project, self.catalogue, typed)?;
        let version = self.listed_at(&moment).cloned().unwrap_or_else(|| {
            let content =
                moment.contents(self.project, std::slice::from_ref(self.tracked)).remove(0);
            let subject = match content.exists() {
                true => format!("As of {}", moment.label),
                false => "Before it was written".to_owned(),
            };
            Version::uncommitted(typed, subject, content)
        });
        Ok((version, moment.note))
    }

    fn listed_at(&self, moment: &Moment) -> Option<&Version> {
        let (blob, commit) = (moment.blob_of(self.tracked)?, moment.commit.as_deref()?);
        let repo = self.project.repo().ok()?;
        // After a revert, a later version has the same text.
        self.all().find(|own| own.blob() == Some(blob) && repo.leads_to(&own.about.id, commit))
    }
}

impl Version {
    pub fn parse(&self, project: &Project, tracked: &Tracked) -> Result<Parsed> {
        let when = match self.blob() {
            Some(_) => format!("in commit {}", &self.about.id[..7]),
            None if self.about.id == WORKING => "as it is now".to_owned(),
            None => format!("as of {}", self.about.id),
        };
        self.content(project).parse(tracked, &when)
    }

    fn of(revision: &Revision) -> Self {
        let Revision { commit, file, .. } = revision;
        let about = SpecVersion {
            id: commit.id.clone(),
            subject: commit.subject.clone(),
            author: Some(commit.author.clone()),
            at: Some(time_of(commit)),
        };
        Self {
            about,
            source: file.after.clone().map_or(Source::Loaded(Content::Absent), Source::Blob),
        }
    }

    fn uncommitted(id: &str, subject: String, content: Content) -> Self {
        let about = SpecVersion { id: id.to_owned(), subject, author: None, at: None };
        Self { about, source: Source::Loaded(content) }
    }

    fn blob(&self) -> Option<&str> {
        match &self.source {
            Source::Blob(blob) => Some(blob),
            Source::Loaded(_) => None,
        }
    }

    fn content(&self, project: &Project) -> Content {
        match &self.source {
            Source::Blob(blob) => {
                Content::of_blobs(project, [blob.as_str()])[blob.as_str()].clone()
            }
            Source::Loaded(content) => content.clone(),
        }
    }
}
