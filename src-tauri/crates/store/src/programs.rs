//! Finding programs on this computer, Baton's own command among them.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::user::Folders;
use crate::{Error, Result};

/// A relative folder on the PATH is passed over, since it would lead into whatever project is open.
pub fn find(name: &str) -> Option<PathBuf> {
    let named = Path::new(name);
    match named.components().count() > 1 {
        true => with_ending(named).filter(|_| named.is_absolute()),
        false => path_folders().find_map(|folder| with_ending(&folder.join(name))),
    }
}

/// On Windows the bare name comes last, since npm puts a Unix script beside each `.cmd`.
fn with_ending(program: &Path) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &["exe", "cmd", "bat", ""] } else { &[""] };
    endings.iter().map(|ending| program.with_added_extension(ending)).find(|file| file.is_file())
}

/// Starts `program` in `folder`, as a person's shell there would.
pub fn command(program: &str, folder: &Path) -> Command {
    // By itself, Windows tries no ending but `.exe`, and takes a relative path from Baton's own folder.
    let found = cfg!(windows).then(|| match program.contains(['/', '\\']) {
        true => with_ending(&std::path::absolute(folder.join(program)).ok()?),
        false => find(program),
    });
    let mut command = Command::new(found.flatten().unwrap_or_else(|| program.into()));
    command.current_dir(folder);
    command
}

/// Whether it ends well with these arguments. Nothing of it is shown.
pub fn succeeds(program: &Path, arguments: &[&str]) -> bool {
    let mut command = Command::new(program);
    crate::child::detach(command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null()));
    command.status().is_ok_and(|status| status.success())
}

/// Lets `command` take this process's place, so that whatever ends the one ends the other. It returns only on failure.
pub fn run_instead(mut command: Command) -> std::io::Error {
    #[cfg(unix)]
    return std::os::unix::process::CommandExt::exec(&mut command);
    #[cfg(windows)]
    match crate::child::Child::spawn(&mut command).and_then(|mut child| {
        child.end_with_baton("")?;
        child.process.wait()
    }) {
        Ok(status) => std::process::exit(status.code().unwrap_or(2)),
        Err(cause) => cause,
    }
}

/// The `baton` that came with this program, or else the one on the PATH.
pub fn own_command() -> Option<PathBuf> {
    companion("baton")
}

/// The program of this name that came with this one, or else the one on the PATH.
pub fn companion(name: &str) -> Option<PathBuf> {
    // On macOS, a program that was started through a link is told the link's path.
    let own = env::current_exe().map(|own| crate::canonical(&own).unwrap_or(own));
    let beside =
        own.ok().map(|own| own.with_file_name(format!("{name}{}", env::consts::EXE_SUFFIX)));
    beside.filter(|file| file.is_file()).or_else(|| find(name))
}

/// Links `command` into the user's own folder of programs. It returns that folder, and whether it is on the PATH.
#[cfg(unix)]
pub fn put_on_path(folders: &Folders, command: &Path) -> Result<(PathBuf, bool)> {
    let usual = folders_of_programs(folders)?;
    let listed = usual.iter().find(|own| is_on_path(own));
    let folder = listed.unwrap_or(&usual[0]);
    let link = folder.join(command.file_name().unwrap_or_default());
    let make = || {
        std::fs::create_dir_all(folder)?;
        if link.is_symlink() {
            std::fs::remove_file(&link)?;
        }
        std::os::unix::fs::symlink(command, &link)
    };
    // The program itself may have been put there.
    if link != command {
        make().map_err(Error::io("write", link.display()))?;
    }
    Ok((folder.clone(), listed.is_some()))
}

/// Removes only links that lead to `command`.
#[cfg(unix)]
pub fn take_off_path(folders: &Folders, command: &Path) -> Result<()> {
    let links = folders_of_programs(folders)?
        .map(|folder| folder.join(command.file_name().unwrap_or_default()));
    let mut own =
        links.iter().filter(|link| link.read_link().is_ok_and(|target| target == command));
    own.try_for_each(|link| std::fs::remove_file(link).map_err(Error::io("delete", link.display())))
}

#[cfg(unix)]
fn folders_of_programs(folders: &Folders) -> Result<[PathBuf; 2]> {
    let missing = || Error::io("find", "your home folder")(std::io::ErrorKind::NotFound.into());
    let home = folders.home.as_ref().ok_or_else(missing)?;
    Ok([home.join(".local/bin"), home.join("bin")])
}

/// Adds the folder of `command` to the user's PATH. It returns that folder, and whether this process has it too.
#[cfg(windows)]
pub fn put_on_path(_: &Folders, command: &Path) -> Result<(PathBuf, bool)> {
    let folder = command.parent().unwrap_or(command);
    baton_windows::user_path::set_listed(folder, true).map_err(Error::io("change", "your PATH"))?;
    Ok((folder.to_owned(), is_on_path(folder)))
}

#[cfg(windows)]
pub fn take_off_path(_: &Folders, command: &Path) -> Result<()> {
    baton_windows::user_path::set_listed(command.parent().unwrap_or(command), false)
        .map_err(Error::io("change", "your PATH"))
}

fn is_on_path(folder: &Path) -> bool {
    path_folders().any(|own| own == folder)
}

fn path_folders() -> impl Iterator<Item = PathBuf> {
    let all = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    all.into_iter().filter(|folder| folder.is_absolute())
}
