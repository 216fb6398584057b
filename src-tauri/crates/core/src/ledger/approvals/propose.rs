use std::path::Path;

use baton_formats::record::Proposal;

use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::ledger::records::whole_id;
use crate::ledger::resources::ABSENT;
use crate::ledger::transaction::Recorded;
use crate::ledger::{patches, resources, tasks};
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Default)]
pub struct NewProposal {
    pub action: String,
    pub reason: String,
    pub task: Option<String>,
    pub observations: Vec<String>,
    /// The files that the patch names are added to these.
    pub resources: Vec<String>,
    pub patch: Option<String>,
    pub command: Vec<String>,
    pub replaces: Option<String>,
}

/// Its command, if it has one, will run in the project's root.
pub fn propose(project: &Project, new: &NewProposal, mode: Mode) -> Result<Recorded> {
    propose_from(project, project.root(), new, mode)
}

/// Its command will run in the folder `here`, and nowhere else.
pub fn propose_from(
    project: &Project,
    here: &Path,
    new: &NewProposal,
    mode: Mode,
) -> Result<Recorded> {
    let action = required("action", &new.action)?;
    required("reason", &new.reason)?;
    let checked = new.patch.as_deref().map(|text| patches::checked(project, text)).transpose()?;
    let (patch, patched) = checked.map(|one| (one.text, (one.paths, one.fits))).unzip();
    let (patched, fits) = patched.unwrap_or((Vec::new(), true));
    let inside = baton_store::canonical(here).ok().and_then(|here| project.folder.relative(&here));
    let folder = (!new.command.is_empty())
        .then(|| inside.filter(|path| !path.is_empty()).unwrap_or(".".to_owned()));
    project.record(mode, |transaction| {
        transaction.may_wait = true;
        let ledger = transaction.ledger;
        let replaces = new.replaces.as_ref().map(|old| super::find(ledger, old)).transpose()?;
        if let Some(newer) = replaces.and_then(|old| ledger.replacements.get(old)) {
            return Err(Error::conflict(
                "already-replaced",
                format!("{newer} has already replaced that request."),
                "Replace the newer request instead.",
            ));
        }
        // A replacement stays within the task of the one before.
        let inherited = replaces.and_then(|old| ledger.proposals.get(old)?.body.task.as_ref());
        let task = new
            .task
            .as_ref()
            .or(inherited)
            .map(|id| tasks::find(ledger, id, transaction.now))
            .transpose()?;
        let observation = |id: &String| {
            whole_id("observation", id, ledger.observations.keys(), "observe --list")
                .map(str::to_owned)
        };
        let mut all = resources::current(project, new.resources.iter().chain(&patched))?;
        let others = resources::relied_on(
            project,
            &new.resources,
            &new.command,
            folder.as_deref().unwrap_or("."),
        )?;
        for other in others {
            all.extend(all.iter().all(|known| known.name != other.name).then_some(other));
        }
        let proposal = Proposal {
            action: action.clone(),
            reason: new.reason.trim().to_owned(),
            task: task.as_ref().map(|task| task.id.clone()),
            observations: new.observations.iter().map(observation).collect::<Result<_>>()?,
            resources: all,
            patch: patch.clone(),
            command: new.command.clone(),
            replaces: replaces.map(str::to_owned),
        };
        for absent in
            proposal.resources.iter().filter(|resource| resource.version.as_deref() == Some(ABSENT))
        {
            transaction.remark(format!("{} does not exist yet.", absent.name));
        }
        if let Some(obstacle) = task.and_then(|task| task.obstacle(&proposal.resources)) {
            transaction.remark(format!("An approval will not be enough. {}", obstacle.1));
        }
        if !fits {
            transaction
                .remark("The patch does not match the current files, so git will not apply it.");
        }
        transaction.subject(format!("[approval] propose: {action}"));
        Ok(transaction
            .add(Vec::from_iter(proposal.replaces.clone()), proposal.placed(folder.clone())))
    })
}
