use baton_formats::status::{Phase, Status};

use super::{Moved, change, find_open};
use crate::saving::Draft;
use crate::snapshot::File;
use crate::{Error, Mode, Project, Result};

/// Sets the status to in-progress, and `Opened-at` if it has no date yet.
pub fn start(project: &Project, target: &str, mode: Mode) -> Result<Moved> {
    let (saved, pass) = project.save(mode, |snapshot| {
        let pass = find_open(snapshot, target)?;
        let is_blocked = pass.plan.status.as_ref().is_some_and(Status::is_blocked);
        if pass.phase() == Phase::Open && !is_blocked {
            return Err(Error::conflict(
                "already-started",
                format!("{} is already in progress.", pass.id),
                "Check that nobody else is working on it before you go on.",
            ));
        }
        let change = change(project, pass, "start", |editor| {
            editor.set_status("in-progress")?;
            match editor.document().value("openedat") {
                Some(_) => Ok(()),
                None => editor.set_field(
                    "Opened-at",
                    &project.environment.today().to_string(),
                    &["status"],
                ),
            }
        })?;
        let waits = |file: &File| format!("It still waits for an answer to “{}”.", file.title());
        let remarks = snapshot.questions_for(pass).map(waits).collect();
        Ok((Draft { remarks, ..change.into() }, (pass.id, pass.file.path.clone())))
    })?;
    Ok(Moved::new(saved, pass, Vec::new()))
}
