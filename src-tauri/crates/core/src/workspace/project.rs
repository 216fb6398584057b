//! An open project: its folder, its index, and the latest snapshot of what the files say.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::config::{ClaimsPlace, Coordination};
use baton_formats::markdown::Document;
use baton_store::change::Writer;
use baton_store::git::{Repo, claims};
use baton_store::index::Index;
use baton_store::{Folder, Obstacle, canonical};

use crate::base::cache::{Cache, locked};
use crate::base::environment::Environment;
use crate::base::error::{Error, Result};
use crate::base::visitor;
use crate::model::location::Location;
use crate::workspace::file::{File, Known};
use crate::workspace::layout::Layout;
use crate::workspace::lineage::Lineage;
use crate::workspace::places;
use crate::workspace::reader::Reader;
use crate::workspace::snapshot::{Reach, Snapshot};
use crate::workspace::visit::Visit;

pub struct Project {
    pub(crate) folder: Folder,
    pub(crate) environment: Environment,
    pub(crate) readers: Vec<&'static dyn Reader>,
    /// Set if it was opened from another working tree of its repository.
    pub(crate) visit: Option<Visit>,
    /// What features keep for as long as the project is open.
    pub(crate) kept: Cache,
    /// Those that were made through this project, each with its `named_actor`.
    pub(crate) own_commits: Mutex<Vec<(Option<String>, String)>>,
    /// When the first scan began and ended, until a write has relied on it.
    first_scan: Mutex<Option<(SystemTime, Instant)>>,
    state: Mutex<State>,
    /// These are apart from `state`, so that no reader waits for a scan.
    layout: Mutex<Arc<Layout>>,
    snapshot: Mutex<Arc<Snapshot>>,
}

/// What an open project has had to work out, as opposed to what it knew already.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// Those that were new, changed or gone.
    pub files_read: usize,
    /// Each time that the rules or a card were worked out for the files that are judged together.
    pub units_judged: usize,
}

struct State {
    index: Index<Known>,
    lineage: Arc<Lineage>,
    /// What has changed since the watcher last spoke, whoever noticed it first.
    unannounced: BTreeSet<String>,
}

impl Project {
    pub(crate) fn read_with(
        readers: Vec<&'static dyn Reader>,
        folder: Folder,
        environment: Environment,
    ) -> Self {
        let began = SystemTime::now();
        let layout = Arc::new(Layout::of(&readers, &folder));
        let (index, read) = fresh_index(&layout, &folder, &environment);
        let lineage = Arc::new(Lineage::default());
        lineage.files_read.store(read.len(), Ordering::Relaxed);
        Self {
            first_scan: Mutex::new(environment.is_one_command.then(|| (began, Instant::now()))),
            snapshot: Mutex::new(Arc::new(
                Snapshot::of(
                    &folder,
                    layout.clone(),
                    environment.folders.cache.as_deref(),
                    File::all(index.files()),
                )
                .founding(&lineage),
            )),
            state: Mutex::new(State { index, lineage, unannounced: BTreeSet::new() }),
            layout: Mutex::new(layout),
            kept: Cache::default(),
            visit: None,
            own_commits: Mutex::default(),
            folder,
            environment,
            readers,
        }
    }

    pub fn root(&self) -> &Path {
        self.folder.root()
    }

    /// Since it was opened.
    pub fn effort(&self) -> Effort {
        let lineage = &locked(&self.state).lineage;
        let [files_read, units_judged] =
            [&lineage.files_read, &lineage.units_judged].map(|count| count.load(Ordering::Relaxed));
        Effort { files_read, units_judged }
    }

    /// Where it is, if it was reached from another working tree.
    pub fn location(&self) -> Option<&Location> {
        self.visit.as_ref().map(|visit| &visit.location)
    }

    /// The folder that the person has open, whose word counts where a branch's must not.
    pub(crate) fn home(&self) -> &Folder {
        self.visit.as_ref().map_or(&self.folder, |visit| &visit.home)
    }

    /// Fails, saying what Baton looks for, in a folder that holds none of it.
    pub fn require_state(&self) -> Result<()> {
        if self.snapshot().has_state() {
            return Ok(());
        }
        let looked_for = self.readers.iter().flat_map(|reader| reader.about().looked_for);
        let places: Vec<_> = looked_for.map(|(path, _)| *path).collect();
        Err(Error::failed(
            "no-state",
            format!(
                "{} does not contain any project files that Baton recognises. Baton looks for {}.",
                self.root().display(),
                places.join(", ")
            ),
            "Choose the project's folder, or start a new project. On the command line, name the \
             folder with `-C`, or run `baton init DIR --goal TEXT`.",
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
        match own.filter(|own| !places::is_never_shared(own) && self.folder.real_path(own).is_ok())
        {
            Some(_) => Ok(()),
            None => Err(Error::failed(
                "not-found",
                format!(
                    "{} is not a file in this project that Baton is allowed to read.",
                    file.display()
                ),
                "Give the file's path from the project's top folder.",
            )),
        }
    }

    /// Catches up with the disk.
    pub fn refresh(&self) {
        self.update(Reach::Anything, |index| {
            let layout = Arc::new(Layout::of(&self.readers, &self.folder));
            if layout == self.layout() {
                return index.refresh_all(&layout.scopes());
            }
            // Some settings now name other folders, so any file may be read differently.
            *index = fresh_index(&layout, &self.folder, &self.environment).0;
            *locked(&self.layout) = layout;
            index.files().iter().map(|file| file.path.clone()).collect()
        });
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

    pub(crate) fn refresh_paths(&self, paths: &[impl AsRef<str> + Sync]) {
        self.update(Reach::Anything, |index| index.refresh(paths));
    }

    /// The paths that have changed since this was last called, whoever noticed them first.
    pub(super) fn take_unannounced(&self) -> Vec<String> {
        std::mem::take(&mut locked(&self.state).unannounced).into_iter().collect()
    }

    pub(super) fn update(
        &self,
        reach: Reach,
        refresh: impl FnOnce(&mut Index<Known>) -> Vec<String>,
    ) {
        let mut state = locked(&self.state);
        let changed = refresh(&mut state.index);
        state.lineage.files_read.fetch_add(changed.len(), Ordering::Relaxed);
        state.unannounced.extend(changed);
        let fresh = Arc::new(self.snapshot().next(
            &state.lineage,
            self.layout(),
            state.index.files(),
            reach,
        ));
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

    pub(crate) fn layout(&self) -> Arc<Layout> {
        Arc::clone(&locked(&self.layout))
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&locked(&self.snapshot))
    }

    /// Looked for each time until it is found, since a repository can appear while the project is open.
    pub(crate) fn repo(&self) -> Result<Repo, Obstacle> {
        let (snapshot, discover) = (self.snapshot(), || Repo::discover(&self.folder));
        let known = Option::clone(&snapshot.of_git(|| discover().ok()));
        let mut repo = known.filter(Repo::is_still_there).map_or_else(discover, Ok)?;
        // A config that cannot be read must not turn a team's clone into one that claims by itself.
        let is_unreadable =
            snapshot.file(places::CONFIG).is_some_and(|file| file.fault().is_some());
        repo.shares_claims = snapshot.config.coordination == Coordination::Remote
            || (is_unreadable && claims::were_shared(&repo));
        if repo.shares_claims {
            self.apply_claims_settings(&mut repo);
        }
        repo.line = self.environment.line.clone();
        // No such address can exist, so no git host gives the commit to somebody else's account.
        repo.acting_for = visitor::name().map(|name| (name, "visitor@baton.invalid".to_owned()));
        Ok(repo)
    }

    pub(crate) fn apply_claims_settings(&self, repo: &mut Repo) {
        let bytes = self.read_if_present(places::CONFIG).ok().flatten().unwrap_or_default();
        let (place, since) = baton_formats::config::claims(&bytes);
        (repo.claims.is_on_branch, repo.claims.since) = (place == ClaimsPlace::Branch, since);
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
        struct GitUser(Option<String>);
        let ask = || GitUser(self.repo().ok().and_then(|repo| repo.user_name()));
        self.named_actor().or_else(|| self.snapshot().of_git(ask).0.clone())
    }

    /// Who acts, unless that is git's user.
    pub(crate) fn named_actor(&self) -> Option<String> {
        visitor::name().or_else(|| self.environment.actor.clone())
    }
}

fn fresh_index(
    layout: &Arc<Layout>,
    folder: &Folder,
    environment: &Environment,
) -> (Index<Known>, Vec<String>) {
    let caches = environment.folders.cache.as_deref();
    Index::fresh_with(layout.clone(), folder.clone(), caches, &layout.scopes(), &environment.line)
}
