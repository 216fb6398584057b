//! Starting another program, so that it can be stopped together with the programs that it starts.

use std::io::{self, IsTerminal};
use std::process::{self, Command};
use std::time::{Duration, Instant};

#[cfg(windows)]
use baton_windows::processes::Job;

pub(crate) struct Child {
    pub process: process::Child,
    #[cfg(windows)]
    job: Option<Job>,
    #[cfg(unix)]
    watchdog: Option<process::Child>,
}

/// For a program that needs no terminal. On Unix it leads a group of its own, and on Windows it shows no console.
pub(crate) fn detach(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    baton_windows::processes::hide_console(command);
}

pub(crate) fn has_terminal() -> bool {
    io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal()
}

impl Child {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let process = command.spawn()?;
        Ok(Self {
            #[cfg(windows)]
            job: Job::around(&process).ok(),
            #[cfg(unix)]
            watchdog: None,
            process,
        })
    }

    /// Whether it succeeded; `None` if it is still running after `limit`.
    pub fn wait(&mut self, limit: Duration) -> io::Result<Option<bool>> {
        let start = Instant::now();
        loop {
            if let Some(status) = self.process.try_wait()? {
                return Ok(Some(status.success()));
            }
            if start.elapsed() > limit {
                return Ok(None);
            }
            let pause = start.elapsed() / 16;
            std::thread::sleep(pause.clamp(Duration::from_micros(200), Duration::from_millis(50)));
        }
    }

    fn kill(&mut self) -> io::Result<()> {
        self.process.kill()?;
        self.process.wait().map(drop)
    }
}

#[cfg(unix)]
impl Child {
    pub fn stop(&mut self) -> io::Result<()> {
        use rustix::process::{Pid, Signal, kill_process, kill_process_group};
        let id = Pid::from_child(&self.process);
        // TERM lets git remove index.lock; KILL would leave it behind. At a terminal, it leads no group.
        kill_process_group(id, Signal::TERM).or_else(|_| kill_process(id, Signal::TERM))?;
        if self.wait(Duration::from_secs(5))?.is_some() { Ok(()) } else { self.kill() }
    }

    /// From now on it ends when this is dropped, or when Baton ends in whatever way.
    ///
    /// A shell ends its process group as soon as the shell's own input closes. Where there is a `/proc`,
    /// it also ends each program that has left the group but still has `mark` in its environment.
    pub fn end_with_baton(&mut self, mark: &str) -> io::Result<()> {
        use std::process::Stdio;
        const SCRIPT: &str = r#"read _
            for signal in TERM KILL; do
              marked=$(grep -lszx "$1" /proc/[0-9]*/environ | cut -d/ -f3)
              kill -s $signal -- "-$0" $marked || [ -n "$marked" ] || break
              sleep 0.5
            done"#;
        let mut shell = Command::new("/bin/sh");
        detach(shell.args(["-c", SCRIPT, &self.process.id().to_string(), mark]));
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        self.watchdog = Some(shell.spawn()?);
        Ok(())
    }
}

#[cfg(unix)]
impl Drop for Child {
    fn drop(&mut self) {
        // Waiting closes its input, which makes it end whatever is left.
        let _ = self.watchdog.take().map(|mut watchdog| watchdog.wait());
    }
}

#[cfg(windows)]
impl Child {
    pub fn stop(&mut self) -> io::Result<()> {
        let _ = self.job.take().map(|job| job.end_when_closed());
        // The job may be ending it already, and then it cannot be killed again.
        self.kill().or_else(|_| self.process.wait().map(drop))
    }

    /// From now on it ends when this is dropped, or when Baton ends in whatever way.
    pub fn end_with_baton(&mut self, _mark: &str) -> io::Result<()> {
        self.job.as_ref().map_or(Ok(()), Job::end_when_closed)
    }
}

#[cfg(unix)]
pub(crate) fn is_running(id: u32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    // A process that has ended stays listed until somebody collects it.
    let is_zombie =
        std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| stat.contains(") Z "));
    !is_zombie && Pid::from_raw(id as i32).is_some_and(|id| test_kill_process(id).is_ok())
}

#[cfg(windows)]
pub(crate) use baton_windows::processes::is_running;
