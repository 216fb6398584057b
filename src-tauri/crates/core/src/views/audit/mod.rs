//! For each action: which approval or policy allowed it, what it changed, which check failed, and
//! what is still unresolved.

mod chain;
mod matters;

use std::collections::BTreeSet;

use baton_formats::record::{Begin, Ground};
use baton_formats::words::{fold, visible};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use specta::Type;

pub use chain::{Step, StepKind};
pub use matters::accept;

use crate::base::error::{Error, Result};
use crate::base::page::Page;
use crate::ledger::actions::{Action, Guard, Outcome, in_words};
use crate::ledger::approvals;
use crate::ledger::records::Ledger;
use crate::ledger::resources::is_within;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "AuditFilter")]
pub struct Filter {
    pub only: Option<Only>,
    /// A path, a key, an ID, a name, or words of what was done.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(rename = "AuditOnly", rename_all = "kebab-case")]
pub enum Only {
    Unresolved,
    FailedChecks,
    Denied,
}

/// All that happened under one key.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Trail {
    pub key: String,
    pub title: String,
    pub by: String,
    /// Of its last begin or, without one, its last denial.
    #[specta(type = String)]
    pub at: Timestamp,
    /// `None` if it was only ever denied.
    pub outcome: Option<Outcome>,
    pub is_running: bool,
    pub allowed_by: Option<Allowance>,
    pub changed: Vec<String>,
    /// The checks whose last result is a failure.
    pub failed_checks: Vec<String>,
    /// The policy behind each denial.
    pub denials: Vec<Guard>,
    pub unresolved: Vec<String>,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Allowance {
    /// Both are `None` if the policy asked for no approval.
    pub proposal: Option<String>,
    pub approver: Option<String>,
    pub message: String,
    /// The approval that it names can be proven now.
    pub is_proven: bool,
}

pub fn count(project: &Project, filter: &Filter) -> Result<u32> {
    Ok(matching(project, &*project.ledger()?, filter).len() as u32)
}

/// The latest first.
pub fn trails(project: &Project, filter: &Filter, page: Page) -> Result<Vec<Trail>> {
    let ledger = project.ledger()?;
    let trails = page.of(matching(project, &ledger, filter).into_iter());
    Ok(trails.map(|trail| Trail { steps: chain::of(&ledger, &trail.key), ..trail }).collect())
}

pub fn trail(project: &Project, key: &str) -> Result<Trail> {
    let ledger = project.ledger()?;
    let trail = Trail::of(&ledger, key, &project.present());
    let trail = trail.ok_or_else(|| {
        Error::failed(
            "not-found",
            format!("There is no record of the action {key}."),
            "Choose another action.",
        )
    })?;
    Ok(Trail { steps: chain::of(&ledger, key), ..trail })
}

fn matching(project: &Project, ledger: &Ledger, filter: &Filter) -> Vec<Trail> {
    let present = project.present();
    let keys: BTreeSet<_> = ledger.begins.keys().chain(ledger.denials.keys()).collect();
    let trails = keys.into_iter().filter_map(|key| Trail::of(ledger, key, &present));
    let is_wanted = |trail: &Trail| match filter.only {
        None => true,
        Some(Only::Unresolved) => !trail.unresolved.is_empty(),
        Some(Only::FailedChecks) => !trail.failed_checks.is_empty(),
        Some(Only::Denied) => !trail.denials.is_empty(),
    };
    let mut trails: Vec<_> = trails
        .filter(|trail| is_wanted(trail) && trail.is_about(ledger, filter.text.trim()))
        .collect();
    trails.sort_by_key(|trail| std::cmp::Reverse(trail.at));
    trails
}

impl Trail {
    /// Without its steps.
    fn of(ledger: &Ledger, key: &str, present: &[String]) -> Option<Self> {
        let action = Action::of(ledger, key, present);
        let denials = ledger.denials.get(key).map_or(&[][..], Vec::as_slice);
        let last_denial = denials.iter().max_by_key(|denial| denial.at);
        let (by, at) = (action.as_ref().map(|action| (&action.begin.by, action.begin.at)))
            .or(last_denial.map(|denial| (&denial.by, denial.at)))?;
        let begins = ledger.begins.get(key).into_iter().flatten();
        let ends =
            begins.flat_map(|begin| ledger.ends.get(&begin.id)).flatten().map(|end| &end.body.end);
        let changed: BTreeSet<_> = ends.flat_map(|end| end.changed.clone()).collect();
        let failed_checks =
            matters::failed_checks(ledger, key).map(|check| check.body.check.clone()).collect();
        let allowed_by = action.as_ref().map(|action| Allowance::of(ledger, &action.begin.body));

        let is_unknown = action
            .as_ref()
            .is_some_and(|action| action.outcome == Outcome::Unknown && !action.is_running);
        let mut unresolved = Vec::from_iter(
            is_unknown.then(|| "No one knows whether this action worked.".to_owned()),
        );
        let open: BTreeSet<_> = matters::open(ledger, key).into_values().collect();
        unresolved.extend(open);
        let proposed =
            last_denial.and_then(|denial| ledger.proposals.get(denial.body.proposal.as_ref()?));
        Some(Self {
            key: key.to_owned(),
            title: visible(&action.as_ref().map_or_else(
                || proposed.map_or_else(|| in_words(key), |proposal| proposal.body.action.clone()),
                |action| action.title(ledger),
            )),
            by: by.clone(),
            at,
            outcome: action.as_ref().map(|action| action.outcome),
            is_running: action.is_some_and(|action| action.is_running),
            allowed_by,
            changed: changed.into_iter().collect(),
            failed_checks,
            denials: denials.iter().map(|denial| denial.body.policy).collect(),
            unresolved,
            steps: Vec::new(),
        })
    }

    fn is_about(&self, ledger: &Ledger, text: &str) -> bool {
        let begins = ledger.begins.get(&self.key).into_iter().flatten().map(|begin| &begin.body);
        let denials =
            ledger.denials.get(&self.key).into_iter().flatten().map(|denial| &denial.body);
        let declared =
            begins.clone().flat_map(|begin| &begin.resources).map(|resource| &resource.name);
        let paths: Vec<_> = declared
            .chain(&self.changed)
            .chain(denials.clone().flat_map(|denial| &denial.paths))
            .collect();
        let ids = begins
            .flat_map(|begin| [&begin.proposal, &begin.task])
            .chain(denials.flat_map(|denial| [&denial.proposal, &denial.task]));
        let approver = self.allowed_by.iter().flat_map(|allowance| &allowance.approver);
        let words = [&self.key, &self.title, &self.by]
            .into_iter()
            .chain(approver)
            .chain(paths.iter().copied());
        let words = fold(&words.map(String::as_str).collect::<Vec<_>>().join(" "));
        fold(text).split_whitespace().all(|word| words.contains(word))
            || (text.len() >= 6 && ids.flatten().any(|id| id.starts_with(text)))
            || paths.iter().any(|folder| text.contains('/') && is_within(text, folder))
    }
}

impl Allowance {
    /// A begin is not signed, so what it says of its approval is checked again.
    fn of(ledger: &Ledger, begin: &Begin) -> Self {
        let Ground::Approval { decision } = &begin.allowed_by else {
            let message = "The policy did not require an approval for this action.".to_owned();
            return Self { proposal: None, approver: None, message, is_proven: true };
        };
        let decisions =
            begin.proposal.iter().flat_map(|proposal| approvals::decisions(ledger, proposal));
        let grant = decisions
            .into_iter()
            .find(|one| one.id == *decision && one.verdict == approvals::Verdict::Grant);
        let mut records =
            begin.proposal.iter().flat_map(|proposal| ledger.decisions.get(proposal)).flatten();
        let was_approvers =
            records.any(|record| record.id == *decision && ledger.trust.is_own(record));
        let message = match &grant {
            Some(approvals::DecisionView { by, distrust: Some(why), .. }) if was_approvers => {
                format!("{by} approved it. {why}")
            }
            Some(approvals::DecisionView { by, distrust: None, .. }) => {
                format!("{by} approved it.")
            }
            Some(approvals::DecisionView { by, distrust: Some(why), .. }) => {
                format!("The action refers to an approval by {by}. {why}")
            }
            None => "The action refers to an approval that is not on record.".to_owned(),
        };
        let proven = grant.filter(|_| was_approvers);
        Self {
            proposal: begin.proposal.clone(),
            is_proven: proven.is_some(),
            approver: proven.map(|grant| grant.by),
            message,
        }
    }
}
