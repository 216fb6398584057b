//! The policy that is in force, from the config and from what is on record.

use std::collections::BTreeSet;

use baton_formats::config::Config;
use baton_formats::id::Id;
use baton_formats::policy::Policy;
use baton_formats::record::{Kind, PolicyChange, PolicyTerms, Record};

use crate::base::error::{Error, Result};
use crate::ledger::items::Items;
use crate::ledger::records::Ledger;
use crate::ledger::transaction::LedgerTransaction;
use crate::model::item::Item;
use crate::workspace::places::CONFIG;
use crate::workspace::project::Project;

/// Fails if the config cannot be read, since it might demand anything.
pub(crate) fn in_force(project: &Project, ledger: &Ledger) -> Result<Policy> {
    Ok(recorded(ledger).and(&configured(project)?))
}

/// Puts on record what somebody has added to the config by hand.
pub(crate) fn record_config(project: &Project, transaction: &mut LedgerTransaction) {
    let Ok(configured) = configured(project) else { return };
    // The config of an older branch must not bring back what an approver has lifted since.
    let ever = transaction
        .ledger
        .policies
        .iter()
        .filter_map(terms_of)
        .fold(Policy::default(), |all, terms| all.and(&terms.policy));
    if !transaction.has_added(Kind::Policy) && !ever.includes(&configured) {
        transaction.add(
            ids(transaction.ledger),
            PolicyChange::Tighten(terms(project, transaction.ledger, configured)),
        );
    }
}

/// The closed stage-plans that have no sign-off, though the policy on record asked for one.
pub(crate) fn closed_without_sign_off(project: &Project, ledger: &Ledger) -> Vec<Id> {
    let demands: Vec<_> =
        standing_terms(ledger).into_iter().filter(|terms| terms.policy.needs_sign_off).collect();
    if demands.is_empty() {
        return Vec::new();
    }
    let signed_off = ever_signed_off(ledger);
    let is_excused = |id: &Id| {
        signed_off.contains(id)
            || demands.iter().all(|terms| terms.closed.binary_search(id).is_ok())
    };
    closed(project).into_iter().filter(|id| !is_excused(id)).collect()
}

/// In any version, since the close itself may add a note.
fn ever_signed_off(ledger: &Ledger) -> BTreeSet<Id> {
    let trusted = ledger
        .sign_offs
        .iter()
        .filter(|record| ledger.trust.verify_under_pin(&record.body).is_ok());
    trusted.filter_map(|record| Some(record.body.statement()?.says.stage_plan)).collect()
}

fn configured(project: &Project) -> Result<Policy> {
    let config = project.read_if_present(CONFIG)?.map(|bytes| Config::read(&bytes)).transpose();
    Ok(config.map_err(|fault| Error::unreadable(CONFIG, &fault))?.unwrap_or_default().policy)
}

fn recorded(ledger: &Ledger) -> Policy {
    standing_terms(ledger).iter().fold(Policy::default(), |policy, terms| policy.and(&terms.policy))
}

/// Those that no approver has signed away.
fn standing_terms(ledger: &Ledger) -> Vec<PolicyTerms> {
    let lifted = ledger.policies.iter().filter_map(|record| match &record.body {
        PolicyChange::Set(signed) => {
            ledger.trust.verify_under_pin(signed).ok().and(signed.statement())
        }
        PolicyChange::Tighten(_) => None,
    });
    let lifted: Vec<_> = lifted.flat_map(|statement| statement.seen).collect();
    let mut standing: Vec<_> =
        ledger.policies.iter().filter(|record| !lifted.contains(&record.id)).collect();
    standing.sort_by_key(|record| (record.follows.len(), record.at));
    standing.into_iter().filter_map(terms_of).collect()
}

pub(crate) fn terms_of(record: &Record<PolicyChange>) -> Option<PolicyTerms> {
    match &record.body {
        PolicyChange::Set(signed) => signed.statement().map(|statement| statement.says),
        PolicyChange::Tighten(terms) => Some(terms.clone()),
    }
}

pub(crate) fn terms(project: &Project, ledger: &Ledger, policy: Policy) -> PolicyTerms {
    let unsigned = closed_without_sign_off(project, ledger);
    let is_excused = |id: &Id| policy.needs_sign_off && !unsigned.contains(id);
    PolicyTerms { closed: closed(project).into_iter().filter(is_excused).collect(), policy }
}

pub(crate) fn ids(ledger: &Ledger) -> Vec<String> {
    ledger.policies.iter().map(|record| record.id.clone()).collect()
}

/// A policy record can list only stage-plans, so only their closes are held against it afterwards.
fn closed(project: &Project) -> Vec<Id> {
    Items::of(project)
        .all
        .iter()
        .filter(|item| item.is_closed())
        .filter_map(Item::numbered_id)
        .collect()
}
