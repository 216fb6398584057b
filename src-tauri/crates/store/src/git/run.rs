//! The one place that starts the `git` program.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::remote::{End, Line, Supervision, Trouble, without_secret};
use crate::child::{self, Child};
use crate::{Error, Obstacle, Result};

/// Long enough for a hook that runs a test suite.
const TIME_LIMIT: Duration = Duration::from_secs(600);
/// For a remote that says nothing.
const SILENCE_LIMIT: Duration = Duration::from_secs(20);
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);

/// Whether they can be given to git one by one. On Windows a command has at most 32,767 characters.
pub(crate) fn are_few(paths: &[impl AsRef<str>]) -> bool {
    paths.len() <= 200 && paths.iter().map(|path| path.as_ref().len()).sum::<usize>() <= 20_000
}

/// Set for hooks, so that a `baton` inside one fails at once instead of waiting for our lock.
pub(crate) const NESTING_MARKER: &str = "BATON_COMMITTING";

/// Inherited from a hook, these would point git at another repository or index.
const INHERITED: &[&str] = &[
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_PREFIX",
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
];

static MISHAPS: AtomicU64 = AtomicU64::new(0);

/// How often git has been killed, has hung or could not be started in this process. Many callers take a
/// failure for an empty answer, so nothing may be cached that was worked out while this went up.
pub fn mishaps() -> u64 {
    MISHAPS.load(Ordering::Relaxed)
}

pub(crate) struct Git {
    command: Command,
    name: String,
    stdin: Option<File>,
    input: Option<Vec<u8>>,
    /// Where its process ID is noted.
    id_note: Option<PathBuf>,
    /// Set if it talks to a remote.
    supervision: Option<Supervision>,
}

pub(crate) struct Output {
    pub is_success: bool,
    pub stdout: Vec<u8>,
    pub stderr: String,
    is_cancelled: bool,
}

impl Git {
    pub fn new(folder: &Path, args: &[&str]) -> Self {
        Self::clearing(&[], folder, args)
    }

    /// With these settings empty. Unlike `-c`, this way takes a name with `=` in it.
    pub fn clearing(settings: &[String], folder: &Path, args: &[&str]) -> Self {
        let mut command = Command::new("git");
        for name in settings {
            // An empty path would be the root folder.
            let value =
                if name == super::programs::HOOKS { "BATON_NOWHERE" } else { "BATON_EMPTY" };
            command.arg(format!("--config-env={name}={value}"));
            command.envs([("BATON_NOWHERE", "/dev/null"), ("BATON_EMPTY", "")]);
        }
        command.arg("-C").arg(folder);
        if cfg!(windows) {
            command.args(["-c", "core.longpaths=true"]);
        }
        command
            .args(["-c", "maintenance.auto=false", "-c", "gc.auto=0", "-c", "core.fsmonitor=false"])
            .args(["-c", "i18n.commitEncoding=UTF-8", "-c", "i18n.logOutputEncoding=UTF-8"])
            .args(args);
        command.envs([
            ("GIT_TERMINAL_PROMPT", "0"),
            ("GIT_OPTIONAL_LOCKS", "0"),
            ("GIT_NO_LAZY_FETCH", "1"),
            ("LANGUAGE", "en"),
        ]);
        for name in INHERITED {
            command.env_remove(name);
        }
        // A kill of Baton's whole group would leave git's locks behind, and its index behind its branch.
        // At a terminal git stays in the group, so that it can ask for a passphrase and hear Ctrl+C.
        if !child::has_terminal() {
            child::detach(&mut command);
        }
        Self {
            command,
            name: args.first().map_or("", |name| name).to_owned(),
            stdin: None,
            input: None,
            id_note: None,
            supervision: None,
        }
    }

    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.command.arg(arg);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Paths that mean themselves, even with `*` or `:` in them.
    pub fn paths(mut self, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.command
            .arg("--")
            .args(paths.into_iter().map(|path| format!(":(literal){}", path.as_ref())));
        self
    }

    /// Like `paths`, for a listing that the caller narrows down itself. Git compares each file with
    /// each path, so beyond a few it is quicker to be given none.
    pub fn about(self, paths: &[impl AsRef<str>]) -> Self {
        if are_few(paths) { self.paths(paths) } else { self.paths(["."]) }
    }

    /// Systems limit a command's length, so many pathspecs go through a file, which has to outlive the command.
    pub fn naming(self, pathspecs: &[String]) -> Result<(Self, Option<NamedTempFile>)> {
        if are_few(pathspecs) {
            return Ok((pathspecs.iter().fold(self.arg("--"), Self::arg), None));
        }
        let list = file_with(&pathspecs.join("\0"))?;
        Ok((
            self.arg("--pathspec-file-nul").arg("--pathspec-from-file").arg(list.path()),
            Some(list),
        ))
    }

    /// Looking never fetches, but a write in a partial clone may have to.
    pub fn fetching_what_is_missing(mut self) -> Self {
        self.command.env_remove("GIT_NO_LAZY_FETCH");
        self
    }

    /// What is cached by a commit's ID must not depend on `git replace`, which git2 ignores too.
    pub fn without_replacements(self) -> Self {
        self.env("GIT_NO_REPLACE_OBJECTS", "1")
    }

    pub fn noting_its_id(self, path: PathBuf) -> Self {
        Self { id_note: Some(path), ..self }
    }

    pub fn input(self, input: impl Into<Vec<u8>>) -> Self {
        Self { input: Some(input.into()), ..self }
    }

    /// Git keeps `lock` open, so it stays held while git runs, even if Baton is killed.
    pub fn holding(self, lock: &File) -> Self {
        Self { stdin: lock.try_clone().ok(), ..self }
    }

    /// For a caller that has to start it by itself. Its input is left behind.
    pub fn into_command(self) -> Command {
        self.command
    }

    pub fn supervised(self, line: &Line) -> Self {
        Self {
            supervision: Some(Supervision { line: line.clone(), silence_limit: SILENCE_LIMIT }),
            ..self
        }
    }

    pub fn silent_for(mut self, silence_limit: Duration) -> Self {
        self.supervision
            .iter_mut()
            .for_each(|supervision| supervision.silence_limit = silence_limit);
        self
    }

    /// Runs a command that talks to the remote, and tells why it failed.
    pub fn run_remote(self) -> Result<()> {
        self.hear_remote().map(drop)
    }

    /// Like `run_remote`, and returns what git and the remote said.
    pub fn hear_remote(self) -> Result<String> {
        let attendant = self.supervision.as_ref().and_then(|one| one.line.attendant.clone());
        let output = self.attempt()?;
        let text = without_secret(&output.everything());
        if output.is_success {
            return Ok(text);
        }
        let trouble = if output.is_cancelled { Trouble::Cancelled } else { Trouble::of(&text) };
        if let Some(attendant) =
            attendant.filter(|_| matches!(trouble, Trouble::SignIn | Trouble::Cancelled))
        {
            attendant.forget_answers();
        }
        let is_progress = |line: &&str| {
            line.contains("% (") || line.ends_with("done.") || line.contains("(delta ")
        };
        let said = text
            .split(['\r', '\n'])
            .map(str::trim_end)
            .filter(|line| !line.is_empty() && !is_progress(line));
        Err(Error::Remote { trouble, output: said.collect::<Vec<_>>().join("\n") })
    }

    /// Standard output, or an error with git's own words.
    pub fn run(self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes()?).into_owned())
    }

    pub fn bytes(self) -> Result<Vec<u8>> {
        let command = self.name.clone();
        match self.attempt()? {
            Output { is_success: true, stdout, .. } => Ok(stdout),
            failure => Err(Error::Git { command, output: failure.everything() }),
        }
    }

    /// The entries of a `-z` listing.
    pub fn list(self) -> Result<Vec<String>> {
        Ok(self.run()?.split_terminator('\0').map(str::to_owned).collect())
    }

    /// Runs git, again for a moment if another git holds one of its locks.
    pub fn attempt(mut self) -> Result<Output> {
        let start = Instant::now();
        loop {
            let output = self.once().map_err(|source| match source.kind() {
                io::ErrorKind::NotFound if !crate::user::is_installed("git") => {
                    Obstacle::NoGit.into()
                }
                _ => Error::Io { verb: "run", path: format!("git {}", self.name), source },
            })?;
            crate::fail_points::die_if_asked();
            if output.is_from_apples_stub() {
                return Err(Obstacle::NoGit.into());
            }
            let is_locked = output.stderr.contains(".lock': File exists")
                || output.stderr.contains("cannot lock ref");
            // A lock on the remote is a race, and whoever pushes has to look again first.
            if output.is_success
                || !is_locked
                || self.name == "push"
                || start.elapsed() > LOCK_TIMEOUT
            {
                return Ok(output);
            }
            sleep(Duration::from_millis(fastrand::u64(20..120)));
        }
    }

    fn once(&mut self) -> io::Result<Output> {
        let outcome = self.start_and_wait();
        let is_mishap = match &outcome {
            Ok((_, has_ended_by_itself)) => !has_ended_by_itself && self.supervision.is_none(),
            Err(error) => error.kind() != io::ErrorKind::NotFound,
        };
        MISHAPS.fetch_add(is_mishap.into(), Ordering::Relaxed);
        outcome.map(|(output, _)| output)
    }

    /// It also says whether git ended by itself.
    fn start_and_wait(&mut self) -> io::Result<(Output, bool)> {
        let stdin: Stdio = match (&self.input, &self.stdin) {
            (Some(input), _) => {
                let mut file = tempfile::tempfile()?;
                file.write_all(input)?;
                file.rewind()?;
                file.into()
            }
            (None, Some(file)) => file.try_clone()?.into(),
            (None, None) => Stdio::null(),
        };
        // Files, not pipes: a hook may leave a child behind that would hold a pipe open.
        let (stdout, stderr) = (tempfile::tempfile()?, NamedTempFile::new()?);
        self.command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.as_file().try_clone()?);
        let (mut child, end) = match &self.supervision {
            Some(supervision) => supervision.run(&mut self.command, stderr.reopen()?)?,
            None => {
                let mut child = Child::spawn(&mut self.command)?;
                let _ = self
                    .id_note
                    .as_ref()
                    .map(|path| std::fs::write(path, child.process.id().to_string()));
                let end = child.wait(TIME_LIMIT)?.map_or(End::Silent, End::Exited);
                (child, end)
            }
        };
        let has_exit_code = child.process.try_wait()?.is_some_and(|status| status.code().is_some());
        if !matches!(end, End::Exited(_)) {
            child.stop()?;
        }
        let remark = if matches!(end, End::Silent) {
            "\nBaton stopped git because it took too long."
        } else {
            ""
        };
        let output = Output {
            is_success: matches!(end, End::Exited(true)),
            is_cancelled: matches!(end, End::Cancelled),
            stdout: contents(stdout)?,
            stderr: String::from_utf8_lossy(&contents(stderr.reopen()?)?).into_owned() + remark,
        };
        Ok((output, has_exit_code))
    }
}

impl Output {
    /// Until its developer tools are installed, macOS has a `git` that only offers them.
    fn is_from_apples_stub(&self) -> bool {
        let starts = ["xcode-select: ", "xcrun: error: invalid active developer path"];
        !self.is_success && starts.iter().any(|start| self.stderr.starts_with(start))
    }

    /// Both streams, without colour codes, as far as a person would read them.
    pub fn everything(&self) -> String {
        const LONGEST: usize = 8000;
        let both = format!("{}{}", String::from_utf8_lossy(&self.stdout), self.stderr);
        // The library also drops tabs and carriage returns, which lay out git's messages.
        let layout = ['\t', '\r'];
        let separators = both.matches(layout).chain([""]);
        let parts = both.split(layout).map(strip_ansi_escapes::strip_str).zip(separators);
        let text: String = parts.map(|(part, separator)| part + separator).collect();
        text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST))..].trim().to_owned()
    }
}

/// For text that may be too long for a command line.
pub(crate) fn file_with(text: &str) -> Result<NamedTempFile> {
    let file =
        NamedTempFile::new().and_then(|mut file| file.write_all(text.as_bytes()).map(|()| file));
    file.map_err(Error::io("write", "a temporary file"))
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
