//! Finding programs on this computer, Baton's own command among them.

use std::env;
use std::path::{Path, PathBuf};

use crate::user::Folders;
use crate::{Error, Result};

/// A relative folder on the PATH is passed over, since it would lead into whatever project is open.
pub fn find(name: &str) -> Option<PathBuf> {
    let named = Path::new(name);
    if named.components().count() > 1 {
        return (named.is_absolute() && named.is_file()).then(|| named.to_owned());
    }
    let suffixes: &[&str] = if cfg!(windows) { &[".exe", ".cmd", ""] } else { &[""] };
    let files = path_folders().flat_map(|folder| {
        suffixes.iter().map(move |suffix| folder.join(format!("{name}{suffix}")))
    });
    files.into_iter().find(|file| file.is_file())
}

/// The `baton` that came with this program, or else the one on the PATH.
pub fn own_command() -> Option<PathBuf> {
    companion("baton")
}

/// The program of this name that came with this one, or else the one on the PATH.
pub fn companion(name: &str) -> Option<PathBuf> {
    let beside = env::current_exe()
        .ok()
        .map(|own| own.with_file_name(format!("{name}{}", env::consts::EXE_SUFFIX)));
    beside.filter(|file| file.is_file()).or_else(|| find(name))
}

/// Links `command` into the user's own folder of programs. It returns that folder, and whether it is on the PATH.
pub fn put_on_path(folders: &Folders, command: &Path) -> Result<(PathBuf, bool)> {
    let missing = || Error::io("find", "your home folder")(std::io::ErrorKind::NotFound.into());
    let home = folders.home.as_ref().ok_or_else(missing)?;
    let usual = [home.join(".local/bin"), home.join("bin")];
    let listed = usual.iter().find(|own| path_folders().any(|folder| folder == **own));
    let folder = listed.unwrap_or(&usual[0]);
    let link = folder.join(command.file_name().unwrap_or_default());
    let make = || {
        std::fs::create_dir_all(folder)?;
        if link.is_symlink() {
            std::fs::remove_file(&link)?;
        }
        #[cfg(unix)]
        return std::os::unix::fs::symlink(command, &link);
        #[cfg(not(unix))]
        return std::fs::copy(command, &link).map(drop);
    };
    make().map_err(Error::io("write", link.display()))?;
    Ok((folder.clone(), listed.is_some()))
}

fn path_folders() -> impl Iterator<Item = PathBuf> {
    let all = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    all.into_iter().filter(|folder| folder.is_absolute())
}
