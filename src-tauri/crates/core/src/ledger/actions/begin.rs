use baton_formats::record::{Action as Event, Begin, Denial};
use baton_store::presence::Presence;

use super::guards::Start;
use super::{Acted, Action, Denied, Outcome, deny, guards, key_of};
use crate::base::error::Result;
use crate::ledger::approvals::Approval;
use crate::ledger::claims::require_claims;
use crate::ledger::items::Items;
use crate::ledger::transaction::LedgerTransaction;
use crate::ledger::{approvals, demands, leases, resources, tasks};
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Default)]
pub struct NewAction {
    pub key: String,
    pub proposal: Option<String>,
    /// A proposal brings its own task and resources.
    pub task: Option<String>,
    pub resources: Vec<String>,
    pub inputs: Vec<String>,
    pub lease: Option<String>,
    pub fence: Option<u32>,
    /// For `run`.
    pub command: Vec<String>,
}

/// Takes the key and the approval's one use in one swap. A denial is recorded, too.
pub fn begin(project: &Project, new: &NewAction, mode: Mode) -> Result<Acted> {
    start(project, &NewAction { command: Vec::new(), ..new.clone() }, None, mode)
        .map(|(acted, _)| acted)
}

/// For a call that an agent's own tool is about to make, which may be a command.
pub(crate) fn begin_call(project: &Project, new: &NewAction) -> Result<()> {
    start(project, new, None, Mode::Save).map(drop)
}

/// With a command, this process is the action's runner for as long as it keeps the presence.
pub(super) fn start(
    project: &Project,
    new: &NewAction,
    start: Option<Start>,
    mode: Mode,
) -> Result<(Acted, Option<Presence>)> {
    let (key, repo) = (key_of(&new.key)?, project.repo()?);
    let (saved, begun) = project.append(mode, |transaction| {
        require_claims(&repo)?;
        let begin = match admit(project, transaction, &key, new, start)? {
            Ok(begin) => begin,
            Err(denial) => return Ok(Err(denial)),
        };
        transaction.subject(format!("[action] begin: {key}"));
        let earlier =
            transaction.ledger.begins.get(&key).into_iter().flatten().map(|begin| begin.id.clone());
        let attempt = begin.attempt;
        let id = transaction.add(earlier.collect(), Event::Begin(begin));
        // Present before the swap, so that nobody ever sees this begin without its runner.
        let is_runner = mode == Mode::Save && !new.command.is_empty();
        Ok(Ok((attempt, is_runner.then(|| Presence::announce(&repo, &id)).transpose()?)))
    })?;
    let (attempt, presence) = begun?;
    Ok((Acted { key, outcome: Outcome::Unknown, attempt, exit_code: None, saved }, presence))
}

/// The outer error is unusable input. The inner one is a denial, which the transaction has recorded.
fn admit(
    project: &Project,
    transaction: &mut LedgerTransaction,
    key: &str,
    new: &NewAction,
    start: Option<Start>,
) -> Result<Result<Begin>> {
    let (ledger, now) = (transaction.ledger, transaction.now);
    let approval = new.proposal.as_ref().map(|id| approvals::find(ledger, id)).transpose()?;
    let approval = approval.map(|id| Approval::of(project, ledger, id));
    let proposal = approval
        .as_ref()
        .and_then(|approval| ledger.proposals.get(&approval.id))
        .map(|record| &record.body);
    let task = new.task.as_ref().or(proposal.and_then(|proposal| proposal.task.as_ref()));
    let task = task.map(|id| tasks::find(ledger, id, now)).transpose()?;
    let mut resources = proposal.map(|proposal| proposal.resources.clone()).unwrap_or_default();
    let mut more = resources::current(project, &new.resources)?;
    more.retain(|extra| !resources.iter().any(|known| known.name == extra.name));
    resources.extend(more);
    let repo = project.repo()?;
    let (lease_name, lease) =
        match new.lease.as_deref().map(|name| leases::name_of(project, name)).transpose()? {
            Some(name) => {
                leases::find(&repo, transaction.tip, &name).map(|lease| (Some(name), lease))?
            }
            // Writing into an item that somebody holds takes that lease too.
            None => {
                let items = Items::of(project);
                let written = resources.iter().filter_map(|resource| {
                    items.at(&resource.name).or_else(|| items.named(&resource.name))
                });
                let leases = written.map(|item| leases::find(&repo, transaction.tip, &item.name));
                let held = leases
                    .collect::<Result<Vec<_>>>()?
                    .into_iter()
                    .flatten()
                    .find(|lease| lease.is_held(now));
                (held.as_ref().map(|lease| lease.name.clone()), held)
            }
        };
    let in_force = demands::in_force(project, ledger)?;
    let (proposal_id, task_id) = (
        approval.as_ref().map(|approval| approval.id.clone()),
        task.as_ref().map(|task| task.id.clone()),
    );

    let judge = || {
        let earlier = Action::of(ledger, key, &project.present());
        guards::run_once(earlier.as_ref())?;
        guards::task(task.as_ref().and_then(|task| task.obstacle(&resources)))?;
        let allowed_by = match &approval {
            Some(approval) => {
                let ground =
                    guards::approval(approval, proposal, new, task_id.as_ref(), &resources)?;
                if let Some((start, proposal)) = start.zip(proposal) {
                    guards::launch(
                        project,
                        &repo,
                        start,
                        proposal,
                        ledger.folders.get(&approval.id),
                    )?;
                }
                ground
            }
            None => guards::retry(earlier.as_ref())
                .and_then(|()| guards::command(&in_force, &new.command))
                .and_then(|()| guards::policy(project, in_force, &resources))?,
        };
        let lease = lease_name
            .map(|name| guards::fence(&name, lease.as_ref(), new.fence, now))
            .transpose()?;
        Ok::<_, Box<Denied>>((allowed_by, lease))
    };
    let verdict = judge();
    let (key, proposal, task) = (key.to_owned(), proposal_id, task_id);
    Ok(match verdict {
        Ok((allowed_by, lease)) => {
            let attempt = ledger.begins.get(&key).map_or(0, Vec::len) as u32 + 1;
            let (inputs, command) = (new.inputs.clone(), new.command.clone());
            Ok(Begin {
                key,
                attempt,
                proposal,
                task,
                allowed_by,
                inputs,
                resources,
                lease,
                command,
            })
        }
        Err(denied) => {
            let paths = resources.into_iter().map(|resource| resource.name).collect();
            let Denied(policy, error) = *denied;
            deny(
                transaction,
                Denial { key, policy, reason: error.message.clone(), proposal, task, paths },
            );
            Err(error)
        }
    })
}
