//! Pictures that are pasted into a text. They wait in the user's own folder until that text is saved.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_formats::version::digest;
use baton_store::change::Edit;
use baton_store::named_files::{read_named, write_named};

use crate::base::error::{Error, Result};
use crate::workspace::project::Project;

const FOLDER: &str = ".baton/pictures";
const MOST_BYTES: usize = 10 << 20;
const KINDS: [(&str, &str); 4] =
    [("png", "png"), ("jpeg", "jpg"), ("gif", "gif"), ("webp", "webp")];

/// Takes a `data:` address, and gives the target for a link. That starts at the project's root, so
/// it still holds when a tool archives the file.
pub fn keep(project: &Project, address: &str) -> Result<String> {
    let refused = |why: &str| {
        let message = format!("The picture cannot be added: {why}.");
        Error::failed(
            "bad-picture",
            message,
            "Use a PNG, JPEG, GIF or WebP picture of up to 10 MiB.",
        )
    };
    let typed = KINDS.iter().find_map(|(kind, extension)| {
        Some((address.strip_prefix(&format!("data:image/{kind};base64,"))?, extension))
    });
    let (encoded, extension) = typed.ok_or_else(|| refused("it is of another kind"))?;
    let bytes = BASE64_STANDARD.decode(encoded).map_err(|_| refused("it is damaged"))?;
    if bytes.len() > MOST_BYTES {
        return Err(refused("it is too large"));
    }
    let path = format!("{FOLDER}/{:.16}.{extension}", digest(&bytes));
    let file =
        waiting_at(project, &path).ok_or_else(|| refused("this computer has no folder for it"))?;
    write_named(&file, &bytes)?;
    Ok(format!("/{path}"))
}

/// The picture that will be at `path`, if it has been pasted and not saved.
pub(crate) fn waiting(project: &Project, path: &str) -> Option<Vec<u8>> {
    let file = waiting_at(project, path).filter(|_| !project.folder.exists(path))?;
    read_named(&file, MOST_BYTES as u64).ok()
}

/// The edits that add each waiting picture which `text` shows.
pub(crate) fn added_by(project: &Project, text: &str) -> Vec<Edit> {
    let start = format!("](/{FOLDER}/");
    let links = text.split(&start).skip(1).filter_map(|rest| rest.split([')', ' ']).next());
    let paths = std::collections::BTreeSet::from_iter(links.map(|name| format!("{FOLDER}/{name}")));
    paths
        .iter()
        .filter_map(|path| Some(Edit::new(path, None, Some(waiting(project, path)?))))
        .collect()
}

fn waiting_at(project: &Project, path: &str) -> Option<PathBuf> {
    let name = path.strip_prefix(FOLDER)?.strip_prefix('/')?;
    let (stem, extension) = name.split_once('.')?;
    let is_own = stem.bytes().all(|byte| byte.is_ascii_hexdigit())
        && KINDS.iter().any(|(_, own)| *own == extension);
    Some(project.environment.folders.cache.as_ref().filter(|_| is_own)?.join("pasted").join(name))
}
