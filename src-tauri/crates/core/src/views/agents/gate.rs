//! The policy, applied to a call of an agent's own tools. Hooks and runs both ask here.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use baton_formats::agents::ToolCall;
use baton_formats::record::{Denial, Guard, Proposal};
use baton_formats::words::shortened;

use super::screening::{Reach, reaches};
use crate::base::environment::Environment;
use crate::base::error::{Error, Result};
use crate::ledger::actions::{self, Denied, NewAction, Outcome, Report};
use crate::ledger::approvals::{self, Approval, NewProposal, State};
use crate::ledger::items::Items;
use crate::ledger::records::short;
use crate::ledger::{claims, demands, item_writes, leases, own_files, patches, resources};
use crate::registry;
use crate::views::waiting;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

/// For a person's decision on one call.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(86_400);

/// The error is the denial, with its reason and the right way. It returns whether a person has
/// approved the call. `on_hold` is told what a person is being asked.
pub(super) fn admit(
    call: &ToolCall,
    here: &Path,
    environment: &Environment,
    deadline: Instant,
    on_hold: &dyn Fn(&str),
) -> Result<bool> {
    let cases = Vec::from_iter(Case::suspects(call, here, environment));
    cases.iter().try_for_each(Case::require_unprotected)?;
    cases
        .iter()
        .try_fold(false, |is_approved, case| Ok(case.approve(deadline, on_hold)? || is_approved))
}

/// Records the end of a call that was approved.
pub(super) fn settle(
    call: &ToolCall,
    here: &Path,
    environment: &Environment,
    has_failed: bool,
) -> Result<()> {
    Case::suspects(call, here, environment).try_for_each(|case| case.settle(has_failed))
}

/// Whether the call should never have run unasked.
pub(super) fn is_restricted(call: &ToolCall, here: &Path, environment: &Environment) -> bool {
    Case::suspects(call, here, environment).any(|case| {
        !matches!(case.obstacle(), Ok(None))
            || (!matches!(case.why_guarded(), Ok(None)) && !case.was_approved())
    })
}

/// A call in one project.
struct Case<'a> {
    project: Arc<Project>,
    call: &'a ToolCall,
    reach: Reach,
}

impl<'a> Case<'a> {
    fn suspects(
        call: &'a ToolCall,
        here: &Path,
        environment: &'a Environment,
    ) -> impl Iterator<Item = Self> {
        let suspects = reaches(call, here, environment)
            .into_iter()
            .filter(|reach| reach.is_suspect(environment));
        suspects.map(move |reach| {
            let project =
                Arc::new(registry::open_folder(reach.folder.clone(), environment.clone()));
            Self { project, call, reach }
        })
    }

    fn paths(&self) -> Vec<String> {
        self.reach.writes.iter().map(|(path, _)| path.clone()).collect()
    }

    fn require_unprotected(&self) -> Result<()> {
        // Offline, the leases last seen have to do.
        let _ = claims::require_fresh_claims(&self.project);
        let Some(Denied(guard, error)) = self.obstacle()? else { return Ok(()) };
        Err(self.denied(guard, None, error))
    }

    fn obstacle(&self) -> Result<Option<Denied>> {
        let (project, snapshot, items) =
            (&*self.project, self.project.snapshot(), Items::of(&self.project));
        let paths = self.paths();
        let inside = snapshot.files.iter().map(|file| &file.path);
        let inside = inside.filter(|file| {
            paths.iter().any(|path| path != *file && resources::is_within(file, path))
        });
        for path in paths.iter().chain(inside) {
            if own_files::is_kept_by_baton(path) {
                let message =
                    format!("{path} is one of Baton's records, which only Baton may write.");
                let hint = "Use Baton's tools or commands, which add a record for each step.";
                return Ok(Some(Denied(Guard::Scope, Error::refused("record", message, hint))));
            }
            let may_protect = project
                .layout()
                .claims(path)
                .any(|(reader, _)| reader.may_protect(&project.folder, path));
            let is_draft = |error: &Error| {
                error.code == "frozen"
                    && project.history().is_ok_and(|history| history.of(path).is_empty())
            };
            let protection = registry::ALL
                .iter()
                .filter(|_| may_protect)
                .find_map(|one| one.protection(project, path));
            if let Some(error) = protection.filter(|error| !is_draft(error)) {
                return Ok(Some(Denied(Guard::Scope, error)));
            }
            let item = items.at(path).filter(|item| !item.shares_file && project.repo().is_ok());
            if let Some(mut error) = item
                .map(|item| item_writes::held_by_another(project, &item.name))
                .transpose()?
                .flatten()
            {
                error.hint += &format!(
                    " You work under the name {}, so reserve your own work under that name.",
                    project.actor()
                );
                return Ok(Some(Denied(Guard::Fence, error)));
            }
        }
        Ok(None)
    }

    fn why_guarded(&self) -> Result<Option<String>> {
        let patterns = demands::in_force(&self.project, &*self.project.ledger()?)?.needs_approval;
        let by_command = resources::guarding_commands(&patterns, &self.reach.commands);
        let by_command = by_command
            .map(|pattern| format!("The command needs an approval, because it matches {pattern}."));
        Ok(by_command.or_else(|| {
            self.paths().iter().find_map(|path| {
                let pattern = resources::guarded_by(&self.project, &patterns, path)?;
                Some(format!("Writing to {path} needs an approval, because it matches {pattern}."))
            })
        }))
    }

    fn approve(&self, deadline: Instant, on_hold: &dyn Fn(&str)) -> Result<bool> {
        let Some(why) = self.why_guarded()? else { return Ok(false) };
        let wanted = self.proposal(why)?;
        let id = match self.earlier(&wanted)? {
            Some(id) => id,
            None => {
                approvals::propose_from(&self.project, &self.reach.here, &wanted, Mode::Save)?.id
            }
        };
        on_hold(&wanted.action);
        let left = deadline.saturating_duration_since(Instant::now());
        let approval = waiting::for_approval(&self.project, &id, left)?;
        let note =
            approval.note.as_ref().map(|note| format!(" Their note: “{note}”")).unwrap_or_default();
        match approval.state {
            State::Valid => self.begin(&id, wanted.command).map(|()| true),
            State::Pending => Err(Error::refused(
                "needs-approval",
                format!(
                    "This needs a person's approval, and no one has decided on the request {} yet.",
                    short(&id)
                ),
                "Make exactly the same call again to keep waiting, or do other work first. Do not try another way to the same result.",
            )),
            state => {
                let hint = match state {
                    State::Stale | State::Expired | State::Used => {
                        "Make the call again to ask again."
                    }
                    State::ChangesRequested => {
                        "Make a call that follows the note, which will be a new request."
                    }
                    _ => "Do not try another way to the same result.",
                };
                let error = Error::refused("not-approved", approval.message + &note, hint);
                Err(self.denied(Guard::Approval, Some(id), error))
            }
        }
    }

    /// All that the call would do is in it, so that another call can never pass for this one.
    fn proposal(&self, mut reason: String) -> Result<NewProposal> {
        let (project, paths) = (&*self.project, self.paths());
        let changes = Vec::from_iter(
            self.reach.writes.iter().filter_map(|(path, change)| Some((path, change.as_ref()?))),
        );
        let patch = changes.iter().map(|(path, change)| {
            let before = project
                .folder
                .read(path, u64::MAX)
                .ok()?
                .map(String::from_utf8)
                .transpose()
                .ok()?;
            change.as_patch(path, before.as_deref())
        });
        let patch = patch.collect::<Option<String>>().filter(|patch| !patch.is_empty());
        let patch = patch.filter(|patch| {
            patches::checked(project, patch).is_ok_and(|checked| checked.text == *patch)
        });
        if patch.is_none() {
            reason.extend(
                changes.iter().map(|(path, change)| format!("\n\n{}", change.in_words(path))),
            );
            reason += &format!("\n\nThe call's fingerprint is {}.", self.call.fingerprint());
        }
        let line = self.call.command.as_deref();
        if reason.len() + patch.as_deref().or(line).map_or(0, str::len) > patches::LARGEST_PATCH {
            let message =
                "This call needs an approval, but is larger than 1 MiB, which nobody can review.";
            return Err(Error::refused("too-large", message, "Make the change in smaller steps."));
        }
        Ok(NewProposal {
            action: shortened(
                &line.map_or_else(
                    || format!("Change {}", paths.join(", ")),
                    |line| format!("Run {line}"),
                ),
                120,
            ),
            reason,
            resources: paths,
            patch,
            command: line
                .map(|line| ["sh", "-c", line].map(str::to_owned).into())
                .unwrap_or_default(),
            ..NewProposal::default()
        })
    }

    /// The agent's latest request for just this, while its answer still holds.
    fn earlier(&self, wanted: &NewProposal) -> Result<Option<String>> {
        let (ledger, actor) = (self.project.ledger()?, self.project.actor());
        let here = self.project.folder.relative(&self.reach.here).filter(|path| !path.is_empty());
        let is_same = |id: &str, Proposal { action, reason, patch, command, .. }: &Proposal| {
            (action, reason, patch, command)
                == (&wanted.action, &wanted.reason, &wanted.patch, &wanted.command)
                && ledger
                    .folders
                    .get(id)
                    .is_none_or(|folder| folder == here.as_deref().unwrap_or("."))
        };
        let own =
            ledger.proposals.values().filter(|one| one.by == actor && is_same(&one.id, &one.body));
        let holds = |id: &String| {
            !matches!(
                Approval::of(&self.project, &ledger, id).state,
                State::Used | State::Expired | State::Stale
            )
        };
        Ok(own.filter(|one| holds(&one.id)).max_by_key(|one| one.at).map(|one| one.id.clone()))
    }

    /// Uses the approval up.
    fn begin(&self, id: &str, command: Vec<String>) -> Result<()> {
        let items = Items::of(&self.project);
        let lease =
            self.paths().iter().find_map(|path| leases::held(&self.project, &items.at(path)?.name));
        let new = NewAction {
            key: format!("{}{}", self.key_prefix(), short(id)),
            proposal: Some(id.to_owned()),
            fence: lease.map(|lease| lease.fence),
            command,
            ..NewAction::default()
        };
        actions::begin_call(&self.project, &new)
    }

    fn key_prefix(&self) -> String {
        format!("call {} for ", self.call.fingerprint())
    }

    fn was_approved(&self) -> bool {
        let prefix = self.key_prefix();
        self.project
            .ledger()
            .is_ok_and(|ledger| ledger.begins.keys().any(|key| key.starts_with(&prefix)))
    }

    fn settle(&self, has_failed: bool) -> Result<()> {
        let (ledger, prefix, actor) =
            (self.project.ledger()?, self.key_prefix(), self.project.actor());
        let own = ledger
            .begins
            .values()
            .flatten()
            .filter(|begin| begin.by == actor && begin.body.key.starts_with(&prefix));
        let Some(begin) =
            own.filter(|begin| !ledger.ends.contains_key(&begin.id)).max_by_key(|begin| begin.at)
        else {
            return Ok(());
        };
        let report = Report {
            outcome: if has_failed { Outcome::Failed } else { Outcome::Succeeded },
            outputs: Vec::new(),
            error: None,
            note: Some(
                "The agent's own tool made this call, and reported how it ended.".to_owned(),
            ),
        };
        actions::finish_call(&self.project, &begin.body.key, &report)
    }

    /// The call is denied even if that cannot be put on record.
    fn denied(&self, policy: Guard, proposal: Option<String>, error: Error) -> Error {
        let paths = self.paths();
        let key = match &self.call.command {
            Some(line) => format!("run {}", shortened(line, 80)),
            None => format!("write {}", shortened(&paths.join(", "), 80)),
        };
        let denial =
            Denial { key, policy, reason: error.message.clone(), proposal, task: None, paths };
        let _ = item_writes::record(&self.project, denial, Mode::Save);
        error
    }
}
