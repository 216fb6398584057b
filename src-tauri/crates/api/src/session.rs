//! The project that the page has open, and the watch on it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};

use baton_core::{Environment, Error, Project, Result, Watch, branches, inbox, welcome};

use crate::attendant::PageAttendant;
use crate::event::Listener;
use crate::{Desktop, Event, Topic, automatic_sync, locked, notifications};

pub struct Session {
    pub(crate) environment: Environment,
    pub(crate) attendant: Arc<PageAttendant>,
    pub(crate) desktop: Option<Arc<dyn Desktop>>,
    listener: Listener,
    state: Mutex<State>,
}

enum State {
    /// Opened on first use, so that the window appears before a large project is read.
    Wanted(PathBuf),
    Open {
        project: Arc<Project>,
        _watches: (Watch, Option<Watch>, Option<Watch>),
        syncer: Sender<()>,
    },
    Empty,
}

impl Session {
    /// `listener` takes each event to the page, and is called on any thread.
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
        let state = Mutex::new(folder.map_or(State::Empty, State::Wanted));
        Self { environment, attendant, desktop, listener, state }
    }

    /// The open project. The first call reads the folder that the session began with.
    pub fn current(&self) -> Result<Option<Arc<Project>>> {
        let mut state = locked(&self.state);
        if let State::Wanted(folder) = &*state {
            *state = self.opened(folder)?;
        }
        Ok(if let State::Open { project, .. } = &*state { Some(Arc::clone(project)) } else { None })
    }

    pub(crate) fn project(&self) -> Result<Arc<Project>> {
        self.current()?.ok_or_else(|| {
            Error::failed("no-project", "No project is open.", "Open a folder first.")
        })
    }

    pub(crate) fn open(&self, folder: &Path) -> Result<()> {
        *locked(&self.state) = self.opened(folder)?;
        Ok(())
    }

    pub(crate) fn leave(&self) {
        *locked(&self.state) = State::Empty;
    }

    pub(crate) fn announce(&self, event: Event) {
        (self.listener)(event);
    }

    pub(crate) fn wake_sync(&self) {
        if let State::Open { syncer, .. } = &*locked(&self.state) {
            let _ = syncer.send(());
        }
    }

    fn opened(&self, folder: &Path) -> Result<State> {
        let project = Arc::new(Project::open(folder, self.environment.clone())?);
        log::info!("Opened {}", project.root().display());
        // Settings that cannot be saved must not keep a project from opening.
        let _ = project.require_state().and_then(|()| welcome::remember(&project));

        // The watcher reports whatever a sync brings into the project.
        let listener = self.listener.clone();
        let syncer =
            automatic_sync::follow(&project, move || listener(Event::Changed(vec![Topic::Sync])));
        let notifier = (self.desktop.clone())
            .map(|desktop| notifications::follow(&project, self.environment.clone(), desktop));
        let followers = Vec::from_iter(notifier.into_iter().chain([syncer.clone()]));
        let listener = self.listener.clone();
        let on_change = move || {
            listener(Event::Changed(vec![Topic::Project]));
            for follower in &followers {
                let _ = follower.send(());
            }
        };
        let _watches = (
            branches::watch(&project, on_change.clone()),
            inbox::watch_database(&project, on_change.clone()),
            inbox::watch_home(&project, on_change),
        );
        Ok(State::Open { project, _watches, syncer })
    }
}
