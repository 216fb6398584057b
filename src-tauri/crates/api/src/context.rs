//! What a row's function can ask for. A row names its needs after these methods.

use std::cell::OnceCell;
use std::sync::Arc;

use baton_core::approvers::Signer;
use baton_core::{Error, Project, Result, branches};

use crate::{Desktop, Session};

pub(crate) struct Context<'a> {
    session: &'a Session,
    /// Kept, so that the project which was found trusted is the one that is written to.
    project: OnceCell<Arc<Project>>,
    /// The same project on the other branch that the row is about.
    visited: OnceCell<Arc<Project>>,
    pub signer: Option<Signer>,
}

impl<'a> Context<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self { session, project: OnceCell::new(), visited: OnceCell::new(), signer: None }
    }

    pub fn project(&self) -> Result<&Project> {
        if let Some(project) = self.visited.get().or(self.project.get()) {
            return Ok(project);
        }
        let open = self.session.project()?;
        Ok(self.project.get_or_init(|| open))
    }

    /// Makes `project` the one that holds this item, file, message or proposal.
    pub fn at(&self, name: &str) -> Result<()> {
        branches::holding(self.project()?, name).map(|there| self.visit(there))
    }

    /// Makes `project` the one that has this item's code.
    pub fn at_code_of(&self, item: &str) -> Result<()> {
        branches::with_code(self.project()?, item).map(|there| self.visit(there))
    }

    /// The page reads again before the watcher has told the open project of a write elsewhere.
    pub fn catch_up(&self) {
        self.visited.get().and(self.project.get()).inspect(|project| project.refresh());
    }

    fn visit(&self, there: Option<Arc<Project>>) {
        if let Some(there) = there {
            self.visited.get_or_init(|| there);
        }
    }

    pub fn signer(&self) -> Result<&Signer> {
        self.signer.as_ref().ok_or_else(|| {
            let message = "This operation needs a key, but is not marked as one that signs.";
            Error::failed("internal", message, "Report this as a fault in Baton.")
        })
    }

    pub fn session(&self) -> Result<&Session> {
        Ok(self.session)
    }

    pub fn desktop(&self) -> Result<&dyn Desktop> {
        self.session.desktop.as_deref().ok_or_else(|| {
            Error::failed(
                "no-desktop",
                "This only works in the desktop app.",
                "Do it in Baton's own window.",
            )
        })
    }
}
