use crate::report::{self, Report};
use baton_core::{Mode, Project, Result, agents};

pub fn set_up(project: &Project, mode: Mode) -> Result<Report> {
    let saved = agents::set_up(project, mode)?;
    let lines = match saved.files.is_empty() {
        true => vec!["Everything is already set up.".to_owned()],
        false => report::saved_showing(&saved, true),
    };
    Ok(Report::new(saved, lines))
}
