use std::path::{Path, PathBuf};
use std::sync::Arc;

use baton_core::editing::{self, TextEdit, Writer};
use baton_core::{Project, Result, artifacts, documents};
use clap::Args;

use super::branches::at;
use crate::options::Write;
use crate::report::{self, Report};

#[derive(Args)]
pub struct Edit {
    /// A Markdown document's path, or an item's key
    target: String,
    /// A file with the new text, without any front matter. If this is left out, the present text is printed
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// A file with the text that you began from, so that changes made since then are merged and not lost
    #[arg(long, value_name = "FILE", requires = "file")]
    base: Option<PathBuf>,
    /// Which text, for an item that has several, such as details [default: the first]
    #[arg(long, value_name = "NAME")]
    part: Option<String>,
    #[command(flatten)]
    write: Write,
}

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

pub fn edit(project: &Arc<Project>, here: &Path, arguments: Edit) -> Result<Report> {
    let Edit { target, file, base, part, write } = arguments;
    let target =
        if here.join(&target).is_file() { project.own_path(here, &target) } else { target };
    let project = &*at(project, &target)?;
    let editable = editing::open(project, &target)?;
    let current = editable.text_named(part.as_deref())?;
    let Some(file) = file else {
        return Ok(Report::new(&editable, vec![current.text.trim_end_matches('\n').to_owned()]));
    };
    let read = |file: PathBuf| editing::read_text(&here.join(file));
    let base = base.map_or(Ok(current.text.clone()), read)?;
    let edit = TextEdit { name: current.name.clone(), base, text: read(file)? };
    Ok(report::written(editing::save(project, &target, &[edit], Writer::Agent, write.mode())?))
}
