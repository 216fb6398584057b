//! What the project demands before an agent may act.
//!
//! An agent can edit the config, so the config alone would guard nothing. What it demands is put
//! on record, and stays in force until an approver signs for less.

use baton_formats::config::{self};
use baton_formats::record::PolicyChange;
use baton_store::change::Edit;

pub use baton_formats::policy::Policy;

use crate::base::error::{Error, Result};
use crate::ledger::demands::{ids, in_force, terms};
use crate::ledger::keys::Signer;
use crate::ledger::resources;
use crate::ledger::transaction::{LedgerTransaction, Recorded};
use crate::workspace::places::CONFIG;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

pub fn policy(project: &Project) -> Result<Policy> {
    in_force(project, &*project.ledger()?)
}

/// Anybody may demand more. To demand less takes an approver's signature.
pub fn set(
    project: &Project,
    wanted: &Policy,
    signer: Option<&Signer>,
    mode: Mode,
) -> Result<Recorded> {
    set_as_seen(project, wanted, None, signer, mode)
}

/// Like `set`, unless the policy is no longer the one that the person saw.
pub fn set_as_seen(
    project: &Project,
    wanted: &Policy,
    seen: Option<&Policy>,
    signer: Option<&Signer>,
    mode: Mode,
) -> Result<Recorded> {
    let needs_approval = resources::patterns(project, &wanted.needs_approval)?;
    let wanted = Policy::default().and(&Policy { needs_approval, ..wanted.clone() });
    project.record(mode, |transaction| {
        let now = in_force(project, transaction.ledger)?;
        if seen.is_some_and(|seen| *seen != now) {
            let message = format!(
                "The policy changed while you were looking at it. It is now: {}.",
                in_words(&now)
            );
            return Err(Error::conflict(
                "changed",
                message,
                "Nothing was saved. Look at the policy again.",
            ));
        }
        let new: Vec<_> = wanted
            .needs_approval
            .iter()
            .filter(|one| !now.needs_approval.contains(one))
            .cloned()
            .collect();
        resources::doubts_about(project, &new)
            .into_iter()
            .for_each(|doubt| transaction.remark(doubt));
        let before = project.read_if_present(CONFIG)?;
        let after = config::with_policy(before.as_deref(), &wanted);
        let after = after.map_err(|fault| Error::unreadable(CONFIG, &fault))?;
        transaction.draft.change.edits.push(Edit::new(CONFIG, before, Some(after)));
        transaction.subject(format!("[policy] set: {}", in_words(&wanted)));
        let (terms, seen) =
            (terms(project, transaction.ledger, wanted.clone()), ids(transaction.ledger));
        let change = match signer {
            Some(signer) => PolicyChange::Set(transaction.signed(signer, &seen, terms)?),
            None if wanted.includes(&now) => PolicyChange::Tighten(terms),
            None => {
                let hint =
                    "An approver can do that under Approvals. On the command line, add `--key`.";
                return Err(Error::refused(
                    "signature-needed",
                    "Only an approver can make the policy less strict.",
                    hint,
                ));
            }
        };
        Ok(transaction.add(seen, change))
    })
}

/// `patterns` without those that are lifted, each of which has to be among them.
pub fn without(mut patterns: Vec<String>, lifted: &[String]) -> Result<Vec<String>> {
    if let Some(unknown) = lifted.iter().find(|pattern| !patterns.contains(pattern)) {
        return Err(Error::failed(
            "not-found",
            format!("The policy has no pattern {unknown}."),
            "`baton policy show` lists the patterns.",
        ));
    }
    patterns.retain(|pattern| !lifted.contains(pattern));
    Ok(patterns)
}

pub fn in_words(Policy { needs_approval, needs_sign_off }: &Policy) -> String {
    let paths =
        if needs_approval.is_empty() { "nothing".to_owned() } else { needs_approval.join(", ") };
    format!(
        "approval needed for {paths}; {}sign-off needed to close work",
        if *needs_sign_off { "" } else { "no " }
    )
}

/// When signatures stop counting, a demand that one of them lifted must not come back.
pub(crate) fn sign_again(
    project: &Project,
    transaction: &mut LedgerTransaction,
    under: Option<String>,
    signer: &Signer,
) -> Result<()> {
    let seen = ids(transaction.ledger);
    if !seen.is_empty() {
        let terms = terms(project, transaction.ledger, in_force(project, transaction.ledger)?);
        let signed = transaction.signed_for(under, signer, &seen, terms)?;
        transaction.add(seen, PolicyChange::Set(signed));
    }
    Ok(())
}
