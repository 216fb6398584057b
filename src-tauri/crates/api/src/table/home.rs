//! Who the caller is, and all their projects at a glance.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use baton_core::standing::{self, ProjectStanding};
use baton_core::{Result, welcome};
use serde::Serialize;
use specta::Type;

use crate::operation::rows;
use crate::{Role, Session};

rows! {
    Read[] caller() -> Caller, for Client = |session| caller(session);
    /// For the owner, the one that was opened last comes first.
    Read[Settings] my_projects() -> Vec<MyProject>, for Client =
        |session| Vec::from_iter(session.roots().into_iter().map(|root| MyProject::at(session, root)));
    Read[Projects] project_standing(id: String) -> Arc<ProjectStanding>, for Reviewer =
        |session| standing_of(session, &id);
    /// How many things need the caller in the projects that are not open.
    Read[Projects, Settings] waiting_elsewhere() -> u32, for Reviewer = |session| waiting_elsewhere(session);
    Local[Settings] forget_project(folder: String) -> () =
        |session| welcome::forget(&session.environment, Path::new(&folder)).map(|()| session.close_forgotten());
}

#[derive(Serialize, Type)]
struct Caller {
    role: Role,
    /// The owner has a name in each project instead.
    name: Option<String>,
}

#[derive(Serialize, Type)]
struct MyProject {
    id: String,
    /// For the owner it is the folder's, so that the list need not wait for any project to be read.
    name: String,
    /// Only the owner is told.
    folder: Option<PathBuf>,
}

impl MyProject {
    fn at(session: &Session, root: PathBuf) -> Self {
        let served = session.guest.as_ref().and_then(|_| session.projects.open(&root).ok());
        let of_folder = || root.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            id: standing::id_of(&root),
            name: served.map_or_else(of_folder, |project| standing::name_of(&project)),
            folder: session.guest.is_none().then_some(root),
        }
    }
}

fn caller(session: &Session) -> Caller {
    Caller {
        role: session.role(),
        name: session.guest.as_ref().map(|guest| guest.visitor.name.clone()),
    }
}

fn standing_of(session: &Session, id: &str) -> Result<Arc<ProjectStanding>> {
    let project = session.project_named(id)?;
    project.require_state().map(|()| standing::of(&project))
}

fn waiting_elsewhere(session: &Session) -> u32 {
    let others = session.other_roots().into_iter().flat_map(|root| session.projects.open(&root));
    others.map(|project| standing::of(&project).needs_you_count).sum()
}
