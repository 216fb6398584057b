//! What a commit did, in the timeline's words.

use serde::{Deserialize, Serialize};
use specta::Type;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum EventKind {
    Plan,
    Open,
    Start,
    Artifact,
    Review,
    Close,
    Supersede,
    Blocker,
    Approval,
    Action,
    Sprint,
    Message,
    Memory,
    Workspace,
    Undo,
    Other,
}

/// A subject such as `[SP-003] send back: title`, taken apart.
pub(crate) struct Subject<'a> {
    pub tag: &'a str,
    /// The first word after the tag.
    pub verb: &'a str,
    /// All after the tag.
    pub rest: &'a str,
    /// All after the colon.
    pub text: &'a str,
}

/// Its kind, what happened, such as "Closed", and to what.
pub(crate) type Told<'a> = (EventKind, &'static str, &'a str);

impl<'a> Subject<'a> {
    pub fn of(subject: &'a str) -> Option<Self> {
        let (tag, rest) = without_prefix(subject).strip_prefix('[')?.split_once("] ")?;
        let (action, text) = rest.split_once(": ").unwrap_or((rest, rest));
        Some(Self { tag, verb: action.split(' ').next().unwrap_or_default(), rest, text })
    }
}

/// Without what a project has Baton's subjects begin with, such as `chore(baton):` or `PROJ-1`.
pub(crate) fn without_prefix(subject: &str) -> &str {
    let start = subject.find(" [").filter(|at| *at <= LONGEST_PREFIX && !subject.starts_with('['));
    let rest = start
        .map(|at| &subject[at + 1..])
        .filter(|rest| rest.split_once("] ").is_some_and(|(tag, _)| !tag.contains(' ')));
    let is_prefix =
        start.is_some_and(|at| subject[..at].ends_with(':') || !subject[..at].contains(' '));
    rest.filter(|_| is_prefix).unwrap_or(subject)
}

pub(crate) const LONGEST_PREFIX: usize = 40;
