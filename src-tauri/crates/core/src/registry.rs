//! The conventions that Baton knows.

use std::path::Path;

use baton_store::user::Folders;
use baton_store::{Folder, canonical};

use crate::base::environment::Environment;
use crate::base::error::Result;
use crate::contract::convention::Convention;
use crate::conventions;
use crate::ledger::own_files::OwnFiles;
use crate::model::item::Item;
use crate::workspace::layout::root_around;
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::reader::Reader;

/// Of several that read one file, the first gives it its role and title.
pub(crate) const ALL: &[&dyn Convention] = &[
    &conventions::stage_pass::StagePass,
    &conventions::steps::Steps,
    &conventions::memory::Memory,
    &conventions::messages::Messages,
    &conventions::sprints::Sprints,
    &conventions::spec_kit::SpecKit,
    &conventions::backlog_md::BacklogMd,
    &conventions::task_master::TaskMaster,
    &conventions::openspec::OpenSpec,
    &conventions::gsd::Gsd,
    &conventions::kiro::Kiro,
    &conventions::beads::Beads,
];

pub(crate) fn of(item: &Item) -> &'static dyn Convention {
    // Every item comes from one of them.
    ALL.iter()
        .find(|convention| convention.about().name == item.convention)
        .map_or(ALL[0], |own| *own)
}

pub(crate) fn used_by(project: &Project) -> impl Iterator<Item = &'static dyn Convention> {
    ALL.iter().copied().filter(|convention| convention.is_used(project))
}

/// Takes this very folder for the project's root.
pub(crate) fn open_folder(folder: Folder, environment: Environment) -> Project {
    Project::read_with(readers(), folder, environment)
}

pub(crate) fn readers() -> Vec<&'static dyn Reader> {
    let others = ALL.iter().map(|convention| *convention as &dyn Reader);
    std::iter::once(&OwnFiles as &dyn Reader).chain(others).collect()
}

impl Project {
    /// Opens the project at or above `path` and catches up with the disk. Writes nothing in it.
    pub fn open(path: &Path, environment: Environment) -> Result<Self> {
        let home = environment.folders.home.as_ref().and_then(|home| canonical(home).ok());
        let root = root_around(&readers(), Folder::open(path)?.root(), home.as_deref());
        Ok(open_folder(Folder::open(&root)?, environment))
    }

    /// Opens the project in this very folder for people in a browser. It has no file that git
    /// ignores or that may hold secrets, and nothing from the user's home folder.
    pub fn open_for_visitors(root: &Path, mut environment: Environment) -> Result<Self> {
        let Folders { cache, home, .. } = &mut environment.folders;
        // The usual caches hold what was read from the withheld files.
        (*cache, *home) = (cache.take().map(|usual| usual.join("served")), None);
        environment.actor = None;
        Ok(open_folder(Folder::open(root)?.withholding(places::is_secret), environment))
    }

    /// For records and messages, which need no other state. Without any, the project is the repository.
    pub fn open_or_begin(path: &Path, environment: Environment) -> Result<Self> {
        let project = Self::open(path, environment)?;
        match (!project.snapshot().has_state()).then(|| project.repo().ok()).flatten() {
            Some(repo) => Self::open(&repo.top(), project.environment),
            None => Ok(project),
        }
    }
}
