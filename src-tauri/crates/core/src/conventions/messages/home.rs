//! The user's own AILANG messages: the one place outside the project that Baton reads and writes.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use baton_store::Folder;
use baton_store::index::Index;
use baton_store::watch::{Watch, watch};

use super::reader::Messages;
use crate::base::cache::locked;
use crate::conventions::messages::slot::MESSAGES;
use crate::workspace::file::{File, Known};
use crate::workspace::layout::Layout;
use crate::workspace::project::Project;

pub(crate) struct Home {
    pub folder: Folder,
    caches: Option<PathBuf>,
    /// Opened on first use, since most commands never look here.
    index: Mutex<Option<Index<Known>>>,
    /// It has changed since the watcher last spoke, whoever noticed it first.
    is_unannounced: AtomicBool,
}

/// Calls `on_change` when the home inbox has changed, until the result is dropped.
pub fn watch_home(project: &Arc<Project>, on_change: impl Fn() + Send + 'static) -> Option<Watch> {
    let (home, project) = (Home::of(project)?, Arc::clone(project));
    let folder = home.folder.clone();
    let look = move |_: &[String]| {
        home.refresh();
        if home.is_unannounced.swap(false, Ordering::Relaxed) {
            project.refresh_git();
            on_change();
        }
    };
    Some(watch(folder, || vec![MESSAGES.to_owned()], look))
}

impl Home {
    /// `None` also if the home folder is the project, whose messages are read anyway.
    pub fn of(project: &Project) -> Option<Arc<Self>> {
        let open = || {
            let folders = &project.environment.folders;
            let folder = Folder::open(folders.home.as_ref()?)
                .ok()
                .filter(|home| home.root() != project.root())?;
            let (index, is_unannounced) = Default::default();
            Some(Arc::new(Self { folder, caches: folders.cache.clone(), index, is_unannounced }))
        };
        Option::clone(&project.kept.get_or(open))
    }

    /// As they are now, in the order of their paths.
    pub fn files(&self) -> Vec<File> {
        self.refresh();
        let open = || {
            // No cache is made for a user who has no messages.
            let caches = self.caches.as_deref().filter(|_| self.folder.exists(MESSAGES));
            let layout = Arc::new(Layout::of(&[&Messages], &self.folder));
            Index::fresh_with(layout, self.folder.clone(), caches, &[MESSAGES], &Default::default())
                .0
        };
        File::all(locked(&self.index).get_or_insert_with(open).files())
    }

    fn refresh(&self) {
        if locked(&self.index).as_mut().is_some_and(|index| !index.refresh(&[MESSAGES]).is_empty())
        {
            self.is_unannounced.store(true, Ordering::Relaxed);
        }
    }
}
