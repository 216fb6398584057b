//! Whether an input changed after a step was written.
//!
//! Between committed files the history decides, since a checkout gives every file a new time. A
//! tick or a decision changes nothing here: it would make each later step stale, and its own fresh.

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, SystemTime};

use baton_formats::markdown::Document;
use baton_formats::step::Step;
use baton_store::git::Repo;

use super::layout;
use crate::workspace::project::Project;
use crate::workspace::snapshot::Snapshot;

pub(super) struct Ages<'a> {
    project: &'a Project,
    repo: Option<Repo>,
    /// By step, the commit since which it has said what it says on disk.
    written: HashMap<String, Written>,
    uncommitted: BTreeSet<String>,
    steps: BTreeSet<String>,
}

struct Written {
    position: usize,
    commit: String,
    at: SystemTime,
}

impl<'a> Ages<'a> {
    pub fn of(project: &'a Project, snapshot: &Snapshot, inputs: &BTreeSet<String>) -> Self {
        let (repo, history) = (project.repo().ok(), project.history().unwrap_or_default());
        let lives: Vec<_> = layout::steps(snapshot)
            .map(|(file, step)| (file, step, history.of(&file.path)))
            .collect();
        // Only the last few revisions can be ticks of the same text.
        let contents = project
            .contents(lives.iter().flat_map(|(.., revisions)| revisions.iter().rev().take(50)));
        let written = lives.iter().filter_map(|(file, step, revisions)| {
            let same = revisions.iter().rev().take_while(|revision| {
                let bytes = revision.file.after.as_ref().and_then(|blob| contents.get(blob));
                bytes.is_some_and(|bytes| {
                    file.entry.is_version_of(bytes)
                        || Step::of(&Document::read(bytes)).essence == step.essence
                })
            });
            let first = same.last()?;
            let at =
                SystemTime::UNIX_EPOCH + Duration::from_secs(first.commit.at.max(0) as u64 + 1);
            Some((
                file.path.clone(),
                Written { position: first.position, commit: first.commit.id.clone(), at },
            ))
        });
        let steps: BTreeSet<_> =
            layout::steps(snapshot).map(|(file, _)| file.path.clone()).collect();
        let others: Vec<_> = inputs
            .difference(&steps)
            .filter(|path| project.folder.exists(path))
            .map(String::as_str)
            .collect();
        let mut uncommitted =
            repo.as_ref().and_then(|repo| repo.uncommitted(&others).ok()).unwrap_or_default();
        uncommitted.extend(repo.iter().flat_map(|repo| repo.ignored(&others)));
        Self { project, written: written.collect(), uncommitted, steps, repo }
    }

    pub fn is_newer(&self, input: &str, step: &str) -> bool {
        let is_after = |path: &str| {
            self.time_of(path).zip(self.time_of(step)).is_some_and(|(input, step)| input > step)
        };
        match (self.written.get(input), self.written.get(step), &self.repo) {
            (Some(input), Some(step), _) => input.position > step.position,
            (_, Some(own), Some(repo)) if !self.steps.contains(input) => {
                let mut below = self
                    .uncommitted
                    .iter()
                    .filter(|path| crate::ledger::resources::is_within(path, input));
                below.any(|path| is_after(path)) || repo.has_changed_since(&own.commit, input)
            }
            _ => is_after(input),
        }
    }

    fn time_of(&self, path: &str) -> Option<SystemTime> {
        let (_, on_disk) = self.project.folder.size_and_time(path)?;
        Some(self.written.get(path).map_or(on_disk, |written| written.at.min(on_disk)))
    }
}
