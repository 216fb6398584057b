//! An open project: its folder, its index, and the latest snapshot of what the files say.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::config::{Config, Coordination};
use baton_formats::markdown::Document;
use baton_store::change::Writer;
use baton_store::git::history::History;
use baton_store::git::{Repo, claims};
use baton_store::index::Index;
use baton_store::watch::{Watch, watch};
use baton_store::{Folder, Obstacle, canonical};

use crate::facts::FileFacts;
use crate::inbox::Home;
use crate::snapshot::Snapshot;
use crate::{Environment, Error, Result, documents, evidence, layout, rules};

pub struct Project {
    pub(crate) folder: Folder,
    pub(crate) environment: Environment,
    pub(crate) home: Option<Home>,
    pub(crate) last_read: Mutex<documents::LastRead>,
    pub(crate) lookups: Mutex<evidence::Lookups>,
    pub(crate) history: Mutex<Option<Arc<History>>>,
    pub(crate) findings: Mutex<rules::Remembered>,
    /// Where the previous visit ended, once that has been asked.
    pub(crate) last_looked: Mutex<Option<Option<(String, String)>>>,
    pub(crate) own_commits: Mutex<Vec<String>>,
    pub(crate) syncing: Mutex<()>,
    pub(crate) last_sync: Mutex<crate::sync::Last>,
    /// When the first scan began and ended, until a write has relied on it.
    first_scan: Mutex<Option<(SystemTime, Instant)>>,
    state: Mutex<State>,
    /// Apart from `state`, so that no reader waits for a scan.
    snapshot: Mutex<Arc<Snapshot>>,
}

struct State {
    index: Index<FileFacts>,
    /// What has changed since the watcher last spoke, whoever noticed it first.
    unannounced: BTreeSet<String>,
}

impl Project {
    /// Opens the project at or above `path` and catches up with the disk. Writes nothing in it.
    pub fn open(path: &Path, environment: Environment) -> Result<Self> {
        let home = environment.folders.home.as_ref().and_then(|home| canonical(home).ok());
        let root = layout::project_around(Folder::open(path)?.root(), home.as_deref());
        Ok(Self::in_folder(Folder::open(&root)?, environment))
    }

    /// For records and messages, which need no other state. Without any, the project is the repository.
    pub fn open_or_begin(path: &Path, environment: Environment) -> Result<Self> {
        let project = Self::open(path, environment)?;
        match (!project.snapshot().has_state()).then(|| project.repo().ok()).flatten() {
            Some(repo) => Self::open(&repo.top(), project.environment),
            None => Ok(project),
        }
    }

    pub(crate) fn in_folder(folder: Folder, environment: Environment) -> Self {
        let began = SystemTime::now();
        let index = Index::open_fresh(
            folder.clone(),
            environment.folders.cache.as_deref(),
            &scopes(&folder),
        );
        let snapshot = Mutex::new(Arc::new(Snapshot::of(&folder, index.entries())));
        let state = Mutex::new(State { index, unannounced: BTreeSet::new() });
        Self {
            home: Home::of(&environment, &folder),
            first_scan: Mutex::new(environment.is_one_command.then(|| (began, Instant::now()))),
            folder,
            environment,
            state,
            snapshot,
            last_read: Mutex::default(),
            lookups: Mutex::default(),
            history: Mutex::default(),
            findings: Mutex::default(),
            last_looked: Mutex::default(),
            own_commits: Mutex::default(),
            syncing: Mutex::default(),
            last_sync: Mutex::default(),
        }
    }

    pub fn root(&self) -> &Path {
        self.folder.root()
    }

    /// Fails, saying what Baton looks for, in a folder that holds none of it.
    pub fn require_state(&self) -> Result<()> {
        if self.snapshot().has_state() {
            return Ok(());
        }
        let places: Vec<_> = layout::LOOKED_FOR.iter().map(|(path, _)| *path).collect();
        Err(Error::failed(
            "no-state",
            format!(
                "{} holds no state files. Baton looks for {}.",
                self.root().display(),
                places.join(", ")
            ),
            "Name the project's folder with -C, or start one with `baton init DIR --goal TEXT`.",
        ))
    }

    /// A path as typed, from the current folder or from the project's root, as the project names it.
    pub fn own_path(&self, from: &Path, typed: &str) -> String {
        let found =
            canonical(from.join(typed)).ok().and_then(|absolute| self.folder.relative(&absolute));
        found.unwrap_or_else(|| typed.replace('\\', "/"))
    }

    /// Fails unless the file is in the project and may be shown to any agent.
    pub fn require_shared(&self, file: &Path) -> Result<()> {
        let own = canonical(file).ok().and_then(|file| self.folder.relative(&file));
        match own.filter(|own| !layout::is_never_shared(own) && self.folder.real_path(own).is_ok())
        {
            Some(_) => Ok(()),
            None => Err(Error::failed(
                "not-found",
                format!("{} is no file of this project that may be read here.", file.display()),
                "Give its path from the project's root.",
            )),
        }
    }

    /// Catches up with the disk.
    pub fn refresh(&self) {
        self.home.as_ref().map(Home::refresh);
        self.update(|index| index.refresh_all(&scopes(&self.folder)));
    }

    /// Like `refresh`, unless this command has only just read the disk and no Baton has written since.
    pub(crate) fn refresh_for(&self, writer: &Writer) {
        const JUST_NOW: Duration = Duration::from_millis(100);
        let scan = locked(&self.first_scan).take();
        if !scan.is_some_and(|(began, ended)| {
            ended.elapsed() < JUST_NOW && writer.is_first_since(began)
        }) {
            self.refresh();
        }
    }

    /// Follows the disk until the result is dropped. `on_change` gets the state files that changed,
    /// or none if only git's state or an output elsewhere did. It is not called when nothing has.
    pub fn watch(self: &Arc<Self>, on_change: impl Fn(Vec<String>) + Send + 'static) -> Watch {
        let project = Arc::clone(self);
        let surroundings = Mutex::new(project.surroundings());
        let folder = self.folder.clone();
        watch(
            self.folder.clone(),
            move || scopes(&folder),
            move |paths| {
                match paths.iter().any(|path| path == layout::CONFIG) {
                    true => project.refresh(),
                    false => project.refresh_paths(paths),
                }
                let changed = std::mem::take(&mut locked(&project.state).unannounced);
                let now = project.surroundings();
                if std::mem::replace(&mut *locked(&surroundings), now.clone()) != now
                    || !changed.is_empty()
                {
                    on_change(changed.into_iter().collect());
                }
            },
        )
    }

    pub(crate) fn refresh_paths(&self, paths: &[impl AsRef<str> + Sync]) {
        self.update(|index| index.refresh(paths));
    }

    fn update(&self, refresh: impl FnOnce(&mut Index<FileFacts>) -> Vec<String>) {
        let mut state = locked(&self.state);
        let changed = refresh(&mut state.index);
        state.unannounced.extend(changed);
        let fresh = Arc::new(Snapshot::of(&self.folder, state.index.entries()));
        // The old one is freed only after the lock is let go.
        let _old = std::mem::replace(&mut *locked(&self.snapshot), fresh);
    }

    /// After a change that is in no file of the project.
    pub(crate) fn refresh_git(&self) {
        self.refresh_paths(&[""; 0]);
    }

    /// The IDs of the begins whose runners live, and of the proposals that an agent waits for.
    pub(crate) fn present(&self) -> Vec<String> {
        self.repo().map(|repo| baton_store::presence::present(&repo)).unwrap_or_default()
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&locked(&self.snapshot))
    }

    /// Looked for each time, since a repository can appear while the project is open.
    pub(crate) fn repo(&self) -> Result<Repo, Obstacle> {
        let (mut repo, snapshot) = (Repo::discover(&self.folder)?, self.snapshot());
        // A config that cannot be read must not turn a team's clone into one that claims by itself.
        let is_unreadable =
            snapshot.file(layout::CONFIG).is_some_and(|file| file.facts().fault.is_some());
        repo.shares_claims = snapshot.config.coordination == Coordination::Remote
            || (is_unreadable && claims::were_shared(&repo));
        repo.line = self.environment.line.clone();
        Ok(repo)
    }

    /// A file's bytes, up to one more than is ever parsed.
    pub(crate) fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.read_if_present(path)?.ok_or_else(|| Error::no_such_file(path))
    }

    /// Like `read`, unless the file is no longer the version that a person saw.
    pub(crate) fn read_as_seen(&self, path: &str, seen: Option<&str>) -> Result<Vec<u8>> {
        let bytes = self.read(path)?;
        match seen.is_none_or(|seen| seen.starts_with(&baton_store::Hash::of(&bytes).0)) {
            true => Ok(bytes),
            false => Err(baton_store::Error::Changed { path: path.to_owned() }.into()),
        }
    }

    /// Like `read`, for a file that may not exist.
    pub(crate) fn read_if_present(&self, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.folder.read(path, MAX_PARSED_BYTES + 1)?)
    }

    /// As far as it can be read; an empty document if not at all.
    pub(crate) fn document(&self, path: &str) -> Document {
        Document::read(&self.read(path).unwrap_or_default())
    }

    /// Who acts.
    pub(crate) fn actor(&self) -> String {
        self.known_actor().unwrap_or_else(|| "Someone".to_owned())
    }

    pub(crate) fn known_actor(&self) -> Option<String> {
        self.environment.actor.clone().or_else(|| self.repo().ok()?.user_name())
    }

    /// What is shown but is in no state file.
    fn surroundings(&self) -> impl PartialEq + Clone + use<> {
        let git = self.repo().map(|repo| (repo.head(), repo.unfinished(), claims::tip(&repo)));
        (git, self.present(), self.snapshot().missing_outputs.clone())
    }
}

pub(crate) fn scopes(folder: &Folder) -> Vec<String> {
    let config = folder.read(layout::CONFIG, MAX_PARSED_BYTES).ok().flatten();
    let added =
        config.and_then(|bytes| Config::read(&bytes).ok()).unwrap_or_default().sprint_folders;
    layout::scopes().map(str::to_owned).chain(added).collect()
}

/// A panic elsewhere leaves nothing here half done that the next refresh would not mend.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
