use baton_formats::status::{Phase, Status};

use super::{Moved, change, find_open};
use crate::base::error::{Error, Result};
use crate::conventions::stage_pass::assembly;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::ledger::item_writes::ItemWrite;
use crate::workspace::file::File;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode};

/// Sets the status to in-progress, and `Opened-at` if it has no date yet.
pub fn start(project: &Project, target: &str, mode: Mode) -> Result<Moved> {
    let (saved, pass) = assembly::write_to_pass(project, mode, |work| {
        let pass = find_open(work, target)?;
        Ok((
            draft(project, work, pass)?,
            ItemWrite::Progress(pass.id.to_string()),
            (pass.id, pass.file.path.clone()),
        ))
    })?;
    Ok(Moved::new(saved, pass, Vec::new()))
}

pub(crate) fn draft(project: &Project, work: &Work, pass: &Pass) -> Result<Draft> {
    let is_blocked = pass.plan().status.as_ref().is_some_and(Status::is_blocked);
    if pass.phase() == Phase::Open && !is_blocked && !work.is_untouched(pass) {
        return Err(Error::conflict(
            "already-started",
            format!("{} is already in progress.", pass.id),
            "Check that no one else is working on it before you continue.",
        ));
    }
    let change = change(project, pass, "start", |editor| {
        editor.set_status("in-progress")?;
        match editor.document().value("openedat") {
            Some(_) => Ok(()),
            None => {
                editor.set_field("Opened-at", &project.environment.today().to_string(), &["status"])
            }
        }
    })?;
    let waits = |file: &File| {
        format!("This stage-plan is still waiting for an answer to “{}”.", file.title())
    };
    let remarks = work.questions_for(pass).map(waits).collect();
    Ok(Draft { remarks, ..change.into() })
}
