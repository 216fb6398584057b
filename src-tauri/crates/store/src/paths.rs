//! One spelling for a path, whatever the system.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

/// The absolute path with no link in it.
pub fn canonical(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = path.as_ref().canonicalize()?;
    Ok(real.to_str().and_then(without_prefix).map_or(real, PathBuf::from))
}

/// Git and people cannot read Windows' `\\?\`. It goes however long the path is, so that a file's path
/// always starts with its folder's. The standard library puts it back where it is needed.
fn without_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    let on_network = rest.strip_prefix(r"UNC\").map(|share| format!(r"\\{share}"));
    on_network.or_else(|| (rest.get(1..2) == Some(":")).then(|| rest.to_owned()))
}

/// `path` as seen from the folder `base`, without `.` and `..`; `None` if it leaves the project.
pub fn join(base: &str, path: &str) -> Option<String> {
    // On Windows a colon names another drive, or a hidden stream of a file.
    if Path::new(path).has_root() || (cfg!(windows) && path.contains(':')) {
        return None;
    }
    let mut parts = Vec::new();
    for part in base.split('/').chain(path.split(is_separator)) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part.to_owned()),
        }
    }
    Some(parts.join("/"))
}

/// The outermost first.
pub(crate) fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// A name as git gives it. On macOS git composes accents, and the disk takes either form.
pub(crate) fn name_of(name: &OsStr) -> Cow<'_, str> {
    let name = name.to_string_lossy();
    #[cfg(target_os = "macos")]
    if !name.is_ascii() {
        return unicode_normalization::UnicodeNormalization::nfc(&*name).collect();
    }
    name
}

/// As git writes a path into a file. Git2 understands no other form there.
pub(crate) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_drive_or_a_share_loses_its_prefix() {
        let paths = [r"\\?\C:\work", r"\\?\UNC\files\team", r"\\?\Volume{1}\work", "/work"];
        let plain = paths.map(|path| super::without_prefix(path).unwrap_or_default());
        assert_eq!(plain, [r"C:\work", r"\\files\team", "", ""]);
    }
}
