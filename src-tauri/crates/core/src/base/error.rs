use baton_formats::Diagnostic;
use serde::Serialize;
use specta::Type;

use crate::base::finding::Finding;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong and what to do next, in words fit for the screen.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "Failure")]
pub struct Error {
    pub kind: ErrorKind,
    /// Stable, for programs.
    pub code: &'static str,
    pub message: String,
    pub hint: String,
    /// What git or one of its hooks printed.
    pub output: Option<String>,
    /// The findings that stand in the way.
    #[serde(skip)]
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename = "FailureKind", rename_all = "kebab-case")]
pub enum ErrorKind {
    /// A rule says no.
    Refused,
    /// Unusable input, or a failure of the disk or of git.
    Failed,
    /// Someone else holds it, did it or changed it.
    Conflict,
}

impl Error {
    pub fn failed(code: &'static str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::Failed,
            code,
            message: message.into(),
            hint: hint.into(),
            output: None,
            findings: Vec::new(),
        }
    }

    pub fn refused(
        code: &'static str,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self { kind: ErrorKind::Refused, ..Self::failed(code, message, hint) }
    }

    pub fn conflict(
        code: &'static str,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self { kind: ErrorKind::Conflict, ..Self::failed(code, message, hint) }
    }

    /// Whether it only says that the team's remote is out of reach, for whatever reason.
    pub(crate) fn is_offline(&self) -> bool {
        matches!(
            self.code,
            "offline"
                | "unconfirmed"
                | "no-remote"
                | "remote-not-found"
                | "sign-in"
                | "unknown-host"
                | "bad-certificate"
                | "remote-failed"
        )
    }

    pub(crate) fn unreadable(path: &str, fault: &Diagnostic) -> Self {
        Self::failed(
            "unreadable",
            format!(
                "{path} cannot be used because of a problem at line {}: {}.",
                fault.line, fault.cause
            ),
            &fault.remedy,
        )
    }

    pub(crate) fn no_such_file(path: &str) -> Self {
        Self::failed(
            "not-found",
            format!("There is no file {path}."),
            "It may have been moved or deleted. Check the path.",
        )
    }
}

impl From<baton_store::Error> for Error {
    fn from(error: baton_store::Error) -> Self {
        Self {
            kind: if error.is_conflict() { ErrorKind::Conflict } else { ErrorKind::Failed },
            output: error.output().map(str::to_owned),
            ..Self::failed(error.code(), error.to_string(), error.hint())
        }
    }
}

impl From<baton_store::Obstacle> for Error {
    fn from(obstacle: baton_store::Obstacle) -> Self {
        baton_store::Error::from(obstacle).into()
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.message, self.hint)
    }
}

impl std::error::Error for Error {}
