//! An approval's state. It is never stored: what cannot be proven valid now is not valid.

use baton_formats::record::{Decision, Kind, Verdict};
use baton_formats::signing::Statement;
use baton_formats::version::digest;
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

use crate::base::environment::clock_time;
use crate::base::error::Result;
use crate::ledger::records::{Ledger, short};
use crate::ledger::resources;
use crate::workspace::project::Project;

/// The first that fits is the state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename = "ApprovalState", rename_all = "kebab-case")]
pub enum State {
    Untrusted,
    Revoked,
    Rejected,
    ChangesRequested,
    Used,
    Expired,
    Stale,
    Valid,
    Pending,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Approval {
    /// The proposal's.
    pub id: String,
    pub state: State,
    /// The state in a sentence.
    pub message: String,
    /// The approver's. An untrusted decision has none, since anybody may have written it.
    pub note: Option<String>,
    pub decided_by: Option<String>,
    /// The ID of the decision that holds.
    pub decision: Option<String>,
    #[specta(type = Option<String>)]
    pub expires: Option<Timestamp>,
    /// The key of the action that used it up.
    pub used_by: Option<String>,
    pub replaced_by: Option<String>,
    /// The resources that make it stale.
    pub changed: Vec<String>,
    /// What a person can still decide.
    pub verdicts: Vec<Verdict>,
    /// It waits for a person.
    pub is_open: bool,
    /// Differs whenever any of this does.
    pub version: String,
}

struct Said {
    id: String,
    statement: Statement<Decision>,
    /// The approver's name, or why the signature does not count.
    signer: Result<String, String>,
}

impl Approval {
    pub(crate) fn of(project: &Project, ledger: &Ledger, id: &str) -> Self {
        Self::judged(project, ledger, id, resources::Look::Close)
    }

    /// For showing it. Nothing may be allowed on this.
    pub(crate) fn at_a_glance(project: &Project, ledger: &Ledger, id: &str) -> Self {
        Self::judged(project, ledger, id, resources::Look::Glance)
    }

    fn judged(project: &Project, ledger: &Ledger, id: &str, look: resources::Look) -> Self {
        let said: Vec<_> = ledger
            .decisions
            .get(id)
            .into_iter()
            .flatten()
            .filter_map(|record| {
                let signer = ledger.trust.verify(&record.body).map(|person| person.name.clone());
                Some(Said { id: record.id.clone(), statement: record.body.statement()?, signer })
            })
            .collect();
        // A decision is set aside only by an approver who has seen it.
        let is_settled = |id: &String| {
            said.iter().any(|later| later.signer.is_ok() && later.statement.seen.contains(id))
        };
        let heads: Vec<_> = said.iter().filter(|one| !is_settled(&one.id)).collect();
        let with = |verdict| move |one: &&Said| one.statement.says.verdict == verdict;
        // Of grants made without seeing each other, the one that ends first holds.
        let grant = heads
            .iter()
            .copied()
            .filter(with(Verdict::Grant))
            .min_by_key(|one| one.statement.says.expires);
        let deciding = (said.iter().find(with(Verdict::Revoke)))
            .or(heads.iter().copied().find(with(Verdict::Reject)))
            .or(heads.iter().copied().find(with(Verdict::RequestChanges)))
            .or(grant);
        let decision = deciding.map(|one| &one.statement.says);

        let (used_by, replaced_by) =
            (ledger.uses.get(id).cloned(), ledger.replacements.get(id).cloned());
        let is_revoked = decision.is_some_and(|decision| decision.verdict == Verdict::Revoke);
        let is_over = is_revoked || used_by.is_some() || replaced_by.is_some();
        let proposal = ledger.proposals.get(id).filter(|_| !is_over);
        let changed = proposal
            .map(|proposal| resources::changed(project, &proposal.body.resources, look))
            .unwrap_or_default();
        let is_expired = |decision: &Decision| {
            decision.expires.is_none_or(|expires| project.environment.now() >= expires)
        };
        let at_its_word = match decision {
            Some(Decision { verdict: Verdict::Revoke, .. }) => State::Revoked,
            Some(Decision { verdict: Verdict::Reject, .. }) => State::Rejected,
            Some(Decision { verdict: Verdict::RequestChanges, .. }) => State::ChangesRequested,
            _ if used_by.is_some() => State::Used,
            Some(grant) if is_expired(grant) => State::Expired,
            _ if replaced_by.is_some() || !changed.is_empty() => State::Stale,
            Some(_) => State::Valid,
            None => State::Pending,
        };

        let invalid: Vec<_> =
            doubts_about(ledger, id).filter(|record| !is_settled(&record.id)).collect();
        let distrust = (invalid
            .first()
            .map(|record| format!("{} has changed since Baton wrote it.", record.path)))
        .or(heads.iter().find_map(|one| one.signer.clone().err()))
        .or((ledger.is_lost && at_its_word == State::Valid).then(|| {
            "Baton's list of used and revoked approvals has gone missing, and has to be rebuilt."
                .to_owned()
        }));
        let is_intact = !invalid.iter().any(|record| record.kind == Kind::Proposal);
        let trusted = deciding.filter(|_| distrust.is_none());
        let state = if distrust.is_some() { State::Untrusted } else { at_its_word };
        let verdicts = [
            (Verdict::Grant, !is_over && changed.is_empty() && is_intact),
            (Verdict::RequestChanges, !is_over),
            (Verdict::Reject, !is_over),
            (Verdict::Revoke, !is_revoked),
        ];
        let mut ids: Vec<_> = said.iter().map(|one| &one.id).collect();
        ids.sort();
        let mut approval = Self {
            version: digest(format!("{state:?}{ids:?}{changed:?}{replaced_by:?}").as_bytes()),
            id: id.to_owned(),
            state,
            message: String::new(),
            note: trusted.and_then(|one| one.statement.says.note.clone()),
            decided_by: trusted.and_then(|one| one.signer.clone().ok()),
            decision: trusted.map(|one| one.id.clone()),
            expires: trusted.and_then(|one| one.statement.says.expires),
            used_by,
            replaced_by,
            changed,
            verdicts: verdicts
                .into_iter()
                .filter_map(|(verdict, is_possible)| is_possible.then_some(verdict))
                .collect(),
            is_open: is_intact
                && state != State::Valid
                && matches!(at_its_word, State::Pending | State::Valid),
        };
        approval.message = distrust.map_or_else(
            || approval.in_words(),
            |why| format!("This approval cannot be trusted. {why}"),
        );
        approval
    }

    fn in_words(&self) -> String {
        let by = self.decided_by.as_deref().unwrap_or("Someone");
        let until = self.expires.map(clock_time).unwrap_or_default();
        match (self.state, &self.replaced_by) {
            (State::Revoked, _) => format!("{by} revoked the approval."),
            (State::Rejected, _) => format!("{by} rejected the request."),
            (State::ChangesRequested, _) => format!("{by} asked for changes."),
            (State::Used, _) => format!(
                "This approval could be used once, and the action {} has used it.",
                self.used_by.as_deref().unwrap_or_default()
            ),
            (State::Expired, _) => format!("{by}'s approval expired at {until}."),
            (State::Stale, Some(next)) => {
                format!("A newer request, {}, has replaced this one.", short(next))
            }
            (State::Stale, None) => {
                format!("{} changed after this request was made.", self.changed.join(", "))
            }
            (State::Valid, _) => format!("{by} approved it for one use, until {until}."),
            (State::Pending | State::Untrusted, _) => "No one has decided yet.".to_owned(),
        }
    }

    /// What the agent should do, unless it is valid.
    pub fn next_step(&self) -> &'static str {
        match self.state {
            State::Valid => {
                "Begin the action with `--proposal`. The limits of its task still apply."
            }
            State::Pending => {
                "Wait with `baton approval wait ID`, or stop here, and the next agent will find \
                 the answer."
            }
            State::Untrusted => "Do not act. A person has to look at this request under Approvals.",
            State::Revoked | State::Rejected => "Do not act.",
            State::Used => {
                "Use `baton action show KEY` to see how the action ended. Request approval again \
                 only if it failed."
            }
            _ if self.replaced_by.is_some() => "Continue with the request that replaced this one.",
            State::ChangesRequested | State::Expired | State::Stale => {
                "Request approval again, with `--replaces`."
            }
        }
    }
}

/// The records that a new decision on this proposal has seen.
pub(super) fn seen(ledger: &Ledger, id: &str) -> Vec<String> {
    let decisions = ledger.decisions.get(id).into_iter().flatten().map(|record| &record.id);
    let invalid = doubts_about(ledger, id).filter(|record| record.kind == Kind::Decision);
    let seen: std::collections::BTreeSet<_> =
        decisions.chain(invalid.map(|record| &record.id)).collect();
    seen.into_iter().cloned().collect()
}

fn doubts_about<'a>(
    ledger: &'a Ledger,
    id: &'a str,
) -> impl Iterator<Item = &'a crate::ledger::records::InvalidRecord> {
    ledger.invalid.iter().filter(move |record| match record.kind {
        Kind::Proposal => record.id == id,
        Kind::Decision => {
            record.text.contains(id)
                || ledger
                    .decisions
                    .get(id)
                    .into_iter()
                    .flatten()
                    .any(|decision| decision.id == record.id)
        }
        _ => false,
    })
}
