//! Who is calling, and which project their page has open.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use baton_core::{
    Changed, Environment, Error, Project, Result, Visitor, Watch, inbox, standing, timeline,
    welcome,
};

use crate::attendant::PageAttendant;
use crate::event::Listener;
use crate::notifications::Notifier;
use crate::projects::Readers;
use crate::{Desktop, Event, Projects, Role, locked};

pub struct Session {
    pub(crate) environment: Environment,
    pub(crate) attendant: Arc<PageAttendant>,
    pub(crate) desktop: Option<Arc<dyn Desktop>>,
    pub(crate) projects: Arc<Projects>,
    /// Without one, the caller is the computer's owner.
    pub(crate) guest: Option<Guest>,
    listener: Listener,
    state: Mutex<State>,
    /// The open project's root. Unlike `state`, it is never locked for long.
    shown: Arc<Mutex<Option<PathBuf>>>,
}

/// Somebody in a browser.
pub struct Guest {
    pub visitor: Visitor,
    pub role: baton_core::sharing::GuestRole,
    /// All that they may open.
    pub projects: Vec<PathBuf>,
}

enum State {
    /// Opened on first use, so that the window appears before a large project is read.
    Wanted(PathBuf),
    Open {
        project: Arc<Project>,
        _mailboxes: Vec<Watch>,
    },
    Empty,
    /// The address names a project that the visitor may not open. What needs no project still works.
    NotShared,
}

impl Session {
    /// The owner's session. `listener` takes each event to the page, and is called on any thread.
    ///
    /// Git asks for a password by starting this very program, whose `main` therefore has to begin
    /// with [`baton_core::sync::askpass::relay`].
    pub fn new(
        mut environment: Environment,
        folder: Option<PathBuf>,
        desktop: Option<Arc<dyn Desktop>>,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Self {
        let listener: Listener = Arc::new(listener);
        let attendant = Arc::new(PageAttendant::new(listener.clone()));
        environment.line.attendant = Some(attendant.clone());
        let shown = Arc::<Mutex<Option<PathBuf>>>::default();
        let notifier = (desktop.clone()).map(|desktop| Notifier {
            environment: environment.clone(),
            desktop,
            shown: shown.clone(),
        });
        let (tell, open) = (listener.clone(), shown.clone());
        let on_change = move |changed: Option<&Path>, topic| {
            let is_shown = changed.is_none() || changed == locked(&open).as_deref();
            Event::of_change(topic, is_shown).into_iter().for_each(&*tell);
        };
        let projects = Projects::new(
            environment.clone(),
            Readers::Owner(notifier.map(Box::new)),
            Arc::new(on_change),
        );
        let state = Mutex::new(folder.map_or(State::Empty, State::Wanted));
        Self { environment, attendant, desktop, projects, guest: None, listener, state, shown }
    }

    /// A session for one call from a browser. `project` is the ID in the page's address.
    pub fn of_guest(
        projects: &Arc<Projects>,
        guest: Guest,
        project: Option<&str>,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Self {
        let listener: Listener = Arc::new(listener);
        let root = project.and_then(|id| named(&guest.projects, id).ok());
        let without = if project.is_some() { State::NotShared } else { State::Empty };
        Self {
            environment: projects.environment.clone(),
            attendant: Arc::new(PageAttendant::new(listener.clone())),
            desktop: None,
            projects: projects.clone(),
            guest: Some(guest),
            listener,
            state: Mutex::new(root.clone().map_or(without, State::Wanted)),
            shown: Arc::new(Mutex::new(root)),
        }
    }

    /// The open project. The first call reads the folder that the session began with.
    pub fn current(&self) -> Result<Option<Arc<Project>>> {
        let mut state = locked(&self.state);
        if let State::Wanted(folder) = &*state {
            *state = self.opened(folder)?;
        }
        match &*state {
            State::Open { project, .. } => Ok(Some(Arc::clone(project))),
            State::NotShared => Err(not_shared()),
            State::Wanted(_) | State::Empty => Ok(None),
        }
    }

    /// Opens the caller's other projects too, so that news in any of them is announced.
    pub fn follow_all(&self) {
        self.roots().iter().for_each(|root| drop(self.projects.open(root)));
    }

    pub(crate) fn role(&self) -> Role {
        self.guest.as_ref().map_or(Role::Owner, |guest| guest.role.into())
    }

    pub(crate) fn project(&self) -> Result<Arc<Project>> {
        self.current()?.ok_or_else(|| {
            Error::failed("no-project", "No project is open.", "Open a folder first.")
        })
    }

    /// All the caller's projects.
    pub(crate) fn roots(&self) -> Vec<PathBuf> {
        self.guest
            .as_ref()
            .map_or_else(|| welcome::recent(&self.environment), |guest| guest.projects.clone())
    }

    pub(crate) fn other_roots(&self) -> Vec<PathBuf> {
        let shown = locked(&self.shown).clone();
        self.roots().into_iter().filter(|root| Some(root) != shown.as_ref()).collect()
    }

    pub(crate) fn project_named(&self, id: &str) -> Result<Arc<Project>> {
        self.projects.open(&named(&self.roots(), id)?)
    }

    pub(crate) fn open(&self, folder: &Path) -> Result<()> {
        *locked(&self.state) = self.opened(folder)?;
        self.close_forgotten();
        Ok(())
    }

    pub(crate) fn leave(&self) {
        (*locked(&self.state), *locked(&self.shown)) = (State::Empty, None);
        self.close_forgotten();
    }

    pub(crate) fn close_forgotten(&self) {
        let shown = locked(&self.shown).clone();
        self.projects.close_all_but(&Vec::from_iter(self.roots().into_iter().chain(shown)));
    }

    pub(crate) fn announce(&self, event: Event) {
        (self.listener)(event);
    }

    pub(crate) fn wake_sync(&self) {
        let shown = locked(&self.shown).clone();
        shown.inspect(|root| self.projects.wake_sync(root));
    }

    fn opened(&self, folder: &Path) -> Result<State> {
        if self.guest.is_some() {
            return Ok(State::Open {
                project: self.projects.open(folder)?,
                _mailboxes: Vec::new(),
            });
        }
        let was_open = self.projects.is_open(folder);
        let project = self.projects.open(folder)?;
        *locked(&self.shown) = Some(project.root().to_owned());
        if was_open {
            project.refresh();
            timeline::mark_seen(&project);
        }
        // Settings that cannot be saved must not keep a project from opening.
        let _ = project.require_state().and_then(|()| welcome::remember(&project));
        // The user's own mailboxes are the same in every project, so one watch on them is enough.
        let watches =
            self.projects.on_change_of(project.root()).into_iter().flat_map(|on_change| {
                let also = on_change.clone();
                [
                    inbox::watch_database(&project, move || also(Changed::Messages)),
                    inbox::watch_home(&project, move || on_change(Changed::Messages)),
                ]
            });
        Ok(State::Open { _mailboxes: watches.flatten().collect(), project })
    }
}

fn named(roots: &[PathBuf], id: &str) -> Result<PathBuf> {
    roots.iter().find(|root| standing::id_of(root) == id).cloned().ok_or_else(not_shared)
}

fn not_shared() -> Error {
    Error::refused(
        "not-shared",
        "This project is not one of yours, or is not being shared at the moment.",
        "Go back to all your projects, or ask the person who invited you.",
    )
}
