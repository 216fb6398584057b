//! Other processes. Windows has neither signals nor process groups.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};

use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, OpenProcess, PROCESS_SYNCHRONIZE, WaitForSingleObject,
};

/// A child, and every program that it starts.
pub struct Job(win32job::Job);

impl Job {
    /// It fails for a child that has already ended.
    pub fn around(child: &Child) -> io::Result<Self> {
        let job = win32job::Job::create()?;
        job.assign_process(child.as_raw_handle() as isize)?;
        Ok(Self(job))
    }

    /// From now on they all end when this is dropped, or when this process ends in whatever way.
    pub fn end_when_closed(&self) -> io::Result<()> {
        let mut limits = win32job::ExtendedLimitInfo::new();
        Ok(self.0.set_extended_limit_info(limits.limit_kill_on_job_close())?)
    }
}

/// Started by a program that has no console, a command would otherwise flash one of its own.
pub fn hide_console(command: &mut Command) {
    // A hidden console takes time to start, so it shares Baton's where there is one.
    if std::fs::File::options().write(true).open("CONOUT$").is_err() {
        command.creation_flags(CREATE_NO_WINDOW);
    }
}

pub fn is_running(id: u32) -> bool {
    // SAFETY: the call takes plain values, and returns null or a handle that nothing else owns.
    let opened = unsafe { HandleOrNull::from_raw_handle(OpenProcess(PROCESS_SYNCHRONIZE, 0, id)) };
    OwnedHandle::try_from(opened).is_ok_and(|process| {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(process.as_raw_handle(), 0) == WAIT_TIMEOUT }
    })
}
