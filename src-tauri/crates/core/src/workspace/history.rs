//! The project's past. It is loaded only by what needs it, and extended when HEAD has moved on.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use baton_formats::MAX_PARSED_BYTES;
use baton_store::git::history::{Commit, History, Revision};
use baton_store::git::mishaps;
use jiff::Timestamp;
use jiff::civil::Date;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::cache::locked;
use crate::base::environment::day_of;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::workspace::places;
use crate::workspace::project::Project;

/// Some of a history's changes, each by its commit and its path.
pub(crate) type Changes = HashSet<(String, String)>;

/// HEAD, and the paths that are followed.
type Key = (Option<String>, Vec<String>);

struct Kept {
    scopes: Vec<String>,
    history: Arc<History>,
}

impl Project {
    pub(crate) fn history(&self) -> Result<Arc<History>> {
        let repo = self.repo()?;
        let kept = self.kept.get::<Mutex<Option<Kept>>>();
        let (mut kept, scopes) = (locked(&kept), self.followed_paths());
        let paths = Vec::from_iter(scopes.iter().map(String::as_str));
        let caches = self.environment.folders.cache.as_deref();
        let explained = |error: baton_store::Error| {
            if repo.is_partial() { lacks_trees() } else { error.into() }
        };
        let renamed_in = |history: &History| -> Changes {
            self.readers.iter().flat_map(|reader| reader.renumberings(&repo, history)).collect()
        };
        let mut known = kept.take().filter(|known| known.scopes == scopes);
        if let Some(Kept { history, .. }) = &mut known {
            let is_current = (history.head == repo.head().commit && !history.is_shallow)
                // A renumbering changes what earlier commits mean.
                || (!history.has_forgotten()
                    && Arc::make_mut(history).extend(&repo, &paths, caches).map_err(explained)?
                    && renamed_in(history).is_empty());
            if is_current {
                let history = Arc::clone(history);
                *kept = known;
                return Ok(history);
            }
        }
        let earlier = known.as_ref().map(|known| &*known.history);
        let mut history = History::load(&repo, &paths, caches, earlier).map_err(explained)?;
        let renamed = renamed_in(&history);
        if !renamed.is_empty() {
            history.forget_lives(|commit, file| {
                renamed.contains(&(commit.id.clone(), file.path.clone()))
            });
        }
        Ok(Arc::clone(&kept.insert(Kept { scopes, history: Arc::new(history) }).history))
    }

    /// What `derive` gives, which has to depend on nothing but the history. It is cached for each HEAD,
    /// so that a rule about a few files does not have to wait for all commits to be loaded.
    pub(crate) fn derived_from_history<T>(
        &self,
        name: &str,
        derive: impl FnOnce(&History) -> T,
    ) -> Result<Arc<T>>
    where
        T: Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        let (repo, snapshot) = (self.repo()?, self.snapshot());
        let Some(head) = repo.head().commit.filter(|_| !repo.is_shallow() && !repo.is_partial())
        else {
            return Ok(Arc::new(derive(&*self.history()?)));
        };
        let (kept, memo) = (self.kept.get::<Mutex<Option<(Key, Arc<T>)>>>(), snapshot.memo(name));
        let (mut kept, key) = (locked(&kept), (Some(head), self.followed_paths()));
        let holds = |(then, _): &(Key, Arc<T>)| *then == key;
        if let Some(known) = kept.take().filter(holds).or_else(|| memo.get().filter(holds)) {
            return Ok(Arc::clone(&kept.insert(known).1));
        }
        let history = self.history()?;
        let fresh = ((history.head.clone(), key.1), Arc::new(derive(&history)));
        memo.put(&fresh);
        *kept = (mishaps() == memo.mishaps).then(|| fresh.clone());
        Ok(fresh.1)
    }

    /// What is indexed, and the two folders of which only parts are.
    fn followed_paths(&self) -> Vec<String> {
        let whole = [places::OWN, paths::parent(places::RAW)].map(str::to_owned);
        self.layout().scopes().into_iter().chain(whole).collect()
    }

    /// The content that each revision left, by its blob, where git has it.
    pub(crate) fn contents<'a>(
        &self,
        revisions: impl IntoIterator<Item = &'a Revision<'a>>,
    ) -> HashMap<String, Vec<u8>> {
        self.blobs(revisions.into_iter().filter_map(|revision| revision.file.after.as_deref()))
    }

    pub(crate) fn blobs<'a>(&self, ids: impl Iterator<Item = &'a str>) -> HashMap<String, Vec<u8>> {
        let ids = Vec::from_iter(ids);
        let repo = (!ids.is_empty()).then(|| self.repo().ok()).flatten();
        repo.and_then(|repo| repo.blobs(&ids, MAX_PARSED_BYTES).ok()).unwrap_or_default()
    }
}

pub(crate) fn day_of_commit(commit: &Commit) -> Date {
    day_of(time_of(commit))
}

pub(crate) fn time_of(commit: &Commit) -> Timestamp {
    Timestamp::from_second(commit.at).unwrap_or(Timestamp::UNIX_EPOCH)
}

fn lacks_trees() -> Error {
    let hint = "Ask an agent to download the missing history. The command is `git fetch --refetch \
        --filter=blob:none`.";
    Error::failed(
        "history-missing",
        "This partial copy of the project lacks the lists of files in its earlier commits.",
        hint,
    )
}
