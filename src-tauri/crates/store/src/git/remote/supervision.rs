//! Watching over a git that talks to a remote, so that it can ask a person and can never hang.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::process::Command;
use std::time::{Duration, Instant};

use super::askpass::AskpassServer;
use super::interaction::Line;
use crate::child::{self, Child};

pub(in crate::git) struct Supervision {
    pub line: Line,
    /// How long git may go without printing anything.
    pub silence_limit: Duration,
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
        let askpass = program.map(|program| AskpassServer::open(command, &program)).transpose()?;
        let prompts = *has_terminal && !is_unattended;
        if prompts {
            command.env_remove("GIT_TERMINAL_PROMPT");
        } else {
            // Ssh would ask on the terminal itself, whatever its input is.
            command.env("SSH_ASKPASS_REQUIRE", "force");
            if askpass.is_none() {
                command.env("SSH_ASKPASS", "false").env("GCM_INTERACTIVE", "never");
            }
            // So that ssh and git's helpers can be stopped with it.
            child::detach(command);
        }
        let mut child = Child::spawn(command)?;
        let (start, mut last_activity, mut length) = (Instant::now(), Instant::now(), 0);
        loop {
            if let Some(status) = child.process.try_wait()? {
                return Ok((child, End::Exited(status.success())));
            }
            let printed = read_new_output(&mut stderr, &mut length);
            if !printed.is_empty() {
                last_activity = Instant::now();
            }
            if let Some(attendant) = attendant {
                let latest = printed.split(['\r', '\n']).rfind(|line| line.contains('%'));
                latest
                    .into_iter()
                    .filter(|_| !is_unattended)
                    .for_each(|line| attendant.progress(line.trim()));
                let question = askpass.as_ref().and_then(AskpassServer::question);
                if let Some(notice) = question.as_ref().filter(|question| question.is_notice) {
                    attendant.progress(&format!("Touch your security key. {}", notice.prompt));
                    last_activity = Instant::now();
                } else if let Some(question) = question {
                    let answer = attendant.answer(&question.prompt, !is_unattended);
                    if answer.is_none() && !is_unattended {
                        return Ok((child, End::Cancelled));
                    }
                    question.reply(answer);
                    last_activity = Instant::now();
                }
                if !is_unattended && attendant.take_cancel() {
                    return Ok((child, End::Cancelled));
                }
            }
            // At a terminal, silence may be a person typing, who can also press Ctrl+C.
            if !prompts && last_activity.elapsed() > self.silence_limit {
                return Ok((child, End::Silent));
            }
            std::thread::sleep(
                (start.elapsed() / 16).clamp(Duration::from_millis(1), Duration::from_millis(40)),
            );
        }
    }
}

fn read_new_output(file: &mut File, length: &mut u64) -> String {
    let mut bytes = Vec::new();
    let _ = file.seek(SeekFrom::Start(*length)).and_then(|_| file.read_to_end(&mut bytes));
    *length += bytes.len() as u64;
    String::from_utf8_lossy(&bytes).into_owned()
}
