//! The project's past. It is loaded only by what needs it, and extended when HEAD has moved on.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use baton_formats::MAX_PARSED_BYTES;
use baton_store::git::history::{Commit, History, Revision};
use jiff::Timestamp;
use jiff::civil::Date;

use crate::base::cache::locked;
use crate::base::environment::day_of;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::workspace::places;
use crate::workspace::project::Project;

/// Some of a history's changes, each by its commit and its path.
pub(crate) type Changes = HashSet<(String, String)>;

struct Kept {
    scopes: Vec<String>,
    history: Arc<History>,
    /// It leaves out the lives of files that were renumbered.
    has_forgotten: bool,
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
        if let Some(Kept { history, has_forgotten, .. }) = &mut known {
            let is_current = (history.head == repo.head().commit && !history.is_shallow)
                // A renumbering changes what earlier commits mean.
                || (!*has_forgotten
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
        let has_forgotten = !renamed.is_empty();
        if has_forgotten {
            history.forget_lives(|commit, file| {
                renamed.contains(&(commit.id.clone(), file.path.clone()))
            });
        }
        Ok(Arc::clone(
            &kept.insert(Kept { scopes, history: Arc::new(history), has_forgotten }).history,
        ))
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
        let blobs: Vec<_> =
            revisions.into_iter().filter_map(|revision| revision.file.after.as_deref()).collect();
        self.repo()
            .ok()
            .and_then(|repo| repo.blobs(&blobs, MAX_PARSED_BYTES).ok())
            .unwrap_or_default()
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
