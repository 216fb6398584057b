use baton_formats::record::{Decision, Verdict};
use serde::Deserialize;
use specta::Type;

use super::{Approval, state};
use crate::base::environment::after;
use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::ledger::keys::Signer;
use crate::ledger::transaction::Recorded;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Deserialize, Type)]
pub struct NewDecision {
    pub verdict: Verdict,
    pub note: Option<String>,
    /// How long a grant lasts.
    pub seconds: u64,
    /// The `version` that the person saw. If the approval has changed since, nothing is decided.
    pub seen: Option<String>,
}

/// Returns the proposal's ID.
pub fn decide(
    project: &Project,
    id: &str,
    new: &NewDecision,
    signer: &Signer,
    mode: Mode,
) -> Result<Recorded> {
    let NewDecision { verdict, seconds, .. } = *new;
    let note = optional(&new.note).map(str::to_owned);
    if verdict == Verdict::RequestChanges {
        required("note", note.as_deref().unwrap_or_default())?;
    }
    project.record(mode, |transaction| {
        let ledger = transaction.ledger;
        let approval = Approval::of(project, ledger, super::find(ledger, id)?);
        signer.approver(&ledger.trust)?;
        // Nothing that happens meanwhile is a reason not to revoke.
        if verdict != Verdict::Revoke
            && new.seen.as_ref().is_some_and(|seen| *seen != approval.version)
        {
            let message =
                format!("This request changed while you were looking at it. {}", approval.message);
            return Err(Error::conflict(
                "changed",
                message,
                "Your decision was not recorded. Look at the request again.",
            ));
        }
        if !approval.verdicts.contains(&verdict) {
            let why = match &approval.changed[..] {
                [] => approval.message.clone(),
                changed => format!("{} changed after this request was made.", changed.join(", ")),
            };
            return Err(Error::conflict(
                "too-late",
                why,
                "Your decision was not recorded. The agent has to request approval again.",
            ));
        }
        if let Some(key) = &approval.used_by {
            transaction.remark(format!(
                "The action {key} has already begun, and this decision does not stop or undo it."
            ));
        }
        let action = ledger
            .proposals
            .get(&approval.id)
            .map_or("an altered proposal", |proposal| &proposal.body.action);
        let verb = match verdict {
            Verdict::Grant => "grant",
            Verdict::Reject => "reject",
            Verdict::RequestChanges => "request changes",
            Verdict::Revoke => "revoke",
        };
        transaction.subject(format!("[approval] {verb}: {action}"));
        transaction.draft.change.body =
            note.iter().flat_map(|note| note.lines()).map(|line| format!("> {line}")).collect();
        let expires = (verdict == Verdict::Grant).then(|| after(transaction.now, seconds));
        let decision =
            Decision { verdict, proposal: approval.id.clone(), note: note.clone(), expires };
        transaction.sign(signer, state::seen(ledger, &approval.id), decision)?;
        Ok(approval.id)
    })
}
