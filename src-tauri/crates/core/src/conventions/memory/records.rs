//! A folder of architecture decision records, which are listed with the log's decisions.

use baton_formats::decisions::{Entry, NewEntry, records};
use baton_store::change::Edit;

use super::layout::{RECORD_FOLDERS, is_record};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::workspace::file::File;
use crate::workspace::project::Project;
use crate::workspace::snapshot::Files;

pub(super) fn files(files: &Files) -> impl Iterator<Item = &File> {
    RECORD_FOLDERS
        .iter()
        .flat_map(|folder| files.below(folder))
        .filter(|file| is_record(&file.path))
}

/// Each with its path, in the order of their numbers.
pub(super) fn all(project: &Project) -> Vec<(String, Entry)> {
    let (snapshot, mut paths) = (project.snapshot(), in_order(project));
    // One that is empty or cannot be read decides nothing.
    paths.retain(|path| {
        snapshot.file(path).is_some_and(|file| file.entry.facts.is_state && file.fault().is_none())
    });
    let mut entries = Vec::from_iter(
        paths.iter().map(|path| records::read(paths::file_name(path), &project.document(path))),
    );
    records::apply_supersessions(&mut entries);
    paths.into_iter().zip(entries).collect()
}

/// `None` if the project has no records.
pub(super) fn added(project: &Project, new: &NewEntry) -> Option<Edit> {
    let last = in_order(project).pop()?;
    let (name, text) = records::next(paths::file_name(&last), new, project.environment.today());
    Some(Edit::new(format!("{}/{name}", paths::parent(&last)), None, Some(text.into_bytes())))
}

pub(super) fn retired(project: &Project, path: &str, why: &str) -> Result<Edit> {
    let before = project.read(path)?;
    let after = records::retire(&before, why).map_err(|fault| Error::unreadable(path, &fault))?;
    Ok(Edit::new(path, Some(before), Some(after)))
}

fn in_order(project: &Project) -> Vec<String> {
    let mut all = Vec::from_iter(files(&project.snapshot()).map(|file| file.path.clone()));
    all.sort_by_cached_key(|path| {
        records::numbered(paths::file_name(path)).and_then(|(_, number)| number.parse::<u32>().ok())
    });
    all
}
