use super::{Moved, change, find_open};
use crate::base::error::{Error, Result};
use crate::base::input::optional;
use crate::conventions::stage_pass::assembly;
use crate::ledger::item_writes::ItemWrite;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

/// Addresses a stage-plan to a colleague or an agent; without a name, to anybody.
pub fn assign(project: &Project, target: &str, to: &Option<String>, mode: Mode) -> Result<Moved> {
    let (saved, pass) = assembly::write_to_pass(project, mode, |work| {
        let (pass, to) = (find_open(work, target)?, optional(to));
        let verb = format!("assign to {}", to.unwrap_or("anybody").replace(':', " "));
        if pass.plan().addressee.as_deref() == to {
            let message =
                format!("{} is already assigned to {}.", pass.id, to.unwrap_or("anybody"));
            return Err(Error::conflict("already-so", message, "Nothing was changed."));
        }
        let change = change(project, pass, &verb, |editor| {
            editor.set_field("For", to.unwrap_or("—"), &["status"])
        })?;
        Ok((
            change.into(),
            ItemWrite::Progress(pass.id.to_string()),
            (pass.id, pass.file.path.clone()),
        ))
    })?;
    Ok(Moved::new(saved, pass, Vec::new()))
}
