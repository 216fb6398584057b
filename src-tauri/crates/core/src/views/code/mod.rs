//! Reviewing an item's code: its commits, what they change, and the comments on that.

mod changes;
mod comments;
mod file;
mod summary;

pub use changes::{
    ChangedFile, CodeChanges, CodeCommit, Extent, commits, of_commit, of_item, others, set_seen,
};
pub use comments::{NewCodeComment, Said, choose_commit, comment, reply, resolve, threads};
pub use file::{FileDiff, FileSides, diff};
pub use summary::CodeSummary;
