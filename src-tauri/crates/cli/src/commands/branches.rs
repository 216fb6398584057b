//! Running a command where its item is, and merging that branch.

use std::sync::Arc;

use baton_core::{Error, Mode, Project, Result, Saved, branches};
use clap::Args;

#[derive(Args)]
#[group(skip)]
pub struct Merge {
    /// If the work is on another branch, also merge that branch into this one; nothing changes if
    /// there is a conflict
    #[arg(long)]
    merge: bool,
}

/// The project on the branch or in the worktree that has this item, file, message or proposal.
pub fn at(project: &Arc<Project>, name: &str) -> Result<Arc<Project>> {
    Ok(branches::holding(project, name)?.unwrap_or_else(|| Arc::clone(project)))
}

/// The same for what an agent has to hear, wherever it was said.
pub fn at_newest(project: &Arc<Project>, name: &str) -> Result<Arc<Project>> {
    Ok(branches::with_newest(project, name)?.unwrap_or_else(|| Arc::clone(project)))
}

impl Merge {
    /// Closes an item where it is.
    pub fn close<T, E: From<Error>>(
        &self,
        project: &Arc<Project>,
        target: &str,
        mode: Mode,
        close: impl FnOnce(&Project) -> Result<T, E>,
        saved: impl FnOnce(&mut T) -> &mut Saved,
    ) -> Result<T, E> {
        let source = branches::with_code(project, target).unwrap_or_default();
        if self.merge && source.is_some() {
            return branches::close_and_merge(project, target, None, mode, close, saved);
        }
        let mut outcome = close(&*at(project, target)?)?;
        let unmerged = source.as_ref().and_then(|there| there.location());
        saved(&mut outcome).remarks.extend(unmerged.map(|location| {
            format!(
                "The work {} has not been merged. Run `baton item merge` to merge it.",
                location.in_words()
            )
        }));
        Ok(outcome)
    }
}

/// A send-back's note, which tells the agent of any conflict with this branch.
pub fn with_conflicts(project: &Project, target: &str, note: &str) -> String {
    let preview = branches::preview_merge(project, target).ok().flatten();
    match preview.and_then(|preview| preview.note_on_conflicts).filter(|_| !note.trim().is_empty())
    {
        Some(conflicts) => format!("{}\n\n{conflicts}", note.trim_end()),
        None => note.to_owned(),
    }
}
