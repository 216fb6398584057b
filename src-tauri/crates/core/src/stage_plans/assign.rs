use super::{Moved, change, find_open};
use crate::input::optional;
use crate::{Error, Mode, Project, Result};

/// Addresses a stage-plan to a colleague or an agent; without a name, to anybody.
pub fn assign(project: &Project, target: &str, to: &Option<String>, mode: Mode) -> Result<Moved> {
    let (saved, pass) = project.save(mode, |snapshot| {
        let (pass, to) = (find_open(snapshot, target)?, optional(to));
        let verb = format!("assign to {}", to.unwrap_or("anybody").replace(':', " "));
        if pass.plan.addressee.as_deref() == to {
            let message = format!("{} is for {} already.", pass.id, to.unwrap_or("anybody"));
            return Err(Error::conflict("already-so", message, "Nothing was changed."));
        }
        let change = change(project, pass, &verb, |editor| {
            editor.set_field("For", to.unwrap_or("—"), &["status"])
        })?;
        Ok((change.into(), (pass.id, pass.file.path.clone())))
    })?;
    Ok(Moved::new(saved, pass, Vec::new()))
}
