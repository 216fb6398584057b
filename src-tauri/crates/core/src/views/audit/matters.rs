//! What is wrong about an action, until an approver has looked at it and lets it rest.

use std::collections::BTreeMap;

use baton_formats::record::{Acceptance, Action as Event, Record, Verification};
use baton_formats::signing::Signed;

use super::Allowance;
use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::ledger::actions::Outcome;
use crate::ledger::keys::Signer;
use crate::ledger::records::Ledger;
use crate::ledger::transaction::Recorded;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

/// `seen` are the trail's `unresolved`, as the person saw them. An unknown outcome is not among
/// what this settles, since that takes a reconciliation.
pub fn accept(
    project: &Project,
    key: &str,
    note: &str,
    seen: Option<&[String]>,
    signer: &Signer,
    mode: Mode,
) -> Result<Recorded> {
    required("note", note)?;
    project.record(mode, |transaction| {
        let mut matters = open(transaction.ledger, key);
        matters.retain(|_, words| seen.is_none_or(|seen| seen.contains(words)));
        if matters.is_empty() {
            let hint = "If the action's result is unknown, record the result instead. On the \
                command line, `baton audit --unresolved` lists what is still unresolved.";
            return Err(Error::conflict(
                "nothing-open",
                format!("{key} has no problem left to accept."),
                hint,
            ));
        }
        transaction.subject(format!("[action] accept: {key}"));
        let matters = matters.into_keys().collect();
        let acceptance = Acceptance { key: key.to_owned(), matters, note: note.trim().to_owned() };
        let signed = transaction.signed(signer, &[], acceptance)?;
        Ok(transaction.add(Vec::new(), Event::Accept(signed)))
    })
}

/// Each matter's name, with the matter in words.
pub(super) fn open(ledger: &Ledger, key: &str) -> BTreeMap<String, String> {
    let mut matters = BTreeMap::new();
    let mut has_succeeded = false;
    for begin in ledger.begins.get(key).into_iter().flatten() {
        let ends = || ledger.ends.get(&begin.id).into_iter().flatten().map(|end| &end.body.end);
        for path in ends().flat_map(|end| &end.overstepped) {
            let words = match begin.body.resources.iter().any(|declared| declared.name == *path) {
                true => {
                    format!("{path} does not match what the approved patch should have produced.")
                }
                false => format!("{path} changed without permission while the action ran."),
            };
            matters.insert(format!("changed {path}"), words);
        }
        if !Allowance::of(ledger, &begin.body).is_proven {
            matters.insert(
                format!("unproven {}", begin.id),
                "Baton cannot prove that this action was approved.".to_owned(),
            );
        }
        // Clones that do not share their claims find this out only when they merge.
        let mut all = ledger.begins.values().flatten();
        let is_rival = |other: &Record<_>| other.id != begin.id;
        let shares_grant = begin.body.proposal.is_some()
            && all.any(|other| is_rival(other) && other.body.proposal == begin.body.proposal);
        let succeeded = ends().any(|end| end.outcome == Outcome::Succeeded);
        let twice = match (succeeded && has_succeeded, shares_grant) {
            (true, _) => Some("This action ran more than once, in separate copies of the project."),
            (_, true) => Some(
                "This action's approval was used more than once, in separate copies of the \
                 project.",
            ),
            _ => None,
        };
        matters.extend(twice.map(|words| (format!("twice {}", begin.id), words.to_owned())));
        has_succeeded |= succeeded;
    }
    for check in failed_checks(ledger, key) {
        matters.insert(
            format!("check {}", check.id),
            format!("The check “{}” failed.", check.body.check),
        );
    }
    accepted(ledger, key)
        .flat_map(|(_, accepted)| accepted.matters)
        .for_each(|name| drop(matters.remove(&name)));
    matters
}

/// The checks whose last result is a failure.
pub(super) fn failed_checks<'a>(
    ledger: &'a Ledger,
    key: &str,
) -> impl Iterator<Item = &'a Record<Verification>> {
    let checks = ledger.verifications.get(key).map_or(&[][..], Vec::as_slice);
    checks.iter().filter(|check| {
        !check.body.passed && !checks.iter().any(|later| later.follows.contains(&check.id))
    })
}

pub(super) fn accepted<'a>(
    ledger: &'a Ledger,
    key: &'a str,
) -> impl Iterator<Item = (&'a Record<Signed<Acceptance>>, Acceptance)> {
    let all = ledger
        .acceptances
        .iter()
        .filter_map(|record| Some((record, record.body.statement()?.says)));
    all.filter(move |(record, says)| says.key == key && ledger.trust.is_own(record))
}
