//! A finding of any convention's rule. It reads like a `Finding`, whose list of rules is closed.

use baton_formats::config::{Config, Level};
use baton_formats::{Diagnostic, words};
use serde::Serialize;
use specta::Type;

use crate::base::finding::{Finding, Fix, Rule};
use crate::base::paths;
use crate::model::item::{Item, ItemKey};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Type)]
#[non_exhaustive]
pub struct Problem {
    pub level: Level,
    pub item: Option<ItemKey>,
    pub path: String,
    pub line: u32,
    /// As in `baton check` and the config, such as `dependency-cycle`.
    pub rule: String,
    pub message: String,
    pub remedy: String,
    /// The title of the item or file that it is about.
    pub about: String,
    /// What Baton can do about it by itself.
    pub fix: Option<Fix>,
    /// The config has had its say on the level, or has none.
    #[serde(skip)]
    is_final: bool,
}

impl Problem {
    /// It is at the item's own line, until `at` says otherwise.
    pub(crate) fn error(
        rule: &str,
        item: &Item,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Self {
            level: Level::Error,
            item: Some(item.key.clone()),
            path: item.file.clone(),
            line: item.line,
            rule: rule.to_owned(),
            message: message.into(),
            remedy: remedy.into(),
            about: item.title.clone(),
            fix: None,
            is_final: false,
        }
    }

    pub(crate) fn warning(
        rule: &str,
        item: &Item,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Self { level: Level::Warning, ..Self::error(rule, item, message, remedy) }
    }

    /// A warning about a file, whichever item that belongs to.
    pub(crate) fn of_file(
        rule: &str,
        path: &str,
        line: u32,
        message: String,
        remedy: &str,
    ) -> Self {
        Self {
            level: Level::Warning,
            rule: rule.to_owned(),
            is_final: false,
            ..Rule::Unreadable.at(path, line, message, remedy).into()
        }
    }

    pub(crate) fn unreadable(path: &str, fault: &Diagnostic) -> Self {
        let message = format!("{} cannot be read: {}", paths::file_name(path), fault.cause);
        Rule::Unreadable.at(path, fault.line, message, &fault.remedy).into()
    }

    pub(crate) fn unreadable_item(item: &Item, fault: &Diagnostic) -> Self {
        let message = format!("{} cannot be read: {}", item.id, fault.cause);
        Self::error(&Rule::Unreadable.name(), item, message, &fault.remedy)
            .at(&item.file, fault.line)
    }

    /// For a finding whose level has been set from the config already.
    pub(crate) fn settled(finding: Finding, item: Option<ItemKey>) -> Self {
        Self { item, is_final: true, ..finding.into() }
    }

    pub(crate) fn as_error(&self) -> Self {
        Self { level: Level::Error, ..self.clone() }
    }

    pub(crate) fn at(self, path: &str, line: u32) -> Self {
        Self { path: path.to_owned(), line, ..self }
    }

    /// Such a one is an error, whatever the config says.
    pub(crate) fn with_fix(self, fix: Fix) -> Self {
        Self { fix: Some(fix), level: Level::Error, is_final: true, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }

    /// At the level that the project has chosen; `None` if it turned the rule off.
    pub(crate) fn configured(self, config: &Config) -> Option<Self> {
        let chosen = (!self.is_final).then(|| config.levels.get(&words::key(&self.rule))).flatten();
        Some(Self { level: chosen.copied().unwrap_or(Some(self.level))?, is_final: true, ..self })
    }
}

impl From<Finding> for Problem {
    fn from(finding: Finding) -> Self {
        let Finding { level, path, line, rule, message, remedy, about, fix, .. } = finding;
        let (rule, is_final) = (rule.name(), rule.is_fixed());
        Self { level, item: None, path, line, rule, message, remedy, about, fix, is_final }
    }
}
