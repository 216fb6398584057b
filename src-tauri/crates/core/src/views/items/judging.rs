//! What only a person can settle: trying an item's tests, and approving its documents.

use serde::Deserialize;
use specta::Type;

use super::drafting::{describe, draft, require_open, require_unchanged};
use super::moves::{ItemMoved, Mover, make};
use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::contract::moves::Step;
use crate::ledger::item_log::MoveKind;
use crate::registry;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "PersonsVerdict")]
pub struct Judgement {
    /// Its place among the item's `person_checks`, from 1.
    pub number: u32,
    /// What is wrong, which sends the item back. Without it, the check has passed.
    pub issue: Option<String>,
    /// The item's `version` as the person saw it.
    pub seen: Option<String>,
}

pub fn judge(
    project: &Project,
    target: &str,
    judgement: &Judgement,
    mode: Mode,
) -> Result<ItemMoved> {
    make(project, target, Mover::Reviewer, mode, |item| {
        require_open(item)?;
        require_unchanged(project, item, judgement.seen.as_deref())?;
        let (checks, place) = (
            registry::of(item).person_checks(project, item),
            (judgement.number as usize).wrapping_sub(1),
        );
        let check = checks.get(place).ok_or_else(|| {
            let message =
                format!("{} has no manual check with the number {}.", item.id, judgement.number);
            Error::failed("not-found", message, "`baton item show KEY` lists its manual checks.")
        })?;
        let issue = judgement.issue.as_deref().map(str::trim);
        issue.map(|issue| required("issue", issue)).transpose()?;
        if check.has_passed && issue.is_none() {
            let message = format!("“{}” has already passed.", check.title);
            return Err(Error::conflict("already-so", message, "Nothing was changed."));
        }
        let mut draft = draft(project, item, &Step::Judge { place, issue })?;
        let is_last = checks.iter().enumerate().all(|(at, other)| at == place || other.has_passed);
        // The agent hears only the last note, so that lists every issue.
        let found = checks.iter().enumerate().filter_map(|(at, one)| {
            let issue = if at == place { issue } else { one.issue.as_deref() };
            Some(format!("{}: {}", one.title, issue?))
        });
        let (verb, what, note) = match issue {
            Some(_) => ("send back", Some(MoveKind::SendBack), Vec::from_iter(found).join("\n")),
            None => (
                if check.document.is_some() { "approve" } else { "pass" },
                (is_last && item.sent_back.is_some()).then_some(MoveKind::HandIn),
                check.title.clone(),
            ),
        };
        describe(project, item, &mut draft.change, verb, what, (Some(&note), None))?;
        Ok(draft)
    })
}
