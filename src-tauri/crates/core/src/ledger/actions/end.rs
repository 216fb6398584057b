//! Recording how an action ended.

use baton_formats::record::{Action as Event, Begin, End, Ground, Record};
use baton_store::presence;
use serde::Deserialize;
use specta::Type;

use super::{Acted, Action, Outcome, find};
use crate::base::error::{Error, Result};
use crate::base::input::optional;
use crate::ledger::records::Ledger;
use crate::ledger::resources::is_within;
use crate::ledger::transaction::LedgerTransaction;
use crate::ledger::{patches, resources};
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(rename = "ActionReport")]
pub struct Report {
    pub outcome: Outcome,
    pub outputs: Vec<String>,
    pub error: Option<String>,
    pub note: Option<String>,
}

/// The command on record when Baton applies a patch itself.
pub(super) const APPLY: [&str; 2] = ["git", "apply"];

/// The report of an agent that began an action and carried it out by itself.
pub fn finish(project: &Project, key: &str, report: &Report, mode: Mode) -> Result<Acted> {
    end(project, key, report, mode, |transaction, action| {
        require_unknown(action)?;
        if action.end.is_some() || !action.begin.body.command.is_empty() {
            let message = format!(
                "{} was interrupted, so its result cannot be reported.",
                action.begin.body.key
            );
            return Err(Error::conflict(
                "outcome-unknown",
                message,
                "Find out what happened, then record the result under Approvals. On the command \
                 line, use `baton action reconcile`.",
            ));
        }
        transaction.subject(format!(
            "[action] finish: {} {}",
            action.begin.body.key,
            word(report.outcome)
        ));
        Ok((
            Event::Finish,
            resources::changed(project, &action.begin.body.resources, resources::Look::Close),
        ))
    })
}

/// The end of what `begin_call` began.
pub(crate) fn finish_call(project: &Project, key: &str, report: &Report) -> Result<()> {
    let ended = end(project, key, report, Mode::Save, |transaction, action| {
        require_unknown(action)?;
        transaction.may_wait = true;
        transaction.subject(format!("[action] finish: {key} {}", word(report.outcome)));
        Ok((
            Event::Finish,
            resources::changed(project, &action.begin.body.resources, resources::Look::Close),
        ))
    });
    ended.map(drop)
}

/// Records what was found out about an action of unknown outcome. A failure frees its key.
/// `seen` is the attempt that the person looked into.
pub fn reconcile(
    project: &Project,
    key: &str,
    seen: Option<u32>,
    report: &Report,
    mode: Mode,
) -> Result<Acted> {
    if report.outcome == Outcome::Unknown {
        return Err(Error::failed(
            "usage",
            "To record a result, you have to say what happened.",
            "Give the outcome as succeeded or failed.",
        ));
    }
    let repo = project.repo()?;
    end(project, key, report, mode, |transaction, action| {
        require_unknown(action)?;
        if seen.is_some_and(|seen| seen != action.begin.body.attempt) {
            return Err(Error::conflict(
                "changed",
                format!("{key} has run again since you looked."),
                "Find out what the latest attempt did.",
            ));
        }
        if let Some(id) = presence::orphan(&repo, &action.begin.id) {
            transaction.remark(format!(
                "The action's command is still running as process {id}, although the program that \
                 started it has stopped. End that process before trying again."
            ));
        }
        if mode == Mode::Save {
            presence::forget(&repo, &action.begin.id);
        }
        transaction.subject(format!(
            "[action] reconcile: {} {}",
            action.begin.body.key,
            word(report.outcome)
        ));
        Ok((
            Event::Reconcile,
            resources::changed(project, &action.begin.body.resources, resources::Look::Close),
        ))
    })
}

/// `check` says which kind of record it is to be, and what has changed.
pub(super) fn end(
    project: &Project,
    key: &str,
    report: &Report,
    mode: Mode,
    check: impl Fn(&mut LedgerTransaction, &Action) -> Result<(fn(End) -> Event, Vec<String>)>,
) -> Result<Acted> {
    let (saved, (key, attempt)) = project.append(mode, |transaction| {
        let action = find(project, transaction.ledger, key)?;
        let (event, changed) = check(transaction, &action)?;
        let Record { id, body: Begin { key, attempt, .. }, .. } = action.begin;
        let mut overstepped = overstepped(project, transaction.ledger, action.begin, &changed);
        if !overstepped.is_empty() {
            transaction.remark(format!(
                "These files changed without permission while the action ran: {}.",
                overstepped.join(", ")
            ));
        }
        let departures = departures(project, transaction.ledger, &action.begin.body);
        if !departures.is_empty() {
            transaction.remark(format!(
                "These files do not match what the approved patch should have produced: {}.",
                departures.join(", ")
            ));
        }
        overstepped.extend(departures);
        let end = End {
            key: key.clone(),
            begin: id.clone(),
            outcome: report.outcome,
            outputs: report.outputs.clone(),
            error: optional(&report.error).map(str::to_owned),
            note: optional(&report.note).map(str::to_owned),
            changed,
            overstepped,
        };
        transaction.add(
            [id].into_iter().chain(action.end.map(|end| &end.id)).cloned().collect(),
            event(end),
        );
        Ok((key.clone(), *attempt))
    })?;
    Ok(Acted { key, outcome: report.outcome, attempt, exit_code: None, saved })
}

pub(crate) fn word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Succeeded => "succeeded",
        Outcome::Failed => "failed",
        Outcome::Unknown => "unknown",
    }
}

fn require_unknown(action: &Action) -> Result<()> {
    let Record { by, body: Begin { key, .. }, .. } = action.begin;
    match action.outcome {
        _ if action.is_running => Err(Error::conflict(
            "running",
            format!("{by} is still running {key}."),
            "Wait for the action to finish, or end its process.",
        )),
        Outcome::Unknown => Ok(()),
        known => Err(Error::conflict(
            "already-ended",
            format!("{key} has already {}.", word(known)),
            "Record anything that you found out later as a verification.",
        )),
    }
}

/// The files of its approved patch that it changed in some other way.
fn departures(project: &Project, ledger: &Ledger, begin: &Begin) -> Vec<String> {
    let proposal = begin.proposal.as_ref().and_then(|id| ledger.proposals.get(id));

    let patch = proposal.and_then(|proposal| proposal.body.patch.as_deref());
    patch.map(|patch| patches::departures(project, patch, &begin.resources)).unwrap_or_default()
}

/// The changed files that are guarded, outside its task's scope or beyond its patch, and that neither
/// it nor an action at the same time declared.
fn overstepped(
    project: &Project,
    ledger: &Ledger,
    Record { id, at, body: begin, .. }: &Record<Begin>,
    changed: &[String],
) -> Vec<String> {
    let guarded = match &begin.allowed_by {
        Ground::Policy { needs_approval } => needs_approval.clone(),
        Ground::Approval { .. } => {
            crate::ledger::demands::in_force(project, ledger).unwrap_or_default().needs_approval
        }
    };
    let task = begin.task.as_ref().and_then(|id| ledger.tasks.get(id));
    let outside = resources::outside(task.map_or(&[], |task| &task.body.scope), changed);
    let present = project.present();
    let overlaps = |other: &&Record<Begin>| {
        let ends = ledger.ends.get(&other.id);
        other.id == *id
            || other.at > *at
            || ends.is_some_and(|ends| ends.iter().all(|end| end.at > *at))
            || present.contains(&other.id)
    };
    let resources =
        ledger.begins.values().flatten().filter(overlaps).flat_map(|begin| &begin.body.resources);
    let declared: Vec<_> =
        resources.map(|resource| resources::as_path(project, &resource.name)).collect();
    // The approver saw only a patch, and the command that was run in its place was the agent's own choice.
    let proposal = begin.proposal.as_ref().and_then(|id| ledger.proposals.get(id));
    let stands_for_patch = proposal
        .is_some_and(|one| one.body.patch.is_some() && one.body.command.is_empty())
        && begin.command != APPLY;
    let undeclared =
        changed.iter().filter(|path| !declared.iter().any(|name| is_within(path, name)));
    undeclared
        .filter(|path| {
            stands_for_patch
                || outside.contains(path)
                || resources::guarded_by(project, &guarded, path).is_some()
        })
        .cloned()
        .collect()
}
