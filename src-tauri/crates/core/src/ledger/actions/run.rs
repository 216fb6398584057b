//! Running a command as an action, from its begin to its finish.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};

use baton_formats::record::{Action as Event, Proposal};
use baton_store::presence::Presence;

use super::end::{APPLY, end, word};
use super::guards::Start;
use super::{Acted, NewAction, Outcome, Report, begin};
use crate::base::error::{Error, Result};
use crate::ledger::{approvals, patches, resources};
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

/// How the command is started.
#[derive(Debug, Clone)]
pub struct Launch {
    pub directory: PathBuf,
    /// Sends its output to standard error, where standard output is needed for the answer.
    pub keeps_stdout: bool,
}

/// Without a command, it runs the proposal's, or else applies its patch.
/// A command that is killed leaves the outcome unknown: it may have done any part of its work.
pub fn run(project: &Project, new: &NewAction, launch: &Launch, mode: Mode) -> Result<Acted> {
    // With a command of its own, it is for the begin to refuse an unknown proposal, on the record.
    let proposal = if new.command.is_empty() { proposal_of(project, new)? } else { None };
    let (proposed, patch) = proposal.map(|one| (one.command, one.patch)).unwrap_or_default();
    let applies_patch = new.command.is_empty() && proposed.is_empty();
    let command = match &patch {
        _ if !new.command.is_empty() => new.command.clone(),
        _ if !applies_patch => proposed,
        Some(_) => APPLY.map(str::to_owned).into(),
        None => {
            let hint =
                "Put the command after `--`, or name a proposal that has a command or a patch.";
            return Err(Error::failed("usage", "There is no command to run.", hint));
        }
    };
    let new = &NewAction { command, ..new.clone() };
    let (program, arguments) = (&new.command[0], &new.command[1..]);
    let (begun, presence) = begin::start(
        project,
        new,
        Some(Start { directory: &launch.directory, applies_patch }),
        mode,
    )?;
    let Some(mut presence) = presence else { return Ok(begun) };
    // The begin may have fetched the proposal from the team's remote.
    let patch = proposal_of(project, new).ok().flatten().and_then(|one| one.patch);
    let folder = folder_of(project, new);
    let directory =
        folder.as_ref().map_or(launch.directory.clone(), |folder| project.root().join(folder));
    let before = Before::of(project);
    let mut command = baton_store::programs::command(program, &directory);
    command.args(arguments);
    if let Some(patch) = patch.as_deref().filter(|_| applies_patch) {
        command = project.repo()?.command_to_apply(patches::of(patch));
    }
    command.env("BATON_ACTION", &begun.key);
    if launch.keeps_stdout {
        command.stdout(io::stderr());
    }
    let (outcome, error, exit_code) =
        match execute(command, patch.as_deref(), applies_patch, &mut presence) {
            Err(error) => {
                (Outcome::Failed, Some(format!("{program} could not be started: {error}")), None)
            }
            Ok(Ok(status)) if status.success() => (Outcome::Succeeded, None, status.code()),
            Ok(Ok(status)) => match status.code() {
                Some(code) if is_cut_off(code, cfg!(windows)) && !applies_patch => (
                    Outcome::Unknown,
                    Some(format!("{program} was interrupted, with exit code {code}")),
                    Some(code),
                ),
                Some(code) => (
                    Outcome::Failed,
                    Some(format!("{program} ended with exit code {code}")),
                    Some(code),
                ),
                None => {
                    (Outcome::Unknown, Some(format!("{program} was interrupted by {status}")), None)
                }
            },
            Ok(Err(error)) => {
                (Outcome::Unknown, Some(format!("Baton lost track of {program}: {error}")), None)
            }
        };
    let others = before.changed(project);
    let report = Report { outcome, outputs: Vec::new(), error, note: None };
    let mut ended = end(project, &begun.key, &report, mode, |transaction, action| {
        // The command has run, and how it ended must not be lost with the connection.
        transaction.may_wait = true;
        transaction.subject(format!("[action] finish: {} {}", begun.key, word(outcome)));
        let declared =
            resources::changed(project, &action.begin.body.resources, resources::Look::Close);
        if patch.is_some() && outcome == Outcome::Succeeded && declared.is_empty() {
            transaction.remark("None of the files in the action's patch has changed.");
        }
        let changed: BTreeSet<_> = declared.into_iter().chain(others.iter().cloned()).collect();
        Ok((Event::Finish, changed.into_iter().collect()))
    })?;
    ended.saved.remarks.extend(report.error.map(|error| error + "."));
    let is_elsewhere =
        baton_store::canonical(&directory).ok() != baton_store::canonical(&launch.directory).ok();
    ended.saved.remarks.extend(is_elsewhere.then(|| {
        format!("The command ran in {}, the folder in which it was requested.", directory.display())
    }));
    Ok(Acted { exit_code, ..ended })
}

/// Whether an exit code may mean that the command was ended from outside, with its work half done.
fn is_cut_off(code: i32, is_windows: bool) -> bool {
    // `timeout` gives 124, and a shell gives 128 and a signal's number. Windows has no signals: a
    // killed process gets 1 or -1, and a crashed or interrupted one a status far above 255.
    matches!(code, 124 | 129..=159) || (is_windows && !(2..=255).contains(&code))
}

fn folder_of(project: &Project, new: &NewAction) -> Option<String> {
    let ledger = project.ledger().ok()?;
    ledger.folders.get(approvals::find(&ledger, new.proposal.as_ref()?).ok()?).cloned()
}

/// The outer error means that the command never started.
fn execute(
    mut command: Command,
    patch: Option<&str>,
    takes_patch: bool,
    presence: &mut Presence,
) -> io::Result<io::Result<ExitStatus>> {
    let mut patch_file = None;
    if let Some(patch) = patch {
        let file = patch_file.insert(tempfile::NamedTempFile::new()?);
        file.write_all(patch.as_bytes())?;
        command.env("BATON_PATCH", file.path()).args(takes_patch.then(|| file.path()));
    }
    let mut child = command.spawn()?;
    presence.note_child(child.id());
    Ok(child.wait())
}

/// The approved patch itself, since the agent's own copy may have changed.
fn proposal_of(project: &Project, new: &NewAction) -> Result<Option<Proposal>> {
    let Some(named) = &new.proposal else { return Ok(None) };
    let ledger = project.ledger()?;
    Ok(ledger.proposals.get(approvals::find(&ledger, named)?).map(|record| record.body.clone()))
}

/// Enough of the working tree to tell afterwards which files have changed.
struct Before {
    commit: Option<String>,
    uncommitted: BTreeMap<String, Option<String>>,
}

impl Before {
    fn of(project: &Project) -> Self {
        let commit = project.repo().ok().and_then(|repo| repo.head().commit);
        let version = |path: String| (path.clone(), resources::of_file(project, &path).ok());
        Self { uncommitted: differing(project, None).map(version).collect(), commit }
    }

    fn changed(&self, project: &Project) -> Vec<String> {
        let fresh = differing(project, self.commit.as_deref())
            .filter(|path| !self.uncommitted.contains_key(path));
        let again = self
            .uncommitted
            .iter()
            .filter(|(path, then)| resources::of_file(project, path).ok() != **then);
        fresh.chain(again.map(|(path, _)| path.clone())).collect()
    }
}

fn differing(project: &Project, commit: Option<&str>) -> impl Iterator<Item = String> + use<> {
    let paths = project.repo().ok().and_then(|repo| repo.changed_since(commit).ok());
    paths.into_iter().flatten().filter(|path| !resources::is_record(path))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_kill_on_windows_is_no_failure() {
        let unknown = |is_windows| {
            [1, 2, -1, 124, 128, 137, 0xC000_013A_u32 as i32]
                .map(|code| super::is_cut_off(code, is_windows))
        };
        assert_eq!(unknown(false), [false, false, false, true, false, true, false]);
        assert_eq!(unknown(true), [true, false, true, true, false, true, true]);
    }
}
