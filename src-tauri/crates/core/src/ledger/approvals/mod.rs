//! An agent proposes a write, a person decides, and the agent finds out.

mod decide;
mod details;
mod propose;
mod state;
mod view;

use baton_formats::record::Kind;

pub use baton_formats::record::Verdict;
pub use decide::{NewDecision, decide};
pub use details::{PatchedPicture, ProposalDetails, details};
pub use propose::{NewProposal, propose, propose_from};
pub use state::{Approval, State};
pub(crate) use view::decisions;
pub use view::{DecisionView, ProposalRow, ProposalView, count, list, show};

pub use crate::ledger::patches::read_patch;

use crate::base::error::Result;
use crate::ledger::records::{Ledger, whole_id};
use crate::workspace::project::Project;

/// Worked out afresh from the records, the signatures, the clock and the resources.
pub fn check(project: &Project, id: &str) -> Result<Approval> {
    crate::ledger::claims::require_fresh_claims(project)?;
    last_known(project, id)
}

/// Like `check`, without asking the team's remote. It is for showing, never for acting on.
pub fn last_known(project: &Project, id: &str) -> Result<Approval> {
    let ledger = project.ledger()?;
    let seen = Approval::at_a_glance(project, &ledger, find(&ledger, id)?);
    // An agent goes on at this word.
    Ok(if seen.state == State::Valid { Approval::of(project, &ledger, &seen.id) } else { seen })
}

/// A proposal whose only file has been altered is found too, so that it can be called untrusted.
pub(crate) fn find<'a>(ledger: &'a Ledger, typed: &str) -> Result<&'a str> {
    let altered = ledger
        .invalid
        .iter()
        .filter(|record| record.kind == Kind::Proposal)
        .map(|record| &record.id);
    whole_id("request", typed, ledger.proposals.keys().chain(altered), "approval list --all")
}

/// A sentence for each undecided proposal that would write a resource which `is_own`.
pub(crate) fn pending_on(project: &Project, is_own: impl Fn(&str) -> bool) -> Vec<String> {
    let Ok(ledger) = project.ledger() else { return Vec::new() };
    let own = ledger
        .proposals
        .values()
        .filter(|record| record.body.resources.iter().any(|one| is_own(&one.name)));
    let pending = own.filter(|record| {
        Approval::at_a_glance(project, &ledger, &record.id).state == State::Pending
    });
    pending
        .map(|record| {
            format!(
                "A request to change its files is still waiting for approval: {}",
                baton_formats::words::visible(&record.body.action)
            )
        })
        .collect()
}
