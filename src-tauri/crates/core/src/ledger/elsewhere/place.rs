//! One other branch or worktree, and opening the project there.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use baton_formats::record::Kind;
use baton_store::git::copy::BranchCopy;
use baton_store::git::forks::Fork;
use baton_store::{Folder, index};

use crate::base::cache::locked;
use crate::base::error::{Error, Result};
use crate::model::location::Location;
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::visit::Visit;

pub(crate) struct Place {
    pub fork: Fork,
    pub location: Location,
    /// Once it has caught up with the disk for this snapshot of the person's own project.
    fresh: Mutex<Option<Arc<Project>>>,
}

/// They stay open, since a test may be running in one.
#[derive(Default)]
struct Opened(Mutex<HashMap<Location, Arc<Project>>>);

impl Place {
    pub(super) fn of(fork: Fork) -> Self {
        Self { location: Location::of(&fork), fork, fresh: Mutex::default() }
    }

    pub(super) fn forget_others(home: &Project, forks: &[Fork]) {
        let current = Vec::from_iter(forks.iter().map(Location::of));
        locked(&home.kept.get::<Opened>().0).retain(|location, _| current.contains(location));
    }

    pub fn open(&self, home: &Project) -> Result<Arc<Project>> {
        if let Some(project) = locked(&self.fresh).clone() {
            return Ok(project);
        }
        let copy = self.copy(home)?;
        let folder = match (&copy, &self.fork.worktree) {
            (Some(copy), _) => copy.catch_up(),
            (None, worktree) => Folder::open(&worktree.clone().unwrap_or_default()),
        }?;
        let opened = home.kept.get::<Opened>();
        let known = locked(&opened.0).get(&self.location).cloned();
        let project = known.inspect(|project| project.refresh()).unwrap_or_else(|| {
            home.environment
                .folders
                .cache
                .iter()
                .for_each(|caches| index::start_from(caches, &home.folder, &folder));
            let mut project = Project::read_with(
                home.readers.clone(),
                folder.withholding_like(&home.folder),
                home.environment.clone(),
            );
            project.visit =
                Some(Visit { location: self.location.clone(), home: home.folder.clone(), copy });
            Arc::clone(locked(&opened.0).entry(self.location.clone()).or_insert(Arc::new(project)))
        });
        Ok(Arc::clone(locked(&self.fresh).insert(project)))
    }

    /// The project's folder there, unless it is in a copy that has not been made.
    pub fn folder(&self, home: &Project) -> Option<Folder> {
        match &self.fork.worktree {
            Some(worktree) => Folder::open(worktree).ok(),
            None => self.copy(home).ok()??.folder().ok(),
        }
    }

    fn copy(&self, home: &Project) -> Result<Option<BranchCopy>> {
        if self.fork.worktree.is_some() {
            return Ok(None);
        }
        let caches = home.environment.folders.cache.as_deref().ok_or_else(|| {
            Error::failed(
                "no-cache",
                "Baton cannot read another branch, because it has no cache folder.",
                "Set the environment variable XDG_CACHE_HOME to a folder.",
            )
        })?;
        // A proposal may be about any file.
        let (repo, proposals) = (home.repo()?, places::path_of(&Kind::Proposal.name()));
        let is_whole = repo.differ(&self.fork.base, &self.fork.tip, &proposals);
        let scopes = if is_whole { vec![String::new()] } else { home.layout().scopes() };
        Ok(Some(BranchCopy::of(&repo, caches, &self.fork, scopes)))
    }
}
