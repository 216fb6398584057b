//! Doing something at most once: an action is recorded before it starts, under a key, and a key
//! whose outcome is not known to be a failure never starts again.

mod begin;
mod end;
mod guards;
mod run;
mod verification;

use baton_formats::record::{Begin, Record};
use baton_formats::words::{capitalised, label, one_line};
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

pub use baton_formats::record::{Guard, Outcome};
pub(crate) use begin::begin_call;
pub use begin::{NewAction, begin};
pub(crate) use end::finish_call;
pub use end::{Report, finish, reconcile};
pub(crate) use guards::{Denied, deny, policy as unguarded};
pub use run::{Launch, run};
pub use verification::{NewVerification, verify};

use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::ledger::records::{Ending, Ledger};
use crate::workspace::project::Project;
use crate::workspace::saving::Saved;

#[derive(Debug, Clone, Serialize, Type)]
pub struct ActionView {
    pub key: String,
    /// `unknown` from its begin until it ends, and for good if it never does.
    pub outcome: Outcome,
    /// The process that runs it is alive.
    pub is_running: bool,
    /// The process ID of its command, if that has outlived a killed runner.
    pub orphan: Option<u32>,
    pub attempt: u32,
    pub by: String,
    #[specta(type = String)]
    pub began: Timestamp,
    pub proposal: Option<String>,
    pub task: Option<String>,
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    /// What went wrong. `error` is taken by the failure of a command.
    pub failure: Option<String>,
    pub note: Option<String>,
    pub changed: Vec<String>,
}

/// What an operation left an action as.
#[derive(Debug, Clone, Serialize)]
pub struct Acted {
    pub key: String,
    pub outcome: Outcome,
    pub attempt: u32,
    /// Of the command, after a run.
    pub exit_code: Option<i32>,
    #[serde(flatten)]
    pub saved: Saved,
}

/// The attempt that speaks for a key.
pub(crate) struct Action<'a> {
    pub begin: &'a Record<Begin>,
    pub end: Option<&'a Record<Ending>>,
    pub outcome: Outcome,
    pub is_running: bool,
}

pub fn show(project: &Project, key: &str) -> Result<ActionView> {
    let ledger = project.ledger()?;
    let Action { begin, end, outcome, is_running } = find(project, &ledger, key)?;
    let end = end.map(|end| &end.body.end);
    Ok(ActionView {
        key: begin.body.key.clone(),
        outcome,
        is_running,
        orphan: project
            .repo()
            .ok()
            .filter(|_| end.is_none() && !is_running)
            .and_then(|repo| baton_store::presence::orphan(&repo, &begin.id)),
        attempt: begin.body.attempt,
        by: begin.by.clone(),
        began: begin.at,
        proposal: begin.body.proposal.clone(),
        task: begin.body.task.clone(),
        inputs: begin.body.inputs.clone(),
        outputs: end.map(|end| end.outputs.clone()).unwrap_or_default(),
        failure: end.and_then(|end| end.error.clone()),
        note: end.and_then(|end| end.note.clone()),
        changed: end.map(|end| end.changed.clone()).unwrap_or_default(),
    })
}

impl<'a> Action<'a> {
    /// Where records disagree, as after a merge, the outcome that forbids another run wins.
    pub fn of(ledger: &'a Ledger, key: &str, present: &[String]) -> Option<Self> {
        let attempts = ledger.begins.get(key)?.iter().map(|begin| {
            let end =
                ledger.ends.get(&begin.id).into_iter().flatten().max_by_key(|end| {
                    match end.body.end.outcome {
                        Outcome::Succeeded => 2,
                        Outcome::Failed => 1,
                        Outcome::Unknown => 0,
                    }
                });
            let is_running = present.contains(&begin.id);
            let outcome = match end.map(|end| end.body.end.outcome) {
                Some(Outcome::Succeeded) => Outcome::Succeeded,
                Some(Outcome::Failed) if !is_running => Outcome::Failed,
                _ => Outcome::Unknown,
            };
            Self { begin, end, outcome, is_running: is_running && outcome == Outcome::Unknown }
        });
        attempts.max_by_key(|action| {
            (action.outcome == Outcome::Succeeded, action.outcome == Outcome::Unknown)
        })
    }

    /// What a person would call it.
    pub fn title(&self, ledger: &Ledger) -> String {
        let Begin { key, proposal, .. } = &self.begin.body;
        let proposal = proposal.as_ref().and_then(|id| ledger.proposals.get(id));
        proposal.map_or_else(|| in_words(key), |proposal| proposal.body.action.clone())
    }
}

/// `mail-the-writers` as a title.
pub(crate) fn in_words(key: &str) -> String {
    if key.contains(' ') { capitalised(key) } else { label(key) }
}

fn find<'a>(project: &Project, ledger: &'a Ledger, key: &str) -> Result<Action<'a>> {
    Action::of(ledger, &key_of(key)?, &project.present()).ok_or_else(|| {
        Error::failed(
            "not-found",
            format!("No action has begun under the key {key}."),
            "`baton audit` lists the actions that have begun.",
        )
    })
}

/// A stray space must not make a second key.
fn key_of(typed: &str) -> Result<String> {
    Some(one_line(typed)).filter(|key| !key.is_empty()).map_or_else(|| required("key", ""), Ok)
}
