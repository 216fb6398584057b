//! What an agent has read on the way, with the version that it saw.

use baton_formats::record::{Observation, Record};
use baton_formats::words::one_line;
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

use crate::base::error::Result;
use crate::base::input::{optional, required};
use crate::ledger::resources::ABSENT;
use crate::ledger::transaction::Recorded;
use crate::ledger::{resources, tasks};
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Observed {
    pub id: String,
    pub by: String,
    #[specta(type = String)]
    pub at: Timestamp,
    pub source: String,
    pub version: Option<String>,
    pub summary: String,
    /// It is a file that can be opened.
    pub is_file: bool,
    /// The source is no longer as it was read.
    pub has_changed: bool,
}

/// A file's version is worked out, unless `new` gives one.
pub fn add(project: &Project, new: &Observation, mode: Mode) -> Result<Recorded> {
    let (source, summary) = (required("source", &new.source)?, required("summary", &new.summary)?);
    let found = resources::current(project, [&source]).ok().and_then(|mut found| found.pop());
    let found = found
        .filter(|resource| resource.version.as_deref().is_some_and(|version| version != ABSENT));
    let (source, version) =
        found.map_or((source, None), |resource| (resource.name, resource.version));
    project.record(mode, |transaction| {
        transaction.may_wait = true;
        let task = new
            .task
            .as_ref()
            .map(|id| tasks::find(transaction.ledger, id, transaction.now))
            .transpose()?
            .map(|task| task.id);
        transaction.subject(format!("[observation] add: {summary}"));
        let observation = Observation {
            source: source.clone(),
            version: optional(&new.version).map(one_line).or(version.clone()),
            summary: new.summary.trim().to_owned(),
            task: task.clone(),
        };
        Ok(transaction.add(Vec::from_iter(task), observation))
    })
}

/// The latest first.
pub fn list(project: &Project) -> Result<Vec<Observed>> {
    let mut all: Vec<_> = project
        .ledger()?
        .observations
        .values()
        .map(|record| Observed::of(project, record))
        .collect();
    all.sort_by_key(|observation| std::cmp::Reverse(observation.at));
    Ok(all)
}

impl Observed {
    pub(crate) fn of(project: &Project, record: &Record<Observation>) -> Self {
        let Observation { source, version, summary, .. } = record.body.clone();
        // A version of the agent's own, such as an ETag, cannot be compared.
        let is_comparable =
            version.as_ref().is_some_and(|version| version.len() == record.id.len());
        let now = resources::version(project, &source).ok().flatten();
        Self {
            id: record.id.clone(),
            by: record.by.clone(),
            at: record.at,
            is_file: project.folder.exists(&source) && !project.folder.is_folder(&source),
            has_changed: is_comparable && now.is_some() && now != version,
            source,
            version,
            summary,
        }
    }
}
