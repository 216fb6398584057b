//! A person's signed consent that an item may close as it stands. It is an ordinary approval, of a
//! resource that names the item and its version, so it can be revoked and it lapses with any change.

use baton_formats::record::Verdict;

use crate::base::error::Result;
use crate::ledger::approvals;
use crate::ledger::approvals::{Approval, NewDecision, NewProposal, State};
use crate::ledger::keys::Signer;
use crate::ledger::records::Ledger;
use crate::ledger::transaction::Recorded;
use crate::model::item::Item;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

const LASTS_SECONDS: u64 = 30 * 86_400;

/// Returns the proposal's ID.
pub(crate) fn sign(
    project: &Project,
    item: &Item,
    note: Option<String>,
    signer: &Signer,
    mode: Mode,
) -> Result<Recorded> {
    signer.approver(&project.ledger()?.trust)?;
    let proposal = NewProposal {
        action: format!("Close {}", item.full_name()),
        reason: "The policy requires a sign-off before work is closed.".to_owned(),
        resources: vec![resource(item)],
        ..NewProposal::default()
    };
    let proposed = approvals::propose(project, &proposal, mode)?;
    let grant = NewDecision { verdict: Verdict::Grant, note, seconds: LASTS_SECONDS, seen: None };
    if mode == Mode::DryRun {
        Ok(proposed)
    } else {
        approvals::decide(project, &proposed.id, &grant, signer, mode)
    }
}

/// The approver who signed off this version, unless it has been sent back.
pub(crate) fn signed_by(project: &Project, ledger: &Ledger, item: &Item) -> Option<String> {
    let name = resource(item);
    let proposals = ledger.proposals.values().filter(|_| item.sent_back.is_none());
    let own = proposals.filter(|record| record.body.resources.iter().any(|one| one.name == name));
    own.map(|record| Approval::of(project, ledger, &record.id))
        .find(|approval| approval.state == State::Valid)?
        .decided_by
}

fn resource(item: &Item) -> String {
    let version = baton_formats::version::digest([&*item.version, &item.title].concat().as_bytes());
    baton_formats::words::one_line(&format!("sign-off:{}@{version}", item.key))
}
