//! Whether the outputs that stage-plans list exist. They may be anywhere in the project, so this
//! is the one rule that looks at the disk while a snapshot is built.

use std::collections::BTreeSet;

use baton_formats::status::Phase;
use baton_store::git::Repo;
use baton_store::{Folder, join};

use crate::layout::{ARTIFACTS, file_name, parent};
use crate::snapshot::{Pass, Snapshot};

/// Each stage-plan's path, with the line and the words of an output that it lists in vain.
pub(crate) fn missing_outputs(
    folder: &Folder,
    snapshot: &Snapshot,
) -> BTreeSet<(String, u32, String)> {
    let mut absent = Vec::new();
    for pass in snapshot.passes.iter().filter(|pass| pass.phase() != Phase::Superseded) {
        let artifacts = snapshot.artifacts_of(pass);
        let is_indexed = |name: &str| {
            artifacts.iter().any(|file| file.path == name || file_name(&file.path) == name)
                || snapshot.file(name).is_some()
        };
        for output in pass.plan.outputs.iter().filter(|output| !is_indexed(&output.value)) {
            let places = places(pass, &output.value);
            if !places.is_empty() && !places.iter().any(|place| folder.exists(place)) {
                absent.push((pass, output, places));
            }
        }
    }
    // What git ignores or leaves out of a sparse checkout may well be on another machine.
    let paths: Vec<_> = absent.iter().flat_map(|(.., places)| places).map(String::as_str).collect();
    let repo = if paths.is_empty() { None } else { Repo::discover(folder).ok() };
    let excused: BTreeSet<_> = repo
        .into_iter()
        .flat_map(|repo| [repo.ignored(&paths), repo.not_checked_out(&paths)])
        .flatten()
        .collect();
    absent.retain(|(.., places)| !places.iter().any(|place| excused.contains(place)));
    absent
        .into_iter()
        .map(|(pass, output, _)| (pass.file.path.clone(), output.line, output.value.clone()))
        .collect()
}

/// Where an output may be meant to be. None, if it is outside the project.
fn places(pass: &Pass, output: &str) -> Vec<String> {
    let own_folder = format!("{ARTIFACTS}/{}", pass.id);
    let bases = match output.starts_with("..") {
        true => vec![parent(&pass.file.path)],
        false => vec!["", &own_folder, ARTIFACTS, parent(&pass.file.path)],
    };
    let slash = if output.ends_with('/') { "/" } else { "" };
    bases.into_iter().filter_map(|base| Some(join(base, output)? + slash)).collect()
}
