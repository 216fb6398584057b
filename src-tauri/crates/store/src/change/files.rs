//! Carrying out edits on the disk.

use super::Edit;
use crate::git::Repo;
use crate::{Error, Folder, Result};

/// Counts the edits that are made in `written`, also if a later one fails.
pub(super) fn write(folder: &Folder, edits: &[Edit], written: &mut usize) -> Result<()> {
    while let [edit, rest @ ..] = &edits[*written..] {
        // Agents take no lock, so look once more at the last moment.
        expect(folder, edit, &edit.before)?;
        match rest.first().filter(|next| is_move(edit, next)) {
            Some(target) => {
                expect(folder, target, &None)?;
                folder.rename(&edit.path, &target.path)?;
                *written += 2;
            }
            None => {
                put(folder, edit, &edit.after)?;
                *written += 1;
            }
        }
    }
    Ok(())
}

pub(super) fn expect(folder: &Folder, edit: &Edit, bytes: &Option<Vec<u8>>) -> Result<()> {
    let found = match edit.is_link {
        true => folder.link_target(&edit.path).map(String::into_bytes),
        false => folder.read(&edit.path, bytes.as_ref().map_or(0, Vec::len) as u64 + 1)?,
    };
    (found == *bytes).then_some(()).ok_or_else(|| Error::Changed { path: edit.path.clone() })
}

pub(super) fn put(folder: &Folder, edit: &Edit, bytes: &Option<Vec<u8>>) -> Result<()> {
    match bytes {
        Some(target) if edit.is_link => folder.relink(&edit.path, &String::from_utf8_lossy(target)),
        _ => folder.put(&edit.path, bytes.as_deref()),
    }
}

fn is_move(source: &Edit, target: &Edit) -> bool {
    source.after.is_none() && target.before.is_none() && source.before == target.after
}

/// For a file that has changed again since `edit`: an edit from what it would be without that one, to
/// what it is. `None` if the two changes overlap.
pub(super) fn without_edit(repo: &Repo, edit: &Edit) -> Option<Edit> {
    let (now, after) = (
        repo.folder.read(&edit.path, u64::MAX).ok()??,
        edit.after.as_ref().filter(|_| !edit.is_link)?,
    );
    let words = |bytes: &'_ [u8]| {
        Vec::from_iter(bytes.iter().copied().filter(|byte| !byte.is_ascii_whitespace()))
    };
    let merged = |before: &Vec<u8>| {
        let scratch = tempfile::tempdir().ok()?;
        for (name, bytes) in [("now", &now), ("after", after), ("before", before)] {
            std::fs::write(scratch.path().join(name), bytes).ok()?;
        }
        crate::git::Git::new(scratch.path(), &["merge-file", "--stdout", "now", "after", "before"])
            .bytes()
            .ok()
    };
    // A hook that only tidies spaces adds nothing worth keeping.
    let before = if words(&now) == words(after) {
        edit.before.clone()
    } else {
        Some(merged(edit.before.as_ref()?)?)
    };
    Some(Edit::new(&edit.path, before, Some(now)))
}
