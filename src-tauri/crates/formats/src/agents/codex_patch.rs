//! The patch format of the tool `apply_patch`, which begins with `*** Begin Patch`.

use super::calls::{FileChange, FileWrite, Replacement};

/// `None` if it names no file.
pub(super) fn writes(patch: &str) -> Option<Vec<FileWrite>> {
    let mut files: Vec<(&str, &str, Vec<&str>)> = Vec::new();
    for line in patch.lines() {
        let header = line.trim().strip_prefix("*** ").and_then(|rest| rest.split_once(" File: "));
        match (header, files.last_mut()) {
            (Some((verb, path)), _) => files.push((verb, path.trim(), Vec::new())),
            (None, Some((.., body))) if line.trim() != "*** End Patch" => body.push(line),
            _ => {}
        }
    }
    let writes = files.into_iter().flat_map(|(verb, path, body)| {
        let target = body.iter().find_map(|line| line.trim().strip_prefix("*** Move to: "));
        let change = match verb {
            "Add" => FileChange::Whole(side(&body, '+')),
            "Delete" => FileChange::Delete,
            _ if target.is_some() => FileChange::Other(body.join("\n")),
            _ => {
                let hunks =
                    body.split(|line| line.starts_with("@@")).filter(|hunk| !hunk.is_empty());
                let hunks = hunks.map(|hunk| Replacement::once(&side(hunk, '-'), &side(hunk, '+')));
                FileChange::Replace(hunks.collect())
            }
        };
        let paths = [path].into_iter().chain(target);
        Vec::from_iter(
            paths.map(|path| FileWrite { path: path.to_owned(), change: change.clone() }),
        )
    });
    Some(Vec::from_iter(writes)).filter(|writes| !writes.is_empty())
}

/// The lines that stay, and those with this sign.
fn side(hunk: &[&str], sign: char) -> String {
    let own = hunk
        .iter()
        .filter_map(|line| line.strip_prefix([' ', sign]).or(line.is_empty().then_some("")));
    own.flat_map(|line| [line, "\n"]).collect()
}
