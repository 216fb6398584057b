//! Starting the program: its arguments, and the environment that it needs.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const WELCOME: &str = "--welcome";
const USAGE: &str = "\
Usage: baton-desktop [DIR | --welcome]

Opens DIR, or else the last project, or else the welcome screen.";

/// What the window shows first.
#[derive(Debug, PartialEq)]
pub enum Start {
    Folder(PathBuf),
    LastProject,
    Welcome,
}

/// The error is how the program ends, having said why.
pub fn start() -> Result<Start, ExitCode> {
    let Some(argument) = env::args_os().nth(1) else { return Ok(Start::LastProject) };
    match argument.to_str() {
        Some(WELCOME) => return Ok(Start::Welcome),
        Some("--help" | "-h") => println!("{USAGE}"),
        Some("--version" | "-V") => println!("baton-desktop {}", env!("CARGO_PKG_VERSION")),
        Some(flag) if flag.starts_with("--") => {
            eprintln!("error: {flag} is not one of Baton's flags.\n\n{USAGE}");
            return Err(ExitCode::from(2));
        }
        _ => return Ok(Start::Folder(folder_of(argument.into()))),
    }
    Err(ExitCode::SUCCESS)
}

/// A file stands for the folder that it is in.
pub fn folder_of(path: PathBuf) -> PathBuf {
    match path.is_file() {
        true => std::path::absolute(&path).unwrap_or(path).with_file_name(""),
        false => path,
    }
}

/// Each window is a process of its own, so that one project's trouble never reaches another.
pub fn another_window(folder: Option<&Path>) -> std::io::Result<()> {
    // On Linux, a program that an upgrade has replaced no longer has its own path.
    let program = env::current_exe().ok().filter(|path| path.exists());
    let mut window = Command::new(program.unwrap_or_else(|| "baton-desktop".into()))
        .arg(folder.map_or(OsStr::new(WELCOME), Path::as_os_str))
        .spawn()?;
    std::thread::spawn(move || window.wait());
    Ok(())
}

/// Starts the program again if its environment lacks something. Setting a variable in a running
/// process is unsound. If this returns, the program goes on as it is.
pub fn mend_environment() {
    let missing = missing_variables(Path::new("/"), env::consts::OS, |name| env::var_os(name));
    debug_assert!(cfg!(unix) || missing.is_empty());
    #[cfg(unix)]
    if let Some(program) = env::current_exe().ok().filter(|_| !missing.is_empty()) {
        use std::os::unix::process::CommandExt;
        let _ = Command::new(program).args(env::args_os().skip(1)).envs(missing).exec();
    }
}

fn missing_variables(
    root: &Path,
    system: &str,
    variable: impl Fn(&str) -> Option<OsString>,
) -> Vec<(&'static str, OsString)> {
    const NO_DMABUF: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
    // WebKitGTK's usual renderer leaves the window blank with NVIDIA's own driver. With no graphics
    // card at all it imitates one, which halves the frame rate and takes 100 MB.
    // WebDriver's screenshots can hang without the imitation, so it stays where WebDriver drives.
    let has_no_card =
        !root.join("dev/dri").exists() && variable("TAURI_WEBVIEW_AUTOMATION").is_none();
    let is_unsuited = has_no_card || root.join("sys/module/nvidia").exists();
    match system {
        "linux" if is_unsuited && variable(NO_DMABUF).is_none() => vec![(NO_DMABUF, "1".into())],
        // The Finder's PATH lacks the places of baton, agents, git-lfs, credential helpers and what hooks run.
        "macos" => {
            let known = Vec::from_iter(env::split_paths(&variable("PATH").unwrap_or_default()));
            let shared = ["opt/homebrew/bin", "usr/local/bin"].map(|folder| root.join(folder));
            let own = variable("HOME").map(|home| {
                [".local/bin", ".cargo/bin"].map(|folder| Path::new(&home).join(folder))
            });
            let usual = Vec::from_iter(own.into_iter().flatten().chain(shared));
            let added =
                Vec::from_iter(usual.iter().filter(|one| one.is_dir() && !known.contains(one)));
            let path = env::join_paths(added.iter().copied().chain(&known)).ok();
            Vec::from_iter(path.filter(|_| !added.is_empty()).map(|path| ("PATH", path)))
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nvidia_or_no_card_gets_the_setting_once_and_never_against_the_users_own() {
        let root = tempfile::tempdir().unwrap();
        let setting = [("WEBKIT_DISABLE_DMABUF_RENDERER", "1".into())];
        assert_eq!(missing_variables(root.path(), "linux", |_| None), setting);
        std::fs::create_dir_all(root.path().join("dev/dri")).unwrap();
        assert_eq!(missing_variables(root.path(), "linux", |_| None), []);
        std::fs::create_dir_all(root.path().join("sys/module/nvidia")).unwrap();
        assert_eq!(missing_variables(root.path(), "linux", |_| None), setting);
        assert_eq!(missing_variables(root.path(), "linux", |_| Some("0".into())), []);
    }

    #[test]
    fn cargo_and_homebrew_join_the_finders_path_once() {
        let root = tempfile::tempdir().unwrap();
        let [cargo, brew] =
            ["lena/.cargo/bin", "opt/homebrew/bin"].map(|one| root.path().join(one));
        [&cargo, &brew].into_iter().for_each(|one| std::fs::create_dir_all(one).unwrap());
        let mended = env::join_paths([cargo, brew, "/usr/bin".into()]).unwrap();
        let missing = |path: &OsStr| {
            missing_variables(root.path(), "macos", |name| match name {
                "HOME" => Some(root.path().join("lena").into()),
                _ => Some(path.into()),
            })
        };
        assert_eq!(missing("/usr/bin".as_ref()), [("PATH", mended.clone())]);
        assert_eq!(missing(&mended), []);
    }
}
