//! All the projects that this process has open, each with a watch, and with its sync and its notifications.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};

use baton_core::notify::Courier;
use baton_core::{Changed, Environment, Project, Result, Watch, branches, sharing, standing};

use crate::notifications::Notifier;
use crate::{Topic, automatic_sync, deliveries, locked};

pub struct Projects {
    pub(crate) environment: Environment,
    readers: Readers,
    /// Each has a lock of its own, so that a large project does not hold the others up.
    open: Mutex<HashMap<PathBuf, Arc<Mutex<Option<Followed>>>>>,
    listener: ChangeListener,
    courier: Sender<()>,
    _sharing: Option<Watch>,
}

/// Whom the projects are opened for.
pub(crate) enum Readers {
    Owner(Option<Box<Notifier>>),
    Visitors,
}

/// It gets the project that has changed, or none for a change of the settings.
type ChangeListener = Arc<dyn Fn(Option<&Path>, Topic) + Send + Sync>;

struct Followed {
    project: Arc<Project>,
    on_change: OnChange,
    syncer: Sender<()>,
    _watch: Watch,
}

pub(crate) type OnChange = Arc<dyn Fn(Changed) + Send + Sync>;

impl Projects {
    /// They are opened without their ignored and secret files, and git asks nobody for a password.
    pub fn for_visitors(
        mut environment: Environment,
        listener: impl Fn(Option<&Path>, Topic) + Send + Sync + 'static,
    ) -> Arc<Self> {
        environment.line.is_unattended = true;
        Self::new(environment, Readers::Visitors, Arc::new(listener))
    }

    pub(crate) fn new(
        environment: Environment,
        readers: Readers,
        listener: ChangeListener,
    ) -> Arc<Self> {
        let courier = Courier::new(environment.clone(), matches!(readers, Readers::Visitors));
        Arc::new_cyclic(|own| {
            let courier = deliveries::follow(courier, own.clone());
            let (hears, wakes) = (listener.clone(), courier.clone());
            let _sharing = sharing::watch(&environment, move || {
                hears(None, Topic::Settings);
                let _ = wakes.send(());
            });
            Self { environment, readers, open: Mutex::default(), listener, courier, _sharing }
        })
    }

    /// The project in or around this folder. It stays open.
    pub fn open(&self, folder: &Path) -> Result<Arc<Project>> {
        let slot = self.slot(folder);
        let mut own = locked(&slot);
        if let Some(followed) = &*own {
            return Ok(followed.project.clone());
        }
        let environment = self.environment.clone();
        let project = Arc::new(match self.readers {
            Readers::Owner(_) => Project::open(folder, environment)?,
            Readers::Visitors => Project::open_for_visitors(folder, environment)?,
        });
        if project.root() == folder {
            return Ok(own.insert(self.follow(project)).project.clone());
        }
        drop(own);
        let slot = self.slot(project.root());
        Ok(locked(&slot).get_or_insert_with(|| self.follow(project)).project.clone())
    }

    pub(crate) fn is_open(&self, root: &Path) -> bool {
        self.with(root, |_| ()).is_some()
    }

    pub(crate) fn close_all_but(&self, kept: &[PathBuf]) {
        let closed = Vec::from_iter(locked(&self.open).extract_if(|root, _| !kept.contains(root)));
        drop(closed);
    }

    /// For a change that the project's own watch cannot see.
    pub(crate) fn on_change_of(&self, root: &Path) -> Option<OnChange> {
        self.with(root, |followed| followed.on_change.clone())
    }

    pub(crate) fn wake_sync(&self, root: &Path) {
        self.with(root, |followed| followed.syncer.send(()));
    }

    fn slot(&self, root: &Path) -> Arc<Mutex<Option<Followed>>> {
        locked(&self.open).entry(root.to_owned()).or_default().clone()
    }

    fn with<T>(&self, root: &Path, look: impl FnOnce(&Followed) -> T) -> Option<T> {
        locked(&self.slot(root)).as_ref().map(look)
    }

    fn follow(&self, project: Arc<Project>) -> Followed {
        log::info!("Opened {}", project.root().display());
        let (listener, root) = (self.listener.clone(), project.root().to_owned());
        let announce = move |topic| listener(Some(&root), topic);
        let after_sync = announce.clone();
        // The watcher reports whatever a sync brings into the project.
        let syncer = automatic_sync::follow(&project, move || after_sync(Topic::Sync));
        let (wakes_sync, mut followers) = (syncer.clone(), vec![self.courier.clone()]);
        if let Readers::Owner(Some(notifier)) = &self.readers {
            followers.push(notifier.follow(&project));
        }
        let served = matches!(self.readers, Readers::Visitors).then(|| project.clone());
        let on_change: OnChange = Arc::new(move |changed| {
            // Every browser would otherwise wait for the first one's answer.
            served.iter().for_each(|project| drop(standing::of(project)));
            announce(match changed {
                Changed::Files => Topic::Project,
                Changed::Messages => Topic::Messages,
                _ => Topic::Git,
            });
            // Only what is committed can be sent.
            for follower in followers.iter().chain((changed == Changed::Git).then_some(&wakes_sync))
            {
                let _ = follower.send(());
            }
        });
        let tell = on_change.clone();
        let _watch = branches::watch(&project, move |changed| tell(changed));
        Followed { project, on_change, syncer, _watch }
    }
}
