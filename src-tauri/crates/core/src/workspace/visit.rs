//! A project on another branch or in another worktree, as it is opened from the person's own folder.

use baton_store::Folder;
use baton_store::change::{Author, Change, note_change};
use baton_store::git::Repo;
use baton_store::git::copy::BranchCopy;

use crate::base::error::Result;
use crate::model::location::Location;

pub(crate) struct Visit {
    pub location: Location,
    /// The folder that the person has open.
    pub home: Folder,
    /// Without one, the branch is checked out in a worktree.
    pub copy: Option<BranchCopy>,
}

impl Visit {
    pub fn before_writing(&self) -> Result<()> {
        if let Some(copy) = &self.copy {
            copy.fetch()?;
            copy.catch_up()?;
        }
        Ok(())
    }

    /// Hands a committed change to the branch, and says where it went.
    pub fn after_writing(
        &self,
        author: Author,
        change: &Change,
        operation: Option<String>,
    ) -> Result<String> {
        self.copy.as_ref().map(BranchCopy::deliver).transpose()?;
        // The change is made, and at worst an undo from home does not find it.
        let _ =
            Repo::discover(&self.home).map(|home| note_change(&home, author, change, operation));
        Ok(match self.location.is_fetched {
            true => format!("The change was pushed to {}.", self.location.name),
            false => format!("The change was saved {}.", self.location.in_words()),
        })
    }
}
