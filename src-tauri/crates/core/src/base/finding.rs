//! The findings of the rules that the first release knew. `model::problem` takes any rule.

use baton_formats::config::{Config, Level};
use baton_formats::date::When;
use baton_formats::id::Id;
use baton_formats::{Located, words};
use serde::{Deserialize, Serialize};
use specta::Type;

/// A broken rule, in plain words and with its remedy.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Type)]
pub struct Finding {
    pub level: Level,
    pub path: String,
    pub line: u32,
    pub rule: Rule,
    pub message: String,
    pub remedy: String,
    pub stage_plan: Option<Id>,
    /// The title of the file that it is about.
    pub about: String,
    /// What Baton can do about it by itself.
    pub fix: Option<Fix>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Unreadable,
    PlanPointer,
    SpDuplicateId,
    OutputMissing,
    VerifyMismatch,
    VerifyMissing,
    VerifyIncomplete,
    VerifySampleUnknown,
    ApplyLogMissing,
    ReferenceUnknown,
    DateAmbiguous,
    PlanEdited,
    PlanDiffUndeclared,
    PlanGoalUnmeasurable,
    PlanHyperlink,
    PlanSubstage,
    SpEditedAfterClose,
    SpContextLength,
    LensMixed,
    TimeBoxOverrun,
    FamilyRelabel,
    RawEdited,
    HandoffStale,
    SprintStatus,
    StepInputMissing,
    StepCycle,
    MemoryBloat,
    RecordAltered,
    ClaimsLost,
    SignOffMissing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Fix {
    Renumber,
    RefreshHandoff,
    PointToNewest,
    /// Puts back a frozen plan or a record.
    Restore,
    /// Needs a summary, and so goes through `plans::bump`. `apply` restores instead.
    NewVersion,
    RebuildClaims,
}

impl Rule {
    /// As in `baton check` and the config, such as `verify-mismatch`.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    /// Neither the config nor a waiver lowers it, since an agent can write both.
    pub(crate) fn is_fixed(self) -> bool {
        matches!(self, Self::RecordAltered | Self::ClaimsLost | Self::SignOffMissing)
    }

    fn usual_level(self) -> Level {
        use Rule::*;
        match self {
            Unreadable | PlanPointer | SpDuplicateId | OutputMissing | VerifyMismatch
            | VerifyMissing | PlanEdited => Level::Error,
            _ if self.is_fixed() => Level::Error,
            _ => Level::Warning,
        }
    }

    pub(crate) fn at(
        self,
        path: &str,
        line: u32,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Finding {
        Finding {
            level: self.usual_level(),
            path: path.to_owned(),
            line,
            rule: self,
            message: message.into(),
            remedy: remedy.into(),
            stage_plan: None,
            about: String::new(),
            fix: None,
        }
    }
}

impl Finding {
    pub(crate) fn with(self, fix: Fix) -> Self {
        Self { fix: Some(fix), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }

    /// At the level that the project has chosen; `None` if it turned the rule off.
    pub(crate) fn configured(self, config: &Config) -> Option<Self> {
        match config.levels.get(&words::key(&self.rule.name())).filter(|_| !self.rule.is_fixed()) {
            // A finding that is excused stays a warning.
            Some(level) => level.map(|level| Self {
                level: if self.level == self.rule.usual_level() { level } else { self.level },
                ..self
            }),
            None => Some(self),
        }
    }
}

pub(crate) fn ambiguous_date(path: &str, date: &Option<Located<When>>) -> Option<Finding> {
    let Some(Located { value: When::Ambiguous(text), line }) = date else { return None };
    Some(Rule::DateAmbiguous.at(
        path,
        *line,
        format!("The date {text} can be read in more than one way"),
        "Write it as year-month-day, like 2026-04-03.",
    ))
}
