//! Closing an item, once its own evidence allows that or a person has said why it need not.

use baton_formats::config::Level;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::drafting::{
    draft, lock_out_its_tool, require_open, require_readable, require_unchanged,
};
use super::moves::ItemMoved;
use crate::base::error::{Error, Result};
use crate::base::input::optional;
use crate::contract::moves::{Step, Waiver};
use crate::ledger::approvals;
use crate::ledger::closing::Closing;
use crate::ledger::items::Items;
use crate::ledger::keys::Signer;
use crate::ledger::transaction::Recorded;
use crate::ledger::{closing, demands, test_results};
use crate::model::check::{ItemCheck, Outcome, TaskBox};
use crate::model::item::Item;
use crate::model::problem::Problem;
use crate::model::requirement::SpecDelta;
use crate::registry;
use crate::views::cards::ItemCard;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Saved};

const REFUSED: &str = "cannot-close";

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct ItemCloseRequest {
    /// Closes in spite of errors, which are recorded as waived for this reason.
    pub force_because: Option<String>,
    pub note: Option<String>,
    /// The `version` of the preview that the person saw. If the item has changed since, nothing closes.
    pub seen: Option<String>,
    /// The current fencing number, if it is leased.
    pub fence: Option<u32>,
    /// If its own tool has closed it already, this records that it has now been reviewed.
    pub accepts_finished: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ItemClosePreview {
    pub card: ItemCard,
    /// The worst first.
    pub checks: Vec<ItemCheck>,
    pub boxes: Vec<TaskBox>,
    pub deltas: Vec<SpecDelta>,
    /// One of the checks is such that no reason overrides it.
    pub is_refused: bool,
    pub needs_reason: bool,
    /// The policy asks for a sign-off, and this version has none.
    pub needs_sign_off: bool,
    pub saved: Saved,
    pub version: String,
}

/// Why a close was not made, with the findings that stand in its way.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Stopped {
    pub error: Box<Error>,
    pub findings: Vec<Problem>,
}

pub fn close(
    project: &Project,
    target: &str,
    request: &ItemCloseRequest,
    mode: Mode,
) -> Result<ItemMoved, Stopped> {
    let _locks = lock_out_its_tool(project, target, mode)?;
    let found = std::cell::LazyCell::new(|| closable(project, target, request.accepts_finished));
    let find = || {
        let item = found.as_ref().map_err(Error::clone)?;
        let lacks_sign_off = lacks_sign_off(project, item)?;
        Ok(Closing {
            name: item.name.clone(),
            path: item.path.clone(),
            lacks_sign_off,
            command: "item",
        })
    };
    let mut findings = Vec::new();
    let terms =
        closing::Request { fence: request.fence, is_forced: request.force_because.is_some() };
    let saved = closing::save(project, terms, mode, find, || {
        let item = found.clone()?;
        require_unchanged(project, &item, request.seen.as_deref())?;
        let checks = checks(project, &item);
        findings.extend(checks.iter().filter_map(|check| check.finding.clone()));
        if let Some(Problem { message, remedy, .. }) = registry::of(&item).refusal(project, &item) {
            return Err(Error::refused(
                REFUSED,
                format!("{} cannot be closed. {message}.", item.id),
                remedy,
            ));
        }
        let errors = findings.iter().filter(|finding| finding.is_error());
        let errors: Vec<_> =
            errors.map(|finding| (finding.rule.clone(), finding.message.as_str())).collect();
        let waiver = Waiver::needed(&item.id, &errors, request.force_because.as_deref())?;
        let mut draft = draft(
            project,
            &item,
            &Step::Close { note: optional(&request.note), waiver: waiver.as_ref() },
        )?;
        // The window shows these before the close. A command line learns of them here.
        let is_doubt = |check: &ItemCheck| {
            check.outcome == Outcome::Warning && check.finding.is_none() && request.seen.is_none()
        };
        draft.remarks.extend(checks.into_iter().filter(is_doubt).map(|check| check.text));
        Ok((draft, item))
    });
    match saved {
        Ok((saved, item)) => {
            findings.iter_mut().for_each(|finding| finding.level = Level::Warning);
            Ok(ItemMoved::of(project, item, findings, saved))
        }
        Err(error) if ["checks-failed", REFUSED].contains(&error.code) => {
            Err(Stopped { error: Box::new(error), findings })
        }
        Err(error) => Err(error.into()),
    }
}

/// All that a person needs in order to decide on a close.
pub fn preview_close(project: &Project, target: &str) -> Result<ItemClosePreview> {
    project.refresh();
    let item = closable(project, target, true)?;
    let convention = registry::of(&item);
    let is_refused = convention.refusal(project, &item).is_some();
    let draft =
        (!is_refused).then(|| draft(project, &item, &Step::Close { note: None, waiver: None }));
    let draft = draft.transpose()?.unwrap_or_default();
    let large = closing::too_large_in(project, &draft).into_iter();
    let large = large.map(|message| {
        ItemCheck::from(Problem::error(
            "file-too-large",
            &item,
            message,
            closing::LARGE_FILE_REMEDY,
        ))
    });
    let checks: Vec<_> = large.chain(checks(project, &item)).collect();
    Ok(ItemClosePreview {
        card: ItemCard::of(project, &Items::of(project), &item),
        deltas: convention.deltas(project, &item),
        is_refused,
        needs_reason: !is_refused && checks.iter().any(|check| check.outcome == Outcome::Failed),
        needs_sign_off: lacks_sign_off(project, &item)?,
        checks,
        boxes: convention.boxes(project, &item),
        saved: project.preview(draft)?,
        version: convention.version(project, &item),
    })
}

/// An approver's consent that the item may close as it stands. `seen` is as for a close.
pub fn sign_off(
    project: &Project,
    target: &str,
    note: &Option<String>,
    seen: Option<&str>,
    signer: &Signer,
    mode: Mode,
) -> Result<Recorded> {
    let item = closable(project, target, true)?;
    require_unchanged(project, &item, seen)?;
    registry::of(&item).sign_off(project, &item, optional(note).map(str::to_owned), signer, mode)
}

/// The worst first, each at the level that the project has chosen.
pub(super) fn checks(project: &Project, item: &Item) -> Vec<ItemCheck> {
    let config = &project.snapshot().config;
    let configured = |check: ItemCheck| match check.finding {
        Some(finding) => finding.configured(config).map(ItemCheck::from),
        None => Some(check),
    };
    let mut checks: Vec<_> =
        registry::of(item).close_checks(project, item).into_iter().filter_map(configured).collect();
    if registry::of(item).about().is_foreign {
        let items = Items::of(project);
        let pending = approvals::pending_on(project, |name| {
            name == item.name || items.at(name).is_some_and(|owner| owner.key == item.key)
        });
        checks.extend(pending.into_iter().map(|text| ItemCheck::new(Outcome::Warning, text)));
    }
    checks.splice(..0, registry::of(item).refusal(project, item).map(ItemCheck::from));
    checks.extend(test_results::close_checks(project, &item.key));
    checks.sort_by_key(|check| check.outcome);
    checks
}

fn closable(project: &Project, target: &str, accepts_finished: bool) -> Result<Item> {
    let item = super::find(project, target)?;
    // Where no status can say "closed", only a person's acceptance closes anything.
    match item.is_unreviewed && (accepts_finished || !item.has_own_status) {
        true => require_readable(&item),
        false => require_open(&item),
    }?;
    Ok(item)
}

pub(super) fn lacks_sign_off(project: &Project, item: &Item) -> Result<bool> {
    let ledger = project.ledger()?;
    Ok(demands::in_force(project, &ledger)?.needs_sign_off
        && registry::of(item).signed_off_by(project, &ledger, item).is_none())
}

impl From<Error> for Stopped {
    fn from(error: Error) -> Self {
        Self { error: Box::new(error), findings: Vec::new() }
    }
}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Self {
        *stopped.error
    }
}
