//! Whether the outputs that stage-plans list and artifacts cite exist. They may be anywhere in the project, so this
//! is the one rule that looks at the disk while a work is built.

use std::collections::BTreeSet;

use baton_formats::citations::{CitedAs, CitedFile};
use baton_formats::id::{Id, Kind};
use baton_formats::status::Phase;
use baton_store::git::Repo;
use baton_store::{Folder, join};

use crate::base::paths::{file_name, parent};
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::layout::{self, ARTIFACTS};
use crate::conventions::stage_pass::recount;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::workspace::file::File;

/// Each file's path, with the line and the words of an output that it names in vain.
pub(crate) fn missing_outputs(folder: &Folder, work: &Work) -> BTreeSet<(String, u32, String)> {
    let sought = work.unsettled().flat_map(|pass| outputs_to_look_for(work, pass));
    let mut absent = Vec::from_iter(
        sought.filter(|(.., places)| !places.iter().any(|place| folder.exists(place))),
    );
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
        .map(|(path, (line, output), _)| (path.clone(), line, output.clone()))
        .collect()
}

/// The file that names an output, the line and the words there, and the places where it may be.
type Sought<'a> = (&'a String, (u32, &'a String), Vec<String>);

/// Those of a pass that the index has not got.
pub(crate) fn outputs_to_look_for<'a>(work: &'a Work, pass: &'a Pass) -> Vec<Sought<'a>> {
    if pass.phase() == Phase::Superseded {
        return Vec::new();
    }
    let artifacts = work.artifacts_of(pass);
    let is_indexed = |name: &str| {
        artifacts.iter().any(|file| file.path == name || file_name(&file.path) == name)
            || work.file(name).is_some()
            || (!name.contains('.')
                && Id::typed(Kind::Artifact, name).is_some_and(|id| {
                    artifacts
                        .iter()
                        .any(|file| layout::id_of(Kind::Artifact, &file.path) == Some(id))
                }))
    };
    let cited = work.files_of(pass).flat_map(|file| {
        let own = cited_outputs(work, pass, file).into_iter();
        own.map(|(cited, places)| (&file.path, (cited.line, &cited.path), places))
    });
    let listed = pass.plan().outputs.iter().filter(|output| !is_indexed(&output.value));
    let listed = listed
        .map(|output| (&pass.file.path, (output.line, &output.value), places(pass, &output.value)));
    cited.chain(listed.filter(|(.., places)| !places.is_empty())).collect()
}

/// The outputs that a file cites and the index has not got, with the places where each may be.
fn cited_outputs<'a>(
    work: &Work,
    pass: &Pass,
    file: &'a File,
) -> Vec<(&'a CitedFile, Vec<String>)> {
    let is_stage_plan = file.path == pass.file.path;
    let is_promised = |cited: &CitedFile| {
        pass.plan().outputs.iter().any(|output| file_name(&output.value) == file_name(&cited.path))
    };
    let placed = |cited: &'a CitedFile| {
        let bases = ["", parent(&file.path), ARTIFACTS];
        let places: Vec<_> = bases.iter().filter_map(|base| join(base, &cited.path)).collect();
        let owner = places.first().and_then(|place| layout::owner_of(place));
        let is_output = match cited.cited_as {
            // Until it is closed, a stage-plan's words are instructions.
            _ if is_stage_plan => pass.is_closed() && owner.is_some() && !is_promised(cited),
            CitedAs::Output => true,
            _ => is_artifact(places.first()?),
        };
        // A later pass's artifact is only planned.
        let is_due = cited.cited_as != CitedAs::Absent && owner <= Some(pass.id);
        (is_output && is_due && !places.is_empty()).then_some((cited, places))
    };
    let unknown = |cited: &&CitedFile| recount::find_cited(work, &file.path, &cited.path).is_none();
    let mut found: Vec<_> =
        file.facts().cited.files.iter().filter(unknown).filter_map(placed).collect();
    // A link has the name twice.
    found.dedup_by(|target, text| file_name(&target.0.path) == text.0.path);
    found
}

pub(super) fn is_artifact(path: &str) -> bool {
    layout::pass_of(path).is_some()
        || (!path.contains('/') && layout::id_of(Kind::Artifact, path).is_some())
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
