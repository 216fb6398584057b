//! The project that the window has open, and the watch on it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use baton_core::{Environment, Error, Project, Result, Watch, inbox, welcome};
use serde::Serialize;
use specta::Type;
use tauri::AppHandle;
use tauri_specta::Event;

use crate::launch::Start;
use crate::{attendant, automatic_sync};

/// The state files have changed on disk, or git's state has.
#[derive(Clone, Serialize, Type, Event)]
pub struct ProjectChanged;

pub struct Session {
    pub environment: Environment,
    pub attendant: Arc<attendant::Window>,
    app: AppHandle,
    state: Mutex<State>,
}

enum State {
    /// Opened on first use, so that the window appears before a large project is read.
    Wanted(PathBuf),
    Open {
        project: Arc<Project>,
        _watches: (Watch, Option<Watch>),
        syncer: Sender<()>,
    },
    Empty,
}

impl Session {
    pub fn new(app: AppHandle, start: Start) -> Self {
        let mut environment = Environment::of_this_process();
        let attendant = Arc::new(attendant::Window::new(app.clone()));
        environment.line.attendant = Some(attendant.clone());
        let folder = match start {
            Start::Folder(folder) => Some(folder),
            Start::LastProject => welcome::recent(&environment).into_iter().next(),
            Start::Welcome => None,
        };
        let state = folder.map_or(State::Empty, State::Wanted);
        Self { environment, attendant, app, state: Mutex::new(state) }
    }

    pub fn current(&self) -> Result<Option<Arc<Project>>> {
        let mut state = self.state();
        if let State::Wanted(folder) = &*state {
            *state = self.opened(folder)?;
        }
        Ok(if let State::Open { project, .. } = &*state { Some(Arc::clone(project)) } else { None })
    }

    pub fn project(&self) -> Result<Arc<Project>> {
        self.current()?.ok_or_else(|| {
            Error::failed("no-project", "No project is open.", "Open a folder first.")
        })
    }

    pub fn open(&self, folder: &Path) -> Result<()> {
        *self.state() = self.opened(folder)?;
        Ok(())
    }

    pub fn leave(&self) {
        *self.state() = State::Empty;
    }

    pub fn wake_sync(&self) {
        if let State::Open { syncer, .. } = &*self.state() {
            let _ = syncer.send(());
        }
    }

    fn opened(&self, folder: &Path) -> Result<State> {
        let project = Arc::new(Project::open(folder, self.environment.clone())?);
        log::info!("Opened {}", project.root().display());
        // Settings that cannot be saved must not keep a project from opening.
        let _ = project.require_state().and_then(|()| welcome::remember(&project));
        let app = self.app.clone();
        let notifier = crate::notifications::follow(app.clone(), &project);
        let page = app.clone();
        let syncer = automatic_sync::follow(&project, move || drop(ProjectChanged.emit(&page)));
        let wake = syncer.clone();
        let announce = move || {
            let _ = wake.send(());
            let _ = ProjectChanged.emit(&app);
            let _ = notifier.send(());
        };
        let _watches = (
            project.watch({
                let announce = announce.clone();
                move |_| announce()
            }),
            inbox::watch_home(&project, announce),
        );
        Ok(State::Open { project, _watches, syncer })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
