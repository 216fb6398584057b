//! Baton gives no file a name that would break a colleague's checkout on Windows or macOS.

use std::collections::HashSet;

use baton_formats::file_names::{fault_on_windows, folded};
use baton_store::Folder;
use baton_store::change::Change;

use crate::base::error::{Error, Result};

pub(super) fn require_portable(folder: &Folder, change: &Change) -> Result<()> {
    // What is only moved, or brought back by an undo, had its name before.
    let removed = change.edits.iter().filter(|edit| edit.after.is_none());
    let old_names: HashSet<_> = removed.flat_map(|edit| edit.path.split('/')).collect();
    let created = change.edits.iter().filter(|edit| edit.before.is_none() && edit.after.is_some());
    let mut checked = HashSet::new();
    for file in created.filter(|_| change.undoes.is_none()).map(|edit| edit.path.as_str()) {
        let ends = file.match_indices('/').map(|(end, _)| end).chain([file.len()]);
        for path in ends.map(|end| &file[..end]).filter(|path| checked.insert(*path)) {
            let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
            if !old_names.contains(name) {
                require_free(folder, parent, name, path == file || folder.exists(path))
                    .map_err(|cause| refusal(path, &cause))?;
            }
        }
    }
    Ok(())
}

/// Two folders that differ only in case become one elsewhere, which loses nothing. So that matters
/// only for a file, and where this computer already takes the one folder for the other.
fn require_free(folder: &Folder, parent: &str, name: &str, minds_case: bool) -> Result<(), String> {
    let wanted = folded(name);
    let alike =
        Vec::from_iter(folder.unsorted_names_in(parent).filter(|own| folded(own) == wanted));
    match (alike.first(), fault_on_windows(name)) {
        _ if alike.iter().any(|own| own == name) => Ok(()),
        (_, Some(fault)) => Err(format!("it would not work on Windows: {fault}")),
        (Some(other), _) if minds_case => {
            Err(format!("Windows and macOS take “{name}” and the existing “{other}” for one name"))
        }
        _ => Ok(()),
    }
}

fn refusal(path: &str, cause: &str) -> Error {
    let message = format!("Baton did not create {path}, because {cause}.");
    Error::failed("unportable-name", message, "Choose another name, or rename what is in the way.")
}
