//! The project's past. It is loaded only by what needs it, and again only when HEAD has moved.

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

impl Project {
    pub(crate) fn history(&self) -> Result<Arc<History>> {
        let repo = self.repo()?;
        let kept = self.kept.get::<Mutex<Option<(Vec<String>, Arc<History>)>>>();
        let (mut kept, scopes) = (locked(&kept), self.followed_paths());
        let known =
            kept.as_ref().filter(|(followed, _)| *followed == scopes).map(|(_, known)| known);
        if let Some(history) =
            known.filter(|history| history.head == repo.head().commit && !history.is_shallow)
        {
            return Ok(Arc::clone(history));
        }
        let mut history = History::load(
            &repo,
            &scopes.iter().map(String::as_str).collect::<Vec<_>>(),
            self.environment.folders.cache.as_deref(),
            known.map(Arc::as_ref),
        )
        .map_err(|error| if repo.is_partial() { lacks_trees() } else { error.into() })?;
        let renamed: Changes =
            self.readers.iter().flat_map(|reader| reader.renumberings(&repo, &history)).collect();
        if !renamed.is_empty() {
            history.forget_lives(|commit, file| {
                renamed.contains(&(commit.id.clone(), file.path.clone()))
            });
        }
        Ok(Arc::clone(&kept.insert((scopes, Arc::new(history))).1))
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
