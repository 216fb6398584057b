//! A real git repository in a temporary folder, with a home folder of its own beside it.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

pub mod agents;
pub mod edits;
pub mod files;
#[cfg(target_os = "linux")]
pub mod gitea;
pub mod job;
pub mod planners;
pub mod receivers;
pub mod servers;
pub mod software;
pub mod specs;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

pub struct Sandbox {
    temporary: Arc<tempfile::TempDir>,
    /// The project's folder.
    pub root: PathBuf,
}

impl Sandbox {
    /// A project folder that does not exist yet.
    pub fn empty() -> Self {
        let temporary = Arc::new(tempfile::tempdir().unwrap());
        let root = typed(dunce::canonicalize(temporary.path()).unwrap().join("project"));
        Self { temporary, root }
    }

    pub fn repository() -> Self {
        Self::repository_with(&[])
    }

    pub fn repository_with(init_flags: &[&str]) -> Self {
        let sandbox = Self::empty();
        fs::create_dir(&sandbox.root).unwrap();
        sandbox.git(&[&["init", "--quiet", "--initial-branch=main"], init_flags].concat());
        // Set here, so that the developer's own git settings cannot change a result.
        let hooks = sandbox.path(".git/hooks");
        for (key, value) in [
            ("user.name", "Lena Lead"),
            ("user.email", "lena@example.org"),
            ("commit.gpgSign", "false"),
            ("core.autocrlf", "false"),
            ("core.hooksPath", hooks.to_str().unwrap()),
        ] {
            sandbox.git(&["config", key, value]);
        }
        sandbox
    }

    /// A worktree on a new branch, for an agent on the same computer.
    pub fn worktree(&self, branch: &str) -> Self {
        let root = self.beside(&branch.replace('/', "-"));
        self.git(&["worktree", "add", "--quiet", "-b", branch, root.to_str().unwrap()]);
        Self { temporary: Arc::clone(&self.temporary), root }
    }

    /// A path outside the project.
    pub fn beside(&self, name: &str) -> PathBuf {
        typed(dunce::canonicalize(self.temporary.path()).unwrap().join(name))
    }

    pub fn path(&self, path: &str) -> PathBuf {
        typed(self.root.join(path))
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} does not hold {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).or_else(|_| fs::remove_dir_all(self.path(path))).unwrap();
    }

    /// Every file and folder below a path of the project, with its size and its time.
    pub fn listing(&self, path: &str) -> BTreeMap<PathBuf, (u64, SystemTime)> {
        let entries = walkdir::WalkDir::new(self.path(path)).into_iter().flatten();
        let about = |entry: walkdir::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((entry.into_path(), (metadata.len(), metadata.modified().ok()?)))
        };
        entries.filter_map(about).collect()
    }

    /// Runs git, which must succeed, and returns its output without the last line end.
    pub fn git(&self, args: &[&str]) -> String {
        let output = self.command("git").args(args).output().unwrap();
        assert!(
            output.status.success(),
            "git {args:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
    }

    pub fn commit_all(&self, subject: &str) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--no-verify", "--allow-empty", "--message", subject]);
    }

    pub fn head(&self) -> String {
        self.git(&["rev-parse", "HEAD"])
    }

    /// The subject of the last commit, then its files, one to a line.
    pub fn last_commit(&self) -> String {
        self.git(&["-c", "core.quotePath=false", "show", "--format=%s", "--name-only"])
            .replace("\n\n", "\n")
    }

    pub fn status(&self) -> String {
        self.git(&["status", "--porcelain", "--untracked-files=all"])
    }

    pub fn hook(&self, name: &str, script: &str) {
        write_script(&self.path(&format!(".git/hooks/{name}")), script);
    }

    /// Puts the `git` that macOS has before its developer tools into `../bin`.
    pub fn lose_git(&self) {
        let note = "xcode-select: note: No developer tools were found, requesting install.";
        write_script(&self.beside("bin/git"), &format!("echo '{note}' >&2; exit 1"));
    }

    /// A command that runs in the project and sees nothing of the developer's home.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(if self.root.exists() { &self.root } else { self.temporary.path() });
        for (name, _) in std::env::vars().filter(|(name, _)| {
            name.starts_with("GIT_")
                || name.starts_with("BATON_")
                || ["EMAIL", "AILANG_STATE_DIR"].contains(&name.as_str())
        }) {
            command.env_remove(name);
        }
        for (name, folder) in [
            ("HOME", "home"),
            ("USERPROFILE", "home"),
            ("XDG_CACHE_HOME", "cache"),
            ("XDG_CONFIG_HOME", "config"),
            ("XDG_DATA_HOME", "data"),
        ] {
            command.env(name, self.beside(folder));
        }
        command.envs([("GIT_CONFIG_NOSYSTEM", "1"), ("TZ", "UTC")]);
        command
    }
}

/// With `/` on Windows too, so that it can stand in a command line or a script as it is.
fn typed(path: PathBuf) -> PathBuf {
    path.to_str().unwrap().replace(std::path::MAIN_SEPARATOR, "/").into()
}

pub fn write_script(path: &Path, script: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    if cfg!(windows) {
        return fs::write(path, format!("#!/bin/sh\n{script}\n")).unwrap();
    }
    // Written by a child: a file open here could be inherited by another test's fork, and be "busy".
    let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#;
    assert!(
        Command::new("sh").args(["-c", write]).arg(path).arg(script).status().unwrap().success()
    );
}

/// Waits for something that happens on another thread or in another process.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A PDF's selectable text, as one line.
pub fn pdf_text(path: &Path) -> String {
    let output = Command::new("pdftotext").arg(path).arg("-").output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).split_whitespace().collect::<Vec<_>>().join(" ")
}
