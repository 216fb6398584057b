use std::path::Path;
use std::sync::Arc;

use baton_core::{Project, Result, artifacts, documents};

use super::branches::at;
use crate::report::Report;

pub fn show(project: &Arc<Project>, here: &Path, typed: &str) -> Result<Report> {
    let path = artifacts::named(project, typed)
        .transpose()?
        .unwrap_or_else(|| project.own_path(here, typed));
    let source = documents::state_source(project, &path)
        .or_else(|_| documents::state_source(&*at(project, &path)?, &path))?;
    let cut = source.is_cut.then(|| "note: The file is longer than what is shown here.".to_owned());
    let lines = std::iter::once(source.text.clone()).chain(cut).collect();
    Ok(Report::new(source, lines).with("path", path))
}
