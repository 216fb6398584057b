//! The project's past. It is loaded only by what needs it, and again only when HEAD has moved.

use std::collections::HashMap;
use std::sync::Arc;

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::markdown::Document;
use baton_formats::plan::Plan;
use baton_store::git::history::{History, Revision};

use crate::project::locked;
use crate::{Project, Result, layout};

/// In the subject of a commit that gives a plan or a stage-plan another number.
pub(crate) const RENUMBERED: &str = "] renumber from ";
/// In the subject of a commit that takes another back.
pub(crate) const UNDONE: &str = "] undo ";

impl Project {
    pub(crate) fn history(&self) -> Result<Arc<History>> {
        let repo = self.repo()?;
        let mut known = locked(&self.history);
        if let Some(history) = known
            .as_ref()
            .filter(|history| history.head == repo.head().commit && !history.is_shallow)
        {
            return Ok(Arc::clone(history));
        }
        let mut history = History::load(
            &repo,
            &layout::history_scopes(),
            self.environment.folders.cache.as_deref(),
            known.as_deref(),
        )?;
        history.forget_lives_ended_by(|commit| commit.subject.contains(RENUMBERED));
        Ok(Arc::clone(known.insert(Arc::new(history))))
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

    /// Each plan version that has been frozen, with the content of its first commit that had a date.
    pub(crate) fn frozen_plans(&self, history: &History) -> Vec<(String, Vec<u8>)> {
        let plans =
            history.paths_in(layout::PLANS).filter(|path| layout::role(path) == layout::Role::Plan);
        // Undoing a freeze is the one honest way for a version to go.
        let is_undone = |revision: &Revision| {
            revision.file.after.is_none() && revision.commit.subject.contains(UNDONE)
        };
        let lives: Vec<_> = plans
            .map(|path| {
                (path, history.of(path).rsplit(is_undone).next().unwrap_or_default().to_vec())
            })
            .collect();
        let contents = self.contents(lives.iter().flat_map(|(_, revisions)| revisions));
        let frozen = lives.iter().filter_map(|(path, revisions)| {
            let mut versions =
                revisions.iter().filter_map(|revision| contents.get(revision.file.after.as_ref()?));
            Some((
                (*path).to_owned(),
                versions
                    .find(|bytes| Plan::of(&Document::read(bytes)).frozen_at.is_some())?
                    .clone(),
            ))
        });
        frozen.collect()
    }
}
