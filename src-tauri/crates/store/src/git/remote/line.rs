//! Watching over a git that talks to a remote, so that it can ask a person and can never hang.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::askpass::Desk;

/// Who is there while git talks to the remote. By default nobody is, and git may ask nothing.
#[derive(Debug, Clone, Default)]
pub struct Line {
    /// Git and ssh ask in the terminal themselves.
    pub has_terminal: bool,
    pub attendant: Option<Arc<dyn Attendant>>,
    /// The person did not ask for this, so it must not interrupt them.
    pub is_unattended: bool,
}

pub trait Attendant: Send + Sync + std::fmt::Debug {
    /// A program that calls [`super::askpass::relay`]. Without one, `answer` is never called.
    fn askpass(&self) -> Option<PathBuf> {
        None
    }

    /// `None` cancels. Unless it `may_ask`, only an earlier answer will do.
    fn answer(&self, _prompt: &str, _may_ask: bool) -> Option<String> {
        None
    }

    /// The answers were not accepted.
    fn forget_answers(&self) {}

    /// Git's latest line, such as "Receiving objects: 40% (2/5)", or a `Meter`'s.
    fn progress(&self, _line: &str) {}

    /// Whether the person has cancelled since this was last asked.
    fn take_cancel(&self) -> bool {
        false
    }
}

pub(in crate::git) struct Supervision {
    pub line: Line,
    /// How long git may go without printing anything.
    pub patience: Duration,
}

pub(in crate::git) enum End {
    Exited(bool),
    Silent,
    Cancelled,
}

impl Supervision {
    /// `stderr` is a second handle on the file that git writes to.
    pub fn run(&self, command: &mut Command, mut stderr: File) -> io::Result<(Child, End)> {
        let Line { has_terminal, attendant, is_unattended } = &self.line;
        let program = attendant.as_ref().and_then(|attendant| attendant.askpass());
        let desk = program.map(|program| Desk::open(command, &program)).transpose()?;
        let prompts = *has_terminal && !is_unattended;
        if prompts {
            command.env_remove("GIT_TERMINAL_PROMPT");
        } else {
            // Ssh would ask on the terminal itself, whatever its input is.
            command.env("SSH_ASKPASS_REQUIRE", "force");
            if desk.is_none() {
                command.env("SSH_ASKPASS", "false").env("GCM_INTERACTIVE", "never");
            }
            // So that ssh and git's helpers can be stopped with it.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(command, 0);
        }
        let mut child = command.spawn()?;
        let (start, mut heard, mut length) = (Instant::now(), Instant::now(), 0);
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok((child, End::Exited(status.success())));
            }
            let news = news_in(&mut stderr, &mut length);
            if !news.is_empty() {
                heard = Instant::now();
            }
            if let Some(attendant) = attendant {
                let latest = news.split(['\r', '\n']).rfind(|line| line.contains('%'));
                latest
                    .into_iter()
                    .filter(|_| !is_unattended)
                    .for_each(|line| attendant.progress(line.trim()));
                if let Some(question) = desk.as_ref().and_then(Desk::question) {
                    let answer = attendant.answer(&question.prompt, !is_unattended);
                    if answer.is_none() && !is_unattended {
                        return Ok((child, End::Cancelled));
                    }
                    question.reply(answer);
                    heard = Instant::now();
                }
                if !is_unattended && attendant.take_cancel() {
                    return Ok((child, End::Cancelled));
                }
            }
            // At a terminal, silence may be a person typing, who can also press Ctrl+C.
            if !prompts && heard.elapsed() > self.patience {
                return Ok((child, End::Silent));
            }
            std::thread::sleep(
                (start.elapsed() / 16).clamp(Duration::from_millis(1), Duration::from_millis(40)),
            );
        }
    }
}

fn news_in(file: &mut File, length: &mut u64) -> String {
    let mut bytes = Vec::new();
    let _ = file.seek(SeekFrom::Start(*length)).and_then(|_| file.read_to_end(&mut bytes));
    *length += bytes.len() as u64;
    String::from_utf8_lossy(&bytes).into_owned()
}
