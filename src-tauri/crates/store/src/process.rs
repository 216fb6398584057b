//! Running a project's own program with a time limit, and passing on its output line by line.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use crate::child::{self, Child};
use crate::programs;

#[derive(Debug)]
#[non_exhaustive]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Cancelled,
}

pub struct Limits<'a> {
    pub time: Duration,
    pub is_cancelled: &'a AtomicBool,
}

pub use crate::user::is_installed;

/// Both streams come as one, without colour codes. An error means that it never started.
pub fn run(
    words: &[String],
    folder: &Path,
    limits: &Limits,
    mut on_line: impl FnMut(&str),
) -> io::Result<Ending> {
    const LONGEST_LINE: u64 = 16 * 1024;
    const PAUSE: Duration = Duration::from_millis(20);
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let (reader, writer) = io::pipe()?;
    let mut command = programs::command(program, folder);
    command.args(arguments).env("CI", "true");
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    // At a terminal it has to hear Ctrl+C. Elsewhere, a group of its own lets Baton stop its children too.
    if !io::stdin().is_terminal() {
        child::detach(&mut command);
    }
    let mut child = Child::spawn(&mut command)?;
    drop(command);

    // A child that it leaves behind may hold the pipe open, so nothing waits for this thread.
    let (sender, lines) = sync_channel(256);
    std::thread::spawn(move || {
        let (mut reader, mut line) = (BufReader::new(reader), Vec::new());
        while reader
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .is_ok_and(|length| length > 0)
            && sender.send(std::mem::take(&mut line)).is_ok()
        {}
    });
    let mut pass_on = |line: Vec<u8>| {
        let text = String::from_utf8_lossy(&line);
        // A progress bar draws over itself.
        let last = text.trim_end_matches(['\n', '\r']).rsplit('\r').next().unwrap_or_default();
        on_line(&Vec::from_iter(last.split('\t').map(strip_ansi_escapes::strip_str)).join("\t"));
    };
    let start = Instant::now();
    let ending = loop {
        match lines.recv_timeout(PAUSE) {
            Ok(line) => pass_on(line),
            Err(RecvTimeoutError::Disconnected) => std::thread::sleep(PAUSE),
            Err(RecvTimeoutError::Timeout) => {}
        }
        match child.process.try_wait()? {
            Some(status) => break Ending::Exited(status),
            None if limits.is_cancelled.load(Ordering::Relaxed) => break Ending::Cancelled,
            None if start.elapsed() > limits.time => break Ending::TimedOut,
            None => {}
        }
    };
    if !matches!(ending, Ending::Exited(_)) {
        child.stop()?;
    }
    let end = Instant::now();
    let rest = std::iter::from_fn(|| lines.recv_timeout(PAUSE * 10).ok());
    rest.take_while(|_| end.elapsed() < Duration::from_secs(2)).for_each(pass_on);
    Ok(ending)
}

/// Raises this process's limit on open files, as far as the system lets it.
pub fn allow_open_files(wanted: u64) {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let current = current.map(|current| current.max(wanted.min(maximum.unwrap_or(wanted))));
        let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
    }
    #[cfg(not(unix))]
    let _ = wanted;
}
