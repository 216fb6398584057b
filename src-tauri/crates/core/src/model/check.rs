//! How an item's evidence stands: in a few words on its card, and in full before a close.

use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

use crate::model::problem::Problem;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ItemCheck {
    pub outcome: Outcome,
    pub text: String,
    pub finding: Option<Problem>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Type)]
#[serde(rename = "CheckOutcome", rename_all = "kebab-case")]
pub enum Outcome {
    Failed,
    Warning,
    Unchecked,
    Passed,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct Badge {
    pub tone: Tone,
    pub text: String,
    /// The same in a whole sentence.
    pub detail: Option<String>,
    /// The badge shows the time that is left until then.
    #[specta(type = Option<String>)]
    pub until: Option<Timestamp>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename = "BadgeTone", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Tone {
    Ok,
    Bad,
    Warn,
    Info,
    Plain,
}

/// One of the boxes that an item's progress counts.
#[derive(Debug, Clone, Default, Serialize, Type)]
#[non_exhaustive]
pub struct TaskBox {
    pub path: String,
    pub line: u32,
    pub text: String,
    pub is_ticked: bool,
    /// Such as `T012` or `2.1`.
    pub id: Option<String>,
    /// It holds nothing back while it is open.
    pub is_optional: bool,
    pub is_under_way: bool,
    /// The IDs of the boxes that have to be ticked first.
    pub waits_for: Vec<String>,
}

/// Something that only a person can settle: a test to try, or a document to approve.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct PersonCheck {
    pub title: String,
    pub expected: Option<String>,
    /// Why it takes a person.
    pub why: Option<String>,
    /// The document to approve. Without one, it is a test.
    pub document: Option<String>,
    pub has_passed: bool,
    /// What was found wrong when it was last tried.
    pub issue: Option<String>,
}

impl ItemCheck {
    pub(crate) fn new(outcome: Outcome, text: impl Into<String>) -> Self {
        Self { outcome, text: text.into(), finding: None }
    }
}

impl From<Problem> for ItemCheck {
    fn from(problem: Problem) -> Self {
        let outcome = if problem.is_error() { Outcome::Failed } else { Outcome::Warning };
        Self { outcome, text: problem.message.clone(), finding: Some(problem) }
    }
}

impl Badge {
    pub(crate) fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into(), detail: None, until: None }
    }

    pub(crate) fn explained(self, detail: Option<String>) -> Self {
        Self { detail, ..self }
    }
}
