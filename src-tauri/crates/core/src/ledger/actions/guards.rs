//! The policies that an action has to pass before it begins.

use baton_formats::agents::shell::Command;
use baton_formats::record::{Action as Event, Denial, Fence, Ground, Guard, Proposal, Resource};
use baton_formats::words::command_line;
use baton_store::git::Repo;
use jiff::Timestamp;

use super::{Action, NewAction, Outcome};
use crate::base::error::{Error, Result};
use crate::ledger::approvals::{Approval, State};
use crate::ledger::leases::Lease;
use crate::ledger::policy::Policy;
use crate::ledger::resources::is_within;
use crate::ledger::transaction::LedgerTransaction;
use crate::ledger::{leases, patches, resources};
use crate::workspace::project::Project;

/// The policy that says no, and what it says.
pub(crate) struct Denied(pub Guard, pub Error);

/// How a command is about to be run.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    pub directory: &'a std::path::Path,
    pub applies_patch: bool,
}

pub(crate) type Verdict<T = ()> = std::result::Result<T, Box<Denied>>;

pub(crate) fn deny(transaction: &mut LedgerTransaction, denial: Denial) {
    transaction.subject(format!("[action] deny: {}", denial.key));
    transaction.draft.change.body.push(denial.reason.clone());
    transaction.add(Vec::new(), Event::Denial(denial));
}

pub(super) fn run_once(earlier: Option<&Action>) -> Verdict {
    let Some(Action { begin, outcome, is_running, .. }) = earlier else { return Ok(()) };
    let (key, by) = (&begin.body.key, &begin.by);
    let (code, message, hint) = match outcome {
        Outcome::Failed => return Ok(()),
        Outcome::Succeeded => (
            "already-done",
            format!("{key} has already succeeded."),
            "Continue without running it again. `baton action show KEY` shows its outputs.",
        ),
        Outcome::Unknown if *is_running => (
            "running",
            format!("{by} is running {key} right now."),
            "Wait for the action to finish.",
        ),
        Outcome::Unknown => (
            "outcome-unknown",
            format!("{by} began {key}, and no one knows whether it worked."),
            "Find out what happened, then record the result under Approvals. On the command line, \
             use `baton action reconcile`.",
        ),
    };
    denied(Guard::RunOnce, Error::conflict(code, message, hint))
}

/// The approval is valid, and for just this.
pub(super) fn approval(
    approval: &Approval,
    proposal: Option<&Proposal>,
    new: &NewAction,
    task: Option<&String>,
    resources: &[Resource],
) -> Verdict<Ground> {
    let (Some(proposal), Some(decision), State::Valid) =
        (proposal, &approval.decision, approval.state)
    else {
        return denied(
            Guard::Approval,
            Error::refused("not-approved", &approval.message, approval.next_step()),
        );
    };
    let is_covered =
        |name: &str| proposal.resources.iter().any(|approved| is_within(name, &approved.name));
    let excess = match resources.iter().find(|resource| !is_covered(&resource.name)) {
        Some(extra) => format!("The approval does not cover {}.", extra.name),
        None if !proposal.command.is_empty() && proposal.command != new.command => {
            format!(
                "The approval is for running exactly this command: {}",
                command_line(&proposal.command)
            )
        }
        None if proposal.task.is_some() && proposal.task.as_ref() != task => {
            "The approval is for another task.".to_owned()
        }
        None => return Ok(Ground::Approval { decision: decision.clone() }),
    };
    denied(
        Guard::Approval,
        Error::refused(
            "beyond-approval",
            excess,
            "Do only what was approved, or request approval again.",
        ),
    )
}

/// The approved command would run where it was proposed, and the patch change what was shown.
pub(super) fn launch(
    project: &Project,
    repo: &Repo,
    start: Start,
    proposal: &Proposal,
    folder: Option<&String>,
) -> Verdict {
    let is_root =
        || baton_store::canonical(start.directory).is_ok_and(|here| here == project.root());
    let is_intact = |folder: &str| {
        folder == "."
            || (project.folder.is_folder(folder)
                && project.folder.real_path(folder).is_ok_and(|real| real == folder))
    };
    let fault = match (folder, &proposal.patch) {
        (Some(folder), _) if !is_intact(folder) => {
            format!(
                "The approved command runs in {folder}, but that path no longer leads to the same \
                 folder."
            )
        }
        (None, _) if !proposal.command.is_empty() && !is_root() => {
            "This approval does not name a folder, so its command can only run from the project's \
             top folder."
                .to_owned()
        }
        (_, Some(patch)) if start.applies_patch => {
            match patches::require_as_approved(repo, proposal, patch) {
                Ok(()) => return Ok(()),
                Err(error) => error.message,
            }
        }
        _ => return Ok(()),
    };
    denied(
        Guard::Approval,
        Error::refused(
            "beyond-approval",
            fault,
            "Do only what was approved, or request approval again.",
        ),
    )
}

/// A retry is the same action, whatever it declares this time.
pub(super) fn retry(earlier: Option<&Action>) -> Verdict {
    earlier.filter(|earlier| earlier.begin.body.proposal.is_some()).map_or(Ok(()), |earlier| {
        let message = format!(
            "{} needed an approval the last time, so trying it again needs one too.",
            earlier.begin.body.key
        );
        denied(
            Guard::NeedsApproval,
            Error::refused(
                "needs-approval",
                message,
                "Request approval again. Then begin the action with `--proposal`.",
            ),
        )
    })
}

/// Its command needs no approval.
pub(super) fn command(policy: &Policy, words: &[String]) -> Verdict {
    resources::guarding_commands(&policy.needs_approval, &Command::of_words(words)).map_or(
        Ok(()),
        |pattern| {
            let message = format!("This command needs an approval, because it matches {pattern}.");
            let hint =
                "Request approval with `baton propose`, then run the action with `--proposal`.";
            denied(Guard::NeedsApproval, Error::refused("needs-approval", message, hint))
        },
    )
}

/// Nothing that it writes needs an approval.
pub(crate) fn policy(
    project: &Project,
    Policy { needs_approval, .. }: Policy,
    resources: &[Resource],
) -> Verdict<Ground> {
    // The empty name fits `**`, so that naming no path is no way round "everything".
    let mut names = resources
        .iter()
        .flat_map(|resource| [&resource.name, resources::as_path(project, &resource.name)])
        .chain([""]);
    let message = match names
        .find_map(|name| Some((name, resources::guarded_by(project, &needs_approval, name)?)))
    {
        None => return Ok(Ground::Policy { needs_approval }),
        Some(("", _)) => "Every action in this project needs an approval.".to_owned(),
        Some((name, pattern)) => {
            format!("Writing to {name} needs an approval, because it matches {pattern}.")
        }
    };
    denied(
        Guard::NeedsApproval,
        Error::refused(
            "needs-approval",
            message,
            "Request approval with `baton propose`, then begin the action with `--proposal`.",
        ),
    )
}

pub(super) fn task(obstacle: Option<(Guard, String)>) -> Verdict {
    obstacle.map_or(Ok(()), |(guard, message)| {
        let code = if guard == Guard::Scope { "out-of-scope" } else { "task-stopped" };
        denied(
            guard,
            Error::refused(
                code,
                message,
                "Stop, and ask whoever requested the task, with `baton blocker raise`.",
            ),
        )
    })
}

/// An action takes time, so a lease that has run out will not do even if nobody else has it yet.
pub(super) fn fence(
    name: &str,
    lease: Option<&Lease>,
    fence: Option<u32>,
    now: Timestamp,
) -> Verdict<Fence> {
    let checked: Result<_> =
        leases::fenced(name, lease, fence, now).and_then(|lease| match lease.is_held(now) {
            true => Ok(Fence { name: name.to_owned(), fence: lease.fence }),
            false => Err(Error::conflict(
                "lease-expired",
                format!("The reservation of {name} has expired."),
                "Renew the reservation first.",
            )),
        });
    checked.or_else(|error| denied(Guard::Fence, error))
}

fn denied<T>(guard: Guard, error: Error) -> Verdict<T> {
    Err(Box::new(Denied(guard, error)))
}
