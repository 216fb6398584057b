//! How git may ask a person something, and show them its progress.

use std::path::PathBuf;
use std::sync::Arc;

/// Who is there while git talks to the remote. By default nobody is, and git may ask nothing.
#[derive(Debug, Clone, Default)]
pub struct Line {
    /// Git and ssh ask in the terminal themselves.
    pub has_terminal: bool,
    pub attendant: Option<Arc<dyn Attendant>>,
    /// The person did not ask for this, so it must not interrupt them.
    pub is_unattended: bool,
}

pub trait Attendant: Send + Sync + std::fmt::Debug {
    /// A program that calls [`super::askpass::relay`]. Without one, `answer` is never called.
    fn askpass(&self) -> Option<PathBuf> {
        None
    }

    /// `None` cancels. Unless it `may_ask`, only an earlier answer will do.
    fn answer(&self, _prompt: &str, _may_ask: bool) -> Option<String> {
        None
    }

    /// The answers were not accepted.
    fn forget_answers(&self) {}

    /// Git's latest line, such as "Receiving objects: 40% (2/5)", or one about Baton's own work.
    fn progress(&self, _line: &str) {}

    /// Whether the person has cancelled since this was last asked.
    fn take_cancel(&self) -> bool {
        false
    }
}
