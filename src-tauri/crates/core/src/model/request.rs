//! What waits for a person.

use baton_formats::date::Time;
use baton_formats::words::visible;
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

use crate::model::location::Location;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Request {
    pub kind: RequestKind,
    /// A proposal's ID, an action's key, a person's code or a file's path.
    pub id: String,
    pub title: String,
    pub by: Option<String>,
    #[specta(type = Option<String>)]
    pub since: Option<Timestamp>,
    /// Its task's deadline.
    #[specta(type = Option<String>)]
    pub due: Option<Timestamp>,
    /// What else makes it urgent, or unusual.
    pub remark: Option<&'static str>,
    /// Work has stopped for it, or something is wrong.
    pub is_urgent: bool,
}

/// In the order of their urgency.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum RequestKind {
    /// The first approver has changed, so no approval counts.
    Trust,
    /// Its outcome is unknown.
    Action,
    Proposal,
    /// A step's Approval section.
    Step,
    SignOff,
    Join,
}

/// Something unread that was written to the person.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct Notice {
    /// Names it wherever its file is moved.
    pub key: String,
    pub path: String,
    pub title: String,
    pub by: Option<String>,
    pub time: Time,
    /// It is outside the project, and so the same in every project.
    pub is_elsewhere: bool,
    /// The other branch or worktree that it was written on.
    pub location: Option<Location>,
}

impl Request {
    pub(crate) fn new(kind: RequestKind, id: &str, title: &str) -> Self {
        Self {
            kind,
            id: id.to_owned(),
            title: visible(title),
            by: None,
            since: None,
            due: None,
            remark: None,
            is_urgent: false,
        }
    }
}
