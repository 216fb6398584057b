//! Noticing what changes in another worktree before it is committed.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use baton_store::watch::Watch;
use baton_store::{Hash, Stamp};
use serde::{Deserialize, Serialize};

use crate::base::cache::locked;
use crate::base::paths;
use crate::ledger::items::Items;
use crate::model::column::Column;
use crate::workspace::following::Changed;
use crate::workspace::project::Project;

/// A command cannot look at every file of every worktree. It looks at this many, the open work first,
/// and at the folders, which show a new file. The window hears of every change.
const MOST_FILES: usize = 100;
const MOST_FOLDERS: usize = 50;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Watched {
    paths: BTreeSet<String>,
    stamp: Hash,
}

/// The worktrees that have changed since they were last looked at.
#[derive(Default)]
struct Touched(Mutex<BTreeSet<PathBuf>>);

impl Watched {
    /// `None` if one of the paths has changed since the look `began`.
    pub fn of(
        worktree: &Path,
        began: SystemTime,
        home: &Project,
        items: &Items,
        changed: &[String],
    ) -> Option<Self> {
        let snapshot = home.snapshot();
        let urgency = |path: &str| match items.at(path).map(|item| item.column) {
            Some(Column::InProgress | Column::Review) => 0,
            Some(column) if column.is_closed() => 3,
            Some(_) => 2,
            None if items.all.first().is_some_and(|item| item.file == path) => 0,
            None => 1 + 2 * u8::from(paths::is_within(path, crate::workspace::places::OWN)),
        };
        let mut files = Vec::from_iter(
            snapshot.files.iter().map(|file| (urgency(&file.path), file.path.as_str())),
        );
        files.sort_unstable();
        let folders = files.iter().map(|(_, path)| paths::parent(path));
        let mut known = BTreeSet::new();
        let folders = folders.filter(|folder| known.insert(*folder)).take(MOST_FOLDERS);
        let files = files.iter().map(|(_, path)| *path).take(MOST_FILES);
        let all = files.chain(folders).chain(changed.iter().map(String::as_str));
        let with_folders =
            all.flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]));
        let paths =
            BTreeSet::from_iter(with_folders.map(str::to_owned).chain(home.layout().scopes()));
        let paths = BTreeSet::from_iter(paths.into_iter().filter(|path| !path.is_empty()));
        Some(Self {
            stamp: Stamp::of_all(paths.iter().map(|path| worktree.join(path)), began)?,
            paths,
        })
    }

    pub fn holds(&self, worktree: &Path) -> bool {
        let paths = self.paths.iter().map(|path| worktree.join(path));
        Stamp::of_all(paths, SystemTime::now()).as_ref() == Some(&self.stamp)
    }
}

pub(super) fn take_touched(project: &Project) -> BTreeSet<PathBuf> {
    std::mem::take(&mut locked(&project.kept.get::<Touched>().0))
}

/// Like `Project::watch`, and follows the state files of the other worktrees too.
pub fn watch(
    project: &Arc<Project>,
    on_change: impl Fn(Changed) + Clone + Send + 'static,
) -> Watch {
    let (home, watches) = (Arc::clone(project), Mutex::new(HashMap::new()));
    let announce = on_change.clone();
    let follow = move || {
        let worktrees = home.repo().map(|repo| repo.other_worktrees()).unwrap_or_default();
        let mut old = std::mem::take(&mut *locked(&watches));
        for folder in worktrees.into_iter().map(|worktree| worktree.folder) {
            let root = folder.root().to_owned();
            let watch = old.remove(&root).unwrap_or_else(|| {
                let (home, root, on_change) = (Arc::clone(&home), root.clone(), on_change.clone());
                let scopes = home.layout().scopes();
                baton_store::watch::watch(
                    folder,
                    move || scopes.clone(),
                    move |paths| {
                        // A change of git's state alone reaches the project's own watch.
                        if !paths.is_empty() {
                            locked(&home.kept.get::<Touched>().0).insert(root.clone());
                            home.refresh_git();
                            on_change(Changed::Messages);
                        }
                    },
                )
            });
            locked(&watches).insert(root, watch);
        }
    };
    follow();
    project.follow(project.time_for_first_screen(), move |_, changed| {
        if changed == Changed::Git {
            follow();
        }
        announce(changed);
    })
}
