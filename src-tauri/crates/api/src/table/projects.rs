//! A project as a whole: opening it, setting it up, and what has to be settled before a write.

use std::path::Path;

use baton_core::Mode::Save;
use baton_core::access::{self, Access, Consent, Identity};
use baton_core::commit_prefix::{self, CommitPrefix};
use baton_core::overview::{self, ProjectSummary};
use baton_core::setup::{self, NewProject};
use baton_core::undo::LastChange;
use baton_core::{Result, Saved, Written, sample, undo, welcome};

use crate::operation::rows;
use crate::{Desktop, Session};

rows! {
    /// It is null while no project is open.
    Read[Project] summary() -> Option<ProjectSummary>, for Reviewer = |session| summary(session);

    // The page reads everything again after each of these, so they announce no topic.
    Local[] open_folder(folder: String) -> () = |session| session.open(Path::new(&folder));
    /// Asks for a folder and opens it. It gives false if the person cancels.
    Local[] choose_folder() -> bool = |session, desktop| choose_folder(session, desktop);
    Local[] open_sample() -> () = |session| session.open(&sample::of_today(&session.environment)?);
    Local[] leave_project() -> () = |session| session.leave();
    /// Looks at the disk again, for what the watcher cannot see, such as an output in `src/`.
    Local[] refresh() -> () = |project| project.refresh();

    Read[Git, Settings] access() -> Access, for Reviewer = |project| access::access(project);
    Read[Git] identity() -> Option<Identity> = |project| access::identity(project);
    Local[Git, Project, Settings] grant(consent: Consent) -> () =
        |project| access::grant(project, &consent);

    /// Starts a project in the folder that is open.
    Write init(wanted: NewProject) -> Written =
        |project| setup::init(project, &wanted, Save).inspect(|_| drop(welcome::remember(project)));
    Write commit_existing() -> Saved = |project| setup::commit_existing(project);
    Read[Project] last_change() -> Option<LastChange>, for Reviewer = |project| undo::last_change(project);
    Read[Project] commit_prefix() -> CommitPrefix, for Reviewer = |project| commit_prefix::commit_prefix(project);
    Write set_commit_prefix(prefix: String) -> Saved =
        |project| commit_prefix::set_commit_prefix(project, &prefix, Save);
    Write redo() -> Saved, for Reviewer = |project| undo::redo(project, Save);
    Write undo(operation: Option<String>) -> Saved, for Reviewer =
        |project| undo::undo(project, operation.as_deref(), Save);
}

/// The window's title follows this answer, so that it always names what the page shows.
fn summary(session: &Session) -> Result<Option<ProjectSummary>> {
    let summary = session.current()?.map(|project| overview::project_summary(&project));
    if let Some(desktop) = &session.desktop {
        let shown = summary.as_ref().filter(|summary| summary.has_state);
        desktop.show_project(shown.map(|summary| summary.name.as_str()));
    }
    Ok(summary)
}

fn choose_folder(session: &Session, desktop: &dyn Desktop) -> Result<bool> {
    desktop.choose_folder().map_or(Ok(false), |folder| session.open(&folder).map(|()| true))
}
