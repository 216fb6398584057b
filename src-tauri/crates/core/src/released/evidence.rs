//! Checking one file's verify block, in a project or not.

use std::path::Path;

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::verify::Recount;
use baton_store::Folder;

use crate::base::environment::Environment;
use crate::base::error::{Error, Result};
use crate::base::input::readable;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::evidence::{of_document, of_lone_file};
use crate::conventions::stage_pass::layout;
use crate::model::evidence::Evidence;
use crate::model::role::Role;
use crate::registry;
use crate::workspace::layout::root_around;
use crate::workspace::project::Project;

/// The deciding block of any Markdown file, in a project or not.
pub fn verify_file(path: &Path, environment: Environment) -> Result<Option<Evidence>> {
    Ok(recount_file(path, environment)?.map(|(evidence, _)| evidence))
}

/// Like `verify_file`, with what was checked.
pub fn recount_file(path: &Path, environment: Environment) -> Result<Option<(Evidence, Recount)>> {
    let shown = path.display().to_string();
    let (folder, name) = Folder::around(path).map_err(|_| Error::no_such_file(&shown))?;
    let absolute = folder.root().join(&name);
    let document =
        readable(&shown, &folder.read(&name, MAX_PARSED_BYTES + 1)?.unwrap_or_default())?;
    let around = Folder::open(&root_around(&registry::readers(), folder.root(), None))?;
    let evidence = match around
        .relative(&absolute)
        .filter(|path| matches!(layout::role(path), Role::Artifact | Role::StagePlan))
    {
        Some(path) => {
            let project = Project::open(around.root(), environment)?;
            of_document(&project, &work_of(&project), &path, &document)
        }
        None => of_lone_file(&folder, &name, &document),
    };
    Ok(evidence
        .into_iter()
        .min_by_key(|(evidence, recount)| (evidence.block.rank(), !recount.has_recounted())))
}
